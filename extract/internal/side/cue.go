package side

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// A cue is a run of words that names a side.
type cue struct {
	rank       rank
	firm       bool
	start, end int // words[start:end]
}

func (r *reading) cues() (cues []cue) {
	for i := 0; i < len(r.words); i++ {
		if c := r.cueAt(i); c.rank != unranked {
			cues = append(cues, c)
			i = c.end - 1
		}
	}
	return cues
}

func (r *reading) cueAt(i int) cue {
	w, next := r.words[i], r.word(i+1)
	last := next == ""
	object := r.object(i + 1)
	one := func(k rank, firm bool) cue { return cue{k, firm, i, max(i+1, object)} }
	switch w {
	case "before", "prior", "pre", "after", "post":
		// "as before" and "after warmup" speak of something else.
		if r.word(i-1) == "as" || strings.HasPrefix(next, "warm") || next == "that" && object == 0 ||
			(w == "pre" || w == "post") && object == 0 && len(r.words) > 1 {
			return cue{}
		}
		firm := r.terse || last || object > 0 || next == "jdk"
		if w == "after" || w == "post" {
			return one(changed, firm)
		}
		return one(old, firm)
	case "without", "w/o", "wo", "no", "sans", "preceding":
		if object > 0 {
			return one(old, true)
		}
	case "parent", "target":
		alone := i <= 2 && r.word(i+2) == ""
		if next == "branch" && alone || w == "parent" && (next == "of" || next == "commit" && alone) && object > 0 {
			// "the parent of this commit"
			return cue{old, true, i, max(i+2, object)}
		}
	case "with", "w/", "+", "plus", "applying":
		if object > 0 {
			return one(changed, true)
		}
		if i == 0 && w == "with" && next == "it" { // after "without the patch"
			return cue{changed, true, i, i + 2}
		}
	case "baseline", "unpatched", "unmodified", "vanilla", "stock", "pristine", "previously", "originally":
		return cue{old, true, i, i + 1}
	case "patched", "afterwards":
		if before := r.word(i - 1); before == "not" || before == "non" || before == "un" {
			return cue{old, true, i, i + 1}
		}
		return cue{changed, true, i, i + 1}
	case "used":
		if next == "to" && (r.word(i+2) == "take" || r.word(i+2) == "be") {
			return cue{old, true, i, i + 3}
		}
	case "as":
		if next == "is" && len(r.words) <= 3 {
			return cue{old, true, i, i + 2}
		}
		if next == "it" && r.word(i+2) == "stands" && r.word(i+3) == "" {
			return cue{old, true, i, i + 3}
		}
	case "this", "my":
		// "Results of this PR", but not "This PR moves the check".
		if (changeNouns[next] || next == "branch") && (!r.terse && r.word(i+2) == "" || sources[r.word(i-1)]) {
			return cue{changed, true, i, i + 2}
		}
	case "branch":
		if before := r.word(i - 1); r.terse && len(before) > len("u") && figure.IsLetter(before[0]) &&
			!longLived[before] && !articles[before] {
			return cue{changed, false, i, i + 1}
		}
	case "from", "to":
		if w == "to" && next == "be" && len(r.words) <= 3 {
			return cue{changed, true, i, i + 2}
		}
		if next == "this" && r.word(i+2) == "" || len(r.words) == 1 || last && w == "from" {
			if w == "from" {
				return cue{old, true, i, len(r.words)}
			}
			return cue{changed, false, i, len(r.words)}
		}
	case "was", "were":
		if last && (len(r.words) == 1 || len(r.words) == 2 && r.words[0] == "it") {
			return cue{old, true, 0, i + 1}
		}
	case "now", "becomes":
		if r.terse || last || next == "takes" {
			return cue{current, false, i, i + 1}
		}
	case "test":
		if len(r.words) == 1 {
			return cue{changed, false, i, i + 1}
		}
	}
	return r.adjectiveAt(i)
}

// adjectiveAt reads words that name a side only in a terse label, or before a
// noun for a build: "the new code", but not "a new benchmark shows".
func (r *reading) adjectiveAt(i int) cue {
	w, next := r.words[i], r.word(i+1)
	c := cue{start: i, end: i + 1}
	if buildNouns[next] {
		c.end++
	} else if !r.terse && w != "mainline" && w != "master" && w != "trunk" {
		return cue{}
	}
	switch {
	case oldWords[w]:
		c.rank, c.firm = old, w != "good" && (buildNouns[next] || len(r.words) == 1)
	case headWords[w]:
		c.rank, c.firm = current, w != "latest" && w != "today" && r.terse
	case newWords[w] || changeNouns[w] || w == "this" && next == "branch":
		c.rank, c.firm = changed, w != "bad" &&
			(buildNouns[next] || len(r.words) == 1 || r.word(i-1) == "this" && (next == "" || i == 1 && changeNouns[w]))
	}
	return c
}

