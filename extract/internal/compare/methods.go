package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
)

// A MethodDiff tells how two runs compiled one method.
type MethodDiff struct {
	Method  string       `json:"method"`         // with no header, the first callee
	Tier    int          `json:"tier,omitempty"` // the candidate's
	OSR     bool         `json:"osr,omitempty"`
	Changes []CallChange `json:"changes"` // the most important first

	pair   treePair
	weight float64
}

// Tree aligns the method's two trees.
func (m MethodDiff) Tree() TreeDiff { return m.pair.diff() }

// Compiler is "C2", "C1", "C2 OSR" and so on, or "" if the text does not show it.
func (m MethodDiff) Compiler() string {
	name := map[artifact.Compiler]string{artifact.C1: "C1", artifact.C2: "C2"}[m.pair[1].Compiler]
	if m.OSR {
		return strings.TrimSpace(name + " OSR")
	}
	return name
}

// Incidental reports whether all its changes are.
func (m MethodDiff) Incidental() bool {
	return !slices.ContainsFunc(m.Changes, func(c CallChange) bool { return !c.Incidental })
}

// A Selection narrows and weighs the methods of a diff.
type Selection struct {
	Method  string // in the compiled method's name
	Package string // opens the name of the compiled method, or of the callee
	Shares  Shares // may be nil
}

// Methods compares each method's last compilation on either side. It returns
// those that changed, the most important first, and how many it compared.
func Methods(baseline, candidate []*jitlog.Tree, sel Selection) (changed []MethodDiff, compared int) {
	for _, p := range pairTrees(sel.trees(baseline), sel.trees(candidate)) {
		if compared++; p[0].DecidesAs(p[1]) {
			continue
		}
		if m := sel.method(p); len(m.Changes) > 0 {
			changed = append(changed, m)
		}
	}
	slices.SortStableFunc(changed, func(a, b MethodDiff) int {
		return cmp.Or(cmp.Compare(b.weight, a.weight), strings.Compare(a.Method, b.Method))
	})
	return changed, compared
}

func (sel Selection) trees(all []*jitlog.Tree) []*jitlog.Tree {
	unwanted := func(t *jitlog.Tree) bool { return !strings.Contains(t.Name(), sel.Method) }
	return slices.DeleteFunc(slices.Clone(all), unwanted)
}

const (
	// C1's code runs only until C2's replaces it.
	c1Weight = 0.1
	// A method's further changes add a little each, so that the worst decides.
	furtherWeight = 0.1
	// unsampled is the share that a profile gives to a method that it does not show.
	unsampled = 0.001
)

func (sel Selection) method(p treePair) MethodDiff {
	t := p[1]
	m := MethodDiff{Method: artifact.StableName(t.Name()), Tier: t.Tier, OSR: t.OSR, pair: p}
	for _, c := range callChanges(p) {
		if !sel.covers(m.Method) && !sel.covers(c.Callee) {
			continue
		}
		if c.weight *= jitlog.CodeWeight(m.Method, c.Callee); sel.Shares != nil {
			c.weight *= unsampled + sel.Shares.of(m.Method, c.Caller, c.Callee)
		}
		m.Changes = append(m.Changes, c)
	}
	slices.SortStableFunc(m.Changes, func(a, b CallChange) int { return cmp.Compare(b.weight, a.weight) })
	for i, c := range slices.Backward(m.Changes) {
		if m.weight = c.weight + furtherWeight*m.weight; i == 0 && t.Compiler == artifact.C1 {
			m.weight *= c1Weight
		}
	}
	return m
}

// Finds reports whether any tree has a call from or to the Package, which a misspelt one has not.
func (sel Selection) Finds(trees []*jitlog.Tree) bool {
	covered := func(c artifact.Call) bool { return sel.covers(strings.ReplaceAll(callee(&c), "/", ".")) }
	return slices.ContainsFunc(trees, func(t *jitlog.Tree) bool {
		return sel.covers(t.Name()) || slices.ContainsFunc(t.Artifact().Calls, covered)
	})
}

// covers takes "org.example" to hold "org.example.Cart::total", and not "org.examples.Cart::total".
func (sel Selection) covers(method string) bool {
	prefix := strings.TrimRight(strings.ReplaceAll(sel.Package, "/", "."), ".*")
	rest, opens := strings.CutPrefix(method, prefix)
	return prefix == "" || opens && (rest == "" || strings.ContainsAny(rest[:1], ".:$"))
}
