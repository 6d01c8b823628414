// Package words decides which of a thread's words are searched, and finds the
// passage that shows a hit best.
package words

import (
	"strings"
	"sync"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/thread"
)

// MaxTerms bounds one text field of one thread: about 15 MB of prose.
const MaxTerms = 2_000_000

// MaxDistinct bounds it too, since the engine takes about 700 bytes for each new term of a batch.
const MaxDistinct = 200_000

type collector struct {
	tokens []analyze.Token
	terms  [fulltext.TextFields][]string
	extras [fulltext.TextFields][]string
	lines  map[string]bool
	known  map[string]bool
}

var collectors = sync.Pool{New: func() any { return &collector{lines: map[string]bool{}, known: map[string]bool{}} }}

// Of returns a thread's terms by field. Bots' posts are left out, and so is a
// quote whose original is in the thread; other quotes count as replies.
// cut says that a field reached a limit.
func Of(t *thread.Thread) (text [fulltext.TextFields]fulltext.Terms, cut bool) {
	c := collectors.Get().(*collector)
	defer collectors.Put(c)
	c.add(fulltext.Title, t.Title)
	if t.Issue != nil {
		c.add(fulltext.Replies, strings.Join(t.Issue.Labels, " ")+" "+t.Issue.Subcomponent)
	}
	quotes := false
	for i, p := range t.Posts {
		if p.Bot {
			continue
		}
		field := min(fulltext.Lead+i, fulltext.Replies)
		c.gap(field)
		for line := range strings.Lines(p.Body) {
			if isQuote(line) {
				quotes = true
			} else {
				c.add(field, line)
			}
		}
	}
	if quotes {
		c.addQuotes(t)
	}
	for f := range text {
		if len(c.extras[f]) > 0 {
			c.gap(f)
		}
		all := append(c.terms[f], c.extras[f]...)
		text[f] = fulltext.NewTerms(withinVocabulary(all)...)
		cut = cut || len(c.terms[f]) >= MaxTerms || text[f].Len() < len(all)
		c.terms[f], c.extras[f] = c.terms[f][:0], c.extras[f][:0]
	}
	c.lines, c.known = emptied(c.lines), emptied(c.known)
	return text, cut
}

// emptied keeps a set's memory, unless clearing it for each small thread would cost more.
func emptied(set map[string]bool) map[string]bool {
	if len(set) > 3000 {
		return map[string]bool{}
	}
	clear(set)
	return set
}

func withinVocabulary(terms []string) []string {
	if len(terms) <= MaxDistinct {
		return terms
	}
	seen := map[string]bool{}
	for i, term := range terms {
		if seen[term] = true; len(seen) > MaxDistinct {
			return terms[:i]
		}
	}
	return terms
}

func isQuote(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), ">") }

func bare(line string) string { return strings.Trim(line, "> \t\n") }

func (c *collector) gap(field int) {
	if n := len(c.terms[field]); n > 0 && c.terms[field][n-1] != fulltext.Gap {
		c.terms[field] = append(c.terms[field], fulltext.Gap)
	}
}

func (c *collector) add(field int, text string) {
	c.tokens = analyze.Append(c.tokens[:0], text)
	c.keep(field)
}

func (c *collector) keep(field int) {
	for _, t := range c.tokens[:min(len(c.tokens), max(0, MaxTerms-len(c.terms[field])))] {
		if t.Extra {
			c.extras[field] = append(c.extras[field], t.Term)
		} else {
			c.terms[field] = append(c.terms[field], t.Term)
		}
	}
}

func (c *collector) addQuotes(t *thread.Thread) {
	present := make(map[string]bool, len(t.Posts))
	for _, p := range t.Posts {
		present[p.Key] = true
		for line := range strings.Lines(p.Body) {
			if !isQuote(line) {
				c.lines[bare(line)] = true
			}
		}
	}
	for _, p := range t.Posts {
		if p.Bot {
			continue
		}
		c.gap(fulltext.Replies)
		for line := range strings.Lines(p.Body) {
			if isQuote(line) {
				c.addQuote(bare(line), present[p.Parent])
			}
		}
	}
}

func (c *collector) addQuote(line string, parentPresent bool) {
	if c.lines[line] {
		return
	}
	c.lines[line] = true
	c.tokens = analyze.Append(c.tokens[:0], line)
	// Mailers wrap quotes anew, so an unseen line is news only if it has an unseen word.
	if !parentPresent || c.hasNews() {
		c.keep(fulltext.Replies)
	}
}

func (c *collector) hasNews() (news bool) {
	if len(c.known) == 0 {
		for _, terms := range c.terms {
			for _, term := range terms {
				c.known[term] = true
			}
		}
	}
	for _, t := range c.tokens {
		if !t.Extra && !c.known[t.Term] {
			c.known[t.Term], news = true, true
		}
	}
	return news
}
