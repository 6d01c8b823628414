// Package fact has the types of what is read from one thread, and no rules.
// Packages classify, link and remedy fill them in, and the store keeps them.
package fact

// A Verdict is a thread's class, and what the text says of the slowdown.
type Verdict struct {
	Class   string   `json:"class"`
	Reasons []string `json:"reasons,omitempty"`
	Symptom string   `json:"symptom,omitempty"` // a sentence that states the problem, if any does
	Cost    string   `json:"cost,omitempty"`    // what grew: "time", "allocation", "startup"
	Good    string   `json:"good,omitempty"`    // the last good JDK
	Bad     string   `json:"bad,omitempty"`     // the first bad JDK
	// Slowdown is a regression's headline ratio of costs, from the good version to the bad.
	// In other threads it is the worst measured ratio outside the error bars. It is 0 if unknown.
	Slowdown float64 `json:"slowdown,omitempty"`
	// ConfinedTo is zero where anyone can be hit, or the thread does not say.
	ConfinedTo Platform `json:"confined_to,omitzero"`
}

// A Platform lists the CPUs, operating systems and collectors to which a
// problem is confined, in the facets' spellings. An empty list confines nothing.
type Platform struct {
	Arch []string `json:"arch,omitempty"`
	OS   []string `json:"os,omitempty"`
	GC   []string `json:"gc,omitempty"`
}

// Facts are what a thread says by itself, whatever else is indexed. The store keeps their JSON, and the links apart.
type Facts struct {
	Links       []Link   `json:"-"` // one for each target, the most telling types first
	Change      Change   `json:"change,omitzero"`
	Workarounds []Flag   `json:"workarounds,omitempty"`
	DropFlags   []Flag   `json:"drop_flags,omitempty"`
	Diagnostics []string `json:"diagnostics,omitempty"` // flags that print, log, verify or stress
}

// A Link points from a thread to a key, which need not be indexed.
type Link struct {
	Type     string `json:"type"`          // such as "caused-by"; package link lists them
	Target   string `json:"target"`        // as ingest.RefKey gives it, or a [Commit]
	URL      string `json:"url,omitempty"` // the target's page upstream, if known
	Evidence string `json:"evidence,omitempty"`
	Post     string `json:"post,omitempty"` // the key of the post that holds the evidence
	Line     int    `json:"line,omitempty"`
}

// A Flag is an option to add or to remove.
type Flag struct {
	Flag     string `json:"flag"`
	Evidence string `json:"evidence"`
	Warning  string `json:"warning,omitempty"` // what the thread says against doing so
	Post     string `json:"post"`              // the key of the post that holds the evidence
	Line     int    `json:"line"`
}
