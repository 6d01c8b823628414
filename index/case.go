package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/release"
	"github.com/perflore/perflore/index/internal/store"
)

// A Case is what a thread, and the threads linked to it, say of a slowdown. It
// is the same from any end: a report, the bug, a duplicate or a pull request.
type Case struct {
	Reasons []string `json:"reasons,omitempty"` // for the class
	Symptom string   `json:"symptom,omitempty"`
	Cost    string   `json:"cost,omitempty"` // what grew

	// Bug is the issue that tracks the problem, and the source of Fixes. Only written links lead to it.
	Bug string `json:"bug,omitempty"`
	// Chain holds the other threads about the same problem, each with the link that leads to it.
	Chain []Link `json:"chain,omitempty"`

	CausedBy    []string     `json:"caused_by"`
	Causes      []Link       `json:"causes,omitempty"` // CausedBy, with evidence
	FixedIn     []string     `json:"fixed_in"`
	Pulls       []string     `json:"pulls"`
	Fixes       []Fix        `json:"fixes,omitempty"` // FixedIn, with sources
	Workarounds []Workaround `json:"workarounds"`
	Diagnostics []string     `json:"diagnostic_flags,omitempty"` // used to look into it, and no cure
	Siblings    []Link       `json:"siblings,omitempty"`         // other regressions with the same cause
	Regressions []Link       `json:"regressions,omitempty"`      // that this change caused
	Links       []Link       `json:"links"`
	Timeline    []Event      `json:"timeline,omitempty"`

	history release.History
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
	Post     string `json:"post,omitempty"` // the key of the post that holds the evidence, at either end
	Line     int    `json:"line,omitempty"`

	// These are the target's own.
	Class   string   `json:"class,omitempty"`
	FixedIn []string `json:"fixed_in,omitempty"`

	// These are of the target's case, and given for an inferred link.
	CausedBy    []string     `json:"caused_by,omitempty"`
	Pulls       []string     `json:"pulls,omitempty"`
	Workarounds []Workaround `json:"workarounds,omitempty"`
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
	Needs    string `json:"needs,omitempty"` // the flag that unlocks it, where the post gives one
	Evidence string `json:"evidence"`
	Thread   string `json:"thread"` // where it was said
}

func (ix *Index) buildCase(ctx context.Context, row store.Summary) (Case, error) {
	g := ix.newGraph(ctx)
	start := g.read(g.node(row.Ref))
	ch := g.chainOf(start)
	causes, told := g.causesOf(ch), ch.teller().Verdict
	c := Case{
		Reasons: row.Verdict.Reasons, Symptom: told.Symptom, Cost: told.Cost,
		Chain: publicLinks(ch.members), CausedBy: targets(causes), Causes: publicLinks(causes),
		FixedIn: []string{}, Pulls: g.pullsOf(ch), Links: publicLinks(start.edges),
		Regressions: publicLinks(g.regressionsOf(cmp.Or(ch.bug, start), ch)),
		Siblings:    publicLinks(g.siblingsOf(ch, causes)), Timeline: g.timeline(ch, causes), history: g.history(ch, causes),
	}
	if ch.bug != nil {
		c.Bug = ch.bug.Ref
		for _, fix := range g.read(ch.bug).facts.Fixes {
			c.FixedIn, c.Fixes = append(c.FixedIn, fix.Version), append(c.Fixes, Fix(fix))
		}
	}
	c.Workarounds, c.Diagnostics = g.flagsOf(ch)
	c.Links = append(c.Links, ix.inferLinks(g, ch, causes)...)
	return c, g.err
}

func publicLinks(edges []edge) []Link {
	links := make([]Link, len(edges))
	for i, e := range edges {
		links[i] = e.public()
	}
	return links
}

func targets(edges []edge) []string {
	refs := make([]string, len(edges))
	for i, e := range edges {
		refs[i] = e.to.Ref
	}
	return refs
}

func newestFirst(versions []string) []string {
	return slices.SortedFunc(slices.Values(versions), release.NewestFirst)
}

// pullsOf lists the pull requests that fix the problem, or set out to.
func (g *graph) pullsOf(c *chain) []string {
	pulls := []string{}
	if c.bug == nil && c.start.isReview() {
		pulls = append(pulls, c.start.Ref)
	}
	for _, n := range c.byAuthority() {
		if c.bug == nil || n == c.bug {
			pulls = append(pulls, targets(g.edges(n, link.FixedBy, link.ReviewedIn))...)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(pulls, func(ref string) bool {
		repeated := seen[ref]
		seen[ref] = true
		return repeated || !strings.Contains(ref, "#") // reviews by mail alone have no number
	})
}

// siblingsOf returns the other regressions of the same causes.
func (g *graph) siblingsOf(c *chain, causes []edge) []edge {
	var siblings []edge
	for _, cause := range causes {
		for _, e := range g.regressionsOf(cause.to, c) {
			if !slices.ContainsFunc(siblings, func(have edge) bool { return have.to == e.to }) {
				e.Type, e.Evidence = "sibling", "also caused by "+cause.to.Ref+": "+e.Evidence
				siblings = append(siblings, e)
			}
		}
	}
	return siblings
}

var unlockFlags = []string{"-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"}

func (g *graph) flagsOf(c *chain) (workarounds []Workaround, diagnostics []string) {
	workarounds = []Workaround{}
	for _, n := range c.byAuthority() {
		for _, w := range g.read(n).facts.Workarounds {
			if slices.ContainsFunc(workarounds, func(have Workaround) bool { return have.Flag == w.Flag }) {
				continue
			}
			needs := slices.DeleteFunc(slices.Clone(unlockFlags), func(flag string) bool { return !strings.Contains(w.Evidence, flag) })
			workarounds = append(workarounds, Workaround{w.Flag, strings.Join(needs, " "), w.Evidence, n.Ref})
		}
		for _, flag := range n.Filters["flag"] {
			if link.IsDiagnostic(flag) && !slices.Contains(unlockFlags, flag) {
				diagnostics = append(diagnostics, flag)
			}
		}
	}
	slices.Sort(diagnostics)
	return workarounds, slices.Compact(diagnostics)
}
