package remedy

import "github.com/perflore/perflore/index/internal/prose"

const (
	trouble = "regression|slowdown|slowness|degradation|problem|issue|bug|crash|failure|leak|growth|spike|stall|hang|" +
		"pause|overhead|drop|gap|symptom|error|assert|assertion|timeout|oom|deadlock|storm|penalty|bloat|difference|" +
		"alert"
	measure = "performance|perf|throughput|speed|latency|time|timing|number|score|result|memory|rss|usage|footprint|" +
		"cpu|startup|level|baseline|behavior|behaviour|everything|thing"
	cures = "fix|avoid|resolve|solve|cure|mitigate|eliminate|prevent|sidestep|dodge|circumvent|address|alleviate"
	means = "with|using|use|add|set|pass|specify|via|by|under|enable|apply|try|tried|switch|configure|supply|" +
		"append|put|force|raise|increase|bump|lower|reduce|limit|cap|pin|run|ran|rerun|start|restart|launch|turn|disable"
	takesAway = "without|remove|drop|omit|delete|unset|rid|removal"
)

// What stands before a flag.
var (
	adds    = prose.Compile(means)
	removes = prose.Compile(takesAway, "take|took|taken|leave|left|comment ~1 out", "leave|left ~1 off",
		"stop ~1 use|pass|set|force|disable|enable",
		"not|never|longer use|pass|set|specify", "avoid use|pass|set", "avoid #flag")
	removedAfter = prose.Compile("#flag ~3 removed|dropped|omitted|deleted|unset !the|a|from|to|it|by|#quantity|#percent",
		"take|took|taken|leave|left|comment ~1 #flag ~1 out|off|away", "#flag ~2 taken|left|commented out",
		"#flag is|was off|out|gone", "#flag gone",
		"#flag ..5 remove|drop|delete it|that|this")
	// A flag after these is what the sentence sets its subject against, or where the trouble shows.
	setsAside = prose.Compile("instead of ~2 #flag", "than|unlike|vs|replace|except|despite|besides ~2 #flag",
		"compared ~3 #flag", "from #flag to", "default ~2 #flag")
	showsUnder = prose.Compile(
		trouble+"|fail|slow|slower|reproduce|reproducible|happen|occur ~2 with|under|when|from ~2 #flag",
		"caused|triggered|introduced|exposed by ~1 #flag", "crash|fail #flag")
	// changes are the verbs for an experiment, whose outcome the next sentence may tell.
	changes = prose.Compile("add|set|try|tried|pass|switch|turn|disable|enable|apply|rerun|reran|restart|raise|bump|" +
		"lower|increase|configure|redeploy|" + takesAway + "|take|took")
	// advises opens a clause that tells somebody to change their flags.
	advises = prose.Compile("tell|give|put|pin|cap|limit|force|use|have !#flag",
		"if ..6 , have|add|set|use|try|pass", "get rid", "just|simply "+means+"|"+takesAway,
		"you ~1 can|could|should|need|want ~1 "+means)
)

