// Package figure reads numbers and units as people and tools write them, in
// any locale.
package figure

import (
	"math"
	"strconv"
	"strings"
)

// longest bounds a number's text, far above any real one.
const longest = 40

// A Mark is a decimal mark, '.' or ',', or 0 where it is not known.
type Mark byte

// IsDigit reports whether b is an ASCII digit.
func IsDigit(b byte) bool { return b-'0' < 10 }

// HasDigit reports whether s holds an ASCII digit.
func HasDigit(s string) bool {
	for _, b := range []byte(s) {
		if IsDigit(b) {
			return true
		}
	}
	return false
}

// IsLetter reports whether b is an ASCII letter.
func IsLetter(b byte) bool { return b|0x20-'a' < 26 }

// Len returns the length of the unsigned number that starts s, with its
// separators and exponent: "1,204.5", "3’514", "4.2E-5".
func Len(s string) int {
	n := 0
	for i := 0; i < len(s); i++ {
		switch {
		case IsDigit(s[i]):
			n = i + 1
		case n == 0 || n < i:
			return n
		case strings.HasPrefix(s[i:], "’") && i+3 < len(s) && IsDigit(s[i+3]):
			i += 2
		case s[i] == 'e' || s[i] == 'E':
			return n + exponentLen(s[i:])
		case s[i] != '.' && s[i] != ',' && s[i] != '\'':
			return n
		}
	}
	return n
}

func exponentLen(s string) int {
	start := 1
	if len(s) > 1 && (s[1] == '-' || s[1] == '+') {
		start++
	}
	end := start
	for end < len(s) && IsDigit(s[end]) {
		end++
	}
	if end == start || end-start > 2 {
		return 0
	}
	return end
}

// Is reports whether all of s is one unsigned number.
func Is(s string) bool { return s != "" && Len(s) == len(s) }

// IsInteger reports whether s is digits alone.
func IsInteger(s string) bool {
	for i := range len(s) {
		if !IsDigit(s[i]) {
			return false
		}
	}
	return s != ""
}

// MarkOf returns the decimal mark that the number s proves. "0,125", "1,5" and
// "1.234.567" prove a comma; "1,234" and "12" prove nothing.
func MarkOf(s string) Mark {
	first, last := -1, -1
	for i := len(s) - 1; i >= 0; i-- {
		if s[i] == '.' || s[i] == ',' {
			first, last = i, max(last, i)
		}
	}
	switch {
	case last < 0:
	case first < last && s[first] == s[last]:
		return '.' + ',' - Mark(s[last])
	case first < last, len(s)-last != 4, last > 3, s[0] == '0':
		return Mark(s[last])
	}
	return 0
}

// Parse reads s, whose digits may be grouped by blanks, apostrophes or the
// other mark. The given mark decides only what s itself leaves open.
func Parse(s string, mark Mark) (float64, bool) {
	if s == "" || len(s) > longest || !IsDigit(s[0]) {
		return 0, false
	}
	if own := MarkOf(s); own != 0 {
		mark = own
	} else if mark == 0 {
		mark = '.'
	}
	var plain []byte
	group := -1 // digits since the last grouping separator
	for _, r := range s {
		switch {
		case r < 0x80 && IsDigit(byte(r)):
			plain = append(plain, byte(r))
			if group >= 0 {
				group++
			}
		case r == rune(mark) || r == 'e' || r == 'E' || r == '+' || r == '-':
			if group >= 0 && group != 3 {
				return 0, false
			}
			if group = -1; r == ',' {
				r = '.'
			}
			plain = append(plain, byte(r))
		case strings.ContainsRune(".,'’ ?", r) && (group < 0 || group == 2 || group == 3): // India groups by two
			group = 0
		default:
			return 0, false
		}
	}
	v, err := strconv.ParseFloat(string(plain), 64)
	return v, err == nil && (group < 0 || group == 3) && v < 1e100 && (v == 0 || v > 1e-100)
}

// Ungrouped reads a number from a tool that never groups digits, as JMH: there
// "1,234" is 1.234.
func Ungrouped(s string) (float64, bool) {
	if strings.Contains(s, ",") {
		return Parse(s, ',')
	}
	return Parse(s, '.')
}

var superscripts = strings.NewReplacer("⁻", "-", "^", "", "⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5",
	"⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")

// Magnitude reads what follows JMH's "≈": "0" or "10⁻⁴". In ASCII the latter is
// "10??", which says only that the score rounds to 0: then lost is true.
func Magnitude(s string) (v float64, lost, ok bool) {
	exponent, found := strings.CutPrefix(s, "10")
	if !found || exponent == "" || IsDigit(exponent[0]) {
		return 0, false, s == "0"
	}
	if n, err := strconv.Atoi(superscripts.Replace(exponent)); err == nil && n < 0 && n > -100 {
		return math.Pow10(n), false, true
	}
	lost = len(exponent) > 1 && strings.Trim(exponent, "?⁻¹²³") == ""
	return 0, lost, lost
}

// Near reports whether two scores are of one magnitude, as runs of one benchmark mostly are.
func Near(a, b float64) bool { return a < 5*b && b < 5*a }
