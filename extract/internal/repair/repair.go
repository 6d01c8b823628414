// Package repair undoes what mail and trackers do to pasted text, once, for
// all parsers.
package repair

import "strings"

// A Text is a post as clean lines.
type Text struct {
	Lines []Line
}

// A Line is one line without its quote marks, markup and line ending.
type Line struct {
	Text  string
	No    int // its number in the original, from 1
	Depth int // of quoting
}

// New repairs text.
func New(text string) *Text {
	t := &Text{Lines: make([]Line, 0, strings.Count(text, "\n")+1)}
	for line := range strings.Lines(text) {
		l := Line{Text: strings.TrimRight(line, "\r\n"), No: len(t.Lines) + 1}
		for strings.HasPrefix(l.Text, ">") {
			l.Text = strings.TrimPrefix(l.Text[1:], " ")
			l.Depth++
		}
		t.Lines = append(t.Lines, l)
	}
	return t
}
