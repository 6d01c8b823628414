package jitlog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

const mostFailures = 100

// Failures lists what the last C2 tree of each method does not inline, the likeliest to matter first.
func Failures(trees []*Tree) []Failure {
	found, seen := map[[2]string]*Failure{}, map[Identity]bool{}
	for _, t := range slices.Backward(trees) {
		if t.Compiler == artifact.C1 {
			continue
		}
		if id := t.Identity(); !seen[id] {
			seen[id] = true
			addFailures(found, t)
		}
	}
	all := make([]Failure, 0, len(found))
	for _, f := range found {
		all = append(all, *f)
	}
	slices.SortFunc(all, func(a, b Failure) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), b.Sites-a.Sites,
			strings.Compare(a.Callee, b.Callee), strings.Compare(a.Reason, b.Reason))
	})
	return slices.Clone(all[:min(len(all), mostFailures)])
}

func addFailures(found map[[2]string]*Failure, t *Tree) {
	calls := t.Artifact().Calls
	for i := range calls {
		c := &calls[i]
		if c.Inlined || i+1 < len(calls) && artifact.IsRetry(c, &calls[i+1]) {
			continue
		}
		key := [2]string{artifact.StableName(c.Method), c.Reason}
		f := found[key]
		if f == nil {
			f = &Failure{Callee: key[0], Reason: c.Reason, Flag: c.Flag, Incidental: IsIncidental(c.Reason)}
			found[key] = f
		}
		f.Sites++
		if w := ReasonWeight(c.Reason) * CodeWeight(t.Name(), c.Method); w > f.weight {
			f.weight, f.Method = w, artifact.StableName(t.Method)
			f.InJDK = InJDK(t.Name()) && InJDK(c.Method)
		}
	}
}

func mostDeopts(byMethod map[string]*Deopt) []Deopt {
	all := make([]Deopt, 0, len(byMethod))
	for _, d := range byMethod {
		all = append(all, *d)
	}
	slices.SortFunc(all, func(a, b Deopt) int {
		return cmp.Or(b.NotEntrant-a.NotEntrant, len(b.Reasons)-len(a.Reasons), strings.Compare(a.Method, b.Method))
	})
	return all
}
