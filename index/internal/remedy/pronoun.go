package remedy

import (
	"slices"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

var (
	// Each of these ends in the word that stands for a flag.
	flagPronoun = prose.Compile(
		"the|that|this|those|these|your flag|option|setting|switch|property|parameter",
		takesAway+"|add|set|pass|apply|with it|them",
		"take|took|taken|leave|left|comment it|that|them", takesAway+" that|this line",
		"rid of it|that|them",
		takesAway+"|add|set that|this !#code|#bug|#thread|#commit|change|patch|commit|check|call|code|line|method|lock",
	)
	// An order to remove a flag counts after a sentence that says what it costs.
	ordersRemoval = prose.Compile("remove|drop|delete #flag", "get rid of #flag", "take #flag out")
	costsUs       = prose.Compile("#flag ..10 cost|hurt|halve|slow|cripple|kill")
	// toDefault is a way to say that a flag was removed.
	toDefault = prose.Compile("going|went back to ~3 default", "back|return|revert|reset ~1 to ~3 default",
		"restore|use|keep ~1 the ~1 default")
)

// theOption ends in a noun that can only mean a flag.
var theOption = prose.Compile(
	"the|that|this|your flag|option|property|parameter !file|list|name|is|was|has|does|that|which|to|for|of|#flag",
	"delete|remove|drop|comment that|this line")

// resolveNames puts a flag in the place of its bare name in the title, and of "the option" in a sentence that tells
// what came of it. That is the flag which was named last, if it stood alone.
func (r *reader) resolveNames() {
	if r.isOfJDK() {
		return
	}
	for i, w := range r.title.words {
		if flag := r.onlyNamed(w.Text); flag != "" && w.Stem != prose.Flag {
			r.title.words[i], r.title.flags = prose.Word{Stem: prose.Flag, Value: flag}, true
		}
	}
	var last []string
	var naming string
	for _, p := range r.posts {
		for i, s := range p.sentences {
			_, end, ok := theOption.Find(s.words)
			switch {
			case s.flags:
				last, naming = slices.DeleteFunc(s.words.Values(prose.Flag), jdk.IsUnlock), prose.Clip(s.text, longestRemark)
			case ok && len(last) == 1 && (r.outcomeOf(s.words) == relieved || takesOut.In(s.words)):
				s.words = slices.Concat(s.words[:end-1], prose.Words{{Stem: prose.Flag, Value: last[0]}}, s.words[end:])
				s.text, s.flags = naming+" — “"+prose.Clip(s.text, longestRemark)+"”"+questionMark(s), true
				p.sentences[i] = s
			}
		}
	}
}

// takesOut says that the change under review removes a flag.
var takesOut = prose.Compile("this|pr ~1 remove|drop|delete ~1 #flag|flag|option")

// onlyNamed returns the one flag of the thread that has a name, or "".
func (r *reader) onlyNamed(name string) (only string) {
	for flag, isNamed := range r.named {
		if isNamed && jdk.FlagName(flag) == name {
			if only != "" {
				return ""
			}
			only = flag
		}
	}
	return only
}

// claimsByPronoun reads the sentences after one that names flags as if they named them too:
// "We run with -XX:+Foo. Removing it brought the throughput back."
func (r *reader) claimsByPronoun(postAt, at int) []claim {
	p := r.posts[postAt]
	s := p.sentences[at]
	groups := groupsIn(s.words)
	if len(groups) != 1 || len(slices.DeleteFunc(groups[0].flags, jdk.IsUnlock)) != 1 || s.isTriage() {
		return nil
	}
	flag := prose.Word{Stem: prose.Flag, Value: groups[0].flags[0]}
	answer, reply := r.replyTo(postAt, at)
	if claims := r.restated(s, flag, p, flagless(p.sentences[at+1:], nextSentences)); claims != nil {
		return claims
	}
	return r.restated(s, flag, answer, reply)
}

// restated returns what the first of the sentences that takes up the flag found of it.
func (r *reader) restated(named sentence, flag prose.Word, p post, sentences []sentence) []claim {
	for _, s := range sentences {
		if otherRemedy.In(s.words) && !toDefault.In(s.words) || otherSubject.In(s.words) {
			return nil
		}
		if s.words = withFlag(s.words, flag); s.words == nil {
			continue
		}
		s.text = named.text + " — “" + prose.Clip(s.text, longestRemark) + "”" + questionMark(s)
		if ordersRemoval.Opens(s.words) && costsUs.In(named.words) && !denies(named.words) && !supposes.In(named.words) {
			return claimsOf(group{flags: []string{flag.Value}}, drop, offered, p, s)
		}
		// What "it" means is only sure where somebody tells what came of it.
		return slices.DeleteFunc(r.claimsIn(p, s), func(c claim) bool { return c.strength != tried })
	}
	return nil
}

// otherSubject brings in something else that a later "it" could mean.
var otherSubject = prose.Compile("patch|agent|library|dependency|also|another|#bug|#thread|#commit|#code")

func questionMark(s sentence) string {
	if s.isQuestion() {
		return "?"
	}
	return ""
}

// withFlag returns w with the flag in the place of what stands for it, or nil if nothing does.
func withFlag(w prose.Words, flag prose.Word) prose.Words {
	if start, end, ok := toDefault.Find(w); ok {
		return slices.Concat(w[:start], prose.Words{{Stem: "without"}, flag}, w[end:])
	}
	if _, end, ok := flagPronoun.Find(w); ok {
		return slices.Concat(w[:end-1], prose.Words{flag}, w[end:])
	}
	return nil
}
