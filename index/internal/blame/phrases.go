package blame

import "github.com/perflore/perflore/index/internal/prose"

// Words that phrases are made of.
const (
	change  = "#bug|#thread|#commit|#change"
	decline = "regression|slowdown|slowness|degradation|drop|leak|increase|growth|loss|penalty"
	problem = decline + "|issue|problem|bug|failure|crash|behavior|behaviour|difference|gap|overhead|trouble"
	speed   = "performance|throughput|speed|latency|startup"
	it      = "this|it|that"
	culprit = "culprit|cause|origin|source|offender|trigger|reason"
	effect  = "effect|fallout|consequence|casualty|victim|result|artifact|byproduct|price"
	leadsTo = "cause|make|made|result|lead|led|explain|introduce"
	harm    = decline + "|slow|slower|expensive|quadratic"
	undo    = "revert|reverting|backing|backed|backout|undoing|undo"
	work    = "refactoring|rewrite|rework|cleanup|change|backport|commit|patch|pr"
	altered = "changed|made|moved|switched|added|replaced|rewrote|removed|introduced|dropped|turned|disabled|enabled|" +
		"reworked|refactored|stopped|put|raised|lowered|increased|converted|started"
	cured   = "disappears|away|gone|vanishes|recovers|good|fast|quick|fine|normal"
	symptom = decline + "|regress|slow|slower|worse|degrade|longer|fail|failure|crash|broken|broke|timeout|out|" +
		"reproducible|reproduce|appear|start|began|happen|occur|exist|see|seen|observe|trigger|problem|" +
		"doubled|grew|higher|decrease|fell"
)

