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
	// complaint is set where the title says that something costs too much.
	complaint bool
	// failure is set where the title tells of a crash, a wrong result or a failing test.
	failure bool
	// malfunction is set where the text does, so that a bare "regression" means that.
	malfunction bool
	// improvement is set where the title proposes to make something better.
	improvement bool
}

var (
	speedTalk = prose.Compile(
		"performance|perf|performant|slow|slower|slowly|slowdown|slowness|faster|speedup|throughput|latency|footprint|overhead|contention",
		"speed|accelerate|inefficient|inefficiency|expensive|costly|cheaper|bottleneck|quadratic|scalability|suboptimal",
		"more|less efficient|efficiently",
		"not scale",
		"spend|spent ~5 time|cycles|cpu in|on",
		"memory|cpu|heap|rss usage|consumption|cycles|utilization|hog|intensive",
		"compile|compilation|startup|warmup|pause|gc|execution|response times !constant|error|check|version",
		"take|took ..2 long|longer|forever|ages",
		"long|longer ..2 pause", "pause ~3 long", "scalar replace|replacement",
		"reduce|avoid|unnecessary|unnecessarily|excessive|extra|unexpected|redundant|needless|save ~4 allocation|allocate|copy|copying|boxing|startup|memory|rss|instruction",
		"huge|high|higher|excessive ~1 rss|cpu|memory",
		"not|never|longer|prevent|fail ~3 inline|vectorize|vectorization|unroll",
		"missed|missing optimization",
		"escape analysis",
		"hot loop|path|method",
		amount+" ~2 gain|improvement|win",
	)
	// In a title these are enough. In a sentence they are too often said in passing.
	titleTalk = prose.Compile(
		"optimize|optimise|intrinsify|intrinsic|vectorize|vectorization|parallelize|warmup|fast|efficient",
		"improve ~5 generation|codegen|inlining|stub|allocation|locality|scaling|startup",
		"allocate ~3 every|each|hot", "jmh|benchmark|microbenchmark ~2 result|score|show",
	)
	measuredGain = prose.Compile(amount + " ~1 faster|speedup")
	leakTalk     = prose.Compile("memory leak")
	costTalk     = prose.Compile(cost)
	failureTalk  = prose.Compile(
		"fail|failure|crash|assert|assertion|sigsegv|segv|sigill|sigbus|segfault|fatal|deadlock|hang|unresponsive|freeze|stuck|timeout|npe|oom|throw|exception|error",
		"wrong|incorrect|incorrectly|invalid|broken|typo|copyright|problemlist|warning|testbug|miscompile|corrupt|corruption",
		"time|timed out",
		"add|fix|update|remove|move|rename|clean ~4 test|benchmark|microbenchmark|jmh|comment|documentation",
	)
	malfunctionTalk = prose.Compile("crash|assert|assertion|sigsegv", "wrong|incorrect result|execution|value|output")
	notFailure      = prose.Compile("fail|failure ..1 inline|vectorize|eliminate|unroll|optimize", "inlining|vectorization|analysis failure")
	improvementTalk = prose.Compile("improve|optimize|optimise|add|implement|intrinsify|accelerate|speed|enable|use|support|parallelize|refactor|faster")
)

var performanceLabels = []string{"performance", "perf", "startup", "footprint", "noreg-perf", "gc-performance", "perf-regression"}

func (r *reading) topic() topic {
	var t topic
	for _, m := range r.remarks {
		switch {
		case m.place == inTitle:
			t.readTitle(m)
		case strings.HasPrefix(m.text, "ILW"): // HotSpot's triage line states the impact
			t.malfunction = isMalfunction(m)
		case m.place == inLead:
			t.malfunction = t.malfunction || isMalfunction(m)
		}
	}
	for _, label := range r.labels() {
		// Projects on GitHub write "type: performance" or "area/perf".
		if slices.Contains(performanceLabels, label[strings.LastIndexAny(label, ":/ ")+1:]) {
			t.signs, t.declared = append(t.signs, sign{weight: strong, reason: "labelled " + label}), true
		}
	}
	if kind := r.measurement(); kind != "" {
		t.signs = append(t.signs, sign{weight: fair, reason: "it holds " + kind})
	}
	for _, m := range r.remarks {
		if weight := [...]float64{inLead: weak, inReply: slight}[m.place]; weight > 0 && speedTalk.In(m.words) {
			switch {
			case m.place != inLead, t.malfunction:
			case asserts(worse, m.words):
				weight = enough
			case measuredGain.In(m.words):
				weight = fair
			}
			t.signs = append(t.signs, sign{weight, "speaks of speed or size", m})
		}
	}
	sortSigns(t.signs)
	return t
}

func isMalfunction(m *remark) bool {
	return asserts(malfunctionTalk, m.words) && !speedTalk.In(m.words)
}

func isThrowable(w prose.Word) bool { return strings.HasSuffix(w.Stem, "exception") }

func (t *topic) readTitle(m *remark) {
	t.failure = (failureTalk.In(m.words) || slices.ContainsFunc(m.words, isThrowable)) && !notFailure.In(m.words)
	t.improvement = improvementTalk.In(m.words[:min(len(m.words), 4)])
	switch {
	case t.failure:
	case speedTalk.In(m.words), leakTalk.In(m.words):
		t.signs = append(t.signs, sign{strong, "speaks of speed or size", m})
		t.declared, t.complaint = true, !t.improvement
	case titleTalk.In(m.words):
		t.signs = append(t.signs, sign{fair, "speaks of an optimization", m})
	case costTalk.In(m.words):
		t.signs = append(t.signs, sign{slight, "names a cost", m})
	}
}

// isClear reports whether a bare "regression" in the thread must be one of performance.
func (t topic) isClear() bool { return combined(t.signs) > fair && t.isPerformance() && !t.malfunction }

func (t topic) isPerformance() bool {
	if (t.failure || t.malfunction) && !t.declared {
		return combined(t.signs) > strong
	}
	return combined(t.signs) >= fair
}

func (t topic) whyNot() string {
	switch {
	case t.failure:
		return "the title tells of a failure or of upkeep, not of a cost"
	case len(t.signs) > 0:
		return "speed or size comes up only in passing"
	}
	return "nothing in it speaks of speed or size"
}

func (r *reading) labels() []string {
	if r.Issue == nil {
		return nil
	}
	labels := make([]string, len(r.Issue.Labels))
	for i, label := range r.Issue.Labels {
		labels[i] = strings.ToLower(label)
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
