package classify

import "github.com/perflore/perflore/index/internal/prose"

// A meaning is something that a sentence can say of a cost. Meanings combine as bits.
type meaning int

const (
	named        meaning = 1 << iota // "a performance regression"
	regressed                        // "a regression", of whatever kind
	worse                            // a cost is higher, but not than what
	became                           // says by itself that things were better once
	costly                           // a cost is high, which with "since JDK 21" says that it grew
	stalls                           // it hangs, but only for a time
	better                           // a cost is low, or lower
	restores                         // a change brings back the speed of before
	speed                            // speaks of speed or size
	malfunctions                     // it crashes, or gives a wrong result
	fallsShort                       // "not as fast as"
	optimization                     // "inlined", "vectorized"
	moves                            // "went from 4 ms to 11 ms", in whichever direction
	busy                             // "CPU at 100%", or at any other share

	complains = named | worse | became | costly | stalls
)

var lexicon = prose.NewLexicon(map[meaning]*prose.Phrases{
	named:        namedPhrases,
	regressed:    prose.Compile(regression),
	worse:        worsePhrases,
	became:       becamePhrases,
	costly:       costlyPhrases,
	stalls:       stallPhrases,
	better:       betterPhrases,
	restores:     restorePhrases,
	speed:        speedPhrases,
	malfunctions: malfunctionPhrases,
	fallsShort:   notAsGood,
	optimization: prose.Compile(optimized),
	moves:        fromTo,
	busy:         cpuShare,
})

var namedPhrases = prose.Compile(
	merit+"|"+cost+"|"+benchmark+"|"+amount+"|time|size|leak|usage ~2 "+regression,
	regression+" ~3 "+amount,
	regression+" in|of|on ~3 "+merit+"|"+cost+"|"+benchmark,
	regression+" ~1 "+merit,
	regression+" from|of ~1 #quantity",
)

var worsePhrases = prose.Compile(
	// Time.
	"slower|slowdown|slowed|pessimization",
	"lost|lose ~2 #percent|"+fraction, "#percent lost|loss on|with|in|since|after", decay+" in|of ~1 time|speed",
	"costing !by|of|is|was ~2 #percent",
	served+" rate ~4 "+fall,
	"slow ~2 down",
	"more|"+amount+" slow|slowly|sluggish|expensive|costly",
	"#times as slow|long|expensive|costly",
	cost+"|usage|"+running+" ~4 #times as high|big|large",
	amount+" less|lower|fewer ~1 "+merit+"|"+served,
	cost+"|usage never|longer ~2 down",
	"half ~1 as fast|long|many", "fraction|"+fraction+" ~3 "+merit,
	"#times what ~2 was|were|used|took|did", "got|get|getting|much|lot ~1 worst",
	"through|handle|serve|process|complete|manage|deliver|sustain ~5 fewer ~3 than|per",
	"fewer|less ~2 per second|sec|minute",
	"made|makes ~3 slow|sluggish|crawl",
	"less efficient|performant|responsive",
	"take|took|run|ran|need|last|wait|are|is|get|got ~4 longer !supported|available|needed|used",
	"longer ~2 time|pause|duration", "far|much|lot|way|noticeably|significantly|"+amount+"|"+fraction+" longer",
	timed+" time ~5 "+rise+"|"+decay,
	rise+" ~4 "+timed+" time",
	"boot|start|warm up time ~6 "+rise,
	"runtime|duration ~3 "+rise, "cold start ~6 "+rise+"|"+decay,
	"time|heap ~5 doubled|tripled|quadrupled|balloon|skyrocket|soar", "doubled|tripled ~3 time|heap",
	version+" doubles ~2 "+resource,
	"heap|cache|gen ~1 keep|kept ~1 "+rise+"|fill",
	"perform|run|ran|scale ~2 worse", "worse ~1 number|result|score|figure|timing",
	"per second|sec|minute ~2 "+fall,
	benchmark+" ~3 degrade|drop|worse",
	amount+" behind #jdk", "lag|trail ~1 behind #jdk !in", "trails #jdk",
	benchmark+"|nightlies ~6 #percent lower|down|worse", "nightly ~3 dropped|fell",
	// A merit falls.
	merit+" ~5 "+fall,
	fall+" ~3 "+merit,
	"hurt|harm|kill|impacted|impair|cut|reduced ~2 performance|throughput !overhead|impact|cost|penalty|gap",
	"negative|adverse ~1 impact|effect ~3 "+merit,
	merit+" hit|penalty", merit+"|"+cost+" ~1 take|took|taken a ~1 hit",
	merit+" ~3 "+moved+" down",
	merit+" down ~1 "+amount, cost+" ~1 up ~1 "+amount,
	merit+" is|are|was|were down", merit+" ..6 is|are down compared",
	// A word that tells only of a change finds its cost anywhere in the clause.
	cost+" ~14 doubled|tripled|quadrupled|grew|rose|risen|balloon|soar|skyrocket|worsen",
	merit+" ~14 fell|fallen|halve|tank|plummet|plunge|worsen",
	"fewer ~2 per|#quantity", "fewer "+served+" ~1 s|sec|second",
	// A cost rises.
	cost+" ~4 "+rise+"|"+decay,
	cost+" usage|consumption|utilization|time ~6 "+rise,
	rise+"|"+decay+" ~4 "+cost,
	cost+"|usage|consumption|time ~3 "+moved+" up",
	"higher|increased load after|since|average", running+" ~1 get|got|is|are ~2 bigger|larger",
	amount+" higher|more|up in "+resource,
	cost+"|usage|consumption is|are|was|were up ~2 #quantity|"+amount, cost+"|usage ~1 way up",
	sized+" "+usage+" ~4 "+rise,
	rise+" "+sized+" "+usage, rise+" in|of ~2 "+sized+" "+usage,
	sized+" ~4 "+amount+" ~1 larger|bigger",
	"use|using|used|consume|allocate|take|took|need|burn|require|spend|spent|eat|retain|cost|hold ~4 more ~1 "+resource,
	amount+"|#quantity more|extra ~1 allocation|"+resource,
	"#times|double|triple the|as ~1 latency|"+resource,
	"use|consume|take|took|need|hold ~3 #times "+resource,
	"take|took|add|need ~2 extra|additional|another ~1 #quantity",
	"cost us|me ~5 #percent|"+fraction+"|"+merit,
	"#quantity|#percent more since",
	"allocate ~2 more|#times", "more classes ~2 loaded", "load ~2 more classes",
	"more frequent ~3 gc|#gc|pause|collection", "gc|#gc|pause|collection ~2 more|#times ~1 often|frequent",
	"more time in gc|#gc", "spend|spent ~1 longer",
	amount+" ~1 worse|degradation",
	// An optimization is lost.
	"no longer ~2 "+optimized,
	"stop|broke ~1 "+optimized,
	optimized+" anymore",
)

