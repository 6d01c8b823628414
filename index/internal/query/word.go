package query

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/ingest"
)

// A word is one thing that a hit should have.
type word struct {
	strict    fulltext.Node   // has it
	parts     []fulltext.Node // of a compound name: some of it
	terms     []string        // what the user typed, analysed
	whole     string          // the one term of a compound name
	typed     string          // as it was, where it is one name
	stop      bool
	narrative bool   // tells the story of a problem, and not what it is
	release   bool   // names a JDK
	pinned    string // the id of the thread that it names
}

func (w word) isComplaint() bool { return len(w.terms) == 1 && analyze.IsComplaint(w.terms[0]) }

func text(terms ...string) fulltext.Node { return fulltext.Node{Op: fulltext.Text, Terms: terms} }

func anyOf(nodes ...fulltext.Node) fulltext.Node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	return fulltext.Node{Op: fulltext.Or, Kids: nodes}
}

func allOf(nodes ...fulltext.Node) fulltext.Node {
	if len(nodes) == 1 {
		return nodes[0]
	}
	return fulltext.Node{Op: fulltext.And, Kids: nodes}
}

// or adds another way to have the word.
func (w *word) or(n fulltext.Node) {
	if w.strict.Op != fulltext.Or {
		w.strict = fulltext.Node{Op: fulltext.Or, Kids: []fulltext.Node{w.strict}}
	}
	if !slices.ContainsFunc(w.strict.Kids, func(k fulltext.Node) bool { return k.String() == n.String() }) {
		w.strict.Kids = append(w.strict.Kids, n)
	}
}

var (
	// A name may be qualified: a.b.C::m, C#m, a/b/C.m, 21.0.2.
	nameRE       = regexp.MustCompile(`(?:(?:[a-z]\w*/)+[A-Z])?[\pL\pN\pM_$]+(?:(?:::|[.#])[\pL\pN\pM_$]+)*`)
	signedFlagRE = regexp.MustCompile(`(?i)^-?XX:([+-]?)(\w+)(.*)`)
	bugRE        = regexp.MustCompile(`(?i)^(?:#|(?:JDK|bug)(?:[#_]?|\s+(?:#|JDK-)?))(\d{7})\b`)
	issueRE      = regexp.MustCompile(`^[\w.-]+/[\w.-]+#\d+$`)
	refRE        = regexp.MustCompile(`^(?:\d{7}|[A-Za-z]{2,}-\d+|\S+#\d+|(?:https?|mail|file):\S+|<?\S+@\S+)$`)
)

// split gives the things that a hit should have.
func (c *compiler) split(a Atom) []word {
	if a.Quoted {
		if terms := analyze.Phrase(a.Value); len(terms) > 0 {
			return []word{{strict: text(terms...), terms: terms}}
		}
		return nil
	}
	typed := strings.Trim(a.Value, `"'()[],;.?!`+"`")
	if w, ok := c.reference(bugRE.ReplaceAllString(typed, "JDK-$1")); ok {
		return []word{w}
	}
	if m := signedFlagRE.FindStringSubmatch(typed); m != nil {
		return append(flag(m[1], m[2]), names(m[3])...)
	}
	if v, n := jdk.ScanNamed(typed); n > 0 {
		return []word{release(v)}
	}
	return names(typed)
}

// reference reads a bug number, a URL or a thread's id.
func (c *compiler) reference(typed string) (word, bool) {
	if !refRE.MatchString(typed) {
		return word{}, false
	}
	key, ok := ingest.RefKey(typed)
	if !ok {
		return word{}, false
	}
	w := word{pinned: c.resolve(key)}
	if number, ok := strings.CutPrefix(key, "JDK-"); ok && len(number) >= 7 {
		w.terms = []string{number}
		w.strict = anyOf(text(number), filter.Is("bug", key))
	} else if w.terms = analyze.Phrase(typed); w.pinned == "" && !issueRE.MatchString(key) || len(w.terms) == 0 {
		return word{}, false
	} else {
		w.strict = anyOf(text(w.terms...), fulltext.HasKeyword(filter.LinkField, key))
	}
	if w.pinned != "" {
		w.or(among([]string{w.pinned}))
	}
	return w, true
}

func flag(sign, name string) []word {
	words := names(name)
	if sign != "" && len(words) == 1 {
		w := &words[0]
		w.parts = append(w.parts, w.strict)
		w.strict, w.stop = text(sign+strings.ToLower(name)), false
	}
	return words
}

// release is found where a thread names the version, or records it as affected.
func release(v jdk.Version) word {
	feature, named := analyze.JDKTerm(v), filter.Is("jdk", v.Number())
	w := word{strict: anyOf(text(feature), named), terms: []string{feature}, release: true}
	if v.Update > 0 {
		w.terms = analyze.Phrase(v.Number())
		w.strict, w.parts = anyOf(text(w.terms...), named), []fulltext.Node{text(feature)}
	}
	if v.Vendor != "" {
		w.parts = append(w.parts, text(analyze.Phrase(v.Vendor)...))
	}
	return w
}

func names(typed string) (words []word) {
	for _, name := range nameRE.FindAllString(typed, -1) {
		if w, ok := qualifiedName(filter.ShortSymbol(name)); ok {
			words = append(words, w)
		}
	}
	return words
}

// qualifiedName is found where its parts stand in a row, or written as one word.
func qualifiedName(name string) (word, bool) {
	w := word{typed: name}
	var wholes []string
	for _, t := range analyze.Append(nil, name) {
		if t.Extra {
			wholes = append(wholes, t.Term)
		} else {
			w.terms = append(w.terms, t.Term)
		}
	}
	if len(w.terms) == 0 {
		return w, false
	}
	w.strict = text(w.terms...)
	if len(w.terms) == 1 {
		w.stop, w.narrative = analyze.IsStopWord(w.terms[0]), analyze.IsNarrative(name)
		return w, true
	}
	if !strings.ContainsAny(name, ":.#") && len(wholes) == 1 {
		w.whole, wholes = wholes[0], nil
		w.or(text(w.whole))
	}
	for _, term := range slices.Concat(wholes, w.terms) {
		if !analyze.IsStopWord(term) {
			w.parts = append(w.parts, text(term))
		}
	}
	return w, true
}
