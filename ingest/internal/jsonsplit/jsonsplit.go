// Package jsonsplit finds the objects in a stream of JSON: one, one a line, or
// the elements of arrays. Unlike a json.Decoder it counts lines, bounds its
// memory, and goes on after a broken line. It does not validate.
package jsonsplit

import (
	"bufio"
	"errors"
	"io"
)

// The errors after which [Scanner.Next] can be called again.
var (
	ErrTooLarge  = errors.New("the JSON object is too large")
	ErrCutOff    = errors.New("the JSON is cut off")
	ErrNotObject = errors.New("expected a JSON object")
)

// A Scanner reads the objects of one stream.
type Scanner struct {
	in     *bufio.Reader
	limit  int
	line   int
	arrays int // that are open around the next object
}

// New returns a scanner that refuses objects of more than limit bytes.
func New(in *bufio.Reader, limit int) *Scanner {
	return &Scanner{in: in, limit: limit, line: 1}
}

// Next returns the next object and the line where it starts, or io.EOF.
func (s *Scanner) Next() (object []byte, line int, err error) {
	for {
		c, err := s.in.ReadByte()
		if errors.Is(err, io.EOF) && s.arrays > 0 {
			s.arrays, err = 0, ErrCutOff
		}
		if err != nil {
			return nil, s.line, err
		}
		switch line = s.line; c {
		case '\n':
			s.line++
		case ' ', '\t', '\r', ',':
		case '[':
			s.arrays++
		case ']':
			s.arrays = max(0, s.arrays-1)
		case '{':
			object, err = s.object()
			return object, line, err
		default:
			s.resync()
			return nil, line, ErrNotObject
		}
	}
}

// object reads to the brace that closes the one just read.
func (s *Scanner) object() ([]byte, error) {
	object, size := []byte{'{'}, 1
	st := state{depth: 1}
	for st.depth > 0 && !st.broken {
		if _, err := s.in.Peek(1); errors.Is(err, io.EOF) {
			s.arrays = 0
			return nil, ErrCutOff
		} else if err != nil {
			return nil, err
		}
		chunk, _ := s.in.Peek(s.in.Buffered())
		n := st.scan(chunk)
		if size += n; size <= s.limit {
			object = append(object, chunk[:n]...)
		}
		_, _ = s.in.Discard(n) // cannot fail: chunk was peeked
	}
	s.line += st.lines
	switch {
	case st.broken && st.inString:
		s.resync()
		return nil, ErrCutOff
	case st.broken:
		return nil, ErrCutOff
	case size > s.limit:
		return nil, ErrTooLarge
	}
	return object, nil
}

// resync skips to the next line that starts with a brace.
func (s *Scanner) resync() {
	s.arrays = 0
	for {
		if _, err := s.in.ReadSlice('\n'); errors.Is(err, bufio.ErrBufferFull) {
			continue
		} else if err != nil {
			return
		}
		s.line++
		if next, _ := s.in.Peek(1); len(next) == 0 || next[0] == '{' {
			return
		}
	}
}

type state struct {
	depth, lines      int
	inString, escaped bool
	lineStart         bool
	multiline         bool // something followed a line end, so the object is not one of JSON Lines
	broken            bool
}

// scan returns how many bytes of chunk belong to the object.
func (st *state) scan(chunk []byte) int {
	for i, c := range chunk {
		if st.inString {
			if st.broken = c == '\n'; st.broken {
				return i
			}
			st.inString = st.escaped || c != '"'
			st.escaped = !st.escaped && c == '\\'
			continue
		}
		if st.lineStart && c != '\n' && c != '\r' {
			if st.broken = c == '{' && !st.multiline; st.broken {
				return i
			}
			st.lineStart, st.multiline = false, true
		}
		switch c {
		case '"':
			st.inString = true
		case '\n':
			st.lines++
			st.lineStart = true
		case '{':
			st.depth++
		case '}':
			if st.depth--; st.depth == 0 {
				return i + 1
			}
		}
	}
	return len(chunk)
}
