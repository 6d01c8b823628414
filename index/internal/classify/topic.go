package classify

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
)

// A topic is the evidence that a thread is about speed or size.
type topic struct {
	signs []sign
	// declared is set where the title or a label says so, and not only the text.
	declared bool
	// complaint is set where the title or the opening post says that something costs too much.
	complaint bool
	// failure is set where the title tells of a crash, a wrong result or a failing test.
	failure bool
	// malfunction is set where the text does, so that a bare "regression" means that.
	malfunction bool
	// improvement is set where the title proposes to make something better.
	improvement bool
	// proposal is set where it proposes any change, so that a cost in the thread may be the change's own.
	proposal bool
	// digest is set where it announces a release, or takes one up, so that the text lists other people's changes.
	digest bool
	// charted is set where the title dates a regression, and the report shows it by what measures speed.
	charted bool
	// measured is set where it holds results, and tells of nothing broken.
	measured bool
	// ofOldest is set where the title complains of the oldest JDK that the report names.
	ofOldest bool
	// ofCompiler is set where the opening post speaks of inlining, vectorization and the like.
	ofCompiler bool
	// ofFlag is set where it names a flag, and no version.
	ofFlag bool
}

var (
	// In a title these are enough. In a sentence they are too often said in passing.
	optimizationTalk = prose.Compile(
		"optimize|optimise|intrinsify|vectorize|vectorization|warmup|fast|efficient",
		"parallelize !#code",
		"improve ~5 generation|codegen|inlining|stub|allocation|locality|scaling|startup",
		"allocate ~3 every|each|hot", "jmh|benchmark|microbenchmark ~2 result|score|show",
	)
	// Most bugs that name an intrinsic are about its being wrong.
	intrinsicTalk = prose.Compile("intrinsic")
	measuredGain  = prose.Compile(amount+" ~1 faster|speedup", "improve ~3 "+amount, merit+" improvement|gain")
	recoveryTalk  = prose.Compile("restore|recover|regain|bring|win ~4 #percent|inlining|vectorization|intrinsic")
	compilerTalk  = prose.Compile("inlining limit|budget|threshold|heuristic")
	costTalk      = prose.Compile(cost)
	leakTalk      = prose.Compile("leak")
	hangTalk      = prose.Compile("hang|unresponsive|freeze|stuck")
	outOfMemory   = prose.Compile("oom|oome|outofmemoryerror", "out of memory")
	failureTalk   = prose.Compile(
		"fail|failure|crash|assert|assertion|sigsegv|segv|sigill|sigbus|segfault|fatal|deadlock|timeout|npe|"+
			"throw|exception|error",
		"wrong|incorrect|incorrectly|invalid|broken|typo|copyright|problemlist|warning|testbug|miscompile|"+
			"corrupt|corruption|clobber|malformed",
		"not|cannot|longer compile|build|link|launch|work",
		"time|timed out", "out of bounds", "missing ~3 check|barrier|fence",
		"add|fix|update|remove|move|rename|clean|amend ~4 test|benchmark|microbenchmark|jmh|comment|documentation",
	)
	notFailure = prose.Compile(
		"fail|failure ..1 inline|vectorize|eliminate|unroll|optimize",
		"inlining|vectorization|analysis failure",
	)
	improvementTalk = prose.Compile(
		"improve|optimize|optimise|implement|intrinsify|accelerate|parallelize|refactor|faster", "speed up",
	)
	digestTalk   = prose.Compile("release notes|announcement", "changelog|announce|announcing|bump", "update dependency")
	additionTalk = prose.Compile("add|enable|use|support")
	proposalTalk = prose.Compile(
		"make|move|replace|remove|reduce|avoid|simplify|rewrite|rework|switch|convert|change|introduce|allow|" +
			"fold|inline|unroll|vectorize|specialize|eliminate|skip|merge|split|reuse|bump|upgrade|try|clean|cleanup|" +
			"document|docs",
	)
)

// debugOnly, in a title, tells of a cost that no user's JDK has.
var debugOnly = prose.Compile("non product", "in|with fastdebug|slowdebug", "in|with debug build")

