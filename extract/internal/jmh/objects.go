package jmh

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/repair"
)

// jsonObjects cuts a stream of lines into its outermost objects.
type jsonObjects struct {
	text            []byte
	open            []byte // the closers that are owed
	line            int    // where text began
	quoted, escaped bool
	whole           int    // the length of text after the last whole member,
	owed            string // and what was owed there
}

// deepestJSON is far more nesting than JMH writes.
const deepestJSON = 16

func (o *jsonObjects) scan(l *repair.Line, emit func(object []byte, line int)) {
	if text := strings.Trim(l.Text, " \t,"); text == "..." || text == "…" {
		return
	}
	for _, b := range []byte(l.Text + " ") {
		if len(o.open) == 0 {
			if b != '{' {
				continue
			}
			o.text, o.line, o.whole = o.text[:0], l.No, 0
		}
		switch {
		case o.quoted:
			o.quoted, o.escaped = b != '"' || o.escaped, b == '\\' && !o.escaped
		case b == '"':
			o.quoted = true
		case (b == '{' || b == '[') && len(o.open) < deepestJSON:
			o.open = append(o.open, b+2)
		case b == ',':
			o.whole, o.owed = len(o.text), string(o.open)
		case b == '}' || b == ']':
			o.open = o.open[:len(o.open)-1]
			if o.whole > 0 && o.whole >= len(o.text)-200 &&
				strings.TrimSpace(string(o.text[min(o.whole, len(o.text)):])) == "," {
				o.text = o.text[:o.whole] // what followed the comma was cut out
			}
		}
		if o.text = append(o.text, b); len(o.open) == 0 {
			emit(o.text, o.line)
		} else if !o.quoted && (b == '}' || b == ']') {
			o.whole, o.owed = len(o.text), string(o.open)
		}
	}
}

// salvage closes an unfinished object after its last whole member.
func (o *jsonObjects) salvage() []byte {
	text := o.text[:min(o.whole, len(o.text))]
	for i := len(o.owed) - 1; i >= 0; i-- {
		text = append(text, o.owed[i])
	}
	return text
}
