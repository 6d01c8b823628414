package figure

import (
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

// SmallInteger reads a word of up to nine digits, which may be negative.
func SmallInteger(word string) (int, bool) {
	if digits := strings.TrimPrefix(word, "-"); len(digits) > 9 || !IsInteger(digits) {
		return 0, false
	}
	n, err := strconv.Atoi(word)
	return n, err == nil
}

// Clock reads "1m7.914", "1:07.91" or "7,91" as seconds.
func Clock(s string) (seconds float64, ok bool) {
	parts := 0
	for part := range strings.FieldsFuncSeq(s, func(r rune) bool { return r == ':' || r == 'm' || r == 'h' }) {
		v, ok := Ungrouped(strings.TrimSuffix(part, ","))
		if !ok {
			return 0, false
		}
		seconds, parts = 60*seconds+v, parts+1
	}
	return seconds, parts > 0 && parts <= 3 && !strings.HasSuffix(s, "m") && !strings.HasSuffix(s, "h")
}

// LeadingPercents reads the percentages that open text, and returns what follows.
func LeadingPercents(text string) (percents []float64, rest string) {
	for rest = strings.TrimLeft(text, " \t"); ; {
		word, after := lex.CutWord(rest)
		p, ok := Percent(word)
		if !ok {
			return percents, rest
		}
		percents, rest = append(percents, p), after
	}
}

// Percent reads "52.14%" or "52,14%".
func Percent(word string) (float64, bool) {
	number, signed := strings.CutSuffix(word, "%")
	if !signed || number == "" || strings.Trim(number, "0123456789.,") != "" {
		return 0, false
	}
	p, err := strconv.ParseFloat(strings.Replace(number, ",", ".", 1), 64)
	const most = 100.5 // rounded shares add up to a little over
	return p, err == nil && p <= most
}
