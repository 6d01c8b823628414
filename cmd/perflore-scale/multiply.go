package main

import (
	"errors"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/perflore/perflore/ingest"
)

const (
	// By Heaps' law, n times the text has n to this power times the words.
	// English prose has about 0.5; names and code add to that.
	heapsExponent = 0.7
	// Only a word used this rarely is respelled, so common ones stay common.
	rareUses = 10
	// One mail in this many gains an artifact.
	saltEvery = 30
	// Issue numbers have seven digits, as in JBS.
	firstIssue = 4_000_000
)

// A multiplier makes as many posts as are wanted from a few archives.
type multiplier struct {
	templates        []template
	issues           int // distinct keys, cited ones included
	words, rareWords int // distinct
	seed             uint64
}

func newMultiplier(originals []original, seed uint64) (*multiplier, error) {
	var mails, issues []template
	ordinals := map[string]uint32{}
	for _, o := range originals {
		if o.Format == ingest.JiraXML {
			issues = append(issues, issueTemplate(o, ordinals))
		} else if t, ok := mailTemplate(o.Record); ok {
			mails = append(mails, t)
		}
	}
	m := &multiplier{templates: interleave(mails, issues), issues: len(ordinals), seed: seed}
	if len(m.templates) == 0 {
		return nil, errors.New("no message in the archives has a Message-ID")
	}
	m.keepRareWords()
	return m, nil
}

// interleave spreads both lists evenly, so that any stretch has the mix of the whole.
func interleave(a, b []template) (all []template) {
	for i, j := 0, 0; i < len(a) || j < len(b); {
		if j == len(b) || i < len(a) && i*len(b) <= j*len(a) {
			all, i = append(all, a[i]), i+1
		} else {
			all, j = append(all, b[j]), j+1
		}
	}
	return all
}

func (m *multiplier) keepRareWords() {
	uses := map[uint32]int{}
	for _, t := range m.templates {
		for _, s := range t.slots {
			if s.kind == wordSlot {
				uses[s.value]++
			}
		}
	}
	for i := range m.templates {
		t := &m.templates[i]
		t.slots = slices.DeleteFunc(t.slots, func(s slot) bool { return s.kind == wordSlot && uses[s.value] > rareUses })
	}
	m.words = len(uses)
	for _, n := range uses {
		if n <= rareUses {
			m.rareWords++
		}
	}
}

// edition n respells as many words as Heaps' law adds with one more copy of the text.
func (m *multiplier) edition(n int) edition {
	added := float64(m.words) * (math.Pow(float64(n+1), heapsExponent) - math.Pow(float64(n), heapsExponent))
	share := added / float64(m.rareWords)
	return edition{name: letters(n), firstIssue: firstIssue + n*m.issues, respells: func(word uint32) bool {
		var dice rand.PCG
		dice.Seed(m.seed, uint64(n)<<32|uint64(word))
		return n > 0 && float64(dice.Uint64())/math.MaxUint64 < share
	}}
}

// copies yields templates without end, each with the text of a new copy, which the next overwrites.
func (m *multiplier) copies() iter.Seq2[*template, []byte] {
	return func(yield func(*template, []byte) bool) {
		salt := inventor{rand.New(rand.NewPCG(m.seed, 0))}
		var text []byte
		for n := 0; ; n++ {
			e := m.edition(n)
			for i := range m.templates {
				t := &m.templates[i]
				if text = t.appendCopy(text[:0], e); t.plain && salt.IntN(saltEvery) == 0 {
					text = append(text, salt.artifact()...)
				}
				if text = append(text, '\n'); !yield(t, text) {
					return
				}
			}
		}
	}
}
