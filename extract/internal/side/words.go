package side

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// reading is a label cut into lower-case words.
type reading struct {
	label string
	words []string
	spans [][2]int
	terse bool
}

func (r *reading) word(i int) string {
	if i < 0 || i >= len(r.words) {
		return ""
	}
	return r.words[i]
}

func (r *reading) text(start, end int) string { return r.label[r.spans[start][0]:r.spans[end-1][1]] }

func newReading(label string) reading {
	r := reading{label: label, words: make([]string, 0, 8), spans: make([][2]int, 0, 8)}
	for i := 0; i < len(label); {
		n := wordLen(label[i:])
		if n > 0 {
			r.words, r.spans = append(r.words, strings.ToLower(strings.TrimSpace(label[i:i+n]))), append(r.spans, [2]int{i, i + n})
		}
		i += max(n, 1)
	}
	fields := 0
	for range strings.FieldsSeq(label) {
		fields++
	}
	r.terse = fields <= terse
	return r
}

// wordLen returns the length of the word that starts s: letters, a dotted
// number, a VM flag, "w/o", or the " +" of "master + patch".
func wordLen(s string) (n int) {
	run := func(in func(byte) bool) int {
		for n < len(s) && in(s[n]) {
			n++
		}
		return n
	}
	switch {
	case len(s) > 5 && s[0] == '-' && strings.EqualFold(s[:4], "-XX:"):
		n = 5
		return run(func(b byte) bool { return figure.IsLetter(b) || figure.IsDigit(b) || b == '_' })
	case len(s) > 2 && strings.EqualFold(s[:3], "w/o"):
		return 3
	case len(s) > 1 && strings.EqualFold(s[:2], "w/"), strings.HasPrefix(s, " +"):
		return 2
	case figure.IsDigit(s[0]):
		for run(figure.IsDigit); n+1 < len(s) && s[n] == '.' && figure.IsDigit(s[n+1]); run(figure.IsDigit) {
			n++
		}
		return n
	}
	return run(figure.IsLetter)
}
