package tools

import (
	"context"
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/present"
)

const diffHelp = `Compare two runs: whole logs of -XX:+PrintCompilation -XX:+PrintInlining or of -XX:+LogCompilation, collapsed stacks,
the output of "jfr print" or another profile, JMH results, or perf stat. It lists the methods that inline differently, each
with the flag that governs the change, and the symbols whose self time changed, the most important first. A change marked
incidental or noise also shows between two runs of one build. Pass the candidate to similar to learn if it is known. Nothing is stored.`

type diffArgs struct {
	Baseline  string `json:"baseline" jsonschema:"the good run's output, unedited"`
	Candidate string `json:"candidate,omitempty" jsonschema:"the other run's; without it, baseline has both under two labels"`
	Method    string `json:"method,omitempty" jsonschema:"compare only the compiled methods with this in their name"`
	Package   string `json:"package,omitempty" jsonschema:"list only the calls from or to this package or class"`
}

type differences struct {
	Notes notes `json:"notes,omitempty"`
	extract.Difference
	// These two stand in for the Difference's.
	Comparisons        []shownComparison `json:"comparisons"`
	CounterComparisons []shownComparison `json:"counter_comparisons"`
	Mismatches         []string          `json:"mismatches,omitempty" jsonschema:"where the two runs are not like for like"`
}

func (t toolbox) diff(_ context.Context, in diffArgs) (*differences, error) {
	d, err := t.ix.DiffTexts(in.Baseline, in.Candidate, extract.DiffOptions{Method: in.Method, Package: in.Package})
	if err != nil {
		return nil, err
	}
	const most = 40
	return fit(answerBytes, most, func(n int) *differences { return cutDifference(*d, n) }), nil
}

// cutDifference keeps n of each list.
func cutDifference(d public.Difference, n int) *differences {
	var told notes
	mismatches := first(present.Mismatches(&d), n, "mismatches", &told)
	d.Unpaired, d.Repeated = first(d.Unpaired, n, "unpaired", &told), first(d.Repeated, n, "repeated", &told)
	d.OptionsChanges = first(d.OptionsChanges, n, "options_changes", &told)
	d.Methods = slices.Clone(first(d.Methods, n, "methods", &told))
	for i, m := range d.Methods {
		d.Methods[i].Changes = first(m.Changes, max(1, n/4), "changes of "+clip(m.Method, 200), &told)
	}
	d.Compiled = first(d.Compiled, n, "compiled", &told)
	d.Deopts, d.Profile = first(d.Deopts, n, "deopts", &told), first(d.Profile, n, "profile", &told)
	for _, all := range []*[]extract.Comparison{&d.Comparisons, &d.CounterComparisons} {
		if len(*all) > n {
			told.add("The %d largest changes of %d are given.", n, len(*all))
			*all = keep(*all, n, change)
		}
	}
	if d.Tree != nil {
		tree := *d.Tree
		tree.Rows = slices.DeleteFunc(slices.Clone(tree.Rows), func(r extract.DiffRow) bool { return r.Status == extract.Same })
		tree.Rows = first(tree.Rows, n, "tree.rows, which are only those that differ,", &told)
		tree.FirstDivergence, tree.Summary = min(tree.FirstDivergence, 0), clip(tree.Summary, 1000)
		d.Tree = &tree
	}
	return &differences{told, d, worded(d.Comparisons), worded(d.CounterComparisons), mismatches}
}
