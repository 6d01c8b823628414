package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/server/present"
)

// A pen colours text on a terminal, and nowhere else. All that it writes is printable.
type pen struct{ colour bool }

func newPen(w io.Writer) pen {
	return pen{isTerminal(w) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func (p pen) with(code, s string) string {
	if s = present.Printable(s); !p.colour || s == "" {
		return s
	}
	return "\x1b[" + code + "m" + s + "\x1b[0m"
}

func (p pen) bold(s string) string { return p.with("1", s) }
func (p pen) dim(s string) string  { return p.with("2", s) }

// marked emphasises byte ranges of s.
func (p pen) marked(s string, ranges [][2]int) string {
	var out strings.Builder
	at := 0
	for _, r := range ranges {
		out.WriteString(present.Printable(s[at:r[0]]) + p.with("1;33", s[r[0]:r[1]]))
		at = r[1]
	}
	return out.String() + present.Printable(s[at:])
}

// count writes "1 post" or "60,157 posts".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return grouped(n) + " " + noun
}

func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}

func day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}
