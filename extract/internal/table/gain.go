package table

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/side"
)

// A gain is a cell that sets a row's two scores against each other. How its author
// divided them can tell which way is better, in a table that names no unit.
type gain struct {
	text   string
	titled bool // as good news: "Speedup", not "Delta"
}

var gainTitleRE = regexp.MustCompile(`(?i)^(?:% ?)?(?:speed[ -]?up|gain|uplift|improvement)(?: ?\(?%\)?)?$`)

func (r *gridRow) readRatio(c *column, cell string) {
	titled := gainTitleRE.MatchString(c.title)
	if titled && strings.Contains(c.title, "%") && !strings.HasSuffix(cell, "%") {
		cell += "%"
	}
	if title := strings.ToLower(c.title); titled || r.Gain.text == "" && (title == "delta" || title == "change") {
		r.Gain = gain{cell, titled}
	}
}

// gainDirection tells which way is better, if the gains of all rows that say anything agree.
func (r *tableReader) gainDirection() (better artifact.Direction) {
	for _, row := range r.table.Rows {
		if len(row.Values) != 2 || side.Order(r.sides.Of(row.Values[0].Label), r.sides.Of(row.Values[1].Label)) >= 0 {
			continue
		}
		base, _ := r.number(row.Values[0].Score)
		next, _ := r.number(row.Values[1].Score)
		own := row.Gain.direction(base, next)
		if own != "" && better != "" && own != better {
			return ""
		}
		better = cmp.Or(better, own)
	}
	return better
}

func (g gain) direction(base, next float64) artifact.Direction {
	const (
		telling  = 0.1  // nearer to no change, a ratio and its inverse look alike
		rounding = 0.02 // of a ratio that was written with few digits
	)
	digits, percent := strings.CutSuffix(strings.TrimRight(g.text, "xX×"), "%")
	ratio, ok := figure.Ungrouped(strings.TrimLeft(digits, "+-"))
	if percent && strings.HasPrefix(digits, "-") {
		ratio = 1 - ratio/100
	} else if percent {
		ratio = 1 + ratio/100
	}
	is := func(computed float64) bool { return math.Abs(computed/ratio-1) < rounding }
	switch {
	case !ok || math.Abs(ratio-1) < telling || !percent && (!g.titled || !figure.IsDigit(digits[0])):
	case is(next / base):
		if g.titled { // under "Delta" this is the plain change, of a time as of a rate
			return artifact.Higher
		}
	case is(base/next) && (g.titled || next < base), g.titled && percent && is(2-next/base):
		return artifact.Lower
	}
	return ""
}
