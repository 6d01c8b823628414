package label

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/lex"
)

// continueSeries carries the side of "With the patch: A vs B" on to the pairs
// that follow it for other params of the benchmark: "For a longer input: C vs D".
func (l *labeller) continueSeries(artifacts []*artifact.Found) {
	for i := 3; i < len(artifacts); i++ {
		last, next := artifacts[i-3], artifacts[i-1]
		if !isVersus(artifacts[i-2].Label) || !isVersus(artifacts[i].Label) || !variesParams(last, next) {
			continue
		}
		lead, own := l.sides.Of(last.Label), l.sides.Of(next.Label)
		input := lex.HasAnyPrefix(strings.ToLower(own.Phrase), "with a ", "with an ") // no feature that is switched on
		if lead.Staged() && lead.Firm() && !own.Unordered() && (!own.Known() || input) {
			next.Label = strings.TrimSuffix(lead.Phrase+", "+next.Label, ", ")
		}
	}
}

func isVersus(label string) bool {
	return strings.EqualFold(label, "vs") || strings.EqualFold(label, "versus")
}

func variesParams(a, b *artifact.Found) bool {
	return len(a.Rows) > 0 && len(b.Rows) > 0 && a.Rows[0].Benchmark == b.Rows[0].Benchmark &&
		artifact.RowKey(&a.Rows[0]) != artifact.RowKey(&b.Rows[0])
}
