package remedy

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/prose"
)

// How far the talk of a flag reaches without its name.
const (
	nextSentences = 2
	replyOpening  = 5 // the greeting and the line above a quote count too
)

// inContext completes the claims of one sentence with what follows it: the next
// sentences of its post, and the opening of the next post by somebody else.
func (r *reader) inContext(claims []claim, postAt, at int) []claim {
	p := r.posts[postAt]
	after := flagless(p.sentences[at+1:], nextSentences)
	answer, reply := r.replyTo(postAt, at)
	var all []claim
	for _, c := range claims {
		if c.strength == denied {
			all = append(all, c)
			continue
		}
		c.warning = firstCaution(slices.Concat(p.sentences[at:at+1], after, reply))
		if c.strength == tried && len(after) > 0 && forUs.In(after[0].words) && noEffect.In(after[0].words) {
			c.strength, c.evidence = denied, c.evidence+" — “"+prose.Clip(after[0].text, longestRemark)+"”"
			all = append(all, c)
			continue
		}
		all = append(all, c)
		if c.strength == tried || p.sentences[at].isTriage() || r.onlyLocates(group{flags: []string{c.flag}}) {
			continue
		}
		if next, ok := r.followUp(c, p, after); ok && !strings.HasSuffix(c.evidence, "?") {
			all = append(all, next)
		} else if next, ok := r.followUp(c, answer, reply); ok {
			all = append(all, next)
		}
	}
	return all
}

// forUs sets the writer's own trial against what helped somebody else.
var forUs = prose.Compile("for us|me", "in our|my case")

// flagless returns up to n sentences, and stops at one that names a flag, since that speaks for itself.
func flagless(sentences []sentence, n int) []sentence {
	sentences = sentences[:min(len(sentences), n)]
	if at := slices.IndexFunc(sentences, func(s sentence) bool { return s.flags }); at >= 0 {
		return sentences[:at]
	}
	return sentences
}

// replyTo returns the opening of what answers a sentence.
func (r *reader) replyTo(postAt, at int) (post, []sentence) {
	const farthest = 20 // posts
	if p := r.posts[postAt]; prose.MayHoldReplies(p.Post) {
		return p, flagless(p.sentences[at+1:], nextSentences+replyOpening)
	}
	for _, p := range r.posts[postAt+1 : min(len(r.posts), postAt+farthest)] {
		if p.Author != r.posts[postAt].Author || p.Author == "" {
			return p, flagless(p.sentences, replyOpening)
		}
	}
	return post{}, nil
}

var (
	confirms = prose.Compile("it|that|this|which|flag|option|setting|workaround|suggestion ~2 help|work|fix|solve|resolve",
		"did|does the trick", "that|this did|was it", "huge|big|massive difference")
	// agrees opens an answer that needs no subject.
	agrees = prose.Compile("works|helps|solved|confirmed !in|by|on|with|that|the|a|as|for|around",
		"much|far|way better|faster")
	limited   = prose.Compile("but|still|slow|slower|bad|reproduce|" + trouble)
	thanks    = prose.Compile("thanks|wow|cheers")
	slightly  = prose.Compile("marginally|slightly|noise")
	condition = prose.Compile("if|unless|whether")
	undoes    = prose.Compile(takesAway+" ~1 it|them|flag|option|setting", "take|took it|that|them ~1 out")
	elsewhere = prose.Compile("on|with|in|under|using #jdk|#version", "without|before|previously|earlier|originally")
	noEffect  = prose.Compile("no ~2 effect|difference|change|luck|improvement|avail",
		"not|nothing|none|neither|barely|hardly ~1 help|work|change|fix|improve|matter|solve",
		"not seem|appear to help|work|change|fix", "not ~3 difference",
		"still ~3 slow|slower|there|present|see|same|fail|crash|happen", "worse", trouble+" ~2 persist|remain",
		"same result|number|"+trouble, "same|#quantity as before !the", "change|do|does|did nothing", "something different|else",
		"still ~1 #quantity|#percent", "unfortunately|sadly")
)

// followUp finds the outcome of c in the sentences of p that come after it.
func (r *reader) followUp(c claim, p post, sentences []sentence) (claim, bool) {
	for i, s := range sentences {
		w := s.words
		const longest = 30 // words; an outcome is told briefly
		if s.isQuestion() || supposes.In(w) || condition.Opens(w) || len(w) > longest {
			continue
		}
		if otherRemedy.In(w) {
			break // what follows may be owed to that
		}
		first := clauses(w)
		if len(first) == 0 {
			continue
		}
		result, isReply := r.outcomeOfClauses(first), p.Post != c.post
		isDenial := noEffect.In(first[0]) || isReply && result != relieved && noEffect.In(w)
		switch {
		case isDenial && !elsewhere.In(w[:min(len(w), 2)]):
			c.strength = denied
		case elsewhere.In(w[:min(len(w), 2)]) && c.action == add, r.review && !r.appliesRemedy, result == unchanged:
			continue
		case c.action == add && toDefault.In(w), c.action == add && undoes.In(w):
			return c, false // what follows is owed to its removal
		case confirms.In(w), isYes(w) && asksIfItHelps(c),
			isReply && r.seeksRemedy && agrees.Opens(w) && !denies(w) && !limited.In(w),
			result == untold && refersBack.In(w) && r.regains(w),
			r.approves(c, p, w),
			result == relieved && (!absent.In(w) || refersBack.In(w) && !tellsTesting.In(w)),
			result == gained && (r.seeksRemedy || r.isTuned(w)) && (i == 0 && p.Post == c.post || refersBack.In(w) || thanks.In(w)) &&
				!comparesReleases.In(w) && !slightly.In(w):
			c.strength = tried
		default:
			continue
		}
		c.evidence += " — “" + prose.Clip(s.text, longestRemark) + "”"
		if c.strength == denied {
			c.post = p.Post
		}
		return c, true
	}
	return c, false
}