var accusations = []struct {
	strength Strength
	phrases  *prose.Phrases
}{
	{Stated, prose.Compile(
		// The problem is the subject.
		problem+" ..6 cause|introduce|trigger ~1 by|with|in ..6 "+change,
		decline+" ..10 cause|introduce|trigger ~1 by|with|in ..8 "+change,
		it+"|which is|was|s|seems|looks|appears|has|got|may|might|must ~4 "+
			"cause|introduce|trigger ~1 by|with|in ..6 "+change,
		"regression|regress ..1 from|of|after|since|post|due|to|by ..5 "+change,
		"slower|slow|worse|#percent ..4 cause|introduce by|in|with ~2 "+change,
		decline+" ..8 due|because ..4 "+change,
		it+" ~3 due to ~3 "+change,
		problem+"|"+it+" ~3 stem|originate|come|came|result|arise from ..5 "+change,
		problem+"|"+it+" ~2 originate|lies|rooted in|with ~3 "+change,
		problem+"|"+it+" ~2 start|began|begin|appear with|in|after|at|when ~3 "+change,
		decline+" ~3 start|began|begin|appear|arrive|came ~4 with|in|after|at ..8 "+change,
		decline+" that|which ~4 got|get|saw|suffer|hit|experience|inherit|picked ~1 with|from|since|after ~2 "+change,
		problem+" ~2 brought ~1 by|with ~3 "+change,
		decline+"|"+it+" ~5 down to ~3 "+change,
		decline+"|step|jump ~1 from|is ~1 at|in "+change, "slowdown from "+change,
		"performance|throughput|speed|optimization|path ~3 lost in|with|to|since|through ~2 "+change,
		"broken|broke ~1 by|with ~3 "+change,
		"side effect of ..6 "+change, "stem from ~3 "+change, "what changed is|was ~1 "+change,
		"unintended|unfortunate|unwanted|unexpected|direct "+effect+" of ~3 "+change,
		"fallout|casualty|victim of|from ..4 "+change,
		problem+"|"+it+" ~4 "+effect+" of ..4 "+change,
		// The change is.
		change+" ~3 to blame", change+" did|introduced|caused this|it",
		change+" is|was where ~2 start|began|begin", "bisect|bisection : "+change,
		change+" ~1 biting|bit|bite|hurting|hitting you|us",
		"bitten|hit|hurt by ~3 "+change,
		"it is|was|s "+change+" ..6 that|which cause|introduce|broke|did|does|slowed",
		change+" ..4 that|this one|"+work+" is|was ~2 "+culprit,
		change+" is|was ~1 behind ~2 "+problem+"|this|it",
		change+" is|was what did|broke|caused|slowed|regressed",
		change+" ..1 which|that ~1 regressed|slowed|degraded",
		change+" is|s|was|seems|looks|appears ~3 responsible|guilty",
		change+" ~8 the|a|our|likely culprit",
		change+" is|was|as|being|seems|looks|appears|turns|turned ~4 the|its|likely|root ~1 "+culprit+" !of|for",
		change+" is|was|as|being|seems|looks|appears ~4 "+culprit+" of|for the|this|that|it|our",
		change+" ~2 cause|introduce|result|led|brought !by ~6 "+decline+"|issue|problem|bug|failure|crash|this|wrong",
		change+" ..8 which|that cause|introduce !by ~4 "+decline,
		change+" ~1 broke|breaks|regressed|slowed",
		"culprit|cause|offender ~4 is|was|be ..3 "+change,
		"root cause is|was ~6 from|in|by|of "+change, change+" is|was the one :|,",
		"origin|source|root of ~2 "+it+"|"+problem+" is|was ..3 "+change,
		"culprit|cause : "+change,
		"offending|guilty|responsible|problematic change|commit|changeset|patch|pr ..3 "+change,
		change+" is|was the ~1 offending|guilty|responsible|bad change|commit|changeset|patch|pr",
		"change|commit|changeset|patch|pr responsible ~4 is|was ..2 "+change,
		decline+" that|which ~3 "+change+" ~1 introduce|cause|brought",
		change+" reverted|undone|backed ..6 back",
		"change|commit|changeset|patch|pr that|which cause|introduce|trigger ~4 is|was ..2 "+change,
		// Somebody has looked for it.
		"bisect|bisection|narrow|trace|pinned|isolated ~4 to|at ..4 "+change,
		"bisect|bisection ~2 point|land|found|identify|identified|identifies|blame|end|led|show|gave|give ..4 "+change,
		"analysis|evidence|search|investigation|everything|signs|data|log|history ~1 point ~1 at|to ~4 "+change,
		"last good|fast|quick ~4 parent|before ~1 "+change,
		"track ~3 down|back to ..4 "+change, "track down "+change,
		"attribute|ascribe ~4 to ..3 "+change,
		"track "+it+"|the ~2 to ..3 "+change,
		"first bad|slow ..6 "+change, change+" is|was the first bad|slow",
		"bisect|bisection ~1 result|says|said|yields|stops|converges ..3 "+change,
		undo+" ~7 "+change+" ~4 fixes|restores|resolves|recovers|helps|solves|cures|eliminates",
		cured+" ~2 when|once|if|with ~1 "+change+" ~1 reverted|undone|backed",
		cured+" ~1 if|when|once|after ~1 revert|reverting "+change, "confirmed|verified , it is|was|s "+change,
		"rebuilt|built|build ~2 without "+change+" ..8 "+cured,
		undo+" ..3 "+change+" ..8 "+cured, change+" reverted|undone|backed ..8 "+cured,
		undo+" ~3 "+change+" ..5 back to|at",
		undo+" ~3 "+change+" ~1 brings|brought|gets|got|gives ~4 back",
	)},
	{Dated, prose.Compile(
		symptom+" ~7 since|after ~3 "+change,
		"since|after ~3 "+change+" !: ..12 slow|slower|worse|regress|degrade|longer|fail|failure|crash|"+
			"broken|timeout|doubled|grew|higher|decrease|"+decline,
		"since the ~8 "+change+" , ..16 regress|slower",
		"slower|slowed|worse|slowdown|regress|degrade ~4 with|by|due ~3 "+change,
		"slower|worse ..5 because|due of|to ~1 "+change,
		"with "+change+" ..6 became|got ~2 slower|slow|worse",
		change+" ~1 had|has ~2 negative|adverse ~1 impact|effect on ~2 "+speed,
		change+" ~1 hurt|harmed|degraded|halved ~2 "+speed,
		change+" ~5 made|makes ~6 slower|slow|worse|expensive",
		change+" ~5 has|have led|resulted|caused ~5 "+decline, change+" ..12 but it result|led|caused ~3 "+decline,
		change+" ~1 increased|doubled|tripled ~3 time|latency|footprint|memory|allocation|pause|overhead|cost",
	)},
	{Implied, prose.Compile(
		"is|was|are|were ~1 caused by ..6 "+change,
		it+"|"+problem+" ~2 goes|dates back to ..3 "+change, it+"|"+problem+" dates from ~2 "+change,
		"before|prior|without ~3 "+change+" ..5 was|were|ran|is|are ~2 fast|faster|fine|quick|inlined|vectorized",
		change+" ..16 which|"+it+" ~3 "+leadsTo+" ~5 "+harm,
		"prime|main|chief|likely|my|our suspect is|: ~1 "+change, "bet|money is on ~1 "+change,
		"i|we blame ~1 "+change, change+" is|was|looks ~2 prime|main|chief|likely|my|our suspect",
		change+" ~1 change|move|switch|replace|remove|add|rewrote|rework ..10 and|so ~7 became|got ~2 slower|slow|worse",
		"crept|creep|slip|sneak|snuck ~1 in|into ..6 "+change,
		"accidentally|inadvertently|unintentionally|mistakenly ~6 by|in|with ~3 "+change,
		change+" ~1 accidentally|inadvertently|unintentionally|mistakenly",
		"fix|repair|remove|undo|address|correct ~10 introduce|add ~1 by|in|with ~3 "+change,
		"since|after the introduction|integration|merge of ~3 "+change,
	)},
	{Hinted, prose.Compile(
		"related|relates|relation|due|linked to ~3 "+change,
		"because ~12 "+change,
		"add|introduce|change|rewritten|cause ~1 by|in|with ~4 "+change,
		change+" ~1 change|made|move|switch|took",
		change+" ~7 introduce|add|replace|rewrote|remove !by|in",
		undo+"|without|before|since|after|suspect ~5 "+change,
	)},
}

