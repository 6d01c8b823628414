package ingest

import (
	"regexp"
	"strings"
)

// A Ref is the key of a post, or the id of a thread or an issue. Ask it for its
// kind, since only this package knows how keys are spelled.
type Ref string

// A RefKind says what a [Ref] stands for.
type RefKind int

// The kinds of [Ref].
const (
	UnknownRef   RefKind = iota // a commit's hash, a URL, or any other text
	JiraIssue                   // "JDK-8317692"
	JiraComment                 // "JDK-8317692/14619752"
	GitHubIssue                 // "openjdk/jdk#16083", an issue or a pull request
	GitHubRemark                // "netty/netty#1/pc2"
	MailMessage                 // "mail:HASH", "skara:HASH" or "pipermail:HOST/LIST/NUMBER"
	FilePost                    // "file:HASH"
)

var refShapes = []struct {
	kind  RefKind
	shape *regexp.Regexp
}{
	{JiraIssue, regexp.MustCompile(`^[A-Za-z]\w*-\d+$`)},
	{GitHubIssue, regexp.MustCompile(`^[\w.-]+/[\w.-]+#\d+$`)},
	{MailMessage, regexp.MustCompile(`^(?:mail|skara|pipermail):`)},
	{FilePost, regexp.MustCompile(`^file:`)},
	{JiraComment, regexp.MustCompile(`^[A-Za-z]\w*-\d+/`)},
	{GitHubRemark, regexp.MustCompile(`^[\w.-]+/[\w.-]+#\d+/`)},
}

// Kind returns what r stands for.
func (r Ref) Kind() RefKind {
	plain := PlainKey(string(r))
	for _, s := range refShapes {
		if s.shape.MatchString(plain) {
			return s.kind
		}
	}
	return UnknownRef
}

// IsIssue reports whether r is the key of a bug, an issue or a pull request,
// which people know and type, unlike a hash.
func (r Ref) IsIssue() bool {
	kind := r.Kind()
	return kind == JiraIssue || kind == GitHubIssue
}

// Split returns an issue's Jira project or GitHub repository, and its number.
// Both are empty for a ref of another kind. A site before the key stays before the project.
func (r Ref) Split() (project, number string) {
	switch r.Kind() {
	case JiraIssue:
		end := strings.LastIndexByte(string(r), '-')
		project, number = string(r[:end]), string(r[end+1:])
	case GitHubIssue:
		project, number, _ = strings.Cut(string(r), "#")
	}
	return project, number
}