// verbWithin is how far into a title its verb can stand, behind prefixes such as "C2:".
const verbWithin = 4

var performanceLabels = []string{
	"performance", "perf", "startup", "footprint", "noreg-perf", "gc-performance", "perf-regression",
}

func (r *reading) topic() *topic {
	t := new(topic)
	var opening meaning
	for _, s := range r.statements {
		isMalfunction := s.asserts(malfunctions) && !s.speaksOf(speed)
		switch {
		case s.isTriage(): // it states the impact, and so has the last word
			t.malfunction = isMalfunction
		case s.place == inLead:
			t.malfunction = t.malfunction || isMalfunction
			opening |= s.asserted
			t.ofCompiler = t.ofCompiler || s.speaksOf(optimization) && !breakage.In(s.words) || compilerTalk.In(s.words)
		}
	}
	t.readTitle(r.headline(), opening)
	t.malfunction = t.malfunction && (t.failure || !r.headline().asserts(worse))
	t.readLabels(r.labels())
	if kind := r.measurement(); kind != "" {
		t.signs = append(t.signs, sign{weight: fair, reason: "it holds " + kind})
		t.measured = !t.failure && !t.malfunction
	}
	for _, s := range r.statements {
		if s.place != inTitle && (s.speaksOf(speed) || s.asserts(complains)) {
			t.signs = append(t.signs, sign{t.weigh(s), "speaks of speed or size", s})
		}
	}
	t.complaint = !t.improvement && (t.complaint || !t.proposal && opening&complains != 0)
	t.ofOldest = t.complaint && r.blamesOldest()
	t.ofFlag = len(r.headline().words.Values(prose.Flag)) > 0 && !r.headline().namesVersion() && !r.headline().isDated()
	t.charted = !t.failure && !t.malfunction && r.isCharted()
	sortSigns(t.signs)
	return t
}

var (
	instruments = prose.Compile(benchmark+"|profiler|flamegraph|timings", "flame graph", "load test",
		"nightly|daily|ci|grafana|monitoring ~1 chart|graph|plot|numbers|dashboard")
	breakage = prose.Compile("not|cannot|longer|missing|blank|empty|break|broke")
)

func (s *statement) datesRegression() bool {
	return s.asserts(regressed) && slices.ContainsFunc(s.words, isJDK) && !s.isElsewhere()
}

// isCharted reports whether a "regression" with a JDK was seen in a benchmark, and nothing is said to be broken.
func (r *reading) isCharted() bool {
	if !r.headline().datesRegression() {
		return false
	}
	lead := keep(r.statements, func(s *statement) bool { return s.place == inLead })
	isBroken := func(s *statement) bool {
		return failureTalk.In(s.words) || breakage.In(s.words) || slices.ContainsFunc(s.words, isThrowable)
	}
	return slices.ContainsFunc(lead, func(s *statement) bool { return instruments.In(s.words) }) &&
		!slices.ContainsFunc(lead, isBroken)
}

// weigh says how far a sentence that speaks of speed makes that the thread's topic.
func (t *topic) weigh(s *statement) float64 {
	switch {
	case s.place == inReply:
		return slight
	case t.malfunction:
		return weak
	case s.asserts(stalls), s.asserts(worse) && s.speaksOf(speed):
		return enough
	case measuredGain.In(s.words), s.asserts(worse) && figure.In(s.words), s.asserts(better) && s.isDated():
		return fair
	case !s.speaksOf(speed) && !slices.ContainsFunc(s.words, isJDK): // "more memory" is often said in passing
		return slight
	}
	return weak
}

