package thread

import (
	"regexp"
	"slices"
	"strings"
)

var inlineCommentRE = regexp.MustCompile(`#discussion_r\d+`)

// trimMergedReviews keeps each remark once. Skara mails a review and its inline
// comments as one message, under the review's key and with a link to each:
//
//	PR Review: https://git.openjdk.org/jdk/pull/99001#pullrequestreview-7
//	PR Review Comment: https://git.openjdk.org/jdk/pull/99001#discussion_r8
//
// Once GitHub has given all of those comments, the message keeps only the review.
func trimMergedReviews(posts []*Post) {
	paths := map[string]string{} // by a comment's anchor, the file that it is about
	for _, p := range posts {
		if p.Source != "github" || !strings.HasPrefix(p.Body, "`") {
			continue
		}
		if anchor := inlineCommentRE.FindString(p.URL); anchor != "" {
			paths[anchor], _, _ = strings.Cut(p.Body[1:], "`")
		}
	}
	if len(paths) == 0 {
		return
	}
	for _, p := range posts {
		if p.Source == "mail" && strings.Contains(p.Footer, "#pullrequestreview-") {
			p.Body = withoutComments(p.Body, inlineCommentRE.FindAllString(p.Footer, -1), paths)
		}
	}
}

// withoutComments cuts body at the first comment, which opens with "PATH line 12:" or "PATH:".
func withoutComments(body string, anchors []string, paths map[string]string) string {
	merged := map[string]bool{}
	for _, anchor := range anchors {
		if paths[anchor] == "" {
			return body
		}
		merged[paths[anchor]] = true
	}
	end := 0
	for line := range strings.Lines(body) {
		place, heading := strings.CutSuffix(strings.TrimSpace(line), ":")
		if path, _, _ := strings.Cut(place, " line "); heading && merged[path] {
			return strings.TrimSpace(body[:end])
		}
		end += len(line)
	}
	return body
}

// markPushed covers a pull request that lacks Skara's "integrated" label.
func (t *Thread) markPushed() {
	pushed := func(p *Post) bool { return p.Bot && strings.Contains(p.Body, "Pushed as commit ") }
	if t.Issue != nil && t.Issue.Type == "Pull request" && t.Issue.Status == "Closed" && slices.ContainsFunc(t.Posts, pushed) {
		t.Issue.Status = "Integrated"
	}
}
