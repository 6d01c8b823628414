package harness

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/repair"
)

// ===== DaCapo 23.11-chopin fop completed warmup 1 in 5099 msec =====
// ===== DaCapo 23.11-chopin fop PASSED in 1907 msec =====
var daCapoRE = regexp.MustCompile(`^DaCapo (?:\S+ )*?(\S+) (?:(PASSED|completed warmup(?: \d+)?) in (\d+) msec` +
	`|starting)`)

func parseDaCapo(doc *repair.Text) (found []artifact.Found) {
	var warmup []float64
	var a artifact.Found
	flush := func() {
		if len(a.Rows) > 0 {
			found = append(found, a)
		}
		a, warmup = artifact.Found{}, nil
	}
	for i := doc.NextNumbered(0, "DaCapo "); i < len(doc.Lines); i++ {
		l := &doc.Lines[i]
		if !l.Has("DaCapo ") || !l.Digit || len(l.Text) > longestLine {
			// A workload prints what it likes, but not between its result and the next start.
			if len(a.Rows) > 0 && l.Text != "" && a.LastLine == a.Rows[len(a.Rows)-1].Line &&
				!strings.Contains(l.Text, "=====") {
				flush()
			}
			continue
		}
		var m []string
		lead, _, _ := strings.Cut(l.Text, "DaCapo ")
		if _, _, ok := doc.Join(i, 1, func(s string) bool {
			m = daCapoRE.FindStringSubmatch(s[len(lead):])
			return m != nil
		}); !ok {
			continue
		}
		if a.Kind == "" {
			a = artifact.At(doc, artifact.Benchmark, "dacapo", i, i)
		}
		a.ExtendTo(doc, i)
		if millis, ok := figure.Ungrouped(m[3]); ok && m[2] != "PASSED" {
			warmup = append(warmup, millis)
		} else if ok {
			row := artifact.Row{Benchmark: m[1], Score: millis, ScoreText: m[3], Unit: "msec",
				Label: label.Clean(lead), Line: l.No}
			if warmup != nil {
				row.Forks, warmup = []artifact.Fork{{Warmup: warmup, Measured: []float64{millis}}}, nil
			}
			artifact.Normalize(&row)
			a.Rows = append(a.Rows, row)
		}
	}
	flush()
	return found
}
