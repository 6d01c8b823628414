package public

import (
	"slices"

	"github.com/perflore/perflore/extract"
)

// A Difference is what `perflore diff --json` prints.
type Difference = extract.Difference

// Diff is [extract.Diff] of any trees, with a refusal where nothing pairs.
func Diff(baseline, candidate []extract.Artifact) (*Difference, error) {
	if d := extract.Diff(baseline, candidate, ""); d != nil {
		return d, nil
	}
	return nil, BadRequest("the two sides have no tree, benchmark or counter in common")
}

// OfKind returns the artifacts of one kind.
func OfKind(artifacts []extract.Artifact, kind extract.Kind) []extract.Artifact {
	return slices.DeleteFunc(slices.Clone(artifacts), func(a extract.Artifact) bool { return a.Kind != kind })
}
