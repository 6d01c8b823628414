package fact

import (
	"strings"
	"time"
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

// A Fix is a version that a change was pushed to.
type Fix struct {
	Version string    `json:"version"`
	Build   string    `json:"build,omitempty"`
	Issue   string    `json:"issue"` // the main issue or backport that records it
	Date    time.Time `json:"date,omitzero"`
	Failed  bool      `json:"failed,omitempty"` // its Verification is "Fix failed"
}

// Name gives the version with its build: "22 b14".
func (f Fix) Name() string { return strings.TrimSpace(f.Version + " " + f.Build) }

// A Lead is a linked issue, with what the link's copy of its title says that it reworks.
type Lead struct {
	Issue string `json:"issue"`
	Subject
}

// A Rework is what a later issue does to a change.
type Rework string

// The kinds of [Rework].
const (
	Backout Rework = "backout"
	Redo    Rework = "redo"
)

// A Subject is what a backout or redo says that it reworks.
type Subject struct {
	Kind    Rework   `json:"kind,omitempty"`
	Partial bool     `json:"partial,omitempty"` // it may take back only some of the change
	Bugs    []string `json:"bugs,omitempty"`
	Title   string   `json:"title,omitempty"` // of the change, where no bug is named
}
