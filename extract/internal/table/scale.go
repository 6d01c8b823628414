package table

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
)

// A tableScale is what the text around a table says of scores that have no unit.
type tableScale struct {
	unit   string
	better artifact.Direction
	first  *gridRow
}

// repeats reports whether the table opens as an earlier one did: with the same
// titles, and a score of the same magnitude.
func (r *tableReader) repeats(last tableScale) bool {
	a, b := &r.table.Rows[0], last.first
	if b == nil || len(a.Values) < 2 {
		return false
	}
	x, _ := r.number(a.Values[0].Score)
	y, _ := r.number(b.Values[0].Score)
	return figure.Near(x, y) && strings.EqualFold(a.Name, b.Name) &&
		strings.EqualFold(a.Values[0].Label, b.Values[0].Label) &&
		strings.EqualFold(a.Values[len(a.Values)-1].Label, b.Values[len(b.Values)-1].Label)
}

var (
	betterRE = regexp.MustCompile(`(?i)\b(?:(lower|smaller|less)|higher|larger|bigger|more)` +
		`(?: \w+)? (?:is|are|the|=) (?:better|faster)`)
	inUnitRE = regexp.MustCompile(`(?:^|\bin |[(\[]|[Uu]nits?:? )([\pL]+(?:/\pL+)?)(?:[)\],:;.]|$| )|(?:^` +
		`|[^\d ] +)(\pL+/\pL+)\b`)
	namedMeasureRE = regexp.MustCompile(`(?i)\b(?:(avgt|latenc(?:y|ies)|(?:average|avg|mean|execution|elapsed` +
		`|run|running|wall) ?times?|time per|times? (?:is|are) in)|thrpt|throughput` +
		`|(?:op(?:eration)?s|requests|queries|messages|transactions|rows|records|doc(?:ument)?s|events|items|calls) per second)\b`)
	unmovedRE = regexp.MustCompile(`(?i)\b(?:is|was|stays|remains) (?:unchanged|unaffected|similar|flat` +
		`|the same)\b`)
	legendRE = regexp.MustCompile(`(?i):$|^\S+(?: \S+){0,3}$|\b(?:here (?:is|are)|compared|numbers|scores?` +
		`|results|values|figures|table|below|measur\w+|mode|times? (?:is|are) in)\b`)
)

// readCaption looks around a table that names no unit for one, or for a direction.
func (r *tableReader) readCaption() {
	if r.table.Caption == "" {
		return
	}
	for line := range strings.Lines(r.table.Caption) {
		for _, m := range inUnitRE.FindAllStringSubmatch(strings.TrimSpace(line), -1) {
			if unit := m[1] + m[2]; r.unit == "" && figure.IsUnit(unit) && unit != "second" && unit != "B" {
				r.unit = unit
			}
		}
	}
	if m := betterRE.FindStringSubmatch(r.table.Caption); m != nil {
		r.better = lowerIf(m[1] != "")
	} else if r.better = r.gainDirection(); r.better == "" {
		r.better = measureDirection(r.table.Caption)
	}
}

func lowerIf(lower bool) artifact.Direction {
	if lower {
		return artifact.Lower
	}
	return artifact.Higher
}

// measureDirection tells which way is better from the one measure that caption
// names, in a sentence that speaks of the table and not of something else.
func measureDirection(caption string) (better artifact.Direction) {
	for line := range strings.Lines(caption) {
		for _, sentence := range label.Sentences(line) {
			for _, m := range namedMeasureRE.FindAllStringSubmatch(sentence, -1) {
				named := lowerIf(m[1] != "")
				if better != "" && named != better {
					return ""
				}
				if legendRE.MatchString(sentence) && !unmovedRE.MatchString(sentence) {
					better = named
				}
			}
		}
	}
	return better
}

// dropDerived drops a column that no title gave away as a ratio, if in every
// row it is one of two columns before it over the other.
func (r *tableReader) dropDerived() {
	rows := r.table.Rows
	for last := len(rows[0].Values) - 1; last >= 2; last-- {
		if r.sides.Of(rows[0].Values[last].Label).Whole() ||
			slices.ContainsFunc(rows, func(row gridRow) bool { return !r.endsInRatio(row.Values, last) }) {
			return
		}
		for i := range rows {
			rows[i].Values = rows[i].Values[:last]
		}
	}
}

func (r *tableReader) endsInRatio(values []cellScore, last int) bool {
	const beyondChance = 3 // rows; a column of units gives the ratio one too
	if len(values) != last+1 || values[last].Error != "" ||
		values[last].Unit != "" && len(r.table.Rows) < beyondChance {
		return false
	}
	ratio, _ := r.number(values[last].Score)
	next, _ := r.number(values[last-1].Score)
	decimals := len(values[last].Score) - 1 - strings.LastIndexAny(values[last].Score, ".,")
	slack := math.Pow10(-decimals) + ratio/50 // the scores were rounded too
	return slices.ContainsFunc(values[:last-1], func(v cellScore) bool {
		base, _ := r.number(v.Score)
		return math.Abs(base/next-ratio) <= slack || math.Abs(next/base-ratio) <= slack
	})
}
