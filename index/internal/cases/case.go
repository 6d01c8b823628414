// Package cases joins the threads that are about one problem into a case, and
// says which JDKs have it.
//
// A thread is what was said; a case is what is known. [Derive] works out each
// case once, from the links that people wrote, and the store keeps it until
// something that it was read from changes. Everything else reads that [Stored] case.
package cases

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/store"
)

// Findings are what is known of a problem. They are the same from any end: a report, the bug, a duplicate or a pull request.
type Findings struct {
	// Bug is the issue that tracks the problem, and the source of Fixes. Only written links lead to it.
	Bug        string        `json:"bug,omitempty"`
	Symptom    string        `json:"symptom,omitempty"`
	Cost       string        `json:"cost,omitempty"` // what grew
	ConfinedTo fact.Platform `json:"confined_to,omitzero"`

	CausedBy     []string     `json:"caused_by"`
	FixedIn      []string     `json:"fixed_in"`
	Fixes        []Fix        `json:"fixes,omitempty"`        // FixedIn, with sources
	UndoneFixes  []Fix        `json:"undone_fixes,omitempty"` // recorded as fixed, but backed out or failed
	Backouts     []Fix        `json:"backouts,omitempty"`     // of the fix
	Pulls        []string     `json:"pulls"`
	PullRequests []Pull       `json:"pull_requests,omitempty"` // Pulls, with what became of each
	Workarounds  []Workaround `json:"workarounds"`
	DropFlags    []Workaround `json:"drop_flags,omitempty"`       // flags to remove
	Diagnostics  []string     `json:"diagnostic_flags,omitempty"` // used to look into it, and no cure
}

// A Stored case is one problem, as the store keeps it. The view named cases reads its JSON.
type Stored struct {
	ID       string    `json:"id"` // its bug's, or else its first report's
	Title    string    `json:"title"`
	URL      string    `json:"url,omitempty"`
	Class    string    `json:"class"`
	Created  time.Time `json:"created,omitzero"`
	Updated  time.Time `json:"updated,omitzero"`
	Threads  []string  `json:"threads"`            // those that are indexed, the bug first
	Priority string    `json:"priority,omitempty"` // its bug's
	Good     string    `json:"good,omitempty"`
	Bad      string    `json:"bad,omitempty"`
	Slowdown float64   `json:"slowdown,omitempty"`
	Findings
	CauseLinks  []fact.Link `json:"cause_links,omitempty"` // CausedBy, with evidence
	Regressions []fact.Link `json:"regressions,omitempty"` // that the fix caused
	History     History     `json:"-"`

	news []Event // for the row's brief alone
}

// derive works out the case of the chain that starts at root.
func (g *graph) derive(root *node) *Stored {
	c := g.chainFrom(root)
	causes, lead := g.causesOf(c), c.lead()
	s := &Stored{
		ID: root.Ref, Title: cmp.Or(root.Title, lead.Title, root.Ref), URL: root.URL, Class: cmp.Or(lead.Verdict.Class, classify.Other),
		Created: c.opener().Created, CauseLinks: flatten(causes), Regressions: flatten(g.aftermathOf(root, c)),
		History: g.historyOf(c, causes),
		Findings: Findings{
			ConfinedTo: lead.Verdict.ConfinedTo, PullRequests: g.pullsOf(c),
			CausedBy: []string{}, FixedIn: []string{}, Pulls: []string{}, Workarounds: []Workaround{},
		},
	}
	for _, n := range c.byAuthority() {
		s.addThread(n, lead)
	}
	for _, e := range causes {
		if _, isCommit := fact.Commit(e.to.Ref); !isCommit {
			s.CausedBy = append(s.CausedBy, e.to.Ref)
		}
	}
	for _, pull := range s.PullRequests {
		s.Pulls = append(s.Pulls, pull.ID)
	}
	if c.bug != nil {
		s.Bug = c.bug.Ref
		s.addFixes(c.bug, s.History.Fix)
		if c.bug.Issue != nil {
			s.Priority = c.bug.Issue.Priority
		}
	}
	for _, push := range slices.Concat(s.Fixes, s.Backouts) {
		if push.Date.After(s.Updated) {
			s.Updated = push.Date
		}
	}
	s.addFlags(c)
	s.news = g.news(c, causes, &s.History)
	return s
}

// addThread fills in what the threads before n left open. A pull request speaks of the cure, not of the problem.
func (s *Stored) addThread(n, lead *node) {
	if !n.indexed() {
		return
	}
	s.Threads = append(s.Threads, n.Ref)
	if n.Updated.After(s.Updated) {
		s.Updated = n.Updated
	}
	if v := n.Verdict; n == lead || v.Class == s.Class && !n.isReview() {
		s.Symptom, s.Cost, s.Slowdown = cmp.Or(s.Symptom, v.Symptom), cmp.Or(s.Cost, v.Cost), cmp.Or(s.Slowdown, v.Slowdown)
		if s.Good == "" && s.Bad == "" { // one thread's pair, since two threads' need not fit
			s.Good, s.Bad = v.Good, v.Bad
		}
	}
}

// isEmpty reports whether the case is a lone discussion that is about no problem.
func (s *Stored) isEmpty(root *node) bool {
	return s.Class == classify.Other && s.Bug == "" && root.Issue == nil && len(s.Threads) == 1 &&
		len(s.CauseLinks)+len(s.Workarounds)+len(s.DropFlags)+len(s.Regressions)+len(s.Pulls) == 0
}

func (s *Stored) row() (*store.Case, error) {
	row := &store.Case{Class: s.Class, Brief: store.Brief{
		ID: s.ID, Good: s.Good, Bad: s.Bad, Slowdown: s.Slowdown, FixedIn: s.FixedIn, BackedOut: len(s.UndoneFixes) > 0,
		HasCause: len(s.CauseLinks) > 0, HasWorkaround: len(s.Workarounds)+len(s.DropFlags) > 0, Caused: len(s.Regressions),
		TestOnly: s.History.TestOnly,
	}}
	if n := len(s.news); n > 0 {
		row.Changes, row.Change, row.Changed = n, s.news[n-1].Text, s.news[n-1].Date.UTC()
	}
	history, err1 := json.Marshal(&s.History)
	data, err2 := json.Marshal(s)
	row.History, row.Data = history, data
	return row, errors.Join(err1, err2)
}

// rootOf returns the thread that names the case of n.
func (g *graph) rootOf(n *node) *node {
	c := g.chainOf(n)
	if c.bug != nil {
		return c.bug
	}
	// A chain that is cut at its limit can look different from its other end.
	if first := c.opener(); first != n && g.chainOf(first).bug == nil {
		return first
	}
	return n
}

// opener returns the first report of the problem. A pull request is one only where there is no other.
func (c *chain) opener() *node {
	rank := func(n *node) int { return slices.Index([]bool{n.indexed() && !n.isReview(), n.indexed(), true}, true) }
	return slices.MinFunc(c.nodes(), func(a, b *node) int {
		return cmp.Or(rank(a)-rank(b), a.Created.Compare(b.Created), cmp.Compare(a.Ref, b.Ref))
	})
}

// lead returns the thread that states the problem: the first by authority of those with the gravest class.
func (c *chain) lead() *node {
	gravity := []string{classify.Regression, classify.Performance, classify.Other, ""}
	rank := func(n *node) int {
		if n.isReview() && c.opener() != n {
			return len(gravity)
		}
		return slices.Index(gravity, n.Verdict.Class)
	}
	return slices.MinFunc(c.byAuthority(), func(a, b *node) int { return rank(a) - rank(b) })
}
