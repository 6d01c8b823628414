package durability

import (
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"testing"
	"time"
)

// state changes whenever a file in the folder does.
func (f folder) state() (s string) {
	_ = filepath.Walk(f.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			s += fmt.Sprintln(path, info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return s
}

// killAt runs a command and sends SIGKILL once the folder has been seen to
// change n times. Counting changes rather than time puts the kills among the writes.
func (f folder) killAt(n int, args []string) (o outcome, changes int) {
	f.t.Helper()
	last, p, done := f.state(), f.start(args...), make(chan error, 1)
	go func() { done <- p.Wait() }()
	for changes < n {
		select {
		case err := <-done:
			return p.ended(err).expect(f.t, 0), changes
		case <-time.After(500 * time.Microsecond):
		}
		if now := f.state(); now != last {
			last, changes = now, changes+1
		}
	}
	_ = p.Process.Kill() // it may just have ended
	return p.ended(<-done), changes
}

func TestKilled(t *testing.T) {
	eachJob(t, func(t *testing.T, j job) {
		clean, r := j.from.copy(t), dice(t)
		_, changes := clean.killAt(math.MaxInt, j.args)
		want := reference(clean)
		for round := range *rounds {
			// Each round has its own stretch of the run.
			n := 1 + int((float64(round)+r.Float64())/float64(*rounds)*float64(changes))
			f := j.from.copy(t)
			for o, _ := f.killAt(n, j.args); o.status == 0; o, _ = f.killAt(n, j.args) {
				f, n = j.from.copy(t), n*3/4 // it ended first
			}
			t.Logf("killed at change %d of about %d", n, changes)
			if round%2 == 1 {
				f.killAt(1+r.IntN(1+changes/2), j.args) // and again, while it recovers
			}
			j.finish(f, want)
		}
	})
}
