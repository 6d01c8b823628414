package profile

import (
	"math"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

// sampleCount reads "25515" or "1,204". It gives 0 for "312M", which may be bytes.
func sampleCount(word string) int64 {
	n, _ := strconv.ParseInt(strings.NewReplacer(",", "", ".", "").Replace(word), 10, 48)
	return max(0, n)
}

// samplesOf tells how many samples the profile that starts on line i has, or 0.
func samplesOf(doc *repair.Text, i int, a *artifact.Artifact) int64 {
	if h := a.Hotspots[0]; h.Samples > 0 && h.Percent >= 0.01 {
		return int64(math.Round(100 * float64(h.Samples) / h.Percent))
	}
	const reach = 8
	for _, l := range doc.Lines[max(0, i-reach):i] {
		// perf report: "# Samples: 12K of event 'cycles'"
		if rest, ok := strings.CutPrefix(strings.TrimLeft(l.Text, "# "), "Samples: "); ok {
			word, _ := lex.CutWord(rest)
			return sampleCount(strings.NewReplacer("K", "000", "M", "000000").Replace(word))
		}
	}
	return 0
}
