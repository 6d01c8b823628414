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
	r := reading{label: label}
	for i := 0; i < len(label); {
		n := wordLen(label[i:])
		if i == 0 || label[i-1] == ' ' || label[i-1] == '(' {
			n = max(n, switchLen(label[i:]))
		}
		if strings.HasPrefix(label[i:], " +") && switchLen(label[i+1:]) > 0 {
			n = 0
		}
		if strings.HasPrefix(label[i+n:], "://") { // the words of an address say nothing
			address, _, _ := strings.Cut(label[i:], " ")
			i += len(address)
			continue
		}
		if n > 0 {
			word := strings.ToLower(strings.TrimSpace(label[i : i+n]))
			n -= len(word) - compoundHead(word)
			r.words, r.spans = append(r.words, word[:compoundHead(word)]), append(r.spans, [2]int{i, i + n})
		}
		i += max(n, 1)
	}
	fields, aside := 0, false
	for field := range strings.FieldsSeq(label) {
		if aside = aside || fields > 0 && field[0] == '('; !aside {
			fields++
		}
		aside = aside && !strings.Contains(field, ")")
	}
	r.terse = fields <= terse
	return r
}

// compoundHead returns the length of the "with" in "withopt", or of all of word.
func compoundHead(word string) int {
	for _, head := range [...]string{"without", "with", "no", "pre", "post", "before", "after", "this"} {
		if rest, ok := strings.CutPrefix(word, head); ok && changeNouns[rest] && word != "prefix" &&
			word != "postfix" && word != "prefixes" {
			return len(head)
		}
	}
	return len(word)
}

// switchLen returns the length of the "+UseZbb" that starts s: a VM flag
// without its "-XX:".
func switchLen(s string) int {
	if len(s) < 4 || s[0] != '+' && s[0] != '-' || s[1] < 'A' || s[1] > 'Z' || s[2] < 'a' || s[1] == 'X' ||
		s[1] == 'D' {
		return 0
	}
	n, humped := 2, false
	for ; n < len(s) && (figure.IsLetter(s[n]) || figure.IsDigit(s[n])); n++ {
		humped = humped || s[n] >= 'A' && s[n] <= 'Z'
	}
	if !humped {
		return 0
	}
	return n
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
	case len(s) > 5 && s[0] == '-' && strings.EqualFold(s[:4], "-XX:") && (signOf(s[4]) != 0 || figure.IsLetter(s[4])):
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