// What came of it.
var (
	// relief is the end of some trouble.
	relief = prose.Compile(
		trouble+"|it|they ~4 gone|disappear|vanish", "go|goes|went|gone away", "disappear|vanish",
		"work great|perfectly|well", "within ~5 of each other", "version|both|two ~3 score|perform|run ~1 the same",
		"keep|kept|stay ~2 away", measure+" ~4 stable|flat|steady|normal|fine ~1 for|since|now",
		trouble+"|it|this ~3 is|are|was|were|be|been|get ~1 "+cures,
		trouble+" ~1 stop|cease",
		"back in ~2 normal|usual|#quantity",
		"back ~1 to|at|within ~2 normal|usual|before|old|previous|original|expected|pre|what|where|#jdk|#quantity|"+measure,
		"return|revert ~1 to ~2 what|where|normal|usual|old|previous|original|pre|#jdk|baseline",
		measure+" ~2 is|are|was|were|come|came ~1 back|normal|fine",
		"bring|brought|get|got|give|gave|win|won ~4 back", "undo|undoes ~1 "+trouble,
		"restore|recover|regain",
		"get|got|give|gave|again|at|under ~2 old|previous|original|former|#jdk ~1 pace|"+measure,
		"fast|good|quick|low|smooth ~1 as ~3 before|#jdk", "same ~1 as ~3 #jdk", "same as before the",
		"fast|quick as #number|#version",
		"where it|they was|were ~1 before|#jdk|#number",
		"fast|good|quick|low as ~2 was|were|used|old|ever",
		"on par", "now ~1 indistinguishable|level from|with", "have it ~1 back",
		"normal|fast|fine|flat|stable|smooth|snappy|quick|good|happy|healthy|#quantity again", "like ~1 old|before ~1 again",
		"as it|they ~1 did|was|were ~2 before|#jdk", "match|matches ~2 #jdk", "close|comparable|similar to ~1 #jdk",
		"does|did|do|done the trick", "#flag did|does it", "close|erase ~2 gap", "gap ~1 close",
		"level|line|parity with ~1 #jdk|old|previous",
		"perform|behave|run ~1 like ~1 #jdk|before", "all is|was ~1 well|good|fine",
		"rid of ~3 it|"+trouble, "#flag ..4 "+cures+" it|this|that", "#flag ~1 rid of it|this",
		"#flag make|made it ~1 fast|quick",
		measure+" is|are ~1 where|what it|they was|were", measure+" stay|remain flat|stable|normal",
		"same "+measure+" ~1 as ~2 before|#jdk",
		cures+"|help|work|stop ~2 it|this|that|us|me|here|test|lot|"+trouble,
		"make|made ~2 pass",
	)
	// helps needs its flag for a subject: "-XX:-Foo helps."
	helps = prose.Compile("#flag ..3 help|work !to|in|by|with|when|on", "#flag and|which ~1 help|work",
		"it|that|this|which ~1 help|work !to|in|by|with|when|on", "what ~1 help|work", "only thing ~2 help|work")
	absent = prose.Compile(
		"not|longer|never|unable ~3 reproduce|reproducible|happen|occur|appear|crash|fail|hang|leak|regress|slow",
		"not|longer|never ~1 show up", trouble+" ~2 not|longer ~1 seen|observed|visible|present",
		"not|never seen|had|hit it|this|that since|again",
		"no|zero ~2 regression|slowdown|degradation|crash|failure|leak|problem|issue|spike|stall|hang|kill|oom",
		"no more !than|option|flag|time|idea", "not|never seen|had ~3 since",
		"not|longer|never see|seen|observe|get|hit|had ~3 "+trouble,
	)
	// noNewTrouble tells how a patch was tested.
	noNewTrouble = prose.Compile("no new|additional|unexpected|related " + trouble)
	passes       = prose.Compile("pass ~1 with|without", "start|began to pass", "work fine|correctly|ok", "is|are fine|ok")
	// gain is any improvement, which a new feature brings too.
	gain = prose.Compile("faster|quicker|better|smoother|improve|improvement|speedup|halve", "speed ~1 up",
		"reduce|cut|lower|shave ~4 "+measure+"|"+trouble, "bring|brought ~2 down", "shave|save ~3 #percent|#quantity",
		"help ~2 "+measure,
		"throughput|speed|performance ~1 doubled|double|triple|jump|rose", "#times as fast")
	// harms has the flag for the cause of a slowdown.
	harms = prose.Compile(
		"#flag ..5 hurt|harm|degrade|kill|ruin|halve ~3 performance|throughput|latency|startup|us",
		"#flag ..4 cause|trigger ~4 regression|slowdown|degradation",
		"#flag ..12 cost us|me ~3 performance|throughput|latency|startup",
		"#flag ~3 slow ~3 down", "#flag ~3 make|made ~4 slower|longer",
		"regression|slowdown|degradation ~3 caused|triggered by ~2 #flag",
		"problem|cause was|is our|my|the #flag !flag|option|is|was|does|not",
		"culprit ~4 #flag", "#flag ~4 culprit",
		"slower|worse with ~1 #flag ~1 than without",
	)
	noUse = prose.Compile(
		"no|little|zero|any ~2 effect|difference|change|luck|improvement|avail|impact|gain|help|success",
		"not|never|nor|nothing|none|barely|hardly ~4 help|work|change|matter|restore|recover|workaround|difference|"+
			"improve|enough|away|disappear|back|better|faster|effect|trick|"+cures,
		"still ~3 slow|slower|fail|crash|happen|occur|reproduce|reproducible|see|there|present|get|leak|grow|high|hang|"+trouble,
		trouble+" ~2 persist|remain", trouble+" ~1 is|are|was|come|came ~1 back", trouble+" return",
		"worse|neither|regardless|unchanged|useless|ineffective", "with or|and without",
		"even with|without|after|when",
		"just|equally ~1 slow|bad", "same "+trouble, "no ~2 workaround", "red herring", "dead end",
		"help|work ~1 at first", "as bad|slow as ever|before",
		"was|were ~1 noise|fluke|coincidence",
	)
	fails = prose.Compile("fail|crash|slow|slower|hang|regress|reproduce|reproducible|happen|occur")
)

