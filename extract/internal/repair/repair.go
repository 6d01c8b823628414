// Package repair undoes what mail and trackers do to pasted text, once, for
// all parsers: quote marks, fences and markup, entities, damaged and lost
// characters, double spacing and lost newlines.
//
// Indentation is kept. Wrapped lines are not joined here, since only a parser
// knows when its record is whole; [Text.Join] and [Text.Wrapped] help it.
package repair

import (
	"strings"
	"sync"

	"github.com/perflore/perflore/extract/internal/figure"
)

// A Text is a post as clean lines.
type Text struct {
	Lines []Line
	// Numbered are the indexes of the lines that hold a digit.
	Numbered []int

	bytes  byteSet // of all lines
	inCode bool
	cells  []string // of an HTML row that is not yet closed
}

// A Line is one line without its quote marks, markup, trailing blanks and line
// ending. Lines that had run together share their No, and the blank lines of
// double spacing are left out.
type Line struct {
	Text  string
	No    int // its number in the original, from 1
	Depth int // of quoting

	Flowed bool // it ended in a space, as format=flowed marks a soft break
	Fence  bool // it opened or closed a code block; Text is empty
	Code   bool // it is inside a code block
	Digit  bool // it holds a digit: the cheapest test of all
	Lead   byte // its first byte that is not a blank, or 0

	bytes byteSet // those of Text, and perhaps more
}

// The bytes that call for some repair. Most lines have none.
var (
	entity   = bytesOf("&;")
	question = bytesOf("?")
	bracket  = bytesOf("[")
	clock    = bytesOf("1:")
	damaged  = escape | foreign | NewHints("&", "?", encodedHint.text).rarest
	troubled = damaged | digit | markupHints.rarest
)

// New repairs text.
func New(text string) *Text {
	breaks := strings.Count(text, "\n")
	if breaks == 0 {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	t, _ := spare.Get().(*Text)
	if t == nil || cap(t.Lines) <= breaks {
		t = &Text{Lines: make([]Line, 0, breaks+1)}
	}
	for no := 1; text != ""; no++ {
		line := text
		if end := strings.IndexByte(text, '\n'); end >= 0 {
			line, text = text[:end], text[end+1:]
		} else {
			text = ""
		}
		for line != "" && line[len(line)-1] == '\r' {
			line = line[:len(line)-1]
		}
		switch has := bytesOf(line); {
		case line == "":
			t.Lines = append(t.Lines, Line{No: no, Code: t.inCode})
		case has&troubled == 0 && figure.IsLetter(line[0]) && line[len(line)-1] > ' ': // most prose
			t.Lines = append(t.Lines, Line{Text: line, No: no, Code: t.inCode, Lead: line[0], bytes: has})
		default:
			t.read(line, no, has)
		}
	}
	t.singleSpace()
	t.index()
	if t.Next(0, cornerHint) < len(t.Lines) {
		t.gatherCells()
		t.index()
	}
	return t
}

func (t *Text) index() {
	all, numbered := byteSet(0), t.Numbered[:0]
	for i := range t.Lines {
		l := &t.Lines[i]
		if all |= l.bytes; l.Digit {
			numbered = append(numbered, i)
		}
	}
	t.bytes, t.Numbered = all, numbered
}

// spare holds released texts. Their lines are most of what a plain post allocates.
var spare sync.Pool

// Release lets [New] use t's memory again. Strings taken from it stay valid.
func (t *Text) Release() {
	*t = Text{Lines: t.Lines[:0], Numbered: t.Numbered[:0]}
	spare.Put(t)
}

// mend repairs the characters of one line.
func mend(s string, has byteSet) (string, byteSet) {
	if has&escape != 0 || encodedHint.in(s, has) {
		s = dropEscapes(s)
		has = bytesOf(s)
	}
	if has&entity == entity {
		s = unescape(s)
		has = bytesOf(s)
	}
	if has&foreign != 0 {
		if mended := mendCharacters(s); mended != s {
			s, has = mended, bytesOf(mended)
		}
	}
	if has&question == question {
		if mended := restoreBlanks(s, has); mended != s {
			s, has = mended, bytesOf(mended)
		}
	}
	return s, has
}

// read repairs one original line.
func (t *Text) read(s string, no int, has byteSet) {
	if has&damaged != 0 {
		s, has = mend(s, has)
	}
	l := Line{No: no, Flowed: strings.HasSuffix(s, " "), bytes: has}
	s, l.Depth = unquote(s)
	if n := len(t.Lines); n > 1 && l.Depth > t.Lines[n-1].Depth && l.Depth == t.Lines[n-2].Depth {
		t.requote(n - 1)
	}
	if has&clock == clock {
		if mended := restoreAt(dropTimestamp(s), has); len(mended) != len(s) {
			s, l.bytes = mended, bytesOf(mended)
		}
	}
	if markupHints.in(s, l.bytes) || l.bytes&bracket == bracket && lead(s) == '[' {
		t.addMarkedUp(l, s)
		return
	}
	t.add(l, s)
}

// add appends s as l, or as several lines if it has lost its newlines.
func (t *Text) add(l Line, s string) {
	for s != "" && (s[len(s)-1] == ' ' || s[len(s)-1] == '\t') {
		s = s[:len(s)-1]
	}
	l.Code, l.Digit = t.inCode, l.bytes&digit != 0
	if l.Digit && len(s) > runTogether {
		start := 0
		for _, end := range lostBreaks(s, l.bytes) {
			if piece := strings.TrimRight(s[start:end], " \t"); piece != "" {
				t.Lines = append(t.Lines, Line{No: l.No, Depth: l.Depth, Code: l.Code}.with(piece))
			}
			start = end
		}
		s = s[start:]
	}
	if s == "" {
		t.Lines = append(t.Lines, Line{No: l.No, Depth: l.Depth, Code: l.Code})
		return
	}
	l.Text, l.Lead = s, lead(s)
	t.Lines = append(t.Lines, l)
}

// with returns l with another text.
func (l Line) with(text string) Line {
	l.Text, l.Lead, l.bytes = text, lead(text), bytesOf(text)
	l.Digit = l.bytes&digit != 0
	return l
}

func lead(s string) byte {
	for i := range len(s) {
		if s[i] != ' ' && s[i] != '\t' {
			return s[i]
		}
	}
	return 0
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
