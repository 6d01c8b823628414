package ingest

import "time"

// A Post is one thing that somebody wrote: a message, an issue's description,
// or a comment. Several records may each give a copy of the same post.
type Post struct {
	// Key is the same in every copy: "mail:HASH" (HyperKitty's hash of the
	// Message-ID), "JDK-8317692", "JDK-8317692/14619752", "openjdk/jdk#16083",
	// "file:HASH", or "skara:HASH" for a remark that is both mail and comment.
	Key string
	// Parent is the Key of the post that it answers, seen or not.
	Parent string
	// Joins are further keys that belong to its thread: its references, its
	// issue, a backport's main issue, and the keys that its own Message-ID and
	// URLs have under [RefKey].
	Joins []string
	// Topic is the id of the issue or pull request that it belongs to, if any.
	// For a backport it is the main issue.
	Topic string
	// Site is the tracker that gave out its keys: "bugs.openjdk.org", "github.com".
	// It is empty for an export that names none, and for mail without a Topic.
	Site string

	// Of two copies the one with the later Edited is shown, and then the one
	// with the higher Rank: the least damaged. Mail leaves Edited zero.
	Edited time.Time
	Rank   int

	Source    string // "mail", "jira", "github" or "file"
	List      string // "panama-dev", the Jira project "JDK", or "openjdk/jdk"
	URL       string // its page upstream
	MessageID string // without angle brackets
	Title     string
	Author    string
	Address   string // the author's mail address
	Date      time.Time

	// Body is valid UTF-8 with "\n" line endings. Quotes stay, marked with ">",
	// and text attachments follow, each under a line that names it.
	Body     string
	Markdown bool
	// Bot marks a whole post as boilerplate, and Footer is boilerplate cut from
	// the end of Body. Both are hidden and not searched, but mined for links.
	Bot    bool
	Footer string

	// Attachment marks a file that belongs at the end of the post Parent,
	// and is no post of its own. Title is the file's name.
	Attachment bool

	Issue *Issue // set on the opening post of an issue, backport or pull request
	// AllComments says that the issue had no comments but those in this record, and those with CommentKeys.
	AllComments bool
	CommentKeys []string
	// Unnumbered marks a comment whose export gave no id, so that its Key is made from its text.
	Unnumbered bool

	// Private says why its source does not count it as public: "draft", "restricted comment".
	Private string
	// Withheld marks what [Withhold] left of a private post.
	Withheld bool
	// Direct marks mail that passed through no list that its header names. To then
	// has what stands before the "@" of each recipient, and otherwise that list.
	Direct bool
	To     []string

	absent                   fieldSet // see [Post.Fill]
	description, environment string   // the parts of a Jira issue's Body
	typed                    bool     // the description was not turned into HTML and back
}

// An Issue is what a tracker knows about a bug or pull request beyond its text.
type Issue struct {
	Key          string      `json:"key"`                  // "JDK-8317692" or "openjdk/jdk#16083"
	Type         string      `json:"type,omitempty"`       // "Bug", "Backport"; on GitHub "Issue" or "Pull request"
	Status       string      `json:"status,omitempty"`     // "Resolved"; on GitHub "Open", "Closed" or "Integrated"
	Resolution   string      `json:"resolution,omitempty"` // "Fixed", "Duplicate"
	Priority     string      `json:"priority,omitempty"`
	Components   []string    `json:"components,omitempty"`
	Subcomponent string      `json:"subcomponent,omitempty"`
	Labels       []string    `json:"labels,omitempty"`
	CPU          []string    `json:"cpu,omitempty"`
	OS           []string    `json:"os,omitempty"`
	Affects      []string    `json:"affects,omitempty"`
	FixVersions  []string    `json:"fix_versions,omitempty"`
	IntroducedIn string      `json:"introduced_in,omitempty"`
	IntroBuild   string      `json:"introduced_in_build,omitempty"` // "b14"
	FixBuild     string      `json:"resolved_in_build,omitempty"`
	Verification string      `json:"verification,omitempty"` // "Fix failed", "Verified"
	Resolved     time.Time   `json:"resolved,omitzero"`
	Links        []IssueLink `json:"links,omitempty"`
}

// An IssueLink is a tracker's link, read from its issue: "JDK-1 caused by JDK-2".
type IssueLink struct {
	Phrase string `json:"phrase"` // in lower case: "backport of", "caused by", "relates to"
	Key    string `json:"key"`
	// Summary is the other issue's title, which only Jira's JSON gives.
	Summary string `json:"summary,omitempty"`
}
