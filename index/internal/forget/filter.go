package forget

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// A Filter applies rules to records. It is safe for concurrent use.
type Filter struct {
	rules []Rule
	byKey map[string][]ruleOnSite
}

type ruleOnSite struct {
	rule int
	site string
}

// NewFilter indexes the rules.
func NewFilter(rules []Rule) *Filter {
	f := &Filter{rules: rules, byKey: map[string][]ruleOnSite{}}
	for i, r := range rules {
		for _, t := range r.Keys.Targets {
			if t.Key != "" { // which most posts have for a parent or topic
				f.byKey[t.Key] = append(f.byKey[t.Key], ruleOnSite{i, t.Site})
			}
		}
	}
	return f
}

// A Cut is what a filter does to one record.
type Cut struct {
	Rule    int            // the index of the first that applies
	Gone    []ingest.Post  // the copies that go
	Remains *ingest.Record // the issue less some comments; nil if the whole record goes
}

// Apply returns what goes of a record, or nil if nothing does.
func (f *Filter) Apply(r ingest.Record, digest [16]byte) *Cut {
	posts, _ := ingest.Parse(r)
	if len(posts) == 0 { // only its container says where it is from
		origin := &ingest.Post{List: r.List, Source: sourceOf(r.Format)}
		if rule := f.ruleFor(origin, origin, digest); rule >= 0 {
			return &Cut{Rule: rule}
		}
	}
	covered := func(p ingest.Post) bool { return f.ruleFor(&p, &posts[0], digest) >= 0 }
	gone := slices.DeleteFunc(slices.Clone(posts), func(p ingest.Post) bool { return !covered(p) })
	if len(gone) == 0 {
		return nil
	}
	cut := &Cut{Rule: f.ruleFor(&gone[0], &posts[0], digest), Gone: posts}
	if covered(posts[0]) {
		return cut
	}
	// Unless exactly those comments can be cut out, the whole record goes, and the preview says so.
	remains := ingest.WithoutComments(r, func(id string) bool {
		return slices.ContainsFunc(gone, func(p ingest.Post) bool { return p.Key == posts[0].Key+"/"+id })
	})
	left, _ := ingest.Parse(remains)
	if len(left)+len(gone) == len(posts) && !slices.ContainsFunc(left, covered) {
		cut.Gone, cut.Remains = gone, &remains
	}
	return cut
}

func sourceOf(format ingest.Format) string {
	source, _, _ := strings.Cut(string(format), "-")
	return source
}

// ruleFor returns the index of a rule that covers a copy, or -1. opening is the first post of its record.
func (f *Filter) ruleFor(p, opening *ingest.Post, digest [16]byte) int {
	for i := range f.rules {
		r := &f.rules[i]
		from := r.Kind == List && strings.EqualFold(r.Name, p.List) || r.Kind == Source && r.Name == p.Source
		if from && r.Name != "" {
			return i
		}
	}
	if len(f.byKey) == 0 {
		return -1
	}
	own := []string{p.Key, textKey(p)}
	if p.Attachment {
		own = append(own, p.Parent)
	}
	for n, key := range append(own, references(p)...) {
		for _, on := range f.byKey[key] {
			r := &f.rules[on.rule]
			site := siteOf(p.Site, key)
			sameSite := site == on.site
			if site == "" || on.site == "" {
				sameSite = ingest.IssueKey(key) != opening.Key || r.mayMean(opening)
			}
			reaches := sameSite && (n < len(own) || r.Kind == Thread)
			if reaches && !slices.Contains(r.Keys.Except, hex.EncodeToString(digest[:])) {
				return on.rule
			}
		}
	}
	return -1
}
