package query

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
)

// Limits on a query. Longer text is a job for similar.
const (
	MaxBytes = 4096
	MaxTerms = 200
	maxDepth = 20 // of brackets
)

var errTooDeep = fmt.Errorf("the query's brackets are nested over the limit of %d deep", maxDepth)

// Parse fails only on text past the limits.
func Parse(text string) (*Query, error) {
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("the query has %d bytes, and the limit is %d; give long text to similar", len(text), MaxBytes)
	}
	text = strings.ToValidUTF8(text, " ")
	if n := len(analyze.Phrase(text)); n > MaxTerms {
		return nil, fmt.Errorf("the query has %d terms, and the limit is %d; give long text to similar", n, MaxTerms)
	}
	p := &parser{Query: &Query{Text: text}}
	if p.Clauses = p.clauses(); p.err != nil {
		return nil, p.err
	}
	p.noteLowerCaseOr()
	p.endsWell = sync.OnceValue(p.takesFilter)
	return p.Query, nil
}

// A parser reads this grammar, in which a bracket that is never closed ends with the text:
//
//	clauses = clause { ["AND" | "&&"] clause }
//	clause  = atom { ("OR" | "|" | "||") atom }
//	atom    = ["NOT" | "-"] operand { "|" operand }, with no space around the bar
//	operand = [filter ":"] (word | phrase | "(" clauses ")")
type parser struct {
	*Query
	at, depth int
	within    *filter.Filter // the gc of gc:(g1 OR zgc)
	err       error
}

func (p *parser) rest() string { return p.Text[p.at:] }

func (p *parser) skipSpace() { p.at = len(p.Text) - len(trimSpace(p.rest())) }

func trimSpace(s string) string { return strings.TrimLeftFunc(s, unicode.IsSpace) }

// clauses reads up to the end of the text, or of the brackets that it is in.
func (p *parser) clauses() []Clause {
	all, spelledAnd, spelledOr := []Clause{}, false, false
	for p.skipSpace(); p.rest() != "" && p.err == nil; p.skipSpace() {
		if p.rest()[0] == ')' {
			if p.at++; p.depth > 0 {
				break
			}
			continue
		}
		if p.rest()[0] == '|' { // it joins nothing
			p.at++
			continue
		}
		spelledAnd = len(all) > 0 && p.operator("AND") || spelledAnd
		c := p.clause()
		spelledOr = spelledOr || len(c.Any) > 1
		all = append(all, unbracketed(c)...)
	}
	p.exact = p.exact || spelledAnd
	if spelledAnd && spelledOr {
		p.note("OR joins only its two neighbours, so a AND b OR c was read as a AND (b OR c); add brackets to say otherwise")
	}
	return all
}

func (p *parser) clause() Clause {
	c := Clause{Start: p.at}
	for more := true; more; more = p.operator("OR") {
		if a := p.atom(); a.Field == "sort" {
			p.Sort = strings.ToLower(a.Value)
		} else {
			c.Any = append(c.Any, a)
		}
		c.End = p.at
		p.skipSpace()
	}
	return c
}

// unbracketed drops brackets that change nothing, so that the words of a sentence's aside can be widened.
func unbracketed(c Clause) []Clause {
	switch {
	case len(c.Any) == 0:
		return nil
	case len(c.Any) > 1 || c.Any[0].Not || c.Any[0].Group == nil:
		return []Clause{c}
	case len(c.Any[0].Group) == 1:
		return []Clause{{c.Any[0].Group[0].Any, c.Start, c.End}}
	case c.HasWords():
		return c.Any[0].Group
	}
	return []Clause{c}
}

var (
	fieldRE    = regexp.MustCompile(`^([A-Za-z][A-Za-z_-]*):(?:[^:]|$)`)
	negationRE = regexp.MustCompile(`^(?:-|(?i:not)\s+)`)
	// A minus before any other number is its sign.
	negatedRE = regexp.MustCompile(`^-(?:[\pL"“”„(]|#?\d{7}\b)`)
)

