package index

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/release"
)

// An Answer says whether one JDK has a thread's problem.
type Answer struct {
	JDK     string    `json:"jdk"`
	Verdict string    `json:"verdict"` // "fixed", "affected", "not affected" or "unknown"
	Why     string    `json:"why"`
	Source  string    `json:"source,omitempty"`
	Date    time.Time `json:"date,omitzero"`
}

// versionLineRE matches the first line of `java -version`.
var versionLineRE = regexp.MustCompile(`^\s*(?:openjdk|java) version "([^"]+)"`)

// Affects answers for one JDK version, claiming no more than the case records.
// Inferred links play no part.
func (t *Thread) Affects(jdk string) (Answer, error) {
	if m := versionLineRE.FindStringSubmatch(jdk); m != nil {
		jdk = m[1]
	}
	v, ok := release.Parse(jdk)
	if !ok {
		return Answer{}, badRequest("%q is no JDK version; write it like 21, 21.0.5, 21.0.5-oracle, 24-b25 or openjdk8u402", jdk)
	}
	h := t.history
	h.Fixes = nil
	for _, fix := range t.Fixes {
		if isJDKBug(fix.Issue) {
			h.Fixes = append(h.Fixes, fixRecord(link.Fix(fix)))
		}
	}
	a := h.Answer(v)
	if v.Build == 0 && strings.Contains(strings.ToLower(jdk), "-ea") {
		a = h.AnswerEarly(v)
	}
	if a.Source == "" {
		a.Source, a.Date = cmp.Or(t.Bug, t.ID), t.Updated
	}
	return Answer{JDK: strings.TrimSpace(jdk), Verdict: a.Verdict, Why: a.Why, Source: a.Source, Date: a.Date}, nil
}

// Other projects' versions are not JDKs.
func isJDKBug(ref string) bool { return strings.HasPrefix(ref, "JDK-") }

func fixRecord(fix link.Fix) release.Record {
	return release.Record{Version: fix.Version, Build: fix.Build, Source: fix.Issue, Date: fix.Date}
}

// history gathers what the chain says of versions, apart from the fixes.
func (g *graph) history(c *chain, causes []edge) release.History {
	var h release.History
	for _, e := range causes {
		if !isJDKBug(e.to.Ref) {
			continue
		}
		for _, fix := range g.read(e.to).facts.Fixes {
			h.Origins = append(h.Origins, fixRecord(fix))
		}
		h.UnreadOrigins = append(h.UnreadOrigins, g.unreadBackports(e.to)...)
	}
	for _, n := range c.byAuthority() {
		said := func(version string) release.Record {
			return release.Record{Version: version, Source: n.Ref, Date: n.Created}
		}
		h.Good, h.Seen = append(h.Good, said(n.Verdict.Good)), append(h.Seen, said(n.Verdict.Bad))
		if n.Issue == nil || !isJDKBug(n.Ref) {
			continue
		}
		for _, version := range n.Issue.Affects {
			h.Seen = append(h.Seen, said(version))
		}
		if origin := said(n.Issue.IntroducedIn); origin.Version != "" {
			origin.Build = n.Issue.IntroBuild
			h.Origins = append(h.Origins, origin)
		}
	}
	if c.bug != nil {
		h.UnreadFixes = g.unreadBackports(c.bug)
		if issue := c.bug.Issue; issue != nil && (issue.Resolution == "" || issue.Resolution == "Unresolved") {
			h.Open = &release.Record{Source: c.bug.Ref, Date: c.bug.Updated}
		}
	}
	return h
}

func (g *graph) unreadBackports(bug *node) []string {
	var keys []string
	for _, e := range g.edges(bug, link.BackportedBy) {
		if !e.to.indexed() {
			keys = append(keys, e.Target)
		}
	}
	return keys
}
