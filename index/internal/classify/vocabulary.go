package classify

import "github.com/perflore/perflore/index/internal/prose"

// A sentence without a cue is never read. A reply matters only if it can claim a regression.
const worseCues = `regress slow degrad deterior worse longer increas doubled tripled halved drop
	fell rose grew jumped pessimi faster leak ilw larger bigger higher went
	quicker vectoriz inlin`

var (
	// Where the opening is not about a cost, a reply must be outspoken to make it so.
	outspokenCues = prose.NewCues("regress slow degrad")
	replyCues     = prose.NewCues(worseCues)
	leadCues      = prose.NewCues(worseCues + ` perf speed fast latenc throughput footprint startup start-up warmup overhead
		bench microbench jmh alloc memory cpu rss inlin vectori optimi intrinsi contention contended pause expensive costly
		cheap efficien inefficien scal quadratic accelerat takes took improv reduc bottleneck hot paralleliz higher spend spent
		scalar usage consum crash assert sigsegv wrong incorrect`)
)

// Words that phrases are made of.
const (
	// Less of a merit is worse, and more of a cost.
	merit = "performance|perf|throughput|speed|score|scalability|fps|tps|qps|bandwidth|efficiency"
	cost  = "latency|footprint|overhead|startup|warmup|rss|allocation|cpu|pause|contention|memory|cost"
	// These make "time" or "size" a cost.
	timed = "compile|compilation|build|run|execution|response|elapsed|wall|cpu|gc|pause|load|loading|boot|startup|start|warmup|" +
		"processing|running|query|collection|safepoint|sys|system|user|rendering|iteration|ramp"
	sized     = "code|image|binary|archive|heap|cache|libjvm|resident|metaspace"
	benchmark = "benchmark|microbenchmark|micro|bench|jmh|specjvm|specjbb|dacapo|renaissance|specjvm2008|specjbb2015|specjbb2005"
	amount    = "#percent|#times"

	regression = "regression|regress"
	rise       = "increase|rise|rose|risen|grow|grew|grown|growth|jump|double|triple|spike|balloon|explode|higher|bigger|larger"
	fall       = "drop|decrease|decline|fall|fell|fallen|halve|loss|lost|lower|worse|worsen|degrade|degradation|deteriorate|deterioration|tank|plummet"
	optimized  = "inline|vectorize|vectorise|intrinsify|intrinsified|optimize|unroll|hoist|scalarize|scalar|fold"

	version = "#jdk|#version"
	change  = "#bug|#change|#thread"
	upgrade = "upgrade|migrate|migration|update|switch|move|port|bump"
)

// idioms use a word of speed or regression for something else.
var idioms = prose.Compile(
	"regression test|testcase|suite|case|risk|potential|framework|automated|manual",
	"regression model|analysis|coefficient|line|tree|spline|function|method|problem|fit|diagnostic|equation|parameter|weight|output|object",
	"slow|fast path|case|debug|lock|locking|signature|forward|fail",
	"slow|slower machine|system|platform|host|hardware|device|box|network|connection|computer|reply|response",
	"performance counter|data|monitor",
	"perf data|counter|map|memory|stat|record|report|output|top|annotate",
	"inline type|class|function|comment|assembly|tag|hpp|file|image|attachment|method|code",
	"optimized build|debug",
	"memory order|ordering|barrier|model|corruption|access|segment|layout|address|session|region|location|error",
	"startup file|script|message|code|error|option|directory",
	"longer than #number|#quantity|expected|necessary|that|a",
	"as fast as",
)

// statistics names the other kind of regression.
var statistics = prose.Compile(
	"applied|linear|logistic|nonlinear|multiple|quantile|ridge|robust|poisson|cox|local|weighted|polynomial|squares|stepwise|kernel|isotonic|ols|binomial|censored regression",
)
