package link

import (
	"cmp"
	"strings"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/thread"
)

// trackerTypes are by Jira's phrase. Any other phrase is [Relates].
var trackerTypes = map[string]string{
	"caused by": CausedBy, "is caused by": CausedBy, "is broken by": CausedBy,
	"causes": Causes, "breaks": Causes,
	"backport of": BackportOf, "backported by": BackportedBy,
	"duplicates": DuplicateOf, "is duplicated by": DuplicatedBy,
}

// trackerLinks reads an issue's own fields.
func trackerLinks(t *thread.Thread) []fact.Link {
	var links []fact.Link
	add := func(linkType, target, evidence string) {
		links = append(links, fact.Link{Type: linkType, Target: target, Evidence: evidence, Post: t.Lead().Key})
	}
	if t.Issue != nil {
		for _, l := range t.Issue.Links {
			linkType := cmp.Or(trackerTypes[l.Phrase], Relates)
			// JBS says "duplicates" at both ends; only the resolution tells which is the copy.
			if linkType == DuplicateOf && t.Issue.Resolution != "Duplicate" {
				linkType = DuplicatedBy
			}
			add(linkType, l.Key, "tracker link: "+t.ID+" "+l.Phrase+" "+l.Key)
		}
		// Before JBS had a link for causes, the client libraries used a label.
		for _, label := range t.Issue.Labels {
			if number, ok := strings.CutPrefix(label, "regression_"); ok && len(number) == 7 &&
				strings.Trim(number, "0123456789") == "" {
				add(CausedBy, "JDK-"+number, "label "+label)
			}
		}
	}
	for _, b := range t.Backports {
		add(BackportedBy, b.Key, "tracker link: "+b.Key+" backport of "+t.ID)
	}
	return links
}
