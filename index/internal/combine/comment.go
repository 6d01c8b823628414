package combine

import (
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
)

// isComment reports whether c is one of the comments that its issue lists. A review is not.
func isComment(c *ingest.Post) bool {
	return c.Issue == nil && (c.Source == "jira" || c.Source == "github" && strings.Contains(c.URL, "#issuecomment-"))
}

// identifyComments gives a comment from an export without ids the key that its text has elsewhere.
func identifyComments(copies []*Copy, r *Result) {
	if !slices.ContainsFunc(copies, func(c *Copy) bool { return c.Unnumbered }) {
		return
	}
	comments := slices.DeleteFunc(slices.Clone(copies), func(c *Copy) bool { return !isComment(&c.Post) })
	sameText := func(c *Copy) [3]string { return [3]string{c.Site, c.Parent, c.TextMark()} }
	for _, same := range groupBy(comments, sameText) {
		// People repeat themselves, so the n-th such comment of one record is the n-th of another.
		var keys []string
		for _, unnumbered := range []bool{false, true} {
			for _, ofRecord := range groupBy(same, func(c *Copy) int64 { return c.Record }) {
				if ofRecord[0].Unnumbered == unnumbered {
					keys = r.pairComments(ofRecord, keys)
				}
			}
		}
	}
	for _, ofIssue := range groupBy(comments, func(c *Copy) identity { return identity{c.Site, c.Parent} }) {
		r.pairRestricted(ofIssue)
	}
}

// pairRestricted knows a restricted comment by its minute, in an export that has it edited or in other markup.
func (r *Result) pairRestricted(comments []*Copy) {
	numbered := map[string]bool{}
	var restricted []*Copy
	for _, c := range comments {
		numbered[c.Key] = numbered[c.Key] || !c.Unnumbered
		if !c.Unnumbered && c.Private != "" && !c.Date.IsZero() {
			restricted = append(restricted, c)
		}
	}
	for _, ofRecord := range groupBy(comments, func(c *Copy) int64 { return c.Record }) {
		for _, secret := range restricted {
			if slices.ContainsFunc(ofRecord, func(c *Copy) bool { return c.Key == secret.Key }) {
				continue
			}
			if i := slices.IndexFunc(ofRecord, func(c *Copy) bool { return !numbered[c.Key] && sameMinute(c, secret) }); i >= 0 {
				ofRecord[i].Key, r.Knotted = secret.Key, true
			}
		}
	}
}

func sameMinute(a, b *Copy) bool {
	return !a.Date.IsZero() && sameInstant(a.Date.Truncate(time.Minute), b.Date.Truncate(time.Minute))
}

func (r *Result) pairComments(comments []*Copy, keys []string) []string {
	for i, c := range comments {
		switch {
		case i >= len(keys):
			keys = append(keys, c.Key)
		case c.Unnumbered && c.Key != keys[i]:
			c.Key, r.Knotted = keys[i], true
		}
	}
	return keys
}

// withoutDeleted drops each comment that a later copy of its issue, with all the comments, lacks.
func (r *Result) withoutDeleted(copies []*Copy) []*Copy {
	if len(copies) == 1 && copies[0].Source != "github" {
		return copies
	}
	// Whoever exported an issue may not have been shown its restricted comments.
	latest, latestAdmitted := map[identity]*Copy{}, map[identity]*Copy{}
	for _, c := range slices.Backward(copies) {
		if c.AllComments {
			latest[identityOf(c)] = c
			if c.Admitted {
				latestAdmitted[identityOf(c)] = c
			}
			// GitHub's comments are also records of their own, which may yet arrive.
			r.Knotted = r.Knotted || c.Source == "github"
		}
	}
	kept := map[identity]bool{}
	for _, c := range copies {
		issue := latest[identity{c.Site, c.Parent}]
		if c.Private != "" && c.Admitted {
			issue = latestAdmitted[identity{c.Site, c.Parent}]
		}
		if isComment(&c.Post) && (issue == nil || !predates(c, issue) || lists(issue, c)) {
			kept[identityOf(c)] = true
		}
	}
	return slices.DeleteFunc(copies, func(c *Copy) bool {
		deleted := isComment(&c.Post) && !kept[identityOf(c)]
		r.Knotted = r.Knotted || deleted
		return deleted
	})
}

// predates reports whether the comment was surely there to be listed in this copy of its issue.
func predates(comment, issue *Copy) bool {
	return !comment.Edited.IsZero() && comment.Edited.Before(issue.Edited) && !comment.Date.After(issue.Edited)
}

func lists(issue, comment *Copy) bool {
	named := func(key string) bool { return key == comment.Key || slices.Contains(comment.Joins, key) }
	return comment.Record == issue.Record || slices.ContainsFunc(issue.CommentKeys, named)
}

// followIssues gives Jira's comments the title and thread that their issue has now.
func followIssues(posts []*Post) {
	issues := map[identity]*Post{}
	for _, p := range posts {
		if p.Source == "jira" && p.Issue != nil {
			issues[identity{p.Site, p.Key}] = p
		}
	}
	for _, p := range posts {
		if issue := issues[identity{p.Site, p.Parent}]; issue != nil && p.Source == "jira" {
			p.Title, p.Topic, p.Joins = issue.Title, issue.Topic, nil
		}
	}
}
