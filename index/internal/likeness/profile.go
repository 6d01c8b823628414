// Package likeness measures how alike two reports are, from their words, their
// artifacts and their dates. bleve has no "more like this", and BM25 favours
// long threads that have every word, so a broad search only nominates
// candidates, and they are ranked here.
package likeness

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/index/internal/words"
	"github.com/perflore/perflore/ingest"
)

// A thread says what it is about early on; the rest only costs time.
const (
	titleBytes = 200
	leadBytes  = 24 << 10
	replyBytes = 8 << 10
)

// What one use of a word counts for in each text field.
var fieldWeights = [fulltext.TextFields]float64{1, 1, 0.3}

// broughtAs says what kind of input a subject is.
type broughtAs int

const (
	aPost    broughtAs = iota
	aSymptom           // a sentence or two
	aRun               // a whole log or a profile, whose names say nothing as words
)

// fewTerms is the number up to which a text is short.
const fewTerms = 50

// A Profile is what is compared of a thread or a pasted text.
type Profile struct {
	date    time.Time
	filters map[string][]string
	text    string // where reasons find a term's spelling
	counts  map[string]float64
	title   map[string]float64
	signs   []sign
	brought broughtAs
}

// New profiles a thread, given the values of its search filters. It returns nil if there are no posts.
func New(title string, posts iter.Seq[*thread.Post], filters map[string][]string) *Profile {
	short := abridge(title, posts)
	if len(short.Posts) == 0 {
		return nil
	}
	var signs []sign
	if slices.ContainsFunc(extract.KindNames(), func(kind string) bool { return slices.Contains(filters["has"], kind) }) {
		for _, p := range short.Posts {
			if r, err := extract.Read(strings.NewReader(p.Body)); err == nil {
				own := signsOf(&r)
				p.Body, signs = wordsOf(&r, own), append(signs, own...)
			}
		}
	}
	return newProfile(short, filters, signs)
}

// OfReport profiles what somebody brought: a description, a tool's output, or both.
func OfReport(r *extract.Report) *Profile {
	signs, title := signsOf(r), ""
	// A first line of prose does a title's job.
	if len(r.Artifacts) == 0 || r.Artifacts[0].FirstLine > 1 {
		title, _, _ = strings.Cut(strings.TrimSpace(r.Prose), "\n")
	}
	post := &thread.Post{Post: ingest.Post{Body: wordsOf(r, signs)}}
	p := newProfile(abridge(title[:min(len(title), titleBytes)], slices.Values([]*thread.Post{post})), nil, signs)
	switch profiled := slices.ContainsFunc(signs, func(s sign) bool { return s.kind == hot }); {
	case len(r.Logs) > 0, profiled && strings.TrimSpace(r.Prose) == "":
		p.brought = aRun
	case len(r.Artifacts) == 0 && len(p.counts) <= fewTerms:
		p.brought = aSymptom
	}
	return p
}

// wordsOf puts in place of the tools' output the names that it gives. Headings and numbers say nothing of a problem.
func wordsOf(r *extract.Report, signs []sign) string {
	var names []string
	for _, s := range signs {
		names = append(names, s.symbol)
	}
	for _, a := range r.Artifacts {
		for _, in := range a.Instructions {
			names = append(names, in.Mnemonic)
		}
		for _, c := range a.Calls {
			if !c.Inlined {
				names = append(names, shortName(c.Method))
			}
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), "\n") + "\n" + r.Prose
}

func newProfile(short *thread.Thread, filters map[string][]string, signs []sign) *Profile {
	fields, _ := words.Of(short)
	n := fields[fulltext.Title].Len() + fields[fulltext.Lead].Len()
	p := &Profile{
		date: short.Lead().Date, filters: filters, signs: signs, text: short.Title + "\n" + short.Lead().Body,
		counts: make(map[string]float64, n/2), title: map[string]float64{},
	}
	for f, terms := range fields {
		for term := range terms.All {
			if term == fulltext.Gap || isNumber(term) || analyze.IsStopWord(term) {
				continue
			}
			p.counts[term] += fieldWeights[f]
			if f == fulltext.Title {
				p.title[term]++
			}
		}
	}
	return p
}

// isNumber spots results, sizes and the numbers of bugs, whose links are shown apart and must not rank.
func isNumber(term string) bool { return strings.Trim(term, "0123456789") == "" }

func abridge(title string, posts iter.Seq[*thread.Post]) *thread.Thread {
	short, room := &thread.Thread{Title: title}, leadBytes
	for p := range posts {
		lead := len(short.Posts) == 0
		if p.Bot && !lead {
			continue
		}
		cut := *p
		cut.Body = p.Body[:min(len(p.Body), room)]
		short.Posts = append(short.Posts, &cut)
		if room -= len(cut.Body); lead {
			room = replyBytes
		} else if room == 0 {
			break
		}
	}
	return short
}

// Terms returns the terms whose rarity a comparison needs.
func (p *Profile) Terms() map[string]float64 { return p.counts }

// Season matches the threads begun within some months of the subject, if it has a date.
func (p *Profile) Season() (fulltext.Node, bool) {
	day := func(months int) string { return p.date.AddDate(0, months, 0).Format(time.DateOnly) }
	return fulltext.Node{Op: fulltext.Range, Field: fulltext.DayField, Terms: []string{day(-5), day(5)}}, !p.date.IsZero()
}