var becamePhrases = prose.Compile(
	"got|gotten|become|became|now|turned ~4 slower|slow|sluggish|laggy|crawl",
	"of its|their|the former|previous|old|earlier|#jdk speed|throughput",
	"got|gotten|become|became ~2 worse in|with|since ~1 "+version,
	"got|gotten|became ~2 expensive|costly|quadratic|inefficient",
	"now take|wait ~1 all|nearly|almost|over|several|upwards|seconds|minutes|hours|ages|forever",
	"slower|slow ~1 now", "was|were instant|instantaneous|fast|quick ~4 now take",
	"take|slow ..8 was|were instant|instantaneous|fast|quick in|on|with ~1 "+version,
	"used to ~4 fast|faster|quick|quickly|instant|instantly|snappy|#quantity|inline|vectorize",
	"was|were|ran ~3 faster|quicker|fast|quick|smooth|snappy ~3 before|previously|earlier !we|i|you",
)

var costlyPhrases = prose.Compile(
	"slow|slowly|slowness|sluggish|contention|laggy|crawl|stutter|choppy|jerky|oomkilled",
	"oom killed|killer", "kernel kill", "killed by the kernel", "server|game|ui|typing|editor|it lags",
	"cpu is|was|stays ~1 full|pegged|maxed|saturated", "eat|eating ~1 memory|ram|cpu",
	"spend|spent most ~3 time in gc|#gc", "many|frequent|constant|continuous|repeated ~1 full gc|gcs|collection",
	"lag|latency|cpu|pause spike", "performance|perf|#times cliff", "memory|cpu hog",
	"tick|consumer|input|replication lag", "cpu throttled",
	"buffer|memory|object|entries|thread|request|job|message|garbage ~1 pile up", "fall|fell behind",
	"not|longer keep up",
	"poor|bad|terrible|low|awful ~1 performance|throughput",
	merit+" is|was|are|were ~2 poor|bad|terrible|low|awful",
	"perform|scale poorly|badly",
	"performance|perf problem|issue|bug",
	"high|huge|big|excessive|heavy|elevated !amount ~2 "+cost,
	"long ~2 pause|startup|warmup", "pause ~3 long",
	"high|huge|excessive|elevated ~1 "+sized+" "+usage,
	cost+"|usage|consumption|utilization is|are|was|were|stays ~2 high|huge|excessive",
	"too much memory|cpu|heap|time|ram",
	"take|took ~2 forever|ages|minutes|hours", "take|took ~2 long time", "take|took too|very long",
	"memory|native|metaspace|heap leak", "leak ~2 memory",
	"memory|heap pressure|exhaustion|bloat",
	"heap ~3 full", "heap|metaspace|gen|cache ~1 fill up", "miss|breach|violate ~1 sla|slo",
	"grow ~1 unbounded|indefinitely|forever", "grow without bound|limit",
	"burn|hog|peg|eat|chew|saturate ~2 cpu|core", "hog|eat|chew ~2 memory|ram|heap",
)

