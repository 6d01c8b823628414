package combine

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// A Placed is a copy as its record has it, with what became of it.
type Placed struct {
	Copy
	Shown *Post  // nil if it is private or deleted
	ID    string // of that post, or else the one that it would have
	// Plain and Home are its key and site, once those that an export leaves out are worked out.
	Plain, Home string
}

// KnownSite is Home, unless that is invented.
func (p *Placed) KnownSite() string {
	if p.Site == "" && strings.HasSuffix(p.Home, unknownSite) {
		return ""
	}
	return p.Home
}

// Place combines a group as [Copies] does, and says of each copy, in order, what became of it.
func Place(group []*Copy, trackers Trackers) ([]*Placed, Result) {
	placed, of := make([]*Placed, len(group)), map[*Copy]*Placed{}
	for i, c := range group {
		placed[i] = &Placed{Copy: *c}
		of[c] = placed[i]
	}
	result := Copies(slices.Clone(group), trackers)
	for c, p := range of {
		p.Plain, p.Home = c.Key, c.Site
	}
	for _, post := range result.Posts {
		for _, c := range post.Copies {
			of[c].Shown, of[c].ID = post, post.Key
		}
	}
	nameUnshown(placed)
	return placed, result
}

// nameUnshown puts the site before a key wherever the plain one would mean another tracker's.
func nameUnshown(placed []*Placed) {
	sites, plain := map[string][]string{}, map[identity]bool{}
	for _, p := range placed {
		issue := ingest.IssueKey(p.Plain)
		if !slices.Contains(sites[issue], p.Home) {
			sites[issue] = append(sites[issue], p.Home)
		}
		if p.Shown != nil {
			plain[identity{p.Home, issue}] = p.ID == p.Plain
		}
	}
	for _, p := range placed {
		issue := ingest.IssueKey(p.Plain)
		isPlain, shown := plain[identity{p.Home, issue}]
		switch {
		case p.Shown != nil:
		case issue == "" || isPlain || !shown && len(sites[issue]) == 1:
			p.ID = p.Plain
		default:
			p.ID = ingest.OnSite(p.Home, p.Plain)
		}
	}
}
