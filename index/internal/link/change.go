package link

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// A Change is what a bug or pull request records of the change that it stands for.
type Change struct {
	// Pushes are the versions that it was pushed to, the newest first. It may have been backed out of them since.
	Pushes []Fix `json:"pushes,omitempty"`
	// KnownIn are the releases that have the problem, if the issue is a release note on a known issue.
	KnownIn   []Fix    `json:"known_in,omitempty"`
	Backports []string `json:"backports,omitempty"` // those that are indexed
	Pooled    []string `json:"pooled,omitempty"`    // those of them that are fixed, but in no particular release
	Commits   []string `json:"commits,omitempty"`
	Title     string   `json:"title,omitempty"` // as a backout or redo would repeat it
	Reworks   Subject  `json:"reworks,omitzero"`
	// Leads are the linked issues that are, or may be, backouts and redos.
	Leads []Lead `json:"leads,omitempty"`

	// These are of a pull request.
	Integrated bool `json:"integrated,omitempty"`
	Withdrawn  bool `json:"withdrawn,omitempty"`
}

// A Lead is a linked issue, with what the link's copy of its title says that it reworks.
type Lead struct {
	Issue string `json:"issue"`
	Subject
}

func readChange(t *thread.Thread) Change {
	c := Change{Integrated: isIntegrated(t), Withdrawn: isWithdrawn(t)}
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
	slices.SortStableFunc(c.Pushes, func(a, b Fix) int { return jdk.NewestFirst(a.Version, b.Version) })
	// A release note's fix version is the release that it describes.
	if t.Issue != nil && slices.ContainsFunc(t.Issue.Labels, func(l string) bool { return strings.EqualFold(l, "RN-KnownIssue") }) {
		c.Pushes, c.KnownIn = nil, c.Pushes
	}
	if IsJDKBug(t.ID) {
		c.Title, c.Reworks, c.Commits = plainTitle(t.Title), reworksOf(t), commits(t)
	}
	return c
}

// IsJDKBug reports whether key is that of an issue in JBS. Other trackers' versions are not JDKs.
func IsJDKBug(key string) bool { return strings.HasPrefix(key, "JDK-") }

// JBSPage returns the page of a JDK bug.
func JBSPage(key string) string { return "https://bugs.openjdk.org/browse/" + key }

// pushes lists the versions of one issue. An unresolved issue's fix version is only a plan.
func pushes(issue *ingest.Issue) []Fix {
	if issue.Resolution != "Fixed" && issue.Resolution != "Delivered" {
		return nil
	}
	var list []Fix
	for _, v := range issue.FixVersions {
		if !isPlaceholder(v) {
			failed := strings.EqualFold(issue.Verification, "Fix failed")
			list = append(list, Fix{Version: v, Build: build(issue), Issue: issue.Key, Date: issue.Resolved, Failed: failed})
		}
	}
	return list
}

func isPlaceholder(version string) bool {
	return strings.HasPrefix(version, "tbd") || strings.Contains(version, "-pool") || version == "na" || version == "unknown"
}

// build leaves out "master" and "team", which say that no build has the fix yet.
func build(issue *ingest.Issue) string {
	if strings.HasPrefix(issue.FixBuild, "b") {
		return issue.FixBuild
	}
	return ""
}

func leads(issue *ingest.Issue) []Lead {
	var list []Lead
	for _, l := range issue.Links {
		switch subject := readSubject(l.Summary); {
		case !IsJDKBug(l.Key) || strings.HasPrefix(l.Phrase, "backport"):
		case subject.Kind != "":
			list = append(list, Lead{l.Key, subject})
		case l.Phrase == "is cloned by": // which is how a redo is filed
			list = append(list, Lead{l.Key, Subject{Kind: Redo}})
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
