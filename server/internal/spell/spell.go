// Package spell words numbers, dates and names the same way on every page.
package spell

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// Int groups digits by thousands.
func Int(n int) string { return grouped(strconv.Itoa(n)) }

// Count gives a number with its noun: "1 call", "2 replies".
func Count(n int, noun string) string {
	if stem, ok := strings.CutSuffix(noun, "y"); n != 1 && ok {
		noun = stem + "ies"
	} else if n != 1 {
		noun += "s"
	}
	return Int(n) + " " + noun
}

// Number keeps JMH's three decimals, or three digits of what is smaller.
func Number(v float64) string { return Like(v, v) }

// Like writes v with the decimals that the most exact of others needs, so that a column lines up.
func Like(v float64, others ...float64) string {
	if v != 0 && math.Abs(v) < 0.001 || math.Abs(v) >= 1e15 {
		return strconv.FormatFloat(v, 'g', 3, 64)
	}
	decimals := 0
	for _, other := range others {
		_, fraction, _ := strings.Cut(strconv.FormatFloat(other, 'f', 3, 64), ".")
		decimals = max(decimals, len(strings.TrimRight(fraction, "0")))
	}
	if v != 0 && math.Abs(v) < 1 { // never round it to nothing
		decimals = max(decimals, min(3, 1-int(math.Floor(math.Log10(math.Abs(v))))))
	}
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(v, 'f', decimals, 64), ".")
	return strings.TrimSuffix(grouped(whole)+"."+fraction, ".")
}

func grouped(digits string) string {
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Ratio words a ratio above 1: "3.9%", "42%" or "3.3×".
func Ratio(r float64) string {
	switch {
	case r >= 100:
		return Number(math.Round(r)) + "×"
	case r >= 2:
		return fmt.Sprintf("%.1f×", r)
	case r >= 1.1:
		return fmt.Sprintf("%.0f%%", (r-1)*100)
	}
	return fmt.Sprintf("%.1f%%", (r-1)*100)
}

// Day is a date in UTC, or nothing for an unknown one.
func Day(t time.Time) string { return format(t, time.DateOnly) }

// Minute is [Day] with the time.
func Minute(t time.Time) string { return format(t, "2006-01-02 15:04") }

func format(t time.Time, layout string) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(layout)
}

// Sentence gives text a capital and a full stop.
func Sentence(text string) string {
	if text == "" {
		return ""
	}
	return strings.TrimSuffix(Capital(text), ".") + "."
}

// Capital gives text a capital, unless it begins with a name such as asType.
func Capital(text string) string {
	word, _, _ := strings.Cut(text, " ")
	if word != "" && word == strings.ToLower(word) && 'a' <= word[0] && word[0] <= 'z' {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// Package splits "java.lang.String::hashCode" into "j.l.", as JMH shortens it, and the rest.
func Package(symbol string) (initials, rest string) {
	for rest = symbol; ; {
		name, after, ok := strings.Cut(rest, ".")
		if !ok || name == "" || name[0] < 'a' || name[0] > 'z' || strings.ContainsAny(name, ":( /<$") {
			break
		}
		initials, rest = initials+name[:1]+".", after
	}
	if rest == "" || rest[0] < 'A' || rest[0] > 'Z' { // "libjvm.so" has no package
		return "", symbol
	}
	return initials, rest
}

// Clip cuts text to at most n characters.
func Clip(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return strings.TrimSpace(text[:i]) + "…"
		}
	}
	return text
}
