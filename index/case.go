package index

import (
	"context"
	"time"

	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/thread"
)

// A Case is what a thread, and the threads linked to it, say of a slowdown.
type Case struct {
	Reasons []string `json:"reasons,omitempty"` // for the class
	Symptom string   `json:"symptom,omitempty"`
	Cost    string   `json:"cost,omitempty"` // what grew

	CausedBy    []string     `json:"caused_by"`
	FixedIn     []string     `json:"fixed_in"`
	Pulls       []string     `json:"pulls"`
	Fixes       []Fix        `json:"fixes,omitempty"` // FixedIn, with sources
	Workarounds []Workaround `json:"workarounds"`
	Siblings    []Link       `json:"siblings,omitempty"` // other regressions with the same cause
	Links       []Link       `json:"links"`
	Timeline    []Event      `json:"timeline,omitempty"`
}

// A Link ties a thread to another, which need not be indexed.
type Link struct {
	// Type is read from this thread: "caused-by", or "causes" from the other end.
	Type     string `json:"type"`
	Target   string `json:"target"`
	Title    string `json:"title,omitempty"`
	URL      string `json:"url,omitempty"` // upstream
	Indexed  bool   `json:"indexed"`
	Inferred bool   `json:"inferred,omitempty"` // suggested by likeness of text; nobody wrote it
	Evidence string `json:"evidence,omitempty"`
}

// A Fix is a version that holds the fix.
type Fix struct {
	Version string    `json:"version"`
	Build   string    `json:"build,omitempty"`
	Issue   string    `json:"issue"` // the bug or backport that records it
	Date    time.Time `json:"date,omitzero"`
}

// A Workaround is a flag that somebody says helps.
type Workaround struct {
	Flag     string `json:"flag"`
	Evidence string `json:"evidence"`
	Thread   string `json:"thread"` // where it was said
}

// An Event is one step of a case.
type Event struct {
	Date time.Time `json:"date"`
	Kind string    `json:"kind"` // "cause", "report", "bug", "pull", "fix" or "backport"
	Ref  string    `json:"ref"`
	Text string    `json:"text"`
}

// An Answer says whether one JDK has a thread's problem.
type Answer struct {
	JDK     string    `json:"jdk"`
	Verdict string    `json:"verdict"` // "fixed", "affected", "not affected" or "unknown"
	Why     string    `json:"why"`
	Source  string    `json:"source,omitempty"`
	Date    time.Time `json:"date,omitzero"`
}

// Affects answers for one JDK version, claiming no more than the case records.
func (t *Thread) Affects(jdk string) (Answer, error) {
	for _, fix := range t.Fixes {
		if fix.Version == jdk {
			return Answer{JDK: jdk, Verdict: "fixed", Why: "it is a fix version", Source: fix.Issue, Date: fix.Date}, nil
		}
	}
	return Answer{JDK: jdk, Verdict: "unknown", Why: "no record names this version"}, nil
}

func (ix *Index) buildCase(_ context.Context, row store.Summary, t *thread.Thread) (Case, error) {
	c := Case{Reasons: row.Verdict.Reasons, Symptom: row.Verdict.Symptom, Cost: row.Verdict.Cost}
	for _, l := range link.Find(t).Links {
		c.Links = append(c.Links, Link{Type: l.Type, Target: l.Target, URL: l.URL, Evidence: l.Evidence})
	}
	return c, nil
}
