package classify

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/prose"
)

// What makes one sentence a better symptom than another.
const (
	forClaim   = 2 // it is among the evidence for the regression
	forFigure  = 2
	forOpening = 3 // the reporter says what they see, and replies explain it; of equals, the title wins
)

var (
	figure = prose.Compile(amount + "|#quantity")
	// process speaks of the work on a problem, and not of the problem.
	process = prose.Compile(
		"backport|fix|patch|pr|webrev|workaround|thanks|thank|attached|please|sorry|mitigation",
		"this ~1 addresses|reverts|removes|undoes|aims", "cause of|for", "reason for|is", "culprit",
	)
	isOver = prose.Compile(
		"slowdown|regression|slowness|problem ~6 is|are|has|have ~1 gone|disappeared|vanished !with|when|if|in|on|after",
		"slowdown|regression|slowness|problem ~4 went away !with|when|if|in|on|after")
	// pointsBack opens a sentence that makes little sense without the one before, or a step of a recipe.
	pointsBack = prose.Compile("this|that|these|so|and|but|which|otherwise|still|also|however|now|then|switch|run")
)

// symptom picks the sentence that best states the problem, or none.
func (r *reading) symptom(claims []sign) string {
	const longest = 300
	claimed := claimants(claims)
	var best *statement
	top := 0
	for _, s := range r.statements {
		if score := symptomScore(s, claimed[s]); score > top {
			best, top = s, score
		}
	}
	if best == nil {
		return ""
	}
	return prose.Clip(best.Text(), longest)
}

func symptomScore(s *statement, isClaim bool) int {
	const fewestWords = 5
	score := 0
	switch w := s.words; {
	case s.isQuestion(), isOver.In(w):
		return 0
	case s.place == inTitle && (isClaim || s.speaksOf(complains) || hangTalk.In(w) || leakTalk.In(w)):
		if proposalTalk.Opens(afterPrefixes(w)) || improvementTalk.Opens(afterPrefixes(w)) || process.In(w) {
			return 0
		}
		score = forOpening
	case !s.asserts(complains) && (!isClaim || !prefersOlder(s)):
		return 0
	case s.isElsewhere(), s.isTriage(), sideIssue.In(w), process.In(w), len(w) < fewestWords:
		return 0
	case strings.HasSuffix(s.Raw, ":"): // it only introduces a listing
		return 0
	case s.place == inReply && !isClaim, pointsBack.Opens(w) && !isClaim:
		return 0
	case s.place == inLead && !pointsBack.Opens(w):
		score = forOpening
	}
	if isClaim {
		score += forClaim
	}
	if figure.In(s.words) {
		score += forFigure
	}
	return score
}

// costs are in order of precedence: "startup time" is startup.
var costs = []struct {
	name string
	talk *prose.Phrases
}{
	{"compile time", prose.Compile("compile|compilation time")},
	{"time", prose.Compile("end|settle ~1 slower", "steady state ~3 slower")}, // whatever is said of the warm-up
	{"startup", prose.Compile(
		"startup|warmup|boot", "start|warm up", "launch|start time", "slow|slower|longer to start",
	)},
	{"latency", prose.Compile("latency|latencies|pause|p50|p90|p95|p99|p999", "response time")},
	{"footprint", prose.Compile("footprint|rss|leak|resident")},
	{"allocation", prose.Compile("allocation|allocate|garbage !collection|collector")},
	{"footprint", prose.Compile(
		"memory|heap|metaspace ~1 "+usage+"|use|pressure|exhaustion|"+rise, "heap ~3 full",
		"more|higher|much|extra ~1 memory|heap|ram", sized+" size",
	)},
	{"time", prose.Compile("slow|slower|slowdown|longer|throughput|cpu")},
	{"footprint", prose.Compile("memory|ram|oom|oomkilled", "kernel kill", running+" ~4 big|bigger|larger")},
}

// cost names what grew, from the title, else from the first claim that says, else from the labels.
func (r *reading) cost(claims []sign) string {
	said := []*statement{r.headline()}
	for _, c := range claims {
		if c.said != nil && c.weight >= fair && c.said.speaksOf(complains|better|restores) {
			said = append(said, c.said)
		}
	}
	for _, s := range said {
		if name := costIn(s); name != "" {
			return name
		}
	}
	for _, c := range costs {
		if slices.Contains(r.labels(), c.name) {
			return c.name
		}
	}
	// Time is what people mean unless their first complaint or figure is of something else.
	for _, s := range r.statements {
		compares := s.place == inLead && len(keep(s.words, isQuantity)) > 1
		if name := costIn(s); name != "" && (s.isComplaint() || compares) && !s.isLate {
			return name
		}
	}
	return "time"
}

func costIn(s *statement) string {
	for _, c := range costs {
		if c.talk.In(s.words) {
			return c.name
		}
	}
	return ""
}
