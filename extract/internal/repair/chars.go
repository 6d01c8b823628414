package repair

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

var (
	colourRE = regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`)

	controlBlanks = strings.NewReplacer("\r", " ", "\f", " ", "\v", " ")

	quotedPrintable = strings.NewReplacer("=C2=B1", "±", "=C2=A0", " ", "=C2=B7", "·", "=C2=B5", "µ")

	// UTF-8 that was read as Latin-1, Windows-1252, Mac Roman or code page 437.
	mojibake = strings.NewReplacer(
		"Ã‚Â±", "±", "Â±", "±", "¬±", "±", "┬▒", "±", "Â·", "·", "¬∑", "·", "┬╖", "·", "Âµ", "µ", "Â\u00a0", " ",
		"â‰ˆ", "≈", "â\u0089\u0088", "≈", "â\u0081»", "⁻", "Â¹", "¹", "Â²", "²", "Â³", "³",
		"â\u0081´", "⁴", "â\u0081µ", "⁵", "â\u0081¶", "⁶", "â\u0081·", "⁷", "â\u0081¸", "⁸", "â\u0081¹", "⁹",
		"â€¯", " ", "â€™", "’", "ï¿½", "?",
	)
)

// mend repairs the characters of one line.
func mend(s string) string {
	for _, b := range []byte(s) {
		if b < ' ' || b > '~' || b == '&' || b == '=' || b == '?' { // any other line is as it was typed
			return restoreBlanks(mendCharacters(unescape(dropEscapes(s))))
		}
	}
	return s
}

// unescape reads entities, and only those with a semicolon: "&copy=1" is part
// of a URL. Trackers escape twice as often as once.
func unescape(s string) string {
	if !strings.Contains(s, "&") {
		return s
	}
	var b strings.Builder
	for {
		text, rest, found := strings.Cut(s, "&")
		if b.WriteString(text); !found {
			return b.String()
		}
		for strings.HasPrefix(rest, "amp;") && entityLen(rest[len("amp;"):]) > 0 {
			rest = rest[len("amp;"):]
		}
		n := entityLen(rest)
		if char := html.UnescapeString("&" + rest[:n]); strings.ContainsAny(char, "\n\r\f\v") {
			b.WriteByte(' ')
		} else {
			b.WriteString(char)
		}
		s = rest[n:]
	}
}

// entityLen returns the length of the "nbsp;" or "#177;" that opens s, or 0.
func entityLen(s string) int {
	name := strings.TrimPrefix(s, "#")
	n := 0
	for n < min(8, len(name)) && (figure.IsLetter(name[n]) || figure.IsDigit(name[n])) {
		n++
	}
	if n < 2 || !strings.HasPrefix(name[n:], ";") {
		return 0
	}
	return len(s) - len(name) + n + 1
}

// dropEscapes removes terminal colours and what is left of a transfer encoding.
func dropEscapes(s string) string {
	if strings.Contains(s, "\x1b[") {
		s = colourRE.ReplaceAllString(s, "")
	}
	if strings.Contains(s, "=C2=") {
		s = quotedPrintable.Replace(s)
	}
	return controlBlanks.Replace(s)
}

// mendCharacters undoes mojibake, makes every blank a space, and writes "?" for
// a character that was lost, as Pipermail does.
func mendCharacters(s string) string {
	if isASCII(s) {
		return s
	}
	if strings.ContainsAny(s, "Ââ¬┬ï") {
		s = mojibake.Replace(s)
	}
	s = strings.ReplaceAll(s, "：", ": ")
	if bare := strings.TrimRight(s, " "); strings.HasSuffix(bare, "▒") || strings.HasSuffix(bare, "◆") {
		// the scroll bar of perf's screen
		s = strings.TrimRight(bare, "▒◆ ")
	}
	if row := strings.Trim(s, "> "); strings.HasPrefix(row, "│") && strings.HasSuffix(row, "│") &&
		strings.Trim(row, "│ ") != "" {
		s = strings.ReplaceAll(s, "│", "|") // a boxed table; perfasm's jump lines have no right edge
	}
	return strings.Map(plainRune, s)
}

func isASCII(s string) bool {
	for _, b := range []byte(s) {
		if b > unicode.MaxASCII {
			return false
		}
	}
	return true
}

func plainRune(r rune) rune {
	switch {
	case r < 0x80:
		return r
	case r == unicode.ReplacementChar:
		return '?'
	case r == '\u200b' || r == '\ufeff':
		return -1
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// In a row of JMH's, which groups no digits: "avgt?10?21.978 ? 0.562?ns/op".
var gluedRE = regexp.MustCompile(`(\d|avgt|thrpt)\?(\d|[nmu]?s/op|ops/|avgt|thrpt)`)

// restoreBlanks turns back into spaces the no-break spaces that an archive
// stored as "?": "avgt?? 30? 12.680 ? 0.451". It keeps a lone "?", which may
// be "±", and one inside a word, as in ":?gc.count" and "4?739".
func restoreBlanks(s string) string {
	if !strings.Contains(s, "?") {
		return s
	}
	if lex.ContainsAny(s, "avgt", "thrpt") {
		s = gluedRE.ReplaceAllString(gluedRE.ReplaceAllString(s, "$1 $2"), "$1 $2") // twice, as matches share a digit
	}
	if !lostBlanks(s) {
		return s
	}
	b := []byte(s)
	alternating := strings.Contains(s, "? ?") // Gmail pads with every second blank
	indent := true
	for i := 0; i < len(s); i++ {
		if s[i] != '?' {
			indent = indent && (s[i] == ' ' || s[i] == '>')
			continue
		}
		end := len(s) - len(strings.TrimLeft(s[i:], "?"))
		before, after := i == 0 || s[i-1] == ' ', end == len(s) || s[end] == ' '
		blank := indent || before != after || end-i > 1 && (before || end-i > 2) || before && alternating
		if blank && !lostExponent(s, i, end) {
			for j := i; j < end; j++ {
				b[j] = ' '
			}
		}
		i = end - 1
	}
	return string(b)
}

func lostBlanks(s string) bool {
	if strings.Count(s, "?") == 1 {
		return strings.HasPrefix(strings.TrimLeft(s, "> "), "?")
	}
	s = strings.ReplaceAll(s, "? 10?? ", " ")
	i := strings.IndexByte(s, '?')
	return i >= 0 &&
		(strings.Trim(s[:i], "> ") == "" || strings.Contains(s[i:], "??") || strings.Contains(s[i:], "? ?"))
}

// lostExponent reports whether s[i:end] is what is left of JMH's "≈ 10⁻⁴". A
// count of 10 before lost blanks differs in that a number follows it.
func lostExponent(s string, i, end int) bool {
	if end-i < 2 || !strings.HasSuffix(s[:i], "? 10") && strings.TrimLeft(s[max(0, i-3):i], " ") != "10" {
		return false
	}
	rest := strings.TrimLeft(s[end:], " ")
	return rest == "" || rest[0] != '?' && !figure.IsDigit(rest[0])
}

var atRE = regexp.MustCompile(`(::[\w$<>]+) at (-?\d+(?: +\(line|$)|plt\b)`)

var callAtRE = regexp.MustCompile(`^([ s!m]*)at( \d+ +\S+::\S+ \(\d+ bytes)`)

// restoreAt undoes Pipermail's hiding of "Foo::bar@12 (line 3)" as an address, and
// the like for the "@" of a call site.
func restoreAt(s string) string {
	if !strings.Contains(s, "::") || !strings.Contains(s, "at ") {
		return s
	}
	if at := strings.Index(s, "::"); strings.Contains(s[at:], " at ") {
		s = s[:at] + atRE.ReplaceAllString(s[at:], "$1@$2")
	}
	if strings.Contains(s, " bytes") {
		s = callAtRE.ReplaceAllString(s, "$1@$2")
	}
	return s
}
