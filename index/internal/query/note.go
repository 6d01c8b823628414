package query

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/filter"
)

func (p *parser) note(text string) {
	if !slices.Contains(p.Notes, text) {
		p.Notes = append(p.Notes, text)
	}
}

// noteUnknownFilter notes a word that has the shape of a filter. A URL, a thread's id and XX:+Foo have not.
func (p *parser) noteUnknownFilter() {
	word := p.rest()[:wordLength(p.rest())]
	m := fieldRE.FindStringSubmatch(word)
	if m == nil || refRE.MatchString(word) || filter.StartsWithOption("-"+word) {
		return
	}
	name, value := m[1], word[len(m[1]+":"):]
	// "Problem: ..." is prose, and "C:/jdk" a path.
	if nearest, likely := filter.Nearest(name, value); likely || value != "" && value[0] != '/' {
		const format = "the filter %s: does not exist, so it was searched as a word; the nearest is %s:%s"
		p.note(fmt.Sprintf(format, name, nearest, value))
	}
}

// noteBang notes !word. It is no negation, or a pasted assertion would exclude the very bug that has it.
func (p *parser) noteBang() {
	if word, ok := strings.CutPrefix(p.rest(), "!"); ok && negatedRE.MatchString("-"+word) {
		p.note("a ! excludes nothing; to leave something out, write - or NOT before it")
	}
}

var alternativesRE = regexp.MustCompile(`^\s*\S+(?:\s+or\s+[^\s:]+)+\s*$`)

// noteLowerCaseOr notes a query that is nothing but "zgc or shenandoah". In a sentence, "or" is only a word.
func (p *parser) noteLowerCaseOr() {
	if len(p.Clauses) > 1 && alternativesRE.MatchString(p.Text) {
		p.note("a lower-case or is a plain word; to find either, write OR")
	}
}