var stallPhrases = prose.Compile(
	"freeze|froze|frozen|hang|stall|unresponsive ~5 for ~5 #quantity|seconds|minutes",
	"freeze|froze|frozen|hang|stall|unresponsive ~5 for a long time",
)

var betterPhrases = prose.Compile(
	"faster|fastest|quicker|speedup|fast|quick|quickly|snappy|outperform|outrun",
	"beats #jdk", "pause|startup|warmup is|are|was|were ~1 short|brief",
	"perform|run|ran|scale|cope|behave|do|does|did|was|is ~2 better",
	"better|good|higher ~1 "+merit,
	merit+" ~4 higher|better|good|improve",
	"less|lower|smaller|shorter|fewer ~2 "+cost+"|time|heap",
	cost+"|usage|time ~4 "+shrink+"|smaller|shorter|less",
)

var restorePhrases = prose.Compile(
	merit+"|"+cost+"|time ~3 back to ~1 pre|previous|earlier|#jdk ~2 level",
	"restore|recover|regain ~2 lost|previous|earlier|old|original|#jdk|the ~1 "+merit,
)

var speedPhrases = prose.Compile(
	"performance|perf|performant|slow|slowed|slower|slowly|slowdown|slowness|sluggish|faster|speedup|"+
		"throughput|latency|footprint|overhead|contention",
	"speed|accelerate|inefficient|inefficiency|expensive|costly|cheaper|bottleneck|quadratic|scalability",
	"suboptimal ~3 code|codegen|inlining|algorithm|implementation|loop|instruction",
	"more|less efficient|efficiently",
	"not scale",
	"spend|spent ~5 time|cycles|cpu in|on",
	"memory|cpu|heap|rss usage|consumption|cycles|utilization|hog|intensive|pressure",
	"resident ~1 size|memory",
	"compile|compilation|startup|warmup|pause|gc|execution|response times !constant|error|check|version|option|flag|argument",
	"take|took ..2 long|longer|forever|ages",
	"long|longer ..2 pause", "pause ~3 long",
	"reduce|avoid|unnecessary|unnecessarily|excessive|extra|redundant|needless|save ~4 "+wasted, "unexpected ~2 "+wasted,
	"huge|high|higher|excessive ~1 rss|cpu|memory",
	amount+" ~2 gain|improvement|win",
	benchmark+" ~3 improve|gain ~3 "+amount,
	// What only matters for the speed of compiled code.
	"not|never|longer|prevent|fail ~3 inline|vectorize|vectorization|unroll",
	"stop|prevent|keep ~5 from ~1 inline|vectorize",
	"missed|missing optimization",
	"scalar replace|replacement", "escape analysis",
	"hot loop|path|method",
	"megamorphic",
	"redundant ~1 bounds|range check",
	"inexact ~2 call|invocation", "non exact ~2 call|invocation",
)

var malfunctionPhrases = prose.Compile(
	"crash|assert|assertion|sigsegv|miscompile|miscompilation",
	"wrong|incorrect result|execution|value|output",
)

// meanings returns all that the words speak of, and the part of it that they say as a fact.
func meanings(w prose.Words) (spoken, asserted meaning) {
	for m := range lexicon.All(w) {
		spoken |= m.Meaning
		if asserted&m.Meaning == 0 && isFact(w, m.Start, m.End) {
			asserted |= m.Meaning
		}
	}
	if spoken&busy != 0 && isSaturated(w) {
		spoken, asserted = spoken|costly, asserted|costly
	}
	if spoken&moves != 0 && spoken&(worse|better) == 0 {
		m := movedFigure(w)
		if spoken, asserted = spoken|m, asserted|m; m == better { // "It used to take 9 s, and now takes 2 s."
			spoken, asserted = spoken&^became, asserted&^became
		}
	}
	return spoken, asserted
}
