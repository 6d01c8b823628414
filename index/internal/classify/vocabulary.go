package classify

import "github.com/perflore/perflore/index/internal/prose"

// Words that phrases are made of.
const (
	// Less of a merit is worse, and more of a cost.
	merit = "performance|perf|throughput|speed|score|scalability|fps|tps|qps|rps|bandwidth|efficiency|responsiveness"
	cost  = "latency|latencies|footprint|overhead|startup|warmup|rss|allocation|cpu|pause|contention|memory|cost|" +
		"ram|p50|p90|p95|p99|p999|metaspace|garbage"
	// These make "time" a cost.
	timed = "compile|compilation|build|run|execution|response|elapsed|wall|cpu|gc|#gc|pause|load|loading|boot|" +
		"startup|start|warmup|processing|running|query|collection|safepoint|sys|system|user|rendering|iteration|" +
		"ramp|launch|request|indexing|parsing|remark|total|average|test|job|benchmark|tick|frame"
	// These make "size" or "usage" a cost.
	sized     = "code|image|binary|archive|heap|cache|libjvm|resident|metaspace|set"
	usage     = "size|usage|consumption|occupancy|utilization|utilisation"
	benchmark = "benchmark|microbenchmark|micro|bench|jmh|specjvm|specjbb|dacapo|renaissance|" +
		"specjvm2008|specjbb2015|specjbb2005"
	amount = "#percent|#times"

	regression = "regression|regress"
	rise       = "increase|rise|rose|risen|grow|grew|grown|growth|jump|doubled|tripled|quadrupled|spike|balloon|" +
		"explode|higher|bigger|larger|climb|surge|soar|skyrocket|bloat|inflate"
	shrink = "drop|decrease|decline|fall|fell|fallen|halve|lower|reduced|reduction|shrink|shrank|dip"
	decay  = "worse|worsen|degrade|degradation|deteriorate|deterioration"
	// "Reduce" is left out, which is as often what a patch does to a cost beside the merit.
	fall = "drop|decrease|decline|fall|fell|fallen|halve|lower|dip|loss|lost|lose|tank|plummet|collapse|suffer|" + decay

	optimized = "inline|vectorize|vectorise|autovectorize|intrinsify|intrinsified|optimize|unroll|hoist|" +
		"scalarize|scalar|fold"

	version = "#jdk|#version"
	change  = "#bug|#change|#thread|#commit"
	upgrade = "upgrade|migrate|migration|update|switch|move|port|bump"
)

// idioms open with a word that means something else here than it does alone.
var idioms = prose.Compile(
	"regression test|testcase|suite|case|risk|potential|framework|automated|manual",
	"regression model|analysis|coefficient|line|tree|spline|function|method|problem|fit|diagnostic|equation|"+
		"parameter|weight|output|object",
	"slow|fast path|case|debug|lock|locking|signature|forward|fail",
	"slow|slower machine|system|platform|host|hardware|device|box|network|connection|computer|reply",
	"slow response !time",
	"quick fix|look|question|test|check|search|glance|review|hack|note",
	"performance counter|data|monitor",
	"perf data|counter|map|memory|stat|record|report|output|top|annotate",
	"inline type|class|function|comment|assembly|tag|hpp|file|image|attachment|method|code",
	"optimized build|debug",
	"memory order|ordering|barrier|model|corruption|access|segment|layout|address|session|region|location|error|limit",
	"startup file|script|message|code|error|option|directory",
	"longer than #number|#quantity|expected|necessary|that|a",
	// These neither deny nor suppose.
	"not only",
	"not ~1 know|sure|understand|clear|explain why|what",
	"can|could see|observe|notice|reproduce|confirm|measure",
	"may see|notice|experience",
	"if i|we run|use|take|switch|revert|go|try|downgrade",
)

// statistics names the other kind of regression.
var statistics = prose.Compile(
	"applied|linear|logistic|nonlinear|multiple|quantile|ridge|robust|poisson|cox|local|weighted|polynomial|" +
		"squares|stepwise|kernel|isotonic|ols|binomial|censored regression",
)