// readTitle is given what the opening post asserts, which tells a stall from a
// hang, growth from a failed allocation, and a leak of memory from one of files.
func (t *topic) readTitle(s *statement, opening meaning) {
	w := s.words
	hangs := hangTalk.In(w) && (opening|s.spoken)&stalls == 0 && !s.asserts(costly)
	starves := outOfMemory.In(w) && (opening|s.asserted)&worse == 0
	t.failure = (failureTalk.In(w) || hangs || starves || slices.ContainsFunc(w, isThrowable)) && !notFailure.In(w)
	improves := improvementTalk.In(w[:min(len(w), verbWithin)]) || additionTalk.Opens(afterPrefixes(w))
	t.improvement = improves && !s.asserts(named|worse)
	t.digest = digestTalk.In(w) && !s.speaksOf(complains|regressed)
	t.proposal = t.improvement || proposalTalk.Opens(afterPrefixes(w)) && !s.asserts(complains)
	switch {
	case t.failure:
	case s.speaksOf(speed | costly | named), hangTalk.In(w), leakTalk.In(w) && opening&costly != 0:
		t.signs = append(t.signs, sign{strong, "speaks of speed or size", s})
		t.declared, t.complaint = true, !t.proposal
	case s.asserts(worse):
		t.signs, t.complaint = append(t.signs, sign{fair, "says that a cost is higher", s}), true
	case recoveryTalk.Opens(afterPrefixes(w)):
		t.signs, t.complaint = append(t.signs, sign{fair, "speaks of getting speed back", s}), true
	case optimizationTalk.In(w), intrinsicTalk.In(w) && t.proposal:
		t.signs = append(t.signs, sign{fair, "speaks of an optimization", s})
	case intrinsicTalk.In(w):
		t.signs = append(t.signs, sign{weak, "speaks of an intrinsic", s})
	case costTalk.In(w):
		t.signs = append(t.signs, sign{slight, "names a cost", s})
	}
}

// afterPrefixes drops the "C2:" of a title.
func afterPrefixes(w prose.Words) prose.Words {
	for i := min(len(w), verbWithin) - 1; i >= 0; i-- {
		if w[i].Stem == ":" {
			return w[i+1:]
		}
	}
	return w
}

func isThrowable(w prose.Word) bool { return strings.HasSuffix(w.Stem, "exception") }

func (t *topic) readLabels(labels []string) {
	for _, label := range labels {
		// Projects on GitHub write "type: performance" or "area/perf".
		if slices.Contains(performanceLabels, label[strings.LastIndexAny(label, ":/ ")+1:]) {
			t.signs, t.declared = append(t.signs, sign{weight: strong, reason: "labelled " + label}), true
		}
	}
}

// isClear reports whether a bare "regression" in the thread must be one of performance.
func (t *topic) isClear() bool {
	return combined(t.signs) > fair && t.isPerformance() && !t.malfunction
}

func (t *topic) isPerformance() bool {
	if (t.failure || t.malfunction) && !t.declared {
		return combined(t.signs) > strong
	}
	return combined(t.signs) >= fair
}

// isAside reports whether all the evidence is one sentence with neither a figure nor a version, in a long post.
func (r *reading) isAside(t *topic) bool {
	const longPost = 1000 // bytes
	if len(t.signs) != 1 || t.signs[0].said == nil {
		return false
	}
	s := t.signs[0].said
	return s.place == inLead && len(s.post.Body) > longPost && !figure.In(s.words) && !s.namesVersion()
}

func (t *topic) whyNot() string {
	switch {
	case t.failure:
		return "the title tells of a failure or of upkeep, not of a cost"
	case len(t.signs) > 0:
		return "speed or size comes up only in passing"
	}
	return "no talk of speed or size was recognised"
}

// labels returns the tracker's, and the tags of the title, in lower case.
func (r *reading) labels() []string {
	var labels []string
	for _, tag := range r.title.Tags {
		labels = append(labels, strings.ToLower(strings.Trim(tag, "[]()")))
	}
	if r.Issue != nil {
		for _, label := range r.Issue.Labels {
			labels = append(labels, strings.ToLower(label))
		}
	}
	return labels
}

// Assembly is left out: crash logs are full of it.
var measurements = map[extract.Kind]string{
	extract.Benchmark: "benchmark results", extract.Inlining: "an inlining tree",
	extract.Counters: "timings or hardware counters", extract.Profile: "a profile",
}

func (r *reading) measurement() string {
	for _, p := range r.Posts {
		for _, a := range p.Report.Artifacts {
			if name := measurements[a.Kind]; name != "" {
				return name
			}
		}
	}
	return ""
}
