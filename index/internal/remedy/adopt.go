package remedy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

var (
	// The verbs that open the title of a change to how a program is run.
	startsUsing = prose.Compile("use|enable|recommend|prefer|switch|default|run|add|set|pass|tune|raise|lift|increase|lower|"+
		"limit|cap|reduce|update|adjust|configure", "turn ~3 on")
	stopsUsing = prose.Compile("stop|disable|avoid|skip|remove|drop", "turn|switch ~3 off", "opt out",
		"not|never|longer use")
	costTalk = prose.Compile("slow|slower|slowness|slowdown|faster|quicker|speed|speedup|latency|throughput|pause|"+
		"stall|footprint|overhead|startup|rss|performance|perf|tuning",
		"memory|cpu usage|use|consumption", "high cpu|memory")
	complaint = prose.Compile("slow|slowness|slowdown|sluggish",
		"high|long|excessive|poor ~1 cpu|memory|latency|pause|rss|throughput")
	// itHarms has the flag of the title for its subject.
	itHarms = prose.Compile("it|this|flag|option ~1 make|made ~3 slower|longer|worse",
		"it|this|flag|option ~1 slow ~3 down",
		"it|this|flag|option|now ~1 increase|cost|hurt ~5 latency|pause|throughput|performance|memory|cpu")
	// installs says that the change itself brings the flag.
	installs = prose.Compile("by add|pass|set|specify|append|supply ~2 #flag",
		"this|pr|change|commit|patch|now ~1 add|pass|set|append|put ~2 #flag",
		"add|pass|set|use #flag to reduce|cut|lower|improve|shorten|speed", "replace #flag with|by #flag",
		"add|pass|append|put ~1 #flag to|in|into ~4 option|flag|launcher|script|args|argument|default|config|dockerfile")
	measuresWith = prose.Compile("measure|benchmark|test|jmh|reproduce|baseline|before|currently|previously|today|old")
	nameWordRE   = regexp.MustCompile(`[A-Z][a-z]{3,}`)
)

// isOfJDK reports whether the thread is work on the JDK itself, whose flags are mostly a test's or the bug's circumstances.
func (r *reader) isOfJDK() bool {
	return r.filed || strings.HasPrefix(r.thread.ID, "JDK-") || strings.HasPrefix(r.thread.ID, "openjdk/") ||
		strings.Contains(r.thread.Title, "RFR")
}

// isTuning reports whether the thread is about what a program costs, and is no work on the JDK itself.
func (r *reader) isTuning() bool {
	const opening = 8 // sentences
	if r.isOfJDK() {
		return false
	}
	lead := r.posts[0].sentences
	return costTalk.In(r.title.words) || r.measured || r.titleChangesRun() &&
		slices.ContainsFunc(lead[:min(len(lead), opening)], func(s sentence) bool { return costTalk.In(s.words) })
}

// measuresOption reports whether the opening post gives the figures of a gain in or just after a sentence on an option.
func (r *reader) measuresOption() bool {
	lead := r.posts[0].sentences
	for i, s := range lead {
		if movement(s.words) == gained && (namesOption.In(s.words) || i > 0 && installs.In(lead[i-1].words)) {
			return true
		}
	}
	return false
}

func (r *reader) titleChangesRun() bool {
	return (startsUsing.Opens(r.title.words) || stopsUsing.Opens(r.title.words)) && !r.title.isQuestion()
}

// adopts reports whether the clause w of an opening post gives the flag by which its title is carried out:
// "Turn off the counters file", and "by adding -XX:+PerfDisableSharedMem".
func (r *reader) adopts(w prose.Words, g group) bool {
	if !r.tuning || !r.titleChangesRun() && !r.measured || measuresWith.In(w) || denies(w) ||
		actionOn(w, g.start) == drop ||
		slices.ContainsFunc(g.flags, isOwnProperty) {
		return false
	}
	isPraised := outcomeOf(w) == gained || g.end == len(w) && outcomeOf(w) == untold && !fails.In(w)
	isOrder := g.start == 1 && is("set", "add", "pass")(w[0]) && len(w) == 2
	return covers(installs, w, g.start) || (isOrder || isPraised) && len(g.flags) == 1 && r.titleAsksFor(g.flags[0])
}

// dropsForHarm reads the title "Remove -XX:+Foo" over "It makes our pauses longer."
func (r *reader) dropsForHarm(a action, lead post) bool {
	return r.tuning && a == drop && len(lead.sentences) > 0 && itHarms.In(lead.sentences[0].words) &&
		!denies(lead.sentences[0].words) && !supposes.In(lead.sentences[0].words)
}

// titleAsksFor reports whether the title says in words what the flag does.
func (r *reader) titleAsksFor(flag string) bool {
	switchesOff := restricts(flag) || strings.Contains(flag, "Disable")
	if switchesOff != stopsUsing.Opens(r.title.words) {
		return false
	}
	title := strings.ToLower(r.title.text)
	if jdk.ChoosesCollector(flag) {
		collector := strings.TrimSuffix(strings.TrimPrefix(jdk.FlagName(flag), "Use"), "GC")
		named := firstCollector(r.title.words.Values(prose.GC))
		return strings.HasPrefix(named, strings.ToLower(collector))
	}
	return slices.ContainsFunc(nameWordRE.FindAllString(flag, -1), func(word string) bool {
		return word != "Disable" && word != "Enable" && strings.Contains(title, strings.ToLower(word))
	})
}

// firstCollector passes over the second collector in "Use ZGC instead of G1".
func firstCollector(collectors []string) string {
	if len(collectors) == 0 {
		return ""
	}
	return collectors[0]
}

// isOwnProperty reports whether a flag switches a feature of the program, and not of the JDK.
func isOwnProperty(flag string) bool {
	return strings.HasPrefix(flag, "-D") && !hasAnyPrefix(flag, []string{"-Djdk.", "-Djava.", "-Dsun.", "-Dcom.sun."})
}
