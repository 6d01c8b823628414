// Package link reads what one thread says of others, of its fix, and of flags
// that work around it.
package link

import (
	"time"

	"github.com/perflore/perflore/index/internal/thread"
)

// A Link points from a thread to a key, which need not be indexed.
type Link struct {
	Type     string // "mentions", "caused-by"
	Target   string // as ingest.RefKey gives it
	URL      string // the target's page upstream, if known
	Evidence string
	Post     string // the key of the post that holds the evidence
	Line     int
}

// A Fix is a version that holds the thread's fix.
type Fix struct {
	Version string
	Build   string
	Issue   string // the main issue or backport that records it
	Date    time.Time
}

// A Workaround is a flag that a post says helps.
type Workaround struct {
	Flag     string
	Evidence string
	Post     string
	Line     int
}

// Facts are what a thread says by itself, whatever else is indexed.
type Facts struct {
	Links       []Link
	Fixes       []Fix
	Workarounds []Workaround
}

// Find reads an extracted thread.
func Find(t *thread.Thread) Facts {
	var f Facts
	for _, p := range t.Posts {
		for _, bug := range p.Report.Bugs {
			if bug != t.ID {
				f.Links = append(f.Links, Link{Type: "mentions", Target: bug, Post: p.Key})
			}
		}
	}
	return f
}