// object returns the end of "the patch" or "my latest change" at word i, or 0.
func (r *reading) object(i int) int {
	if slices.ContainsFunc(r.words[min(i, len(r.words)):min(i+2, len(r.words))], func(w string) bool { return others[w] }) {
		return 0 // "no other change"
	}
	for j := i; j < i+4 && !oldWords[r.word(j)] && !joining[r.word(j)] && r.word(j) != "no" && r.word(j) != "out"; j++ {
		if changeNouns[r.word(j)] {
			return j + 1
		}
		if id := r.word(j + 1); r.word(j) == "jdk" && len(id) == len("8301234") && figure.IsInteger(id) &&
			r.words[i-1] == "+" {
			return j + 2
		}
	}
	return 0
}

// choose settles on one cue. The firmest wins, and of equals the last, which
// is nearest the numbers; a label that opens with Before or After means it.
func (r *reading) choose(s *Side, cues []cue) {
	weight := 0
	for n, c := range cues {
		if n > 0 && r.joined(cues[n-1], c) {
			first := cues[n-1]
			if at := slices.Index(r.words[:first.start], "first"); at >= 0 {
				first.start = at
			}
			*s = Side{Phrase: r.text(first.start, c.end), both: true, firm: first.rank < c.rank}
			weight = 3
			continue
		}
		w := 1
		switch opening := c.start == 0 && (r.words[0] == "before" || r.words[0] == "after"); {
		case r.isYardstick(c):
			continue
		case opening && r.terse:
			w = 4
		case c.rank != current && c.firm:
			w = 3
		case c.rank != current:
			w = 2
		}
		if w >= weight {
			*s, weight = Side{Phrase: r.text(c.start, c.end), rank: c.rank, firm: c.firm}, w
		}
	}
	if len(cues) > 0 && !s.both {
		r.readAnnouncement(s, cues[0], len(cues) == 1)
	}
}

// readAnnouncement finds both sides in a label that names only one as such:
// "master vs. update", "first on master and then with the rule".
func (r *reading) readAnnouncement(s *Side, c cue, alone bool) {
	baseline := alone && c.rank != changed
	if other := r.word(c.end + 1); baseline && other != "" && (r.word(c.end) == "vs" || r.word(c.end) == "versus") {
		*s = Side{Phrase: r.text(c.start, c.end+2), both: true,
			firm: changeNouns[other] || newWords[other] || other == "update"}
		return
	}
	first := slices.Index(r.words, "first")
	then := slices.IndexFunc(r.words, func(w string) bool { return w == "then" || w == "second" })
	if first < 0 || then < 0 || r.terse && c.start == 0 || c.rank == changed && r.word(then+1) == "without" {
		return
	}
	if first > c.end && r.words[then] == "then" && r.word(first+1) != "on" && r.word(first+1) != "with" {
		return // "With the patch it first checks and then copies" counts no runs
	}
	// "then again" and "then on aarch64" bring no change.
	change := slices.IndexFunc(r.words[then:], func(w string) bool {
		return w == "with" || w == "using" || changeNouns[w] || newWords[w] || buildNouns[w]
	})
	inOrder := baseline && first <= c.end && c.end <= then && change >= 0
	*s = Side{Phrase: r.text(min(first, then, c.start), max(first+1, then+max(0, change)+1, c.end)), both: true,
		firm: inOrder}
}

// joined reports whether two cues announce both sides: "before/after", "old and new".
func (r *reading) joined(a, b cue) bool {
	between := strings.Trim(r.label[r.spans[a.end-1][1]:max(r.spans[a.end-1][1], r.spans[b.start][0])], " .")
	between = strings.TrimSuffix(strings.ToLower(between), " the")
	counted := slices.Contains(r.words[:a.start], "first") &&
		slices.ContainsFunc(r.words[a.end:b.start], func(w string) bool { return ordinals[w] })
	return a.rank != b.rank && (counted || joining[between] || between == "/" || between == "&" || between == "->")
}

// isYardstick reports whether c names the other side: "faster than the baseline".
func (r *reading) isYardstick(c cue) bool {
	i := c.start - 1
	for articles[r.word(i)] {
		i--
	}
	// Opening a label, "vs. master" goes on with a sentence, and names what follows.
	opening := i == 0 && (r.words[0] == "vs" || r.words[0] == "versus" || r.label[r.spans[0][0]] >= 'a')
	return comparing[r.word(i)] && !opening
}
