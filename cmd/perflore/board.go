package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

// logInterval is how often a source's progress is written where it cannot be redrawn.
const logInterval = 10 * time.Second

// A board shows sync's progress, a line for each source. On a terminal the
// lines are redrawn in place, and what is written to the board goes above them.
type board struct {
	mu            sync.Mutex
	w             io.Writer
	width, height int // zero if w is no terminal
	rows          []index.SyncResult
	drawn         int
	logged        map[string]time.Time
}

func newBoard(w io.Writer) *board {
	b := &board{w: w, logged: map[string]time.Time{}}
	if f, ok := w.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		b.width, b.height, _ = term.GetSize(int(f.Fd()))
	}
	return b
}

func (b *board) show(r index.SyncResult) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.width <= 0 {
		if r.Reading != "" && time.Since(b.logged[r.Name]) > logInterval {
			b.logged[r.Name] = time.Now()
			fmt.Fprintln(b.w, present.Printable(r.Name+": "+progressOf(r)))
		}
		return
	}
	i, found := slices.BinarySearchFunc(b.rows, r, func(x, y index.SyncResult) int { return strings.Compare(x.Name, y.Name) })
	if !found {
		b.rows = slices.Insert(b.rows, i, r)
	}
	b.rows[i] = r
	_, _ = b.redraw("") // progress that cannot be drawn is no failure
}

func progressOf(r index.SyncResult) string {
	if r.New+r.Updated == 0 && (r.Reading != "" || r.Error != "") {
		return cmp.Or(r.Reading, r.Error)
	}
	return present.Joined(brought(r), cmp.Or(r.Reading, r.Error, "done"), stagesOf(r.Stages))
}

func (b *board) Write(notice []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	_, err := b.redraw(string(notice))
	return len(notice), err
}

func (b *board) clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.rows = nil
	_, _ = b.redraw("")
}

// redraw keeps the rows within the screen, since one that wrapped or scrolled could not be erased.
func (b *board) redraw(above string) (int, error) {
	var out strings.Builder
	if b.drawn > 0 {
		fmt.Fprintf(&out, "\r\x1b[%dA\x1b[J", b.drawn)
	}
	out.WriteString(above)
	b.drawn = min(len(b.rows), max(0, b.height-1))
	for _, r := range b.rows[:b.drawn] {
		line := fmt.Sprintf("%-24s %s", r.Name, strings.Join(strings.Fields(progressOf(r)), " "))
		fmt.Fprintf(&out, "%.*s\n", b.width-1, present.Printable(line))
	}
	return io.WriteString(b.w, out.String())
}
