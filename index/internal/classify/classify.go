// Package classify says whether a thread reports a performance regression:
// that the same workload still works, but costs more than it did before some
// version or change.
//
// Every sentence becomes a statement, with what it says of a cost (meaning.go)
// and of releases (clause.go, release.go). Two questions are then asked apart. Is the
// thread about speed or size at all (topic.go)? And does anyone say that a cost
// grew, in one sentence (claim.go), over several (origin.go), in the report as a whole (story.go), in fields and
// figures (record.go) or between the lines (hint.go)? Each piece of evidence has a weight, and is shown to the
// user as a reason. The other facts of a regression have a file each.
package classify

import (
	"slices"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/thread"
)

// The classes.
const (
	Regression  = "regression"
	Performance = "performance"
	Other       = "other"
)

// Thread classifies an extracted thread.
func Thread(t *thread.Thread) fact.Verdict { return As(t, "") }

// As is [Thread] for a thread whose class a user has given, unless that is empty.
func As(t *thread.Thread, class string) fact.Verdict {
	r := read(t)
	topic, claims := r.weigh()
	if class == Regression || r.mayHaveOrigin(topic) || r.headline().datesRegression() || combined(claims) >= enough {
		r.readAll()
		topic, claims = r.weigh()
	}

	v := fact.Verdict{Class: Other, Slowdown: worstSlowdown(r.measures)}
	switch {
	case class != "":
		v.Class, v.Reasons = class, []string{"corrected by a user"}
	case combined(claims) >= enough && r.isRetracted(claims):
		v.Class, v.Reasons = Performance, []string{"the reporter finds that there is no regression"}
	case combined(claims) >= enough && !r.isAnchored():
		v.Class, v.Reasons = Performance, []string{"a cost grew, but no version or change is said to have brought that"}
		v.Symptom = r.symptom(nil)
	case combined(claims) >= enough && !debugOnly.In(r.headline().words):
		v.Class, v.Reasons = Regression, reasons(claims)
	case topic.isPerformance() && !r.isAside(topic):
		v.Class, v.Reasons = Performance, append(reasons(topic.signs), "no better earlier version is clearly claimed")
		v.Symptom = r.symptom(nil)
	default:
		v.Reasons = []string{topic.whyNot()}
	}
	if v.Class == Regression {
		r.describe(&v, claims)
	}
	return v
}

// weigh returns the evidence that the thread is about a cost, and that the cost grew, the strongest first.
func (r *reading) weigh() (*topic, []sign) {
	t := r.topic()
	claims := slices.Concat(r.claims(t), r.origins(t), r.recordedClaims(t))
	if sortSigns(claims); combined(claims) < enough {
		claims = slices.Concat(r.hints(t), r.story(t), claims)
	}
	return t, strongestEach(claims)
}

// describe fills in what a regression's text says of it.
func (r *reading) describe(v *fact.Verdict, claims []sign) {
	v.Symptom, v.Cost, v.ConfinedTo = r.symptom(claims), r.cost(claims), r.platform()
	v.Good, v.Bad = r.versions(claims)
	if r.isAllNoise() {
		v.Reasons = append(v.Reasons, "but every comparison in it is within error")
	} else {
		v.Slowdown = r.size(v.Good, v.Bad)
	}
}
