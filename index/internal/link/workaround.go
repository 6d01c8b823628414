package link

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

const (
	helps = "helps|fixes|avoids|restores|recovers|resolves|solves|cures|mitigates|eliminates"
	using = "with|using|adding|setting|passing|specifying|by|via|when|under"
)

var (
	namesWorkaround = prose.Compile("workaround|stopgap", "as a ~1 mitigation", "work ~2 around")
	// relief holds the first flag that it speaks of.
	relief = prose.Compile(
		"#flag ..3 "+helps+" !in|by|all",
		"#flag ..3 make ~4 go|disappear|vanish",
		"#flag ..3 bring|get ~5 back",
		"#flag ..3 does|did the trick",
		"is|are|was|be|been ~1 avoided|mitigated|fixed|resolved|solved|restored|recovered ~1 "+using+" ..5 #flag",
		using+" ~2 #flag ..6 same|fast|good as before|#jdk",
		"get|restore ~1 old|previous behavior|behaviour|performance ~2 "+using+" ~2 #flag",
		"disappears|vanishes|gone|away|recovers ~2 "+using+" ~3 #flag",
		"passes !even ~1 with #flag",
		"can|to ~1 avoid|mitigate|fix|restore ~6 "+using+" ~2 #flag",
		"back to ~4 "+using+" ~2 #flag",
		using+" ~2 #flag ..8 disappears|vanishes|gone|restored|recovers",
		using+" ~2 #flag ..8 go|goes|went away",
		using+" ~2 #flag ..8 is|are|goes back",
	)
	cannotReproduce = prose.Compile("not|longer ~1 reproduce|reproducible|happen|occur ~2 with ~1 #flag", "no regression|slowdown with ~1 #flag")
	suggests        = prose.Compile("try|tried ..10 #flag", "could|can you ~2 run|add|set|use ..8 #flag", "does #flag")
	noUse           = prose.Compile(
		"no ~2 workaround|effect|difference|change|luck|improvement|avail",
		"not ~3 help|work|fix|change|matter|avoid|restore|resolve|solve|workaround|difference|improve|enough|away",
		"still ~2 slow|slower|fail|crash|happen|reproduce|see|there|present",
		"worse|neither",
	)
	confirms = prose.Compile(
		"that|this|it|flag|option|workaround|which ~2 "+helps+"|works",
		"did|does the trick", "back to normal|#quantity", "regression|slowdown|problem|issue ~2 gone|disappears|away",
	)
	// What comes after these is the flag that brings the trouble.
	takesAway = prose.Compile("not|without|remove|drop|omit|instead|than|different|default|only|fail|crash|reproduce|reproducible")
	turnsOff  = prose.Compile("disable|off")
	unsure    = prose.Compile("if|whether")
)

// workarounds finds the flags that a post says help, or that one suggests and its answer confirms.
func workarounds(t *thread.Thread, said []*statement) []Workaround {
	var list []Workaround
	seen := map[string]bool{}
	answers := answers{thread: t}
	for _, s := range said {
		if s.line == 0 || len(s.words.Values(prose.Flag)) == 0 {
			continue
		}
		flags, evidence := s.helpfulFlags(), prose.Clip(s.text, 2*longestEvidence)
		if suggests.In(s.words) && !noUse.In(s.words) {
			switch a := answers.to(s.post); {
			case a.refuted:
				flags = nil
			case a.confirmation != "" && flags == nil:
				flags, evidence = flagsIn(s.words), evidence+" — “"+a.confirmation+"”"
			}
		}
		for _, flag := range flags {
			if !seen[flag] && !isDiagnostic(flag) {
				seen[flag] = true
				list = append(list, Workaround{flag, evidence, s.post.Key, s.line})
			}
		}
	}
	return list
}

func (s *statement) helpfulFlags() []string {
	if s.words[0].Stem == "ilw" {
		return flagsIn(triageWorkaround(s.words))
	}
	var flags []string
	for _, w := range contrasted(s.words) {
		if start, _, ok := cannotReproduce.Find(w); ok {
			flags = append(flags, w[start:].Values(prose.Flag)...)
		}
		if noUse.In(w) {
			continue
		}
		if start, _, ok := namesWorkaround.Find(w); ok {
			// "With -Xcomp it is slow, and the workaround is -XX:-Foo": prefer those that follow.
			if after := flagsIn(w[start:]); after != nil {
				flags = append(flags, after...)
			} else {
				flags = append(flags, flagsIn(w)...)
			}
		} else if start, _, ok := relief.Find(w); ok && !strings.HasSuffix(s.text, "?") && !unsure.Before(w, start, 8) && !denial.Before(w, start, 4) {
			flags = append(flags, flagsIn(w)...)
		}
	}
	return flags
}

// contrasted cuts "A did not help, but B does" in two.
func contrasted(w prose.Words) []prose.Words {
	var parts []prose.Words
	start := 0
	for i, word := range w {
		if word.Stem == "but" || word.Stem == ";" || word.Stem == "whereas" {
			parts, start = append(parts, w[start:i]), i+1
		}
	}
	return append(parts, w[start:])
}

// triageWorkaround returns the last part of HotSpot's triage line, which gives
// impact, likelihood and workaround:
//
//	ILW = Slow compilation, with -Xcomp, -XX:-SplitIfBlocks or exclude the method = HLM = P3
func triageWorkaround(w prose.Words) prose.Words {
	is := func(stem string) func(prose.Word) bool { return func(x prose.Word) bool { return x.Stem == stem } }
	w = w[min(len(w), 2):]
	if end := slices.IndexFunc(w, is("=")); end >= 0 {
		w = w[:end]
	}
	separator := ","
	if slices.ContainsFunc(w, is(";")) {
		separator = ";"
	}
	for i := len(w) - 1; i >= 0; i-- {
		if w[i].Stem == separator {
			return w[i+1:]
		}
	}
	return nil
}

func flagsIn(w prose.Words) []string {
	var flags []string
	for i, word := range w {
		if word.Stem == prose.Flag && !takesAway.Before(w, i, 3) && (!strings.HasPrefix(word.Value, "-XX:+") || !turnsOff.Before(w, i, 2)) {
			flags = append(flags, word.Value)
		}
	}
	return flags
}

// An answer is what the next post by somebody else says of a suggestion.
type answer struct {
	confirmation string
	refuted      bool
}

type answers struct {
	thread *thread.Thread
	known  map[*thread.Post]answer
}

func (a *answers) to(p *thread.Post) answer {
	if known, ok := a.known[p]; ok {
		return known
	}
	if a.known == nil {
		a.known = map[*thread.Post]answer{}
	}
	later := a.thread.Posts[slices.Index(a.thread.Posts, p)+1:]
	if i := slices.IndexFunc(later, func(q *thread.Post) bool { return !q.Bot && q.Author != p.Author }); i >= 0 {
		a.known[p] = readAnswer(later[i])
	}
	return a.known[p]
}

// readAnswer looks at a reply's opening, which is where the outcome is told.
func readAnswer(p *thread.Post) answer {
	const opening = 5 // the greeting and the line above a quote count too
	sentences := prose.Sentences(p.Body, p.Report.Artifacts, false)
	for _, s := range sentences[:min(len(sentences), opening)] {
		text := s.Text()
		w := prose.Split(text, nil)
		switch {
		case len(w.Values(prose.Flag)) > 0: // it speaks for itself
		case noUse.In(w):
			return answer{refuted: true}
		case confirms.In(w) && !strings.HasSuffix(text, "?") && !surmise.In(w):
			return answer{confirmation: prose.Clip(text, longestEvidence/2)}
		}
	}
	return answer{}
}
