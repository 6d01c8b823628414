// Package side decides, from labels alone, which of two measurements is the
// baseline. Where the labels do not say, it does not guess: a reversed
// comparison is worse than none.
package side

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// A rank places a label on the way from the old code to the new. "current" is
// the baseline of a patch, and the candidate against an older release.
type rank int

const (
	unranked rank = iota
	old
	released // only a version is named
	current
	changed
)

// A Side is what a label says about the build that was measured.
type Side struct {
	// Phrase is the part of the label that says it, or "" if none does.
	Phrase string

	rank        rank
	firm        bool     // enough to pair with a measurement that has no label
	both        bool     // "before/after": this one is the baseline, the next the candidate
	reverted    bool     // either side could be called the baseline
	toggle      int      // +1 with some feature, -1 without
	flags       []string // the features that are VM flags, each with its sign
	yardstick   bool     // "vs. master:" or "For comparison, JDK 17:", which sets itself against what came before
	machines    []string // the architectures and systems that it names
	version     version
	versionOnly bool
	conditions  []string // what stands beside a release: "threads=8", "G1"
	rest        string   // the other words: the machine, the workload
}

// Known reports whether the label says anything about sides.
func (s *Side) Known() bool { return s.Phrase != "" }

// Firm reports whether the phrase names the side as surely as the whole label.
func (s *Side) Firm() bool {
	return !s.reverted && (s.firm || s.rank == released || s.rank == current || s.toggle != 0)
}

// Whole reports whether the label names a build and little else, as "JDK 21"
// and "patched" do, and the benchmark name "newInstance" or "old gen" does not.
func (s *Side) Whole() bool {
	return s.rank != unranked && (s.rest == "" || s.version.product == jdkProduct && s.versionOnly)
}

// Release reports whether the label is a product's name and its version, as "Netty 4.1.42" is.
func (s *Side) Release() bool {
	return s.rank == released && strings.Count(s.Phrase, ".") > 1 && strings.Count(s.rest, " ") == 1
}

// Ranked reports whether the label names a build, not just a feature.
func (s *Side) Ranked() bool { return s.rank != unranked }

// Staged reports whether the label places a build before or after a change, as
// a release's number alone does not.
func (s *Side) Staged() bool { return s.rank != unranked && s.rank != released }

// IsOtherRelease reports whether both labels name only a release, and not the same one.
func (s *Side) IsOtherRelease(other *Side) bool {
	a, b := s.version.parts, other.version.parts
	isUpdate := a[0] == b[0] && (a == [4]int{a[0]} || b == [4]int{b[0]}) // 21.0.2 is JDK 21
	return s.rank == released && other.rank == released && a != b && !isUpdate
}

// Changed reports whether the label names the build that has the change.
func (s *Side) Changed() bool { return s.rank == changed }

// Unordered reports whether the label announces runs of which neither is the
// baseline: a revert, or two machines.
func (s *Side) Unordered() bool { return s.reverted || len(s.machines) > 1 }

// terse is the most words of a label in which "new" or "base" alone counts.
const terse = 5

// longestLabel bounds the bytes of a label that are read.
const longestLabel = 400

// A Cache remembers what labels mean, since the rows of a table repeat them.
type Cache map[string]*Side

// Of is [Read].
func (c Cache) Of(label string) *Side {
	if c[label] == nil {
		c[label] = Read(label)
	}
	return c[label]
}

