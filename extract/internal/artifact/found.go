package artifact

import (
	"cmp"
	"slices"

	"github.com/perflore/perflore/extract/internal/repair"
)

// A Found is an artifact with its place among the repaired lines, which parsers
// and labels go by. Line numbers will not do, since lines that lost their newlines share one.
type Found struct {
	Artifact
	Span repair.Span
}

// At starts an artifact on the repaired lines first to last.
func At(doc *repair.Text, kind Kind, format string, first, last int) Found {
	l := &doc.Lines[first]
	f := Found{Artifact{Kind: kind, Format: format, FirstLine: l.No, QuoteDepth: l.Depth}, repair.Span{Start: first}}
	f.ExtendTo(doc, last)
	return f
}

// ExtendTo makes the artifact end on the repaired line last.
func (f *Found) ExtendTo(doc *repair.Text, last int) {
	f.LastLine, f.Span.End = doc.Lines[last].No, last+1
}

// Locate finds the place of an artifact that knows its line numbers.
func Locate(doc *repair.Text, a Artifact) Found {
	index := func(no int) int {
		i, _ := slices.BinarySearchFunc(doc.Lines, no, func(l repair.Line, no int) int { return cmp.Compare(l.No, no) })
		return i
	}
	return Found{a, repair.Span{Start: index(a.FirstLine), End: index(a.LastLine + 1)}}
}

// SortByPlace puts artifacts into the order of the text.
func SortByPlace(found []Found) {
	slices.SortStableFunc(found, func(a, b Found) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}
