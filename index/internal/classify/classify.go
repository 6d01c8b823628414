// Package classify says whether a thread reports a performance regression.
package classify

import "github.com/perflore/perflore/index/internal/thread"

// The classes.
const (
	Regression  = "regression"
	Performance = "performance"
	Other       = "other"
)

// A Verdict is a thread's class, and what the text says of the slowdown.
type Verdict struct {
	Class   string   `json:"class"`
	Reasons []string `json:"reasons,omitempty"`
	Symptom string   `json:"symptom,omitempty"` // the sentence that best states the problem
	Cost    string   `json:"cost,omitempty"`    // what grew: "time", "allocation", "startup"
	Good    string   `json:"good,omitempty"`    // the last good JDK
	Bad     string   `json:"bad,omitempty"`     // the first bad JDK
	// Slowdown is the worst measured ratio of costs outside the error bars, or 0.
	Slowdown float64 `json:"slowdown,omitempty"`
}

// Thread classifies an extracted thread.
func Thread(*thread.Thread) Verdict {
	return Verdict{Class: Other}
}
