package classify

import "github.com/perflore/perflore/index/internal/prose"

// Words that phrases are made of.
const (
	// Less of a merit is worse, and more of a cost.
	merit = "performance|perf|throughput|speed|score|scalability|fps|tps|qps|rps|bandwidth|efficiency|responsiveness"
	cost  = "latency|latencies|footprint|overhead|startup|warmup|rss|allocation|cpu|pause|contention|memory|cost|" +
		"ram|p50|p90|p95|p99|p999|metaspace|garbage"
	// A resource is used up.
	resource = "memory|cpu|heap|time|ram|rss|garbage|metaspace|cycles"
	// These are a cost where there is more of them than is needed.
	wasted = "allocation|allocate|copy|copying|boxing|startup|memory|rss|instruction"
	// These make "rate" a merit.
	served = "frame|tick|ingest|ingestion|request|handshake|message|transaction|transfer|processing|insert|write|read"
	// These make "time" a cost.
	timed = "compile|compilation|build|run|execution|response|elapsed|wall|cpu|gc|#gc|pause|load|loading|boot|" +
		"startup|start|warmup|processing|running|query|collection|safepoint|sys|system|user|rendering|iteration|" +
		"ramp|launch|request|indexing|parsing|remark|total|average|test|job|benchmark|tick|frame"
	// These make "size" or "usage" a cost.
	sized = "code|image|binary|archive|heap|cache|libjvm|resident|metaspace|set"
	// These are as big as the memory that they take.
	running = "process|container|pod|jvm"
	// These make "up" and "down" a change.
	moved     = "go|goes|went|gone|shot|crept|step|stepped|stepping"
	usage     = "size|usage|consumption|occupancy|utilization|utilisation"
	benchmark = "benchmark|microbenchmark|micro|bench|jmh|specjvm|specjbb|dacapo|renaissance|" +
		"specjvm2008|specjbb2015|specjbb2005"
	amount   = "#percent|#times"
	fraction = "half|third|quarter|fifth|tenth"

	regression = "regression|regress"
	rise       = "increase|rise|rose|risen|grow|grew|grown|growth|jump|doubled|tripled|quadrupled|spike|balloon|" +
		"rising|explode|higher|bigger|larger|climb|creep|crept|surge|soar|skyrocket|bloat"
	shrink = "drop|decrease|decline|fall|fell|fallen|halve|lower|reduced|reduction|shrink|shrank|dip"
	decay  = "worse|worsen|degrade|degradation|deteriorate|deterioration"
	// "Reduce" is left out, which is as often what a patch does to a cost beside the merit.
	fall = "drop|decrease|decline|fall|fell|fallen|halve|lower|dip|loss|lost|lose|tank|plummet|collapse|suffer|" +
		"plunge|" + decay

	optimized = "inline|vectorize|vectorise|autovectorize|intrinsify|intrinsified|optimize|unroll|hoist|" +
		"scalarize|scalar|fold|elide"

	version = "#jdk|#version"
	change  = "#bug|#change|#thread|#commit"
	upgrade = "upgrade|migrate|migration|update|switch|move|port|bump|rollout|transition"
	adopted = "deployed|adopted|installed|merged|landed|put|rolled|went|took|started|got|picked|shipped|are|were|run|use"
	// habit is "used to", other than in "the memory used to store it".
	habit = "used to be|take|run|finish|complete|settle|sit|stay|hover|need|use|open|start|load|work|return"
	// goes are verbs that tell of an upgrade only with a version after them.
	goes = upgrade + "|go|going|went|jump|roll|lift|took|change"
)

// idioms open with a word that means something else here than it does alone.
var idioms = prose.Compile(
	"regression test|testcase|suite|case|risk|potential|framework|automated|manual|"+
		"form|template|label|detection|detector|gate|guard|tracking|check|job|run|alert|monitoring|bot|workflow|pipeline|dashboard",
	"regression issue|report form|template",
	"regression model|analysis|coefficient|line|tree|spline|function|method|problem|fit|diagnostic|equation|"+
		"parameter|weight|output|object",
	"slow|fast path|case|debug|lock|locking|signature|forward|fail",
	"slow|slower machine|system|platform|host|hardware|device|box|network|connection|computer|reply",
	"slow response !time",
	"switch|move|migrate from #gc to #gc !and|,", "switch|move|migrate to #gc on|in|under",
	"quick fix|look|question|test|check|search|glance|review|hack|note",
	"performance counter|data|monitor",
	"perf data|counter|map|memory|stat|record|report|output|top|annotate",
	"inline type|class|function|comment|assembly|tag|hpp|file|image|attachment|method|code",
	"optimized build|debug",
	"memory order|ordering|barrier|model|corruption|access|segment|layout|address|session|region|location|error",
	"increase|high ~2 memory limit", "fell|fall behind the|upstream|mainline|master|on|with",
	"startup file|script|message|code|error|option|directory",
	"longer than #number|#quantity|expected|necessary|that|a",
	// These neither deny nor suppose.
	"not only",
	"not ~1 know|sure|understand|clear|explain why|what",
	"can|could see|observe|notice|reproduce|confirm|measure",
	"may see|notice|experience",
	"possible|potential ~1 regression ~1 detected",
	"if i|we run|use|take|switch|revert|go|try|downgrade",
)

// otherTimes end with a "time" that is no cost: it says when something happens, or is the writer's own.
var otherTimes = prose.Compile(
	"at compile|compilation|execution|run|build|load|startup time", "i|before ~1 spend|spent ~2 time",
)

// statistics names the other kind of regression.
var statistics = prose.Compile(
	"applied|linear|logistic|nonlinear|multiple|quantile|ridge|robust|poisson|cox|local|weighted|polynomial|" +
		"squares|stepwise|kernel|isotonic|ols|binomial|censored regression",
)
