package link

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

const (
	reference = "#bug|#thread"
	problem   = "regression|issue|problem|bug|slowdown|degradation|drop|failure|crash|leak|behavior|behaviour"
)

// typedPhrases each hold one reference, which is the target.
var typedPhrases = []struct {
	linkType string
	phrases  *prose.Phrases
}{
	{DuplicateOf, prose.Compile(
		"this|it ~4 duplicate|dup|dupe of ~1 "+reference,
		"close|resolve ~2 as ~1 duplicate|dup|dupe of ~1 "+reference,
	)},
	{TrackedBy, prose.Compile(
		"i|we ~3 filed|created|opened|logged|raised|submitted ~4 #bug",
		"filed|logged|tracked|tracking|recorded ~2 as|in|by|under|here|at ~2 #bug",
		"filed #bug", "filed : #bug",
		"here is|s the ~2 issue|bug|ticket ..1 #bug",
		"#bug tracks|covers this|it|that",
		"#bug ~3 filed|created|opened ~1 for|track this|it",
		"this|it|that is ~1 known|instance ..3 #bug",
		"this|it|that ~3 fixed|addressed|resolved by|in|with ~3 #bug",
	)},
	{ReviewedIn, prose.Compile(
		"fix|patch is ~2 review|here|up ..3 #thread",
		"pr|request with|for ~1 fix ..3 #thread",
		"i|we ~2 opened|created|submitted|posted|raised a ~1 fix|pr|pull ..4 #thread",
		"fixed|addressed|resolved by|in ~1 #thread",
	)},
	{Causes, prose.Compile(
		"this ~3 cause|introduce #bug",
		"this ~3 cause|introduce ~3 regression : #bug",
	)},
}

var (
	closes      = prose.Compile("fixes|closes|resolves #thread")
	opensAsCopy = prose.Compile("duplicate|dup of " + reference)
	// aside marks a reference to some other problem than the thread's own.
	aside = prose.Compile(
		"another|other|unrelated|separate|separately|different|unlike|similar|similarly|likewise|reminds|followup|meanwhile|remaining",
		"follow up",
	)
	denial     = prose.Compile("no|not|never|nor|neither|unlikely|doubt|rule|unrelated|independent|regardless")
	experiment = prose.Compile("if i|we revert")
	surmise    = prose.Compile("if|whether|unless|would|will|should")
)

// IsAside reports whether a sentence brings up some other problem than its thread's own.
func IsAside(sentence string) bool { return aside.In(prose.Split(sentence, nil)) }

// proseLinks types the references that a phrase gives a meaning to.
func proseLinks(t *thread.Thread, title prose.Title, said []*statement) []Link {
	var links []Link
	for _, s := range said {
		isAside := aside.In(s.words)
		for _, typed := range typedPhrases {
			// A bug or a review that files another is splitting off work, not handing over its problem.
			handsOver := typed.linkType == TrackedBy || typed.linkType == ReviewedIn
			if isAside || handsOver && (title.Review || s.post.Source == "jira") || strings.HasSuffix(s.text, "?") {
				continue
			}
			for _, at := range asserted(typed.phrases, s.words) {
				links = append(links, s.link(typed.linkType, s.words[at]))
			}
		}
		if start, end, ok := opensAsCopy.Find(s.words); ok && start == 0 {
			links = append(links, s.link(DuplicateOf, s.words[end-1]))
		}
		if title.Review && s.lead {
			for _, at := range asserted(closes, s.words) {
				links = append(links, s.link(Reviews, s.words[at]))
			}
		}
		for _, w := range s.words {
			if w.Stem == prose.Thread && !isAside && !title.Pushed {
				links = append(links, s.link(CitesThread, w))
			}
		}
	}
	// The resolution overrules a guess made on the way to it.
	if t.Issue != nil && t.Issue.Resolution != "" && t.Issue.Resolution != "Duplicate" {
		links = slices.DeleteFunc(links, func(l Link) bool { return l.Type == DuplicateOf })
	}
	return links
}

// asserted returns the place of the reference in each match that is not denied or supposed.
func asserted(phrases *prose.Phrases, w prose.Words) []int {
	var places []int
	for start, end := range phrases.All(w) {
		// "If I revert it, the regression goes away" reports an experiment.
		supposed := surmise.Before(w, start, 8) && !experiment.In(w[max(0, start-2):start+1])
		if denial.Before(w, start, 6) || supposed || denial.In(w[start:end]) || surmise.In(w[start:end]) {
			continue
		}
		if !isReference(w[start]) && isReference(w[end-1]) {
			start = end - 1
		}
		places = append(places, start+slices.IndexFunc(w[start:end], isReference))
	}
	return places
}