// descriptions tell what a change did.
var descriptions = prose.Compile(
	change+" !: ..1 "+altered+" !by|in",
	change+" ..1 which|that ~1 "+altered,
	"refactoring|rewrite|rework|cleanup in|of|from ~1 "+change, "of "+change+" ..1 we|it|they|every|each|all",
	"since|after|when|once ~1 merged|landed|integrated|took|pulled ~1 "+change,
	"since|after|when|once "+change+" ~1 merged|landed|integrated|went",
	"due|owing|down to "+change, "because|consequence|result|effect of "+change,
	change+" ..1 after|since which",
	"come|came|arrive|start|began|lost|went ~1 from|with "+change, "did|was|were|had until "+change,
)

// acquittals take back a suspicion.
var acquittals = prose.Compile(
	"not ~2 cause|introduce|due|related|because ~1 by|in|to|of ~3 "+change,
	"unrelated|independent to|of ~2 "+change,
	"nothing to do with ~3 "+change,
	"rule out ~2 "+change,
	change+" ~3 not ~2 "+culprit+"|blame|responsible|involved|guilty",
	change+" ..12 it ~1 not|cannot be ~1 "+culprit,
	change+" ~3 innocent|unrelated", change+" ~3 red herring",
	change+" ~3 ruled out",
	undo+" ~3 "+change+" ~2 not|no ~2 help|fix|change|restore|difference|effect|improve",
	"wrong about ~2 "+change,
	change+" reverted|undone|backed ..5 still|as|equally slow|bad",
	"has|have|contains|includes|with ~1 "+change+" ..4 still ~1 fast|quick|fine|good",
	undo+" ~3 "+change+" ..6 still ~1 slow|slower|there|reproduces|happens|see|present",
	undo+" ~3 "+change+" ~2 change|fix|help nothing",
	change+" ..12 that|it|this is|was|s a red herring",
	change+" ..3 but|though|although i|we ~1 doubt|disagree",
	change+" ..3 but|though|although i|we ~1 not think|believe|buy so|it|that",
	change+" ..3 but ~3 is|was|it|that not !sure|clear|certain|fixed|easy|obvious|yet|backported|in",
	change+" ..8 reproduces|reproducible|happens|occurs|slow ~2 without it",
	"reproduces|reproducible|happens|occurs ~2 without ~2 "+change,
)