// outcomeOfClauses goes by the first clause, or else the last: "It logs a line, but the spikes are gone."
func (r *reader) outcomeOfClauses(all []prose.Words) outcome {
	result := outcomeOf(all[0])
	switch {
	case result != untold:
		return result
	case r.seeksRemedy && slices.ContainsFunc(all, prose.AsBefore):
		return relieved
	}
	return outcomeOf(all[len(all)-1])
}

var yes = prose.Compile("yes|yep|yeah|confirmed", "it does|did")

// isYes recognises an answer of a few words that agrees.
func isYes(w prose.Words) bool {
	const longest = 4
	return len(w) <= longest && yes.Opens(w) && !denies(w)
}

func asksIfItHelps(c claim) bool {
	w := prose.Split(c.evidence, nil)
	return strings.HasSuffix(c.evidence, "?") && (outcomeOf(w) == relieved || asksForGain.In(w))
}

var (
	asksForGain = prose.Compile("make a|any difference", "better|faster|improve")
	// approval tells of a good state, where "good idea" and "great, will try" tell of none.
	approval = prose.Compile("it|that|all|"+measure+" is|are|s|has|looks|runs ~2 "+goodState,
		goodState+" now|again", "i|we ~1 confirm ,|:",
		"that|this does it", "as ~1 as ~1 before|#jdk|#version|#number", "level|speed|figure|number ~2 before|#jdk|#version",
		"old|previous|former|usual|normal level|speed|figure|number")
	reserve = prose.Compile("but|still|only|same|slow|slower|bad|high|long|try|if|until|in|instead|without|before|on|when|was")
)

const goodState = "normal|fine|smooth|stable|fast|faster|better|flat|ok|okay|perfect|solved"

// approves reports whether the reporter answers a flag that was offered for a regression with nothing but approval.
func (r *reader) approves(c claim, p post, w prose.Words) bool {
	isReporter := p.Post != c.post && p.Author == r.posts[0].Author || prose.MayHoldReplies(p.Post)
	return r.seeksRemedy && isReporter && approval.In(w) && !denies(w) && !reserve.In(w)
}

var theFlag = prose.Compile("the|that|this|your ~1 flag|option|workaround|setting", "spoke|spoken too soon")

// retracted reads "the flag did not help after all" as a denial of the latest advice.
func (r *reader) retracted(earlier, own []claim, p post, s sentence) []claim {
	if len(own) > 0 {
		earlier = own
	}
	parts := clauses(s.words)
	isDenial := func(w prose.Words) bool { return noUse.In(w) && !foresees.In(w) || spokeTooSoon.In(w) }
	if len(earlier) == 0 || !theFlag.In(s.words) || !slices.ContainsFunc(parts, isDenial) ||
		strings.HasSuffix(s.text, "?") || supposes.In(s.words) || removes.In(s.words) {
		return nil
	}
	var denials []claim
	last := earlier[len(earlier)-1]
	for _, c := range slices.Backward(earlier) {
		if c.post != last.post || c.line != last.line || c.strength == denied {
			break
		}
		denials = append(denials, claim{flag: c.flag, action: c.action, evidence: s.text, post: p.Post, line: s.line})
	}
	return denials
}

var (
	spokeTooSoon = prose.Compile("spoke|spoken too soon")
	// foresees gives the limits of a remedy, and tells of no trial.
	foresees = prose.Compile("can|may still")
)

func firstCaution(sentences []sentence) string {
	for i, s := range sentences {
		if cautions.In(s.words) && !harmless.In(s.words) && (i == 0 || refersBack.In(s.words) || warns.In(s.words)) {
			return s.text
		}
	}
	return ""
}

var (
	warns    = prose.Compile("drawback|downside|caveat|beware|careful|caution|note|aware|mind|production")
	harmless = prose.Compile("no|without|low ~2 drawback|downside|cost|side", "vm warning", "backport|patch|ilw")
)

// warningFor finds a sentence anywhere in the thread that names a flag and warns of it.
func (r *reader) warningFor(flag string) string {
	for _, p := range r.posts {
		for _, s := range p.sentences {
			if s.flags && slices.Contains(s.words.Values(prose.Flag), flag) {
				if warning := firstCaution([]sentence{s}); warning != "" {
					return warning
				}
			}
		}
	}
	return ""
}

// commands lists the flags of each java command in the thread, and of each sentence that says what it runs with.
func (r *reader) commands() [][]string {
	const most = 100
	if r.commandFlags != nil {
		return r.commandFlags
	}
	r.commandFlags = [][]string{}
	for _, p := range r.posts {
		for _, s := range p.sentences {
			if s.flags && len(r.commandFlags) < most && (commandRE.MatchString(s.text) || runsWith.In(s.words)) &&
				outcomeOf(s.words) == untold && !s.headed && !namesWorkaround.In(s.words) && !tries.In(s.words) {
				r.commandFlags = append(r.commandFlags, s.words.Values(prose.Flag))
			}
		}
	}
	return r.commandFlags
}

var runsWith = prose.Compile("java|option|flag|args|argument|line ~2 #flag", "we|i ~1 run|use|start ~4 #flag")
