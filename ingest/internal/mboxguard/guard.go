// Package mboxguard stands between a real mbox and go-mbox, which splits at
// every line that starts "From ", discards the separator's date, and forgets a
// read error after reporting it once.
package mboxguard

import (
	"bufio"
	"bytes"
	"io"
	"regexp"
	"time"

	"github.com/perflore/perflore/ingest/internal/email"
)

// lookahead is how much of a message is examined to believe its separator.
const lookahead = 4 << 10

var (
	newline    = []byte("\n")
	fromSpace  = []byte("From ")
	fromInText = []byte("\nFrom ")
)

// A Separator is the line that opens a message.
type Separator struct {
	Line int       // counted from 1
	Date time.Time // zero if it has none
}

// A Guard reads as the mbox beneath it, with every false separator escaped and
// anything before the first true one left out.
type Guard struct {
	in      *bufio.Reader
	pending []byte // to be read before any more of in
	line    int
	midLine bool
	found   []Separator
	started bool
	patches bool // the file is the output of git format-patch
	stray   bool
}

// New returns a guard over r.
func New(r io.Reader) *Guard {
	g := &Guard{in: bufio.NewReaderSize(&stickyReader{r: r}, 64<<10), line: 1}
	if head, _ := g.in.Peek(3); string(head) == "\ufeff" {
		g.consume(head)
		g.midLine = false
	}
	return g
}

// Next returns the separator of the next message, in the order they were read.
func (g *Guard) Next() Separator {
	if len(g.found) == 0 {
		return Separator{Line: g.line}
	}
	s := g.found[0]
	g.found = g.found[1:]
	return s
}

// Stray reports whether text was left out because no separator came before it.
func (g *Guard) Stray() bool { return g.stray }

func (g *Guard) Read(p []byte) (int, error) {
	for len(g.pending) == 0 {
		if err := g.advance(); err != nil {
			return 0, err
		}
	}
	n := copy(p, g.pending)
	g.pending = g.pending[n:]
	return n, nil
}

// advance takes either one separator or the text up to the next candidate.
func (g *Guard) advance() error {
	window, err := g.in.Peek(lookahead)
	if len(window) == 0 {
		return err
	}
	if !g.midLine && bytes.HasPrefix(window, fromSpace) {
		if g.takeSeparator(window) {
			return nil
		}
		if g.started {
			g.pending, g.midLine = []byte(">"), true
			return nil
		}
	}
	text := window
	if i := bytes.Index(window, fromInText); i >= 0 {
		text = window[:i+1]
	} else if i := bytes.LastIndexByte(window, '\n'); i >= 0 {
		text = window[:i+1]
	}
	g.consume(text)
	if g.started {
		g.pending = text
	} else if len(bytes.TrimSpace(text)) > 0 {
		g.stray = true
	}
	return nil
}

func (g *Guard) consume(text []byte) {
	g.line += bytes.Count(text, newline)
	g.midLine = text[len(text)-1] != '\n'
	_, _ = g.in.Discard(len(text)) // cannot fail: text was peeked
}

func (g *Guard) takeSeparator(window []byte) bool {
	line, date := separator(window)
	if line == nil {
		return false
	}
	// A patch pasted into a mail looks just like the next message.
	patch := date.Equal(gitMagicDate)
	if !g.started {
		g.started, g.patches = true, patch
	} else if patch && !g.patches {
		return false
	}
	if patch {
		date = time.Time{}
	}
	g.found = append(g.found, Separator{g.line, date})
	g.consume(line)
	g.pending = []byte("From -\n")
	return true
}

var gitMagicDate = time.Date(2001, time.September, 17, 0, 0, 0, 0, time.UTC)

// Mon Mar  2 09:00:05 2026, with a zone before the year from Gmail, or after it.
var ctimeRE = regexp.MustCompile(`^[A-Z][a-z]{2} +\d\d? +\d\d?:\d\d(:\d\d)? +(\S+ +)?\d{4}( +\S+)?\s*$`)

// UUCP and qmail allow anything after the date, such as "remote from host".
var annotatedRE = regexp.MustCompile(`^From \S+ +[A-Z][a-z]{2} ([A-Z][a-z]{2} +\d\d? \d\d:\d\d:\d\d \d{4})\b`)

// separator returns the separator that text starts with, or nil. It must have
// a date, or be Thunderbird's bare "From ", and a mail header must follow.
func separator(text []byte) (line []byte, date time.Time) {
	end := bytes.IndexByte(text, '\n') + 1
	if end == 0 {
		return nil, date
	}
	// Pipermail copies the sender into the separator even if it was folded.
	if end < len(text) && (text[end] == ' ' || text[end] == '\t') {
		end += bytes.IndexByte(text[end:], '\n') + 1
	}
	line = text[:end]
	date = endingDate(line)
	if date.IsZero() {
		if m := annotatedRE.FindSubmatch(line); m != nil {
			date = email.ParseDate(string(m[1]))
		}
	}
	bare := len(bytes.Trim(line[len(fromSpace):], "- \r\n")) == 0
	if date.IsZero() && !bare || !email.StartsWithHeader(text[end:]) {
		return nil, date
	}
	return line, date
}

func endingDate(line []byte) time.Time {
	const longest = len("Mar  2 09:00:05 +0000 2026 +0000  \r\n")
	for i := max(1, len(line)-longest); i < len(line); i++ {
		if line[i-1] == ' ' && line[i] >= 'A' && line[i] <= 'S' && i+3 < len(line) && line[i+3] == ' ' && ctimeRE.Match(line[i:]) {
			return email.ParseDate(string(line[i:]))
		}
	}
	return time.Time{}
}

// FirstSeparator returns the offset of the first true separator in text, or -1.
func FirstSeparator(text []byte) int {
	for at := 0; ; {
		if bytes.HasPrefix(text[at:], fromSpace) {
			if line, _ := separator(text[at:min(len(text), at+lookahead)]); line != nil {
				return at
			}
		}
		i := bytes.Index(text[at:], fromInText)
		if i < 0 {
			return -1
		}
		at += i + 1
	}
}

// A stickyReader repeats its first error, which bufio hands over only once.
type stickyReader struct {
	r   io.Reader
	err error
}

func (s *stickyReader) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}
