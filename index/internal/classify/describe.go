package classify

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"

	"github.com/perflore/perflore/index/internal/prose"
)

// describe fills in what a regression's text says of it.
func (r *reading) describe(v *Verdict, t topic, claims []sign) {
	v.Symptom = symptom(claims)
	// Such a title names the cure, or the change that is taken back.
	if v.Symptom == "" && (t.improvement || r.title.Backout) {
		v.Symptom = symptom(slices.DeleteFunc(slices.Clone(t.signs), func(s sign) bool { return s.remark == nil || s.remark.place == inTitle }))
	}
	v.Symptom = cmp.Or(v.Symptom, r.title.Text)
	v.Cost = r.cost(claims)
	v.Good, v.Bad = r.versions(claims)
	compared, decided := 0, 0
	for c := range r.comparisons() {
		if compared++; c.Verdict != extract.Noise {
			decided++
		}
	}
	switch {
	case compared > 0 && decided == 0:
		v.Reasons = append(v.Reasons, "but every comparison in it is within error")
	case v.Slowdown == 0:
		v.Slowdown = r.statedSlowdown()
	}
}

// symptom picks the weightiest sentence, by preference one of the opening post that gives a figure.
func symptom(signs []sign) string {
	var best *remark
	top := 0.6 // below this the title says it better
	for _, s := range signs {
		if s.remark == nil {
			continue
		}
		w := s.remark.words
		score := min(s.weight, enough)/2 + [...]float64{inTitle: 0, inLead: 0.3, inReply: -0.7}[s.remark.place]
		if figure.In(w) {
			score += 0.5
		}
		if len(w) < 5 || strings.HasPrefix(s.remark.text, "ILW") || !figure.In(w) && !speedTalk.In(w) && !worse.In(w) {
			score--
		}
		if score > top {
			best, top = s.remark, score
		}
	}
	if best == nil {
		return ""
	}
	return prose.Clip(best.text, 300)
}

var figure = prose.Compile(amount + "|#quantity")

// costs are in order of precedence: "startup time" is startup.
var costs = []struct {
	name string
	talk *prose.Phrases
}{
	{"compile time", prose.Compile("compile|compilation time")},
	{"time", prose.Compile("end|settle ~1 slower", "steady state ~3 slower")}, // whatever is said of the warm-up
	{"startup", prose.Compile("startup|warmup", "start|warm up", "boot time")},
	{"latency", prose.Compile("latency|pause", "response time")},
	{"allocation", prose.Compile("allocation|allocate")},
	{"footprint", prose.Compile("footprint|rss|leak", "memory usage|consumption|use", "more|higher memory", sized+" size")},
	{"time", prose.Compile("slow|slower|slowdown|longer|throughput|cpu")},
}

// cost names what grew, from the title, else from the first claim that says, else from the labels.
func (r *reading) cost(claims []sign) string {
	var remarks []*remark
	if len(r.remarks) > 0 && r.remarks[0].place == inTitle {
		remarks = append(remarks, r.remarks[0])
	}
	for _, s := range claims {
		if s.remark != nil && s.weight >= fair {
			remarks = append(remarks, s.remark)
		}
	}
	for _, m := range remarks {
		for _, c := range costs {
			if c.talk.In(m.words) {
				return c.name
			}
		}
	}
	for _, c := range costs {
		if slices.Contains(r.labels(), c.name) {
			return c.name
		}
	}
	return "time"
}

var statedRatio = prose.Compile(
	amount+" ~2 slower|slowdown|longer|worse|"+regression+"|increase|degradation",
	regression+"|slowdown|slower|degradation ~3 "+amount,
)

// statedSlowdown reads "16x slower" and "a 30-110% regression" in the title and the opening post.
func (r *reading) statedSlowdown() float64 {
	worst := 0.0
	for _, m := range r.remarks {
		if m.place == inReply || !asserts(statedRatio, m.words) || elsewhere.In(m.words) {
			continue
		}
		for start, end := range statedRatio.All(m.words) {
			for _, word := range m.words[start:end] {
				n, err := strconv.ParseFloat(word.Value, 64)
				switch {
				case err != nil:
				case word.Stem == prose.Percent:
					worst = max(worst, 1+n/100)
				case word.Stem == prose.Times && n > 1:
					worst = max(worst, n)
				}
			}
		}
	}
	return worst
}
