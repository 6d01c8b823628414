package timing

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// statistics gives each name of a summary of many timings its usual one.
var statistics = map[string]string{
	"median": "p50", "mean": "mean", "average": "mean", "avg": "mean", "max": "max", "maximum": "max", "worst": "max",
	"min": "min", "minimum": "min",
}

// statisticOf returns the "p99" or "mean" that the clause of timing i names, or "".
func (p *passage) statisticOf(i int) string {
	t := p.timings[i]
	floor := max(0, t.start-longestItem)
	if i > 0 {
		floor = max(floor, p.timings[i-1].end)
	}
	before := p.text[floor:t.start]
	if breaks := clauseBreaks(before, len(before)); breaks != nil {
		before = before[breaks[len(breaks)-1].End:]
	}
	next, _, _ := strings.Cut(p.clauseAfter(t, "/"), " ")
	for word := range strings.FieldsSeq(strings.ToLower(before + " " + next)) {
		word = strings.Trim(word, ":=()*`")
		if len(word) > 2 && word[0] == 'p' && figure.Len(word[1:]) == len(word)-1 {
			return word
		} else if name := statistics[word]; name != "" {
			return name
		}
	}
	return ""
}

// sharesLabel gives timing i the side of the one before, if it is one more statistic in its sentence:
// "JDK 17: p50 4 ms, p99 20 ms".
func (p *passage) sharesLabel(i int, t *timing, labelled []timing) bool {
	const longestName = 24
	if len(labelled) == 0 || labelled[len(labelled)-1].start != p.timings[i-1].start {
		return false
	}
	last := labelled[len(labelled)-1]
	between := p.text[last.end:t.start]
	if len(between) > longestName || strings.ContainsAny(between, "\n;") || strings.Contains(between, ". ") {
		return false
	}
	t.row.Label = last.row.Label
	own := p.statisticOf(i)
	return own != "" && last.statistic != "" && own != last.statistic
}

// byStatistic parts timings that name several statistics, so that a median is never set against a p99.
// One that names none is of the same as the one before.
func byStatistic(timings []timing) (groups [][]timing) {
	var names []string
	for _, t := range timings {
		if t.statistic != "" && !slices.Contains(names, t.statistic) {
			names = append(names, t.statistic)
		}
	}
	if len(names) < 2 {
		return [][]timing{timings}
	}
	groups = make([][]timing, len(names))
	at := -1
	for _, t := range timings {
		if t.statistic != "" {
			at = slices.Index(names, t.statistic)
		}
		if at >= 0 {
			t.row.Benchmark = names[at]
			groups[at] = append(groups[at], t)
		}
	}
	return groups
}
