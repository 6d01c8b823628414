package table

import (
	"strings"
	"unicode/utf8"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

type kind uint8

const (
	word kind = iota
	number
	mode
	unit
	ratio // "+9%", "1.31x"
)

// A token is a word of a row, or a score together with its error.
type token struct {
	kind        kind
	text        string
	start, end  int
	err         string // what followed "±"
	unit        string // what was glued on: "12ms"
	approximate bool
}

func (t *token) isCount() bool {
	return t.kind == number && t.err == "" && t.unit == "" && !t.approximate && figure.IsInteger(t.text)
}

func (t *token) value() cellScore {
	return cellScore{Score: t.text, Error: t.err, Unit: t.unit, Approximate: t.approximate}
}

var spreadSigns = strings.NewReplacer("±(99.9%)", " ± ", "(±", " ± ", "±", " ± ", "+/-", " ± ", "+-", " ± ", "≈", " ≈ ")

// tokenize cuts s into tokens. Pipes count as blanks.
func tokenize(s string) (tokens []token) {
	if gluedSign(s) {
		s = spreadSigns.Replace(s)
	}
	for i := 0; i < len(s); i++ {
		if separates(s[i]) {
			continue
		}
		start := i
		if n := longDuration(s[i:]); n > 0 {
			i += n
			tokens = append(tokens, token{kind: number, text: s[start:i], unit: "s", start: start, end: i})
			if i < len(s) && s[i] != '.' {
				i--
			}
			continue
		}
		for i < len(s) && !separates(s[i]) {
			i++
		}
		tokens = append(tokens, token{text: s[start:i], start: start, end: i})
		tokens[len(tokens)-1].classify()
		if n := len(tokens); n > 1 && isSign(tokens[n-2].text) {
			tokens = fold(tokens)
		}
	}
	return dropMarks(tokens)
}

// longDuration returns the length of the "5 min. 10 sec" or "1h20m" that starts s.
// "2 s 300 ms" is not one, since it is as often two cells.
func longDuration(s string) int {
	if !figure.IsDigit(s[0]) {
		return 0
	}
	unit := lex.TrimBlanks(s[figure.Len(s):])
	if !lex.HasAnyPrefix(unit, "h", "m", ":") || strings.HasPrefix(unit, "ms") {
		return 0
	}
	_, n := figure.Duration(s)
	return n
}

func separates(b byte) bool { return lex.IsBlank(b) || b == '|' }

// dropMarks removes the signs that joined nothing, and the stars beside scores.
func dropMarks(tokens []token) []token {
	kept := 0
	for i := range tokens {
		switch tokens[i].text {
		case "?", "±":
			continue
		case "*":
			product := i > 0 && tokens[i-1].isCount() && i+1 < len(tokens) && tokens[i+1].kind == number
			if i > 0 && tokens[i-1].kind == number && !product {
				continue
			}
		}
		if kept < i {
			tokens[kept] = tokens[i]
		}
		kept++
	}
	return tokens[:kept]
}

// gluedSign reports whether the sign of an error lacks a blank on either side.
func gluedSign(s string) bool {
	for _, sign := range [...]string{"±", "≈"} {
		if strings.Count(s, sign) > strings.Count(s, " "+sign+" ") {
			return true
		}
	}
	return lex.ContainsAny(s, "+-", "+/-")
}

// classify gives a word its kind.
func (t *token) classify() {
	text := t.text
	if bare := strings.Trim(text, "*?"); bare != "" && bare != text && !strings.HasPrefix(text, "10??") &&
		text != "?s/op" {
		t.text = bare
	}
	if text == "min." || text == "sec." {
		t.text = strings.TrimSuffix(text, ".")
	}
	s := strings.TrimLeft(t.text, "+-−~")
	n := figure.Len(s)
	switch rest := s[n:]; {
	case n == 0:
		t.kind = kindOfWord(t.text)
	case rest == "%" || rest == "x" || rest == "X" || rest == "×" || rest == "" && t.text[0] == '+':
		t.kind = ratio
	case s != strings.TrimPrefix(t.text, "~"):
	case rest == "" || figure.IsUnit(rest):
		t.kind, t.text, t.unit = number, s[:n], rest
	default:
		if _, _, ok := figure.Magnitude(s); ok {
			t.kind, t.approximate = number, true
		}
	}
}

func kindOfWord(s string) kind {
	switch {
	case isMode(s):
		return mode
	case s == "---" || figure.PerOperation(s) || figure.IsUnit(s):
		return unit
	case s == "NaN":
		return number
	}
	return word
}

func isMode(s string) bool { return s == "avgt" || s == "thrpt" || s == "sample" || s == "ss" }

// fold merges the last token, which follows a sign, into those before it, if it
// ends "≈ 0" or "1.2 ± 0.1". Mail turns both signs into "?", but JMH gives an error the same
// decimals as its score, so "3 ? 0" is a count and a score.
func fold(tokens []token) []token {
	n := len(tokens)
	last, sign := &tokens[n-1], tokens[n-2].text
	text := strings.TrimSuffix(last.text, ")")
	if last.approximate || text == "0" && sign != "±" {
		last.approximate, last.start = true, tokens[n-2].start
		return append(tokens[:n-2], *last)
	}
	score := n - 3
	if score > 0 && tokens[score].kind == unit && sign == "±" { // "35.2 ms ± 0.8 ms"
		score--
		tokens[score].unit = tokens[score+1].text
	}
	if score < 0 || tokens[score].kind != number || tokens[score].err != "" ||
		text != "NaN" && !figure.Is(strings.TrimSuffix(text, "%")) {
		return tokens
	}
	tokens[score].err, tokens[score].end = text, last.end
	if tokens[score].unit == "" {
		tokens[score].unit = last.unit
	}
	return tokens[:score+1]
}

// isSign accepts any few foreign characters, since every wrong charset has its
// own rendering of "±".
func isSign(s string) bool {
	if len(s) > 6 || s == "→" {
		return false
	}
	for i := range len(s) {
		if s[i] < utf8.RuneSelf && s[i] != '?' {
			return s == "_" || s == "~" || strings.EqualFold(s, `\u00b1`)
		}
	}
	return true
}

// numbers counts the words of s that start with a digit, up to two.
func numbers(s string) (n int) {
	for i := 1; i < len(s) && n < 2; i++ {
		if figure.IsDigit(s[i]) {
			switch s[i-1] {
			case ' ', '\t', '|', '*', ',', ';', '"':
				n++
			}
			for i < len(s) && (figure.IsDigit(s[i]) || s[i] == '.') {
				i++
			}
		}
	}
	return n
}
