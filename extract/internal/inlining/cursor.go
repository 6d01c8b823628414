package inlining

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/repair"
)

// A wordCursor reads words, running on into the next line as if a mailer had
// broken it, but never past a blank line. It is a value: to try a reading,
// copy it, and keep the copy only if the reading fits.
type wordCursor struct {
	lines     []repair.Line
	line, off int
}

// rest returns what is left of the current line.
func (c *wordCursor) rest() string { return c.lines[c.line].Text[c.off:] }

func (c *wordCursor) atLineEnd() bool { return c.off == len(c.lines[c.line].Text) }

// next consumes a word, or returns "" at the end of the paragraph.
func (c *wordCursor) next() string {
	if c.atLineEnd() {
		if c.line+1 == len(c.lines) || c.lines[c.line+1].Text == "" || c.lines[c.line+1].Depth > c.lines[c.line].Depth {
			return ""
		}
		c.line, c.off = c.line+1, 0
	}
	text := c.lines[c.line].Text
	for c.off < len(text) && (text[c.off] == ' ' || text[c.off] == '\t') {
		c.off++
	}
	start := c.off
	for c.off < len(text) && text[c.off] != ' ' && text[c.off] != '\t' {
		c.off++
	}
	return text[start:c.off]
}

func (c wordCursor) peek() string { return c.next() }

// accept consumes the words of phrase, all or none.
func (c *wordCursor) accept(phrase string) bool {
	try := *c
	for phrase != "" {
		var word string
		word, phrase, _ = strings.Cut(phrase, " ")
		if next := try.next(); next != word && plainWord(next) != word {
			return false
		}
	}
	*c = try
	return true
}

// plainWord drops the emphasis and punctuation that an author put around a word.
func plainWord(word string) string {
	for word != "" && isAuthorsMark(word[0]) {
		word = word[1:]
	}
	for word != "" && isAuthorsMark(word[len(word)-1]) {
		word = word[:len(word)-1]
	}
	return word
}

func isAuthorsMark(c byte) bool { return c == '*' || c == '_' || c == '"' || c == '.' || c == ',' }

// integer consumes a whole number, if one is next.
func (c *wordCursor) integer() (int, bool) {
	try := *c
	n, ok := figure.SmallInteger(try.next())
	if ok {
		*c = try
	}
	return n, ok
}

// codeSize consumes "(28 bytes)", or "(not loaded)", which gives no size.
func (c *wordCursor) codeSize() (bytes *int, ok bool) {
	try := *c
	if digits, opened := strings.CutPrefix(try.next(), "("); opened {
		if n, isNumber := figure.SmallInteger(digits); isNumber && strings.HasPrefix(try.next(), "bytes)") {
			*c = try
			return &n, true
		}
	}
	return nil, c.accept("(not loaded)") || c.accept("(unloaded)") || c.accept("(native)")
}
