package public

import "github.com/perflore/perflore/extract"

// A Difference is what `perflore diff --json` prints.
type Difference = extract.Difference

// Diff is [extract.Diff] of any trees, with a refusal where nothing pairs.
func Diff(baseline, candidate []extract.Artifact) (*Difference, error) {
	if d := extract.Diff(baseline, candidate, ""); d != nil {
		return d, nil
	}
	return nil, BadRequest("the two sides have no tree, benchmark or counter in common")
}
