package classify

import (
	"slices"

	"github.com/perflore/perflore/index/internal/prose"
)

// "The suite went from 3 to 7 hours." Its verb tells it from a setting that somebody raised.
var fromTo = prose.Compile(
	"went|go|goes|gone|jump|rose|grew|climb|fell|drop ~1 from ~1 #quantity|#number to ~1 #quantity",
	"took|was|were|ran|finished ~4 #quantity ..6 now ~3 #quantity", habit+" ~3 #quantity ..6 now ~3 #quantity",
)

// movedFigure reads the direction of a change that only its figures tell.
func movedFigure(w prose.Words) meaning {
	switch ratio := movedRatio(w); {
	case ratio > 1:
		return worse
	case ratio > 0:
		return better
	}
	return 0
}

// movedRatio is the new cost over the old in "went from 4 ms to 11 ms", or 0.
func movedRatio(w prose.Words) float64 {
	start, end, ok := fromTo.Find(w)
	if !ok || !isFact(w, start, end) || chosen.In(w[:end]) && !measurable.In(w[:start]) {
		return 0
	}
	from, to := w[start+slices.IndexFunc(w[start:], isFigure)], w[end-1]
	if from.Stem == prose.Number {
		from.Stem, from.Text = to.Stem, to.Text
	}
	before, was := from.Amount()
	after, is := to.Amount()
	switch {
	case was != is || before == 0 || after == 0:
		return 0
	case is == prose.Rate:
		return before / after
	}
	return after / before
}

var cpuShare = prose.Compile("cpu|core ~3 #percent", "#percent ~2 cpu|core")

// isSaturated reports whether the words give a share of the CPU that is as good as all of it.
func isSaturated(w prose.Words) bool {
	const least = 95 // percent
	for start, end := range cpuShare.All(w) {
		share, _ := keep(w[start:end], isAmount)[0].Amount()
		if share >= least && isFact(w, start, end) && !hangTalk.In(w) { // which is an endless loop
			return true
		}
	}
	return false
}

func isQuantity(w prose.Word) bool { return w.Stem == prose.Quantity }
func isFigure(w prose.Word) bool   { return isQuantity(w) || w.Stem == prose.Number }
func isAmount(w prose.Word) bool   { return w.Stem == prose.Percent || w.Stem == prose.Times }
