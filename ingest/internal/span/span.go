// Package span records which stretches of time have been read. A source reads
// newest first and may be stopped at any point, so one watermark is not enough.
package span

import (
	"slices"
	"time"
)

// Forever ends a span that has no end. The zero time starts one that has no start.
var Forever = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// A Span includes From and excludes To.
type Span struct {
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to"`
}

// Open reports whether s has no end.
func (s Span) Open() bool { return !s.To.Before(Forever) }

// A Set is disjoint spans, newest first.
type Set []Span

// Add puts the time from from to to in the set.
func (s *Set) Add(from, to time.Time) {
	if !from.Before(to) {
		return
	}
	var merged Set
	for _, old := range *s {
		if old.To.Before(from) || to.Before(old.From) {
			merged = append(merged, old)
		} else {
			from, to = Min(from, old.From), Max(to, old.To)
		}
	}
	merged = append(merged, Span{from.UTC(), to.UTC()})
	slices.SortFunc(merged, func(a, b Span) int { return b.From.Compare(a.From) })
	*s = merged
}

// Gaps returns the time after floor that is not in the set, newest first.
// There is always one, and the first is open.
func (s Set) Gaps(floor time.Time) []Span {
	var gaps []Span
	floor, to := Min(floor, Forever.Add(-time.Second)), Forever
	for _, done := range append(slices.Clone(s), Span{}) {
		if from := Max(done.To, floor); from.Before(to) {
			gaps = append(gaps, Span{from, to})
		}
		to = done.From
	}
	return gaps
}

// Min returns the earlier of two times.
func Min(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}

// Max returns the later of two times.
func Max(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
