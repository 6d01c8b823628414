package cases

import (
	"slices"
	"time"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
)

// A Fix is a version that a fix, or a backout, was pushed to.
type Fix struct {
	Version string    `json:"version"`
	Build   string    `json:"build,omitempty"`
	Issue   string    `json:"issue"` // the bug or backport that records it
	Date    time.Time `json:"date,omitzero"`
	Redo    string    `json:"redo,omitempty"` // the bug that did the fix again, if it comes from one
	Why     string    `json:"why,omitempty"`  // of a fix that does not count
}

// Name gives the version with its build.
func (f Fix) Name() string { return fact.Fix{Version: f.Version, Build: f.Build}.Name() }

func newFix(p fact.Fix) Fix {
	return Fix{Version: p.Version, Build: p.Build, Issue: p.Issue, Date: p.Date}
}

// addFixes sorts a bug's pushes into those that its releases came out with, and those that they did not.
func (f *Findings) addFixes(bug *node, change Change) {
	for _, p := range bug.Facts.Change.Pushes {
		// Nothing is known of how other projects' versions, or JBS's project repositories, follow each other.
		if !fact.IsJDKBug(bug.Ref) || !isRelease(p) {
			f.Fixes = append(f.Fixes, newFix(p))
		}
	}
	// A backport counts even where its main issue is missing, though that is too little for a verdict.
	if len(change) > 0 && change[0].Doubt == mainUnread {
		change = slices.Clone(change)
		change[0].Doubt = ""
	}
	for _, step := range slices.Backward(change) {
		for _, p := range slices.Backward(step.Pushes) {
			f.addPush(change, step, p)
		}
	}
	for _, list := range [][]Fix{f.Fixes, f.UndoneFixes, f.Backouts} {
		slices.SortStableFunc(list, func(a, b Fix) int { return jdk.NewestFirst(a.Version, b.Version) })
	}
	f.Fixes = slices.CompactFunc(f.Fixes, func(a, b Fix) bool { return a.Version == b.Version })
	for _, fix := range f.Fixes {
		f.FixedIn = append(f.FixedIn, fix.Version)
	}
}

func (f *Findings) addPush(change Change, step Step, push fact.Fix) {
	fix, release := newFix(push), versionOf(push)
	if step.Kind == fact.Redo {
		fix.Redo = step.Issue
	}
	release.Build = 0
	state := change.in(question{Version: release, asOf: release.Due()})
	switch {
	case step.Kind == fact.Backout:
		f.Backouts = append(f.Backouts, fix)
	case state.is != jdk.Yes:
		fix.Why = "the fix " + state.why
		f.UndoneFixes = append(f.UndoneFixes, fix)
	case !state.redone || step.Kind == fact.Redo:
		f.Fixes = append(f.Fixes, fix)
	}
}
