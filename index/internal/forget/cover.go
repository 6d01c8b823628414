package forget

import (
	"encoding/hex"
	"slices"
	"time"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/ingest"
)

// Cover makes the rule cover the posts with these ids, and spare the others that share a key with them.
// group has the copies of all that their names connect, each record's together.
func (r *Rule) Cover(ids []string, group []*combine.Placed) {
	wanted := withRepeats(ids, group)
	chosen, homes := map[int64]bool{}, map[string]bool{}
	for _, c := range group {
		if wanted[c.ID] || c.Attachment && c.Shown != nil && wanted[c.Shown.Parent] {
			chosen[c.Record], homes[c.Home] = true, true
			r.coverCopy(c)
		}
	}
	r.markIssues(group, homes)
	filter := NewFilter([]Rule{*r})
	var opening *combine.Placed
	for _, c := range group {
		if opening == nil || opening.Record != c.Record {
			opening = c
		}
		another := c.Shown != nil || c.Source == "jira" && !homes[c.Home]
		if another && !chosen[c.Record] && filter.ruleFor(&c.Post, &opening.Post, c.Digest) >= 0 {
			r.Keys.Except = append(r.Keys.Except, hex.EncodeToString(c.Digest[:]))
		}
	}
	r.Keys.Except = slices.Compact(r.Keys.Except)
}

// withRepeats adds the comments that repeat a wanted one on its issue, since an export without ids cannot part them.
func withRepeats(ids []string, group []*combine.Placed) map[string]bool {
	wanted, texts := map[string]bool{}, map[Target]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	for known := -1; known < len(wanted)+len(texts); {
		known = len(wanted) + len(texts)
		for _, c := range group {
			if text := (Target{textKey(&c.Post), c.Home}); text.Key != "" && (wanted[c.ID] || texts[text]) {
				wanted[c.ID], texts[text] = true, true
			}
		}
	}
	return wanted
}

func (r *Rule) coverCopy(c *combine.Placed) {
	keys := []string{c.Key, c.Plain, textKey(&c.Post)}
	switch {
	case r.Kind != Thread:
	case c.Source == "jira" && c.Shown != nil: // an older copy of a backport may name another main issue
		keys = append(keys, ingest.PlainKey(c.Shown.Topic))
	default:
		keys = append(keys, references(&c.Post)...)
	}
	for _, key := range slices.Compact(keys) {
		if key != "" {
			r.Keys.Targets = append(r.Keys.Targets, Target{key, siteOf(c.KnownSite(), key)})
		}
	}
}

// An IssueMark is what a CSV row has in common with the other copies of its issue.
type IssueMark struct {
	Key     string    `json:"key"`
	Title   string    `json:"title,omitempty"` // its [ingest.Mark]
	Created time.Time `json:"created,omitzero"`
	Other   bool      `json:"other,omitempty"` // it is another tracker's, and stays
}

func (r *Rule) markIssues(group []*combine.Placed, homes map[string]bool) {
	covered := map[string]bool{}
	for _, t := range r.Keys.Targets {
		covered[ingest.IssueKey(t.Key)] = true
	}
	for _, c := range group {
		if c.Source == "jira" && c.Issue != nil && covered[c.Key] {
			r.addMark(IssueMark{c.Key, ingest.Mark(c.Title), c.Date.UTC(), !homes[c.Home]})
		}
	}
}

func (r *Rule) addMark(mark IssueMark) {
	if !slices.Contains(r.Keys.Issues, mark) {
		r.Keys.Issues = append(r.Keys.Issues, mark)
	}
}

// mayMean reports whether a copy of an issue would have been taken for the one that the
// rule has under that key: by its title, or else by its day. In doubt it is.
func (r *Rule) mayMean(issue *ingest.Post) bool {
	var own, other, dated, sameDay bool
	title := ingest.Mark(issue.Title)
	for _, m := range r.Keys.Issues {
		if m.Key != issue.Key {
			continue
		}
		if m.Title == title && title != "" {
			own, other = own || !m.Other, other || m.Other
		}
		if !m.Other && !m.Created.IsZero() {
			dated, sameDay = true, sameDay || combine.SameDay(m.Created, issue.Date)
		}
	}
	return own || !other && (sameDay || !dated)
}
