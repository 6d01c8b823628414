package link

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/blame"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

const reference = "#bug|#thread"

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
)

// IsAside reports whether a sentence brings up some other problem than its thread's own.
func IsAside(sentence string) bool { return blame.IsAside(prose.Split(sentence, nil)) }

// proseLinks types the references that a phrase gives a meaning to.
func proseLinks(t *thread.Thread, title prose.Title, said []*statement) []fact.Link {
	var links []fact.Link
	for _, s := range said {
		links = append(links, s.typedLinks(title)...)
	}
	// The resolution overrules a guess made on the way to it.
	if t.Issue != nil && t.Issue.Resolution != "" && t.Issue.Resolution != "Duplicate" {
		links = slices.DeleteFunc(links, func(l fact.Link) bool { return l.Type == DuplicateOf })
	}
	return links
}

func (s *statement) typedLinks(title prose.Title) []fact.Link {
	var links []fact.Link
	add := func(linkType string, phrases *prose.Phrases) {
		for _, at := range blame.Asserted(phrases, s.words) {
			if isReference(s.words[at]) {
				links = append(links, s.link(linkType, s.words[at]))
			}
		}
	}
	isAside := blame.IsAside(s.words)
	for _, typed := range typedPhrases {
		// A bug or a review that files another is splitting off work, not handing over its problem.
		handsOver := typed.linkType == TrackedBy || typed.linkType == ReviewedIn
		splitsOff := handsOver && (title.Review || s.post.Source == "jira")
		if !isAside && !splitsOff && !strings.HasSuffix(s.text, "?") {
			add(typed.linkType, typed.phrases)
		}
	}
	if opensAsCopy.Opens(s.words) {
		add(DuplicateOf, opensAsCopy)
	}
	if title.Review && s.lead {
		add(Reviews, closes)
	}
	for _, w := range s.words {
		if w.Stem == prose.Thread && !isAside && !title.Pushed {
			links = append(links, s.link(CitesThread, w))
		}
	}
	return links
}
