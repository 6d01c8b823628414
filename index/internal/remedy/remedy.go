// Package remedy reads which JVM flags a thread says to add, and which to remove.
//
// Each sentence or diff that names a flag gives claims: what was done with the
// flag, what came of it, and how firmly that is said. The claims of a thread are
// then weighed against each other, and against its figures.
package remedy

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

const (
	longestEvidence = 600
	longestRemark   = 200
	maxFlags        = 50 // more in one thread are a list of options, not advice
)

// An action is what is done with a flag.
type action int

const (
	add action = iota
	drop
)

// A strength is how a claim is known.
type strength int

const (
	denied    strength = iota // somebody found that it does not help
	suggested                 // somebody asks for it to be tried
	offered                   // somebody calls it a workaround, or changes a program to use it
	tried                     // somebody found that it helps
)

// A claim is one thing that a post says of a flag.
type claim struct {
	flag     string
	action   action
	strength strength
	evidence string
	warning  string
	post     *thread.Post
	line     int
}

// Find reads an extracted thread. Where it reports a regression, a flag that merely makes things faster counts.
func Find(t *thread.Thread, regression bool) (workarounds, drops []fact.Flag) {
	if !slices.ContainsFunc(t.Posts, mayNameFlags) && !strings.Contains(t.Title, "-X") &&
		!strings.Contains(t.Title, "-D") {
		return nil, nil
	}
	r := newReader(t, regression)
	for _, c := range r.settle(r.claims()) {
		flag := fact.Flag{
			Flag: c.flag, Post: c.post.Key, Line: c.line,
			Evidence: prose.Clip(c.evidence, longestEvidence), Warning: prose.Clip(c.warning, longestRemark),
		}
		if c.action == add {
			workarounds = append(workarounds, flag)
		} else {
			drops = append(drops, flag)
		}
	}
	return workarounds, drops
}

// settle keeps the first claim for each flag that the thread bears out.
func (r *reader) settle(claims []claim) []claim {
	byFlag := map[string][]claim{}
	var order []string
	for _, c := range claims {
		if byFlag[c.flag] == nil && len(order) < maxFlags && c.strength != denied && isAdvice(c.flag) {
			order = append(order, c.flag)
		}
		if slices.Contains(order, c.flag) {
			byFlag[c.flag] = append(byFlag[c.flag], c)
		}
	}
	var kept []claim
	for _, flag := range order {
		added, isAdded := r.borneOut(byFlag[flag], add)
		dropped, isDropped := r.borneOut(byFlag[flag], drop)
		switch {
		case isAdded && r.diffRemoves(flag):
			if isDropped {
				kept = append(kept, dropped)
			}
		case isAdded && isDropped: // the thread disagrees with itself
		case isAdded && !r.figuresDeny(flag):
			kept = append(kept, added)
		case isDropped:
			kept = append(kept, dropped)
		}
	}
	// To pass -XX:-Foo and to remove -XX:+Foo are one piece of advice.
	return slices.DeleteFunc(slices.Clone(kept), func(c claim) bool {
		return c.action == drop && slices.ContainsFunc(kept, func(other claim) bool {
			return other.action == add && jdk.FlagName(other.flag) == jdk.FlagName(c.flag)
		})
	})
}

// borneOut weighs what was said of doing one thing with a flag. A denial ends what was only offered, or
// what its own author had found. Against another's experience it stands as a warning.
func (r *reader) borneOut(claims []claim, a action) (best claim, ok bool) {
	var finders []string
	for _, c := range claims {
		switch {
		case c.action != a:
		case c.strength == denied:
			finders = slices.DeleteFunc(finders, func(author string) bool { return author == c.post.Author })
			if len(finders) == 0 {
				best, ok = claim{}, false
			} else if best.warning == "" {
				best.warning = c.evidence
			}
		case c.strength >= offered:
			if !ok {
				best, ok = c, true
			}
			if c.strength == tried {
				finders = append(finders, c.post.Author)
			}
		}
	}
	if ok && best.warning == "" {
		best.warning = r.warningFor(best.flag)
	}
	return best, ok
}

// isAdvice reports whether a flag is whole, and could be a remedy.
func isAdvice(flag string) bool {
	switch {
	case isDiagnostic(flag), strings.Contains(flag, "..."), strings.Contains(flag, "=<"), strings.HasSuffix(flag, "=N"),
		strings.HasSuffix(strings.ToLower(flag), ",methodname"):
		return false
	case strings.HasPrefix(flag, "-XX:"):
		return strings.Contains(flag, "=") || flag[len("-XX:")] == '+' || flag[len("-XX:")] == '-'
	}
	return !slices.Contains([]string{"-Xmx", "-Xms", "-Xmn", "-Xss", "-Xshare", "-Xshare:dump", "-Xverify"}, flag)
}
