// Package likeness measures how alike two reports are, from their words, their
// artifacts and their dates. bleve has no "more like this", and BM25 favours
// long threads that have every word, so a broad search only nominates
// candidates, and they are ranked here.
package likeness

import (
	"iter"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/index/internal/words"
)

// A thread says what it is about early on; the rest only costs time.
const (
	leadBytes  = 24 << 10
	replyBytes = 8 << 10
)

// What one use of a word counts for in each text field.
var fieldWeights = [fulltext.TextFields]float64{1, 1, 0.3}

// A Profile is what is compared of a thread or a pasted text.
type Profile struct {
	date    time.Time
	filters map[string][]string
	text    string // where reasons find a term's spelling
	counts  map[string]float64
	title   map[string]float64
}

// New profiles a thread, given the values of its search filters. It returns nil if there are no posts.
func New(title string, posts iter.Seq[*thread.Post], filters map[string][]string) *Profile {
	short := abridge(title, posts)
	if len(short.Posts) == 0 {
		return nil
	}
	fields, _ := words.Of(short)
	n := len(fields[fulltext.Title]) + len(fields[fulltext.Lead])
	p := &Profile{
		date: short.Lead().Date, filters: filters, text: title + "\n" + short.Lead().Body,
		counts: make(map[string]float64, n/2), title: map[string]float64{},
	}
	for f, terms := range fields {
		for _, term := range terms {
			if term == fulltext.Gap || isReference(term) || analyze.IsStopWord(term) {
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

// isReference spots bug and pull request numbers: links are shown apart, and must not rank.
func isReference(term string) bool { return len(term) >= 4 && strings.Trim(term, "0123456789") == "" }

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