var (
	// opensWithBlame has no subject, since it follows from the title: "Caused by JDK-8292818."
	opensWithBlame = prose.Compile("cause|introduce ~1 by|in|with ..5 "+change, "come|came|stem from "+change)
	hedge          = prose.Compile("seems|likely|probably|apparently|looks|like|to|be|most|afaics|,")
	inTitle        = prose.Compile(
		"after|since|post|following ~3 "+change,
		change+" cause|broke|breaks|introduce !by",
		"cause|introduce|broken by|in ~2 "+change,
	)
	trouble   = prose.Compile(decline + "|regress|slow|slower|fail|failure|crash|broke|break|hang|sigsegv|wrong")
	takesBack = prose.Compile("revert|undo|backout", "back|roll out|back", "switch|go back", "clean backout",
		"this revert|undo|back")
	// A title that opens with a chore tidies up after a change, and does not blame it.
	chore = prose.Compile(
		"remove|cleanup|clean|unused|obsolete|update|enable|problemlist|simplify|add|redo|unnecessary|redundant|dead",
	)

	// verdict blames the one change of its sentence, however the two are joined.
	verdict = prose.Compile("the|our|your culprit", "at fault", "attributable",
		"slowdown|regression ~2 traced|bisected", "what|that bit|hit|slowed|hurt us|it|this",
		"lost ~2 intrinsic|optimization|inlining|vectorization|speed|throughput", "revert ..5 speed|performance is back")
	// causal makes the one change of its sentence a suspect, for want of any other.
	causal = prose.Compile("cause|trigger|culprit|origin is|was !unknown|unclear|still ~16 "+change,
		"bisect|bisection|consequence|fallout ..8 "+change, change+" ..12 my|our ~1 fault",
		"come|came|stem from ..6 "+change, "was|were|had ..5 until|before "+change)
	search       = prose.Compile("bisected", "that ~1 commit|change|changeset ~1 reverted|backed|taken|undone")
	pointer      = prose.Compile("see|cf|like|attached|unknown|unclear|without")
	causeHeading = prose.Compile("cause|culprit", "root cause")
	// headedCause opens with such a heading: "**Cause.** JDK-1".
	headedCause = prose.Compile("cause|culprit "+change, "root cause "+change, "cause the backport of "+change,
		"root cause the backport of "+change)
	anyChange = prose.Compile(change)
	// harmless keeps the description of a change from blaming it.
	harmless = prose.Compile("benchmark|microbenchmark|test|nothing|improve|faster|help|api|feature|support|"+
		"will|would|filed|opened|reduce|mitigate|still|restore|try|newer|counter|gone|idea|shorten|optimize|#flag",
		"always been|was")
	object     = prose.Compile("the|a|an|this|that|these|how|all|our|its|#number|#code")
	paperwork  = prose.Compile("track|report|describe|discuss|mention|cover|document|propose|show|touch|note|close")
	denial     = prose.Compile("no|not|never|nor|neither|nothing|unlikely|doubt|rule|unrelated|independent|regardless")
	surmise    = prose.Compile("if|whether|unless|would|will|should")
	unsure     = prose.Compile("not sure|certain|rule", "in case", "may|might|could|maybe|perhaps")
	experiment = prose.Compile("if i|we revert")

	// aside marks a reference to some other problem than the thread's own.
	aside = prose.Compile(
		"unrelated|separate|separately|different|unlike|similar|similarly|likewise|reminds",
		"other !#number|commit|candidate|one",
		"another !casualty|victim|fallout|consequence",
		"followup|meanwhile|remaining", "follow up",
	)
	earlier = prose.Compile("already", "as|like #bug ..1 which", "there was a|an", "know of a|an|one",
		"i|we ~1 read|heard that", change+" ..1 which|that was ~2 fix for")
	// cure names the change that ends the problem.
	cure = prose.Compile(
		"fixed|addressed|resolved|solved|tracked|reported by|in|as "+change, "fixed as a", "depends on",
		"how|way "+change, "reverted|backed ~2 in|by "+change, "details|see|cf in|at "+change, "details in "+change+" and",
		"gone|fixed|resolved|disappeared|away since|after|with", "fine|fast|good|normal|ok again", "thanks to "+change,
	)
	// consequence opens a sentence that draws one from the sentence before.
	consequence = prose.Compile(it+" ~3 "+leadsTo+" ~5 "+harm, "as a result ..8 "+harm,
		it+" is|was|s what broke|did|cause|slowed", it+" is|was|s the|our|your culprit|cause")
	// retraction is a sentence that takes back the one before.
	retraction = prose.Compile("it|that is|was|s not", "it not", "it|that|i was|am wrong|mistaken",
		"i|we doubt it|that")
	// formerBelief comes before what the writer no longer holds.
	formerBelief = prose.Compile("thought", "first|initially|originally ~2 assume|suspect|believe|blame|guess|seem|look")
	guess        = prose.Compile("i|we ~1 think|suspect|guess|believe|assume|bet",
		"my ~1 guess|money|bet|suspicion|hunch|theory",
		"probably|presumably|possibly|maybe|perhaps|might")
	recantation = prose.Compile("forget|scratch|disregard|ignore what|that|my", "i|we was|were wrong|mistaken",
		undo+" ~2 as well|too",
		"my ~1 guess|theory|hunch|suspicion was ~1 wrong|off", "i take ~1 back", "red herring",
		"nope", "no :|, that|it|this", "not that one", "that|it not be it|that")
	// correction puts a new suspect in the place of earlier ones.
	correction = prose.Compile("real|actual|true ~1 "+culprit, "turns|turned out", "actually|instead|rather|correction",
		"bisect|bisection", "revert|reverting "+change+" ~1 fixes|restores|helps|cures")
	// backporting speaks of the state of another repository, or of a test run's known failures.
	backporting = prose.Compile(
		"gha|conflict|cleanly|problemlist|problemlisted|prerequisite|trivial", "resolved !a|the", "clean !up",
		"problem list",
	)
	// citedTitle opens the title of another bug, whose cause is its own.
	citedTitle = prose.Compile("#bug :", "#bug #bug :")
	bisecting  = prose.Compile("bisect|bisection|narrow|range")
	joiner     = prose.Compile("and|,|or")
)
