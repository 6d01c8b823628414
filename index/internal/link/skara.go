package link

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

// reviewLinks ties a review, or a notice of a commit, to the bugs in its title and footer.
func reviewLinks(t *thread.Thread, title prose.Title) []fact.Link {
	if !title.Review && !title.Pushed {
		return nil
	}
	linkType := Reviews
	if title.Pushed || isIntegrated(t) {
		linkType = Fixes
	}
	var links []fact.Link
	for _, bug := range title.Bugs {
		links = append(links, fact.Link{Type: linkType, Target: bug, Evidence: t.Title, Post: t.Lead().Key})
	}
	for _, p := range t.Posts {
		for _, line := range issueLines(p.Footer) {
			if m := extract.Mentions(line); len(m) > 0 && m[0].Kind == extract.BugMention {
				links = append(links, fact.Link{
					Type: linkType, Target: m[0].Value, Evidence: prose.Clip(line, longestEvidence), Post: p.Key,
				})
			}
		}
	}
	return links
}

func isIntegrated(t *thread.Thread) bool {
	return t.Issue != nil && t.Issue.Status == "Integrated" ||
		slices.ContainsFunc(t.Posts, func(p *thread.Post) bool {
			return strings.Contains(p.Title, "Integrated: ") || p.Bot && strings.Contains(p.Body, "Pushed as commit ")
		})
}

// issueLines returns the lines of a footer that name what is being fixed. Its
// list of commits is no such line, since a merge brings in others' bugs.
//
//	Issue: https://bugs.openjdk.org/browse/JDK-8341127
//
//	### Issues
//	 * [JDK-8341127](https://bugs.openjdk.org/browse/JDK-8341127): Extra call (**Bug** - P3)
func issueLines(footer string) []string {
	var lines []string
	listed := false
	for line := range strings.Lines(footer) {
		line = strings.TrimSpace(line)
		switch {
		case strings.HasPrefix(line, "#"):
			listed = strings.HasPrefix(line, "### Issue")
		case strings.HasPrefix(line, "Issue: "), listed && strings.HasPrefix(line, "* ") &&
			!strings.Contains(line, "(**CSR**"):
			lines = append(lines, line)
		}
	}
	return lines
}

// URL: https://git.openjdk.org/jdk21u/pull/274
// URL: https://git.openjdk.org/jdk21u/commit/c5a6a74a2ffb
var botURLRE = regexp.MustCompile(`(?m)^\s*URL:\s+https?://(?:git\.openjdk\.(?:org|java\.net)|github\.com/openjdk)` +
	`/([\w.-]+)/(pull|commit)/(\w+)`)

// fromURLLine drops the lines of a bot's comment that come before the first with "URL:".
func fromURLLine(body string) string {
	before, _, found := strings.Cut(body, "URL:")
	if !found {
		return ""
	}
	return body[strings.LastIndexByte(before, '\n')+1:]
}

// botLinks reads the pull requests that Skara announces in a bug. The bots do
// not say which were integrated: those are the last of their repository before a commit to it.
func botLinks(t *thread.Thread) []fact.Link {
	var links []fact.Link
	latest := map[string]int{} // by repository, an index into links
	for _, p := range t.Posts {
		if !p.Bot || p.Source != "jira" {
			continue
		}
		m := botURLRE.FindStringSubmatch(fromURLLine(p.Body))
		if m == nil {
			continue
		}
		repo, isPull, id := "openjdk/"+m[1], m[2] == "pull", m[3]
		if isPull {
			latest[repo] = len(links)
			url := "https://github.com/" + repo + "/pull/" + id
			links = append(links, fact.Link{
				Type: ReviewedIn, Target: repo + "#" + id, URL: url, Post: p.Key,
				Evidence: "A pull request was submitted for review: " + url,
			})
		} else if i, ok := latest[repo]; ok {
			links[i].Type = FixedBy
			links[i].Evidence += "; then changeset " + id[:min(len(id), 8)] + " was pushed there"
			delete(latest, repo)
		}
	}
	return links
}
