package source

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"
)

// A jiraHit is an issue as served, and the little of it that fetching needs.
type jiraHit struct {
	Key    string `json:"key"`
	Fields struct {
		Summary  string          `json:"summary"`
		Updated  string          `json:"updated"`
		Comment  jiraCommentPage `json:"comment"`
		Links    []jiraLink      `json:"issuelinks"`
		Verified json.RawMessage `json:"customfield_10100"`
		Parent   linkedIssue     `json:"parent"`
		Subtasks []linkedIssue   `json:"subtasks"`
	} `json:"fields"`

	raw     json.RawMessage
	updated time.Time
}

// A jiraLink has one of its two issues, and reads with the phrase of that side.
type jiraLink struct {
	Type         struct{ Name, Inward, Outward string }
	InwardIssue  linkedIssue
	OutwardIssue linkedIssue
}

type linkedIssue struct {
	Key    string
	Fields struct{ Summary string }
}

func (h *jiraHit) UnmarshalJSON(data []byte) (err error) {
	type fields jiraHit
	if err := json.Unmarshal(data, (*fields)(h)); err != nil {
		return err
	}
	h.raw = slices.Clone(data)
	h.updated, err = time.Parse("2006-01-02T15:04:05Z0700", h.Fields.Updated)
	return err
}

func keysOf(hits []jiraHit) (keys []string) {
	for _, h := range hits {
		keys = append(keys, h.Key)
	}
	return keys
}

func isJDKKey(key string) bool { return strings.HasPrefix(key, "JDK-") }

var (
	backoutTitleRE     = regexp.MustCompile(`(?i)\b(?:back(?:s|ed|ing)?[ -]?out|redo|revert\w*|undo|anti-?delta)\b`)
	releaseNoteTitleRE = regexp.MustCompile(`(?i)\brelease[ -]?notes?\b`)
)

// relatives returns the issues without which nobody can tell which releases
// have h's problem or its fix.
func (h jiraHit) relatives() (keys []string) {
	// What undid or replaced a failed fix can have any title, and any type of link.
	failed := bytes.Contains(h.Fields.Verified, []byte("Fix failed"))
	for _, link := range h.Fields.Links {
		other, phrase := link.OutwardIssue, link.Type.Outward
		if other.Key == "" {
			other, phrase = link.InwardIssue, link.Type.Inward
		}
		if failed || link.Type.Name == "Backport" || link.Type.Name == "Duplicate" || strings.Contains(phrase, "caused by") ||
			backoutTitleRE.MatchString(other.Fields.Summary) {
			keys = append(keys, other.Key)
		}
	}
	for _, task := range h.Fields.Subtasks {
		if releaseNoteTitleRE.MatchString(task.Fields.Summary) {
			keys = append(keys, task.Key)
		}
	}
	if releaseNoteTitleRE.MatchString(h.Fields.Summary) {
		keys = append(keys, h.Fields.Parent.Key)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return !jiraIssueKeyRE.MatchString(key) })
}

// owners returns the issues of which h is a backport or a release note.
func (h jiraHit) owners() (keys []string) {
	for _, link := range h.Fields.Links {
		if link.Type.Name == "Backport" && link.InwardIssue.Key != "" {
			keys = append(keys, link.InwardIssue.Key)
		}
	}
	if releaseNoteTitleRE.MatchString(h.Fields.Summary) && h.Fields.Parent.Key != "" {
		keys = append(keys, h.Fields.Parent.Key)
	}
	return keys
}