// How it is said.
var (
	namesWorkaround = prose.Compile("workaround|stopgap|mitigation", "temporary measure|fix|solution",
		"work ~2 around",
		"solution|remedy ~3 is|was ~2 "+means+"|#flag|"+takesAway, "patch for us|me|now is|was",
		"way around", "what to do :", "our fix is|was",
		"anyone|anybody|others|those ~2 hit|affected|facing|seeing ..4 use|add|set|pass ~1 #flag",
		"until ..10 can|could ~1 "+means, "until ~5 #flag avoids|helps|works", "until ..12 run|start with #flag",
		"meantime|meanwhile|interim ..3 "+means, "for now ..3 can ~1 "+means,
		"for now ~1 add|set|pass|use #flag")
	// averts gives a purpose: "to avoid the slowdown".
	averts = prose.Compile(cures+" ~5 regression|slowdown|slowness|degradation",
		"to|can "+cures+" ~4 it|this|that|"+trouble, "to|can restore|recover|regain",
		"can avoid ~6 by")
	retiresWorkaround = prose.Compile(takesAway+"|revert|undo ~6 workaround|mitigation",
		"longer ~1 need|necessary|required",
		"not ~1 need|necessary|required ~1 anymore|more|now", "obsolete|deprecated|unused|unnecessary|redundant")
	// turnsOff and namesOption tell the title of a change to a program's options.
	turnsOff       = prose.Compile("disable", "turn|switch ~3 off", "opt out")
	namesOption    = prose.Compile("#flag|flag|option|directive|property|arg|argument")
	changesOptions = prose.Compile(
		takesAway+"|disable|add|set|use|pass|enable|revert|exclude|pin|force|raise|increase|stop",
		"turn|switch ~3 off|on")
	slowness = prose.Compile("regression|slowdown|slower|slowness|degradation|degrade|hurt|regress",
		"performance|perf|throughput|latency ~2 improvement|issue|problem|drop|hit|loss|penalty", "leak|stall|spike")
	supposes = prose.Compile(
		"would|might|should|will|may|maybe|perhaps|probably|hopefully|hope|expect|suspect|guess|wonder|whether",
		"see|check|know|test|sure|verify|confirm ~1 if", "if ~1 #flag ..3 help|work|make|fix", "could|can you",
		"please|plan|propose", "in case", "to be|make sure", "to see|check|verify|confirm|rule|test",
		"usually|often|normally|sometimes help|work|fix",
		"help|work ~1 others|some|people", "to try", "going !back", "new flag|option")
	proposes = prose.Compile("you ~1 want|need|can", "i d|would ~3 #flag", "#flag should|might|may|ought")
	tries    = prose.Compile("try|worth|suggest|recommend|consider")
	// Another remedy than the flag stands in the clause, or the flag serves to look into the problem.
	otherRemedy = prose.Compile(
		"with|after|by|apply ~2 patch|pr|#bug|#change|#thread|revert|backout|downgrade|rollback",
		"different|another|unrelated "+trouble,
		"by upgrade", "gone|away|fixed|resolved|disappear after ~1 upgrade",
		"patch|pr|backport|#bug|#change|#thread ~2 "+cures+"|restore|improve|make",
		"revert|downgrade|rollback|backport", "backed|backing out", "upgrade ~4 "+cures+"|restore|help",
		"roll|rolled|go|went|move|switch back to|on #jdk",
		"fixed|gone|away|resolved|disappear in|since #jdk|#version|#bug",
		"help ~2 see|show|find|debug|diagnose|understand|narrow|reproduce|identify|track|investigate")
	// refersBack is how a sentence takes up the flag of the one before.
	refersBack = prose.Compile(
		"it|that|this|which|flag|option|property|setting|workaround|now|then|afterwards|since|after|result|suggestion")
	// cautions are what a warning has.
	cautions = prose.Compile(
		"drawback|downside|caveat|beware|careful|warning|caution|risky|dangerous|tradeoff|insecure|discouraged",
		"is|be ~1 unsafe", "security risk|hole",
		"at ~2 cost|expense|price", "side effect", "trade off", "not ~2 recommend|recommended|advise|advisable|safe",
		"not|never ~4 in|for production", "be aware", "keep|bear in mind",
		"but|however|though|although|note ..8 cost|slow|slower|hurt|increase|lose|loss|reduce|lower|higher|longer|partly|partially",
		"cost ~4 #percent|#quantity|throughput|memory|performance",
	)
)
