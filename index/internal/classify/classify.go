// Package classify says whether a thread reports a performance regression:
// that the same workload still works, but costs more than it did before some
// version or change.
//
// It asks two questions apart. Is the thread about speed or size at all
// (topic.go)? And does anyone claim that a cost grew (claim.go)? Each piece of
// evidence has a weight, and is shown to the user as a reason.
package classify

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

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
	// Slowdown is the worst measured ratio of costs outside the error bars. In
	// a regression without measurements it is the ratio that the text states. Else 0.
	Slowdown float64 `json:"slowdown,omitempty"`
	// ConfinedTo is zero where anyone can be hit, or the thread does not say.
	ConfinedTo Platform `json:"confined_to,omitzero"`
}

// Weights of evidence. One piece that is enough settles a question, and so do two that are fair.
const (
	slight = 0.6
	weak   = 1.5
	fair   = 2.0
	enough = 2.5
	strong = 3.0
)

// A sign is one piece of evidence.
type sign struct {
	weight float64
	reason string
	remark *remark // where it was said, if in prose
}

// A remark is a title or sentence that holds a cue.
type remark struct {
	text  string
	words prose.Words
	place place
}

type place int

const (
	inTitle place = iota
	inLead
	inReply
)

// A reading is the part of a thread that can bear on its class.
type reading struct {
	*thread.Thread
	title   prose.Title
	remarks []*remark
}

// Thread classifies an extracted thread.
func Thread(t *thread.Thread) Verdict { return As(t, "") }

// As is [Thread] for a thread whose class a user has given, unless that is empty.
func As(t *thread.Thread, class string) Verdict {
	r := read(t)
	topic := r.topic()
	v := Verdict{Class: Other, Slowdown: r.measuredSlowdown()}
	claims := slices.Concat(r.claims(topic), r.origins(topic), r.recordedClaims(topic))
	sortSigns(claims)
	switch {
	case class != "":
		v.Class, v.Reasons = class, []string{"corrected by a user"}
		if class == Regression {
			r.describe(&v, topic, claims)
		}
	case combined(claims) >= enough:
		v.Class, v.Reasons = Regression, reasons(claims)
		r.describe(&v, topic, claims)
	case topic.isPerformance():
		v.Class = Performance
		v.Reasons = append(reasons(topic.signs), "no better earlier version is clearly claimed")
		v.Symptom = symptom(topic.signs)
	default:
		v.Reasons = []string{topic.whyNot()}
	}
	return v
}

// No report needs more remarks than this to make its point.
const mostRemarks = 300

func read(t *thread.Thread) *reading {
	r := &reading{Thread: t, title: prose.ReadTitle(t)}
	if !r.title.Backout && (leadCues.In(r.title.Text) || t.Issue != nil || r.measurement() != "") {
		r.remarks = []*remark{newRemark(r.title.Text, nil, inTitle)}
	}
	r.remarks = append(r.remarks, r.gather(r.Posts[:1], leadCues)...)
	cues := replyCues
	if r.Issue == nil && r.measurement() == "" && !slices.ContainsFunc(r.remarks, (*remark).speaksOfCost) {
		cues = outspokenCues
	}
	r.remarks = append(r.remarks, r.gather(r.Posts[1:], cues)...)
	return r
}

func (m *remark) speaksOfCost() bool {
	return speedTalk.In(m.words) || costTalk.In(m.words) || titleTalk.In(m.words) || regressed.In(m.words)
}

// gather returns the sentences that hold a cue.
func (r *reading) gather(posts []*thread.Post, cues *prose.Cues) []*remark {
	var remarks []*remark
	for _, p := range posts {
		quotes := prose.ReadsQuotes(r.Thread, p)
		if p.Bot || r.title.Pushed || !quotes && !cues.InUnquoted(p.Body) {
			continue
		}
		where := inReply
		if p == r.Lead() {
			where = inLead
		}
		notes := prose.FindFootnotes(p.Body, p.Report.Mentions)
		for _, s := range prose.Sentences(p.Body, p.Report.Artifacts, quotes) {
			if len(remarks) < mostRemarks && cues.In(s.Raw) {
				remarks = append(remarks, newRemark(s.Text(), notes, where))
			}
		}
	}
	return remarks
}

func newRemark(text string, notes prose.Footnotes, where place) *remark {
	words := prose.Split(text, notes)
	idioms.Mask(words)
	return &remark{text, words, where}
}

func sortSigns(signs []sign) {
	slices.SortStableFunc(signs, func(a, b sign) int { return cmp.Compare(b.weight, a.weight) })
}

// combined sums sorted signs, each counting half as much as the one before,
// so that a long thread cannot pile up weak ones.
func combined(signs []sign) float64 {
	total, share := 0.0, 1.0
	for _, s := range signs[:min(len(signs), 3)] {
		total += s.weight * share
		share /= 2
	}
	return total
}

func reasons(signs []sign) []string {
	const most = 4
	var list []string
	quoted := map[string]bool{}
	for _, s := range signs {
		reason := s.reason
		if s.remark != nil {
			if quoted[s.remark.text] {
				continue
			}
			quoted[s.remark.text] = true
			reason = [...]string{"the title ", "the opening post ", "a reply "}[s.remark.place] + reason
			if s.remark.place != inTitle {
				reason += ": “" + prose.Clip(s.remark.text, 160) + "”"
			}
		}
		if len(list) < most && s.weight > 0 && !slices.Contains(list, reason) {
			list = append(list, reason)
		}
	}
	return list
}