func startsWithFilter(text string) bool {
	m := fieldRE.FindStringSubmatch(text)
	return m != nil && filter.Named(m[1]) != nil
}

func (p *parser) atom() Atom {
	not := false
	for p.operator("NOT") {
		not = !not
	}
	if negatedRE.MatchString(p.rest()) && !filter.StartsWithOption(p.rest()) {
		not, p.at = !not, p.at+1
	}
	p.noteBang()
	a := p.alternatives()
	a.Not = not
	return a
}

// alternatives reads one operand, or several as in -has:fix|cause, where the minus and the filter cover them all.
func (p *parser) alternatives() Atom {
	outer, c := p.within, Clause{Start: p.at}
	for more := true; more; more = p.tightBar() {
		a, ok := p.filterAtom()
		if !ok {
			a = p.plainAtom()
		}
		if c.Any, c.End = append(c.Any, a), p.at; a.Field != "" {
			p.within = filter.Named(a.Field)
		}
	}
	if p.within = outer; len(c.Any) == 1 {
		return c.Any[0]
	}
	return Atom{Group: []Clause{c}}
}

func (p *parser) plainAtom() (a Atom) {
	if p.rest()[0] == '(' {
		return p.group(p.within)
	}
	_, n := jdk.ScanNamed(p.rest())
	if n = max(n, len(bugRE.FindString(p.rest()))); n > 0 { // "JDK 23" is one word, and so is "bug 8317692"
		start := p.at
		p.at += n + wordLength(p.rest()[n:])
		return Atom{Value: p.Text[start:p.at]}
	}
	a.Value, a.Quoted = p.value()
	return a
}

func (p *parser) group(within *filter.Filter) Atom {
	if p.depth == maxDepth {
		p.err = errTooDeep
	}
	outer := p.within
	p.at, p.depth, p.within = p.at+1, p.depth+1, within
	a := Atom{Group: p.clauses()}
	p.depth, p.within = p.depth-1, outer
	return a
}

// filterAtom reads a filter. Where there is none, it consumes nothing, and notes a near miss.
func (p *parser) filterAtom() (a Atom, ok bool) {
	start, f := p.at, p.within
	if startsWithFilter(p.rest()) {
		name, _, _ := strings.Cut(p.rest(), ":")
		f, p.at = filter.Named(name), p.at+len(name+":")
		p.skipSpace()
	}
	if f == nil {
		p.noteUnknownFilter()
		return a, false
	}
	if strings.HasPrefix(p.rest(), "(") {
		return p.group(f), true
	}
	if spaced := p.at > start && p.Text[p.at-1] != ':'; !spaced || !startsWithFilter(p.rest()) {
		a.Value, a.Quoted = p.value()
	}
	var err error
	if a.filter, err = f.Match(a.Value); err != nil {
		p.note(fmt.Sprintf("%s was searched as words: %v", strings.TrimSpace(p.Text[start:p.at]), err))
		p.at = start
		return Atom{}, false
	}
	a.Field = f.Name
	return a, true
}

// value reads a word or a phrase. A quote that is never closed is part of a word.
func (p *parser) value() (v string, quoted bool) {
	rest := p.rest()
	if r, size := utf8.DecodeRuneInString(rest); filter.IsQuote(r) {
		if n := strings.IndexFunc(rest[size:], filter.IsQuote); n >= 0 {
			_, closing := utf8.DecodeRuneInString(rest[size+n:])
			p.at += size + n + closing
			return rest[size : size+n], true
		}
	}
	n := wordLength(rest)
	p.at += n
	return rest[:n], false
}

// wordLength counts up to a space, a bar, or a bracket that the word did not open itself, as get(int) does.
func wordLength(text string) int {
	open := 0
	for i, r := range text {
		switch {
		case unicode.IsSpace(r), open == 0 && (r == ')' || r == '|'):
			return i
		case r == '(':
			open++
		case r == ')':
			open--
		}
	}
	return len(text)
}
