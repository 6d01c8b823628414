package link

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

func readChange(t *thread.Thread) fact.Change {
	c := fact.Change{Integrated: isIntegrated(t), Withdrawn: isWithdrawn(t)}
	for _, issue := range append([]*ingest.Issue{t.Issue}, t.Backports...) {
		if issue == nil {
			continue
		}
		if issue != t.Issue {
			c.Backports = append(c.Backports, issue.Key)
			if issue.Resolution == "Fixed" && len(pushes(issue)) == 0 {
				c.Pooled = append(c.Pooled, issue.Key)
			}
		}
		c.Pushes, c.Leads = append(c.Pushes, pushes(issue)...), append(c.Leads, leads(issue)...)
	}
	slices.SortStableFunc(c.Pushes, func(a, b fact.Fix) int { return jdk.NewestFirst(a.Version, b.Version) })
	// A release note's fix version is the release that it describes.
	isKnownIssue := func(label string) bool { return strings.EqualFold(label, "RN-KnownIssue") }
	if t.Issue != nil && slices.ContainsFunc(t.Issue.Labels, isKnownIssue) {
		c.Pushes, c.KnownIn = nil, c.Pushes
	}
	if fact.IsJDKBug(t.ID) {
		c.Title, c.Reworks, c.Commits = plainTitle(t.Title), reworksOf(t), commits(t)
	}
	return c
}

// JBSPage returns the page of a JDK bug.
func JBSPage(key string) string { return "https://bugs.openjdk.org/browse/" + key }

// pushes lists the versions of one issue. An unresolved issue's fix version is only a plan.
func pushes(issue *ingest.Issue) []fact.Fix {
	if issue.Resolution != "Fixed" && issue.Resolution != "Delivered" {
		return nil
	}
	var list []fact.Fix
	for _, v := range issue.FixVersions {
		if !isPlaceholder(v) {
			failed := strings.EqualFold(issue.Verification, "Fix failed")
			list = append(list, fact.Fix{Version: v, Build: build(issue), Issue: issue.Key, Date: issue.Resolved, Failed: failed})
		}
	}
	return list
}

func isPlaceholder(version string) bool {
	return strings.HasPrefix(version, "tbd") || strings.Contains(version, "-pool") || version == "na" ||
		version == "unknown"
}

// build leaves out "master" and "team", which say that no build has the fix yet.
func build(issue *ingest.Issue) string {
	if strings.HasPrefix(issue.FixBuild, "b") {
		return issue.FixBuild
	}
	return ""
}

func leads(issue *ingest.Issue) []fact.Lead {
	var list []fact.Lead
	for _, l := range issue.Links {
		switch subject := readSubject(l.Summary); {
		case !fact.IsJDKBug(l.Key) || strings.HasPrefix(l.Phrase, "backport"):
		case subject.Kind != "":
			list = append(list, fact.Lead{Issue: l.Key, Subject: subject})
		case l.Phrase == "is cloned by": // which is how a redo is filed
			list = append(list, fact.Lead{Issue: l.Key, Subject: fact.Subject{Kind: fact.Redo}})
		}
	}
	return list
}

// URL: https://git.openjdk.org/jdk/commit/b78613b6813a85662fb2af2004d0b68002fe471d
// URL: https://hg.openjdk.java.net/jdk/jdk/rev/8d26c0a2827d
var changesetRE = regexp.MustCompile(`(?m)^\s*URL:\s+\S+/(?:commit|rev)/([0-9a-f]{7,40})\b`)

// commits lists the hashes in the bots' changeset comments.
func commits(t *thread.Thread) []string {
	var hashes []string
	for _, p := range t.Posts {
		if !p.Bot {
			continue
		}
		if m := changesetRE.FindStringSubmatch(fromURLLine(p.Body)); m != nil && !slices.Contains(hashes, m[1]) {
			hashes = append(hashes, m[1])
		}
	}
	return hashes
}

func isWithdrawn(t *thread.Thread) bool {
	if t.Issue != nil {
		return t.Issue.Type == "Pull request" && t.Issue.Status == "Closed"
	}
	return !isIntegrated(t) && strings.Contains(t.Posts[len(t.Posts)-1].Title, "Withdrawn: ")
}
