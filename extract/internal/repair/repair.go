// Package repair undoes what mail and trackers do to pasted text, once, for
// all parsers: quote marks, fences and markup, entities, damaged and lost
// characters, double spacing, lost newlines and the prefixes of logs.
//
// Indentation is kept. Wrapped lines are not joined here, since only a parser
// knows when its record is whole; [Text.Join] and [Text.Wrapped] help it.
package repair

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// A Text is a post as clean lines.
type Text struct {
	Lines []Line

	source string
	inCode bool
	cells  []string // of an HTML row that is not yet closed
}

// A Line is one line without its quote marks, markup, trailing blanks and line
// ending. Lines that had run together share their No, and the blank lines of
// double spacing are left out.
type Line struct {
	Text   string
	Prefix string // what a CI server or a logger put before it
	No     int    // its number in the original, from 1
	Depth  int    // of quoting

	Flowed bool // it ended in a space, as format=flowed marks a soft break
	Fence  bool // it opened or closed a code block; Text is empty
	Code   bool // it is inside a code block
	Digit  bool // it holds a digit, as nearly every line of a tool's output does
}

// Has reports whether the line contains any of parts.
func (l *Line) Has(parts ...string) bool { return lex.ContainsAny(l.Text, parts...) }

// Lead returns the line's first byte that is not a blank, or 0.
func (l *Line) Lead() byte {
	if text := lex.TrimBlanks(l.Text); text != "" {
		return text[0]
	}
	return 0
}

// A Span is Lines[Start:End] of a [Text].
type Span struct{ Start, End int }

// New repairs text.
func New(text string) *Text {
	breaks := strings.Count(text, "\n")
	if breaks == 0 {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	t := &Text{Lines: make([]Line, 0, breaks+1), source: text}
	no := 0
	for line := range strings.Lines(text) {
		no++
		t.read(strings.TrimRight(strings.TrimSuffix(line, "\n"), "\r"), no)
	}
	t.dropPrefixes()
	t.singleSpace()
	t.gatherCells()
	return t
}

// HasWord reports whether the text has one of words, as it was given: no repair
// changes letters. A parser that asks first is spared the lines of most posts.
func (t *Text) HasWord(words ...string) bool {
	return t.source == "" || lex.ContainsAny(t.source, words...) // a Text put together from lines has no source
}

// Next returns the first line from i on that contains part, or len(t.Lines).
func (t *Text) Next(i int, part string) int {
	for i < len(t.Lines) && !strings.Contains(t.Lines[i].Text, part) {
		i++
	}
	return min(i, len(t.Lines))
}

// NextNumbered is [Text.Next] among the lines that hold a digit.
func (t *Text) NextNumbered(i int, part string) int {
	for i < len(t.Lines) && (!t.Lines[i].Digit || !strings.Contains(t.Lines[i].Text, part)) {
		i++
	}
	return min(i, len(t.Lines))
}

// read repairs one original line.
func (t *Text) read(s string, no int) {
	if s == "" {
		t.Lines = append(t.Lines, Line{No: no, Code: t.inCode})
		return
	}
	words := isWordsOnly(s)
	if !words {
		s = mend(s)
	}
	l := Line{No: no, Flowed: strings.HasSuffix(s, " ")}
	s, l.Depth = unquote(s)
	if n := len(t.Lines); n > 1 && l.Depth > t.Lines[n-1].Depth && l.Depth == t.Lines[n-2].Depth {
		t.requote(n - 1)
	}
	if words && len(s) <= runTogether {
		l.Text, l.Code = lex.TrimEnd(s), t.inCode
		l.Flowed = l.Flowed && l.Text != ""
		t.Lines = append(t.Lines, l)
		return
	}
	t.addMarkedUp(l, restoreAt(dropTimestamp(s)))
}

var inWords = func() (set [256]bool) {
	for b := range set {
		set[b] = figure.IsLetter(byte(b)) || strings.IndexByte(` >.,;!'"()-_/$`, byte(b)) >= 0
	}
	return set
}()

// isWordsOnly reports whether s has only letters, quote marks and a sentence's
// punctuation. Most lines of mail are so, and have nothing to repair.
func isWordsOnly(s string) bool {
	for _, b := range []byte(s) {
		if !inWords[b] {
			return false
		}
	}
	return true
}

// add appends s as l, or as several lines if it has lost its newlines.
func (t *Text) add(l Line, s string) {
	s = lex.TrimEnd(s)
	bare, start := Line{No: l.No, Depth: l.Depth, Code: t.inCode}, 0
	for _, end := range lostBreaks(s) {
		if piece := lex.TrimEnd(s[start:end]); piece != "" {
			t.Lines = append(t.Lines, bare.with(piece))
		}
		start = end
	}
	bare.Flowed = l.Flowed && s != ""
	t.Lines = append(t.Lines, bare.with(s[start:]))
}

// with returns l with another text.
func (l Line) with(text string) Line {
	l.Text, l.Digit = text, figure.HasDigit(text)
	return l
}

// unquote strips ">>", "> >" and the indented "    > " of HTML mailers. One
// blank belongs to the last mark; the rest is the line's own indentation.
func unquote(s string) (rest string, depth int) {
	for {
		i := 0
		for i < len(s) && s[i] == ' ' {
			i++
		}
		if i == len(s) || s[i] != '>' || i > 0 && i+1 < len(s) && s[i+1] != ' ' && s[i+1] != '>' {
			break
		}
		s = s[i+1:]
		depth++
	}
	if depth > 0 {
		s = strings.TrimPrefix(s, " ")
	}
	return s, depth
}