// Read interprets a label, which may be a word, a heading or a sentence.
func Read(label string) *Side {
	r := newReading(label[:min(len(label), longestLabel)])
	if phrase := r.ownRevert(); phrase != "" {
		return &Side{Phrase: phrase, rank: old, firm: true}
	}
	var s Side
	cues := r.cues()
	r.choose(&s, cues)
	r.readToggle(&s)
	if v, phrase := r.version(); phrase != "" {
		s.versionOnly = len(label)-len(phrase) <= len("open-ea")
		if s.version = v; s.rank == unranked && !s.both {
			if strings.Contains(s.Phrase, phrase) { // "with JDK 17" switches nothing on
				s.Phrase, s.toggle = "", 0
			}
			s.rank, s.Phrase = released, strings.TrimSpace(phrase+" "+s.Phrase)
			s.conditions = conditions(r.label, phrase)
		}
	}
	var rest []string
	for i, w := range r.words {
		if !measures[w] && !slices.ContainsFunc(cues, func(c cue) bool { return c.start <= i && i < c.end }) {
			rest = append(rest, w)
		}
		s.reverted = s.reverted || strings.HasPrefix(w, "revert") || w == "backout" || w == "backed"
		if m := r.machineAt(i); m != "" &&
			(s.machines == nil || isSystem(m) == isSystem(s.machines[0]) && m != s.machines[0]) {
			s.machines = append(s.machines, m)
		}
	}
	s.rest = strings.Join(rest, " ")
	s.yardstick = r.word(0) == "vs" || r.word(0) == "versus" || r.word(1) == "comparison" && r.word(0) != "the"
	return &s
}

// ownRevert finds "revert my changes", which leaves the baseline. Any other
// revert may be the very change that is proposed.
func (r *reading) ownRevert() string {
	for i, w := range r.words {
		if r.word(i+1) == "my" && lex.HasAnyPrefix(w, "revert", "undo", "stash") && r.object(i+1) > 0 {
			return r.text(i, r.object(i+1))
		}
	}
	return ""
}

// machineAt returns the architecture or system that word i names, or "".
func (r *reading) machineAt(i int) string {
	switch w := r.words[i]; {
	case w == "x" && (r.word(i+1) == "64" || r.word(i+1) == "86"):
		return "x86"
	case w == "aarch", w == "arm":
		return "arm"
	case w == "riscv", w == "ppc", isSystem(w):
		return w
	}
	return ""
}

func isSystem(word string) bool { return word == "linux" || word == "windows" || word == "macos" }

// signOf returns +1 for '+', -1 for '-', and otherwise 0.
func signOf(b byte) int {
	switch b {
	case '+':
		return +1
	case '-':
		return -1
	}
	return 0
}

// readToggle finds a feature that is switched on or off.
func (r *reading) readToggle(s *Side) {
	if len(r.words) > 0 && r.spans[0][0] == 1 && figure.IsLetter(r.label[1]) && !strings.Contains(r.label, " ") &&
		s.rank == unranked { // "+intrinsic", "-intrinsic"
		if s.toggle = signOf(r.label[0]); s.toggle != 0 {
			s.Phrase = r.label
			return
		}
	}
	for i, w := range r.words {
		toggle, end := 0, i+1
		switch {
		case strings.HasPrefix(w, "-xx:"):
			if toggle, s.flags = +1, append(s.flags, w[4:]); w[4] == '-' {
				toggle = -1
			}
		case len(w) > 2 && (w[0] == '+' || w[0] == '-'):
			toggle, s.flags = signOf(w[0]), append(s.flags, w)
		case w == "disabled", r.terse && (w == "disable" || w == "off" || w == "no" || w == "non" || w == "false"):
			toggle = -1
		case w == "enabled",
			r.terse && (w == "enable" || w == "yes" && !strings.HasPrefix(r.label[r.spans[i][1]:], ",") ||
				w == "true" || w == "on" && i == len(r.words)-1):
			toggle = +1
		case w == "without" || w == "w/o":
			if r.word(i-2) == "with" && joining[r.word(i-1)] || r.word(i-1) == "with" || joining[r.word(i+1)] {
				*s = Side{Phrase: r.text(i, end), both: true}
				return
			}
			toggle, end = -1, min(i+3, len(r.words))
		case (w == "with" || w == "w/") && r.terse && s.toggle == 0:
			toggle, end = +1, min(i+3, len(r.words))
		default:
			continue
		}
		if i > 0 && s.flags != nil && (r.words[i-1] == "without" || r.words[i-1] == "w/o") {
			toggle, s.flags = -1, s.flags[:len(s.flags)-1]
		}
		if s.toggle = toggle; s.rank == unranked && !s.both {
			s.Phrase = r.text(i, end)
		}
	}
}
