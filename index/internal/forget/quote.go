package forget

import "strings"

// Shorter lines are greetings and stock phrases, which two posts share by chance.
const (
	shortestQuoted   = 8  // bytes of a line with a quote mark
	shortestUnmarked = 40 // and of one without, as Outlook quotes and as people paste
)

// Words are what a post says itself, to be known again in other posts however those wrap them.
type Words struct {
	text   string
	starts map[string][]int // the offsets of the words in text, by their first bytes
}

// WordsOf leaves out the lines that body quotes.
func WordsOf(body string) Words {
	var own []string
	for line := range strings.Lines(body) {
		if text, quoted := unquote(line); !quoted && text != "" {
			own = append(own, text)
		}
	}
	w := Words{strings.Join(own, " "), map[string][]int{}}
	for i := 0; i+shortestQuoted <= len(w.text); i++ {
		if first := w.text[i : i+shortestQuoted]; i == 0 || w.text[i-1] == ' ' {
			w.starts[first] = append(w.starts[first], i)
		}
	}
	return w
}

// RepeatedIn reports whether a line of body is a stretch of the words. A line
// without a quote mark counts only in a later post: an earlier one said it first.
func (w Words) RepeatedIn(body string, later bool) bool {
	for line := range strings.Lines(body) {
		text, quoted := unquote(line)
		if len(text) < shortestQuoted || !quoted && (!later || len(text) < shortestUnmarked) {
			continue
		}
		for _, at := range w.starts[text[:shortestQuoted]] {
			if strings.HasPrefix(w.text[at:], text) {
				return true
			}
		}
	}
	return false
}

// unquote also evens out the line's white space.
func unquote(line string) (text string, quoted bool) {
	line = strings.TrimSpace(line)
	text = strings.TrimLeft(strings.TrimPrefix(line, "bq."), "> \t")
	return strings.Join(strings.Fields(text), " "), len(text) < len(line)
}
