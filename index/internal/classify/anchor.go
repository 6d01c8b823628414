package classify

import (
	"slices"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/blame"
	"github.com/perflore/perflore/index/internal/prose"
)

// anchors speak of a version or a change to the code, and need no number for it.
var anchors = prose.Compile(
	regression+"|upgrade|upgrading|update|updating|migration|migrate|bump|downgrade|rollback|revert|bisect|refactoring|rewrite",
	"new|newer|latest|last|recent|previous|earlier|older|old|prior|current ~1 "+build+"|build|runtime|java|jvm",
	"roll back", "than before", "than it|they used",
	"trunk|mainline|nightly|nightlies|commit|snapshot", "since|after|before ~3 "+version+"|release|change|merge",
)

// isAnchored reports whether anything in the thread ties a cost to a version or a change.
// More users, more data or another setting make a program slower too, and are no regression.
func (r *reading) isAnchored() bool {
	title := r.headline()
	if r.isOfJDK() || r.title.Review || len(r.title.Bugs) > 0 || title.namesVersion() || namesProduct(title.words) {
		return true
	}
	return slices.ContainsFunc(r.labels(), isRegressionLabel) || slices.ContainsFunc(r.measures, measure.isOverVersions) ||
		slices.ContainsFunc(r.statements, (*statement).isAnchor) || r.namesTwoVersions() || r.listedReleases().isStepBack()
}

func (s *statement) isAnchor() bool {
	if s.namesVersion() && (s.asserts(worse|became) || otherwiseBefore.In(s.words)) {
		return true
	}
	return !s.isQuestion() && asserts(anchors, s.words) || s.asserts(restores) ||
		slices.ContainsFunc(blame.Sentence(s.words), isSuspicion)
}

// namesTwoVersions reports whether the thread names two JDKs, or what may be two versions of one other product.
func (r *reading) namesTwoVersions() bool {
	first := map[string]string{} // by placeholder
	for _, s := range r.statements {
		for _, v := range keep(s.words, isVersion) {
			if other, ok := first[v.Stem]; !ok {
				first[v.Stem] = v.Value
			} else if other != v.Value && (isJDK(v) || mayBeOneProduct(other, v.Value)) {
				return true
			}
		}
	}
	return false
}

// namesProduct recognises "with Gantry 7".
func namesProduct(w prose.Words) bool {
	last := len(w) - 1
	return last > 1 && w[last].Stem == prose.Number && isProduct(w[last-1])
}

// mayBeOneProduct tells "3.4" and "4.0" from the 5.2 of a program and the 15.1 of its database.
func mayBeOneProduct(a, b string) bool {
	x, y := numbersIn(a), numbersIn(b)
	return len(x) > 0 && len(y) > 0 && max(x[0]-y[0], y[0]-x[0]) <= 1
}

func isSuspicion(s blame.Strength) bool { return s >= blame.Described }

func (m measure) isOverVersions() bool { return m.isUpgrade() || m.isNewerVersion() }

// blamesOldest reports whether the title's one JDK is the oldest of several in the report: "Pauses are longer on Java 8".
func (r *reading) blamesOldest() bool {
	titled := r.headline().words.Values(prose.JDK)
	if len(titled) != 1 {
		return false
	}
	var named []string
	for _, s := range r.statements {
		if !s.isLate {
			named = append(named, withoutFixReleases(s.words).Values(prose.JDK)...)
		}
	}
	return number(newest(named)).Feature > number(titled[0]).Feature && jdk.Compare(oldest(named), titled[0]) >= 0
}
