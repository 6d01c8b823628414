package timing

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

var (
	shortReleaseRE = regexp.MustCompile(`^([A-Za-z][\w-]*) \.?(\d+)$`)
	fullReleaseRE  = regexp.MustCompile(`(?:\b([A-Za-z][\w-]*) )?\bv?(\d+\.\d+\.)(\d+)\b`)
)

// A product's name has a capital, which tells it from "with factor 1.5".
var ofVersionRE = regexp.MustCompile(`^(?:with|on|in|under) ((?:([A-Z][\w-]*|version|release|plugin) )?v?(\d+(?:\.\d+)+))$`)

// versioned reads a passage's only two timings, if each names a version of one product:
// "84 s with Loom 6.9 and 131 s with 7.0".
func (p *passage) versioned(i int) (older, newer timing, ok bool) {
	if i != 0 || len(p.timings) != 2 {
		return older, newer, false
	}
	older, newer = p.timings[0], p.timings[1]
	a := ofVersionRE.FindStringSubmatch(p.clauseAfter(older, ";"))
	b := ofVersionRE.FindStringSubmatch(p.clauseAfter(newer, ";"))
	if a == nil || b == nil || b[2] != "" && a[2] != b[2] || isSetting(p.sentenceBefore(newer.start)) {
		return older, newer, false
	}
	older.row.Label, newer.row.Label = a[1], b[1]
	order := side.Order(side.Read("v"+a[3]), side.Read("v"+b[3]))
	if order > 0 {
		older, newer = newer, older
	}
	return older, newer, order != 0
}

// releases knows the versions that a text spells out. It reads them when first asked.
type releases struct {
	doc    *repair.Text
	series map[string]string // "4.1." by product; "" if the text has several
	known  map[string]bool
}

// inFull returns "Netty 4.1.42" for "Netty 42", if the text names the product
// with that series, and that release. "Run 2" and "Size 42" stay no release.
func (r *releases) inFull(heading string) string {
	m := shortReleaseRE.FindStringSubmatch(heading)
	if m == nil {
		return ""
	}
	if r.series == nil {
		r.read()
	}
	if series := r.series[strings.ToLower(m[1])]; series != "" && r.known[series+m[2]] {
		return m[1] + " " + series + m[2]
	}
	return ""
}

func (r *releases) read() {
	r.series, r.known = map[string]string{}, map[string]bool{}
	for _, l := range r.doc.Lines {
		if !l.Digit || len(l.Text) > longestPassage || strings.Count(l.Text, ".") < 2 {
			continue
		}
		for _, m := range fullReleaseRE.FindAllStringSubmatch(l.Text, -1) {
			product, series := strings.ToLower(m[1]), m[2]
			r.known[series+m[3]] = true
			if other, seen := r.series[product]; seen && other != series {
				series = ""
			}
			r.series[product] = series
		}
	}
}
