package cases

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
)

// A Case is a stored case as one of its threads sees it.
type Case struct {
	Reasons []string `json:"reasons,omitempty"` // for the thread's class
	Findings
	// Chain holds the other threads about the same problem, each with the link that leads to it.
	Chain       []Link  `json:"chain,omitempty"`
	Causes      []Link  `json:"causes,omitempty"`      // CausedBy, with evidence, and commits that lead to no bug
	Siblings    []Link  `json:"siblings,omitempty"`    // other regressions with the same cause
	Regressions []Link  `json:"regressions,omitempty"` // that this change caused
	Links       []Link  `json:"links"`
	Timeline    []Event `json:"timeline,omitempty"`

	stored *Stored
	caused []*History // of Regressions; nil for one that is not indexed
	asOf   time.Time
	pages  map[string]string // of the threads that an answer may rest on, by id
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

	Class   string   `json:"class,omitempty"`    // the target's
	FixedIn []string `json:"fixed_in,omitempty"` // of the target's case

	// These are of the target's case too, and given for an inferred link.
	CausedBy    []string     `json:"caused_by,omitempty"`
	Pulls       []string     `json:"pulls,omitempty"`
	Workarounds []Workaround `json:"workarounds,omitempty"`
}

// A viewer reads stored cases, and the links around them.
type viewer struct {
	*graph
	err error
}

// Show returns the case of the thread with the public id ref. similar suggests links that nobody wrote.
func Show(r *store.Reader, ref string, similar Similar) (Case, error) {
	v := &viewer{graph: newGraph(r, store.AllLinks)}
	start := v.read(v.node(ref))
	s := v.caseOf(start)
	ch, causes, regressions := v.chainOf(start), v.resolve(s.CauseLinks), v.resolve(s.Regressions)
	siblings := v.siblingsOf(ch, causes)
	c := Case{
		Reasons: start.Verdict.Reasons, Findings: s.Findings,
		Chain: v.public(ch.members), Causes: v.public(causes), Siblings: v.public(siblings), Regressions: v.public(regressions),
		Links:    append(v.public(start.edges), v.inferLinks(ch, causes, similar)...),
		Timeline: v.timeline(ch, &s.History, regressions, siblings),
		stored:   s, asOf: r.ReadUpTo(), pages: map[string]string{},
	}
	for _, e := range regressions {
		var history *History
		if e.to.indexed() {
			history = &v.caseOf(e.to).History
		}
		c.caused = append(c.caused, history)
	}
	for _, e := range slices.Concat(ch.members, causes, []edge{{to: start}}) {
		c.pages[e.to.Ref] = cmp.Or(e.to.URL, e.URL)
	}
	return c, errors.Join(v.err, r.Err())
}

// caseOf reads the stored case of n. A lone discussion has none, and a new thread none yet.
func (v *viewer) caseOf(n *node) *Stored {
	row := v.store.CaseOf(n.ID)
	if row == nil {
		return v.derive(v.rootOf(n))
	}
	s, err := Decode(row)
	v.err = errors.Join(v.err, err)
	return s
}

func (v *viewer) public(edges []edge) []Link {
	ids := make([]int64, len(edges))
	for i, e := range edges {
		ids[i] = e.to.ID
	}
	briefs, links := v.store.Briefs(ids), make([]Link, len(edges))
	for i, e := range edges {
		links[i] = Link{
			Type: e.Type, Target: e.to.Ref, Title: e.to.Title, URL: cmp.Or(e.to.URL, e.URL), Indexed: e.to.indexed(),
			Evidence: e.Evidence, Post: e.Post, Line: e.Line, Class: e.to.Verdict.Class, FixedIn: briefs[e.to.ID].FixedIn,
		}
		if e.Type == link.BackportedBy && e.Target != e.to.Ref {
			fixed := fixedBy(e.to, e.Target, briefs[e.to.ID].FixedIn)
			links[i] = Link{Type: e.Type, Target: e.Target, URL: e.URL, Indexed: true, Evidence: e.Evidence, FixedIn: fixed}
		}
	}
	return links
}

// fixedBy returns those of a bug's fix versions that one of its backports records.
func fixedBy(bug *node, backport string, fixedIn []string) (versions []string) {
	for _, p := range bug.Facts.Change.Pushes {
		if p.Issue == backport && !p.Failed && slices.Contains(fixedIn, p.Version) {
			versions = append(versions, p.Version)
		}
	}
	return versions
}
