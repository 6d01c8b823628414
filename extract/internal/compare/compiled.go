package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
)

// A CompileDiff is a method that has C2's code in only one run, or that only one made not compilable.
type CompileDiff struct {
	Method string `json:"method"`
	// Baseline and Candidate are "C2", "inlined by C2", "C1 only", "not compiled" or "not compilable".
	Baseline  string `json:"baseline"`
	Candidate string `json:"candidate"`
	Reason    string `json:"reason,omitempty"` // why it is not compilable
	// Incidental says that two runs of one build often differ so, as a method is about hot enough for C2.
	Incidental bool `json:"incidental,omitempty"`
}

const notCompilable = "not compilable"

var fateNames = map[jitlog.Fate]string{
	jitlog.NotCompiled: "not compiled", jitlog.ByC1: "C1 only", jitlog.InlinedByC2: "inlined by C2", jitlog.ByC2: "C2",
}

// An outcome is what the runs of one side made of a method.
type outcome struct {
	fate    jitlog.Fate
	refusal *jitlog.Refusal
}

func (o outcome) isOptimised() bool { return o.fate >= jitlog.InlinedByC2 }

func (o outcome) isRefused() bool { return o.refusal != nil && (o.refusal.ByC2 || !o.isOptimised()) }

func (o outcome) name() string {
	if o.isRefused() {
		return notCompilable
	}
	return fateNames[o.fate]
}

// Compiled compares which methods C2 compiled, the likeliest to matter first. Of
// the JDK's methods it gives only those that were made not compilable.
func Compiled(baseline, candidate []*jitlog.Log, sel Selection) (found []CompileDiff) {
	sides := [2][]*jitlog.Log{baseline, candidate}
	if !slices.ContainsFunc(baseline, namesC2Methods) || !slices.ContainsFunc(candidate, namesC2Methods) {
		return nil
	}
	tiered := slices.ContainsFunc(baseline, hasC1) && slices.ContainsFunc(candidate, hasC1)
	for method, o := range outcomes(sides) {
		if d, ok := compileDiff(method, o, tiered); ok && sel.covers(method) && strings.Contains(method, sel.Method) {
			found = append(found, d)
		}
	}
	slices.SortFunc(found, func(a, b CompileDiff) int {
		return cmp.Or(a.rank()-b.rank(), strings.Compare(a.Method, b.Method))
	})
	return found
}

func namesC2Methods(l *jitlog.Log) bool { return l.C2Compilations > 0 }

func hasC1(l *jitlog.Log) bool { return l.Compilations > l.C2Compilations }

func compileDiff(method string, o *[2]outcome, tiered bool) (d CompileDiff, ok bool) {
	d = CompileDiff{Method: artifact.StableName(method), Baseline: o[0].name(), Candidate: o[1].name()}
	for side, own := range o {
		if other := o[1-side]; own.isRefused() && !other.isRefused() {
			d.Reason, d.Incidental = own.refusal.Reason, !other.isOptimised()
			return d, true
		}
	}
	// With tiers, what is nearly hot enough for C2 has long been compiled by C1.
	d.Incidental = !tiered || min(o[0].fate, o[1].fate) == jitlog.ByC1
	// A lambda's name may be another in the other run.
	return d, !o[0].isRefused() && o[0].isOptimised() != o[1].isOptimised() && d.Method == method
}

// outcomes follows the methods that either side refused, and those outside the JDK that C2 compiled for only one.
func outcomes(sides [2][]*jitlog.Log) map[string]*[2]outcome {
	all := map[string]*[2]outcome{}
	for _, method := range loneC2Methods(sides) {
		all[method] = new([2]outcome)
	}
	for side, logs := range sides {
		for _, l := range logs {
			for i, r := range l.NotCompilable {
				all[r.Method] = cmp.Or(all[r.Method], new([2]outcome))
				all[r.Method][side].refusal = &l.NotCompilable[i]
			}
		}
	}
	if len(all) == 0 {
		return nil
	}
	for side, logs := range sides {
		note := func(method string, fate jitlog.Fate) bool {
			if o := all[method]; o != nil {
				o[side].fate = max(o[side].fate, fate)
			}
			return true
		}
		for _, l := range logs {
			l.Compiled(note)
			l.Inlined(note)
		}
	}
	return all
}

func loneC2Methods(sides [2][]*jitlog.Log) (lone []string) {
	bySide := map[string][2]bool{}
	for side, logs := range sides {
		for _, l := range logs {
			for method, fate := range l.Compiled {
				if fate == jitlog.ByC2 && method != "" && !jitlog.InJDK(method) {
					has := bySide[method]
					has[side] = true
					bySide[method] = has
				}
			}
		}
	}
	for method, has := range bySide {
		if has[0] != has[1] {
			lone = append(lone, method)
		}
	}
	return lone
}

// rank is lower for what matters more.
func (d CompileDiff) rank() int {
	return slices.Index([]bool{
		!d.Incidental && d.Candidate == notCompilable,
		!d.Incidental && d.Baseline == notCompilable,
		!d.Incidental && d.Candidate == fateNames[jitlog.NotCompiled],
		!d.Incidental,
		true,
	}, true)
}

// SumUpCompiled tells of the first method, unless it is incidental or a plain gain. The
// sentence is to lead if the log gives the cause; a method may also be missing as it was not called.
func SumUpCompiled(all []CompileDiff) (sentence string, leads bool) {
	if len(all) == 0 || all[0].Incidental {
		return "", false
	}
	d, why := all[0], ""
	if d.Reason != "" {
		why = fmt.Sprintf(" (%q)", d.Reason)
	}
	const refused = "The %s made %s not compilable%s, where the %s has C2's code for it."
	switch method := shortMethodName(d.Method); {
	case d.Candidate == notCompilable:
		return fmt.Sprintf(refused, Candidate, method, why, Baseline), true
	case d.Baseline == notCompilable:
		return fmt.Sprintf(refused, Baseline, method, why, Candidate), true
	case d.Candidate == fateNames[jitlog.NotCompiled]:
		return fmt.Sprintf("C2 compiled %s in the baseline, and the candidate's log has no compilation of it: "+
			"it is called less, is gone, or is kept from the compilers.", method), false
	}
	return "", false
}

// SumUpCompilers says so if C2 worked for only one side. Else it returns "".
func SumUpCompilers(baseline, candidate []*jitlog.Log) string {
	const lacks = "The %s's log has no C2 compilation, where the %s's has, so only C1's code is compared. " +
		"-XX:TieredStopAtLevel below 4 has that effect, and so has a very short run."
	hasC2 := func(logs []*jitlog.Log) bool { return slices.ContainsFunc(logs, (*jitlog.Log).HasC2) }
	onlyC1 := func(logs []*jitlog.Log) bool {
		return !hasC2(logs) && slices.ContainsFunc(logs, func(l *jitlog.Log) bool { return l.Compilations+l.Calls > 0 })
	}
	switch {
	case hasC2(baseline) && onlyC1(candidate):
		return fmt.Sprintf(lacks, Candidate, Baseline)
	case hasC2(candidate) && onlyC1(baseline):
		return fmt.Sprintf(lacks, Baseline, Candidate)
	}
	return ""
}
