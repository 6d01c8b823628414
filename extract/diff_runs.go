package extract

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/compare"
	"github.com/perflore/perflore/extract/internal/jitlog"
	"github.com/perflore/perflore/extract/internal/lex"
)

// A RunDifference is the part of a [Difference] that comes from trees, logs and profiles.
type RunDifference struct {
	// Summary sums up the methods and the profile, a sentence for each, and tells of input that is not whole.
	Summary []string `json:"summary,omitempty"`
	// Methods are those that inline differently, the most important first, of MethodsCompared.
	Methods         []MethodDiff `json:"methods,omitempty"`
	MethodsCompared int          `json:"methods_compared,omitempty"`
	Deopts          []DeoptDiff  `json:"deopts,omitempty"`
	// Compiled are the methods that have C2's code in only one run, or that only one made not compilable.
	Compiled []CompileDiff `json:"compiled,omitempty"`

	// Profile has every symbol of either side, the most important change first.
	Profile          []HotspotDiff `json:"profile,omitempty"`
	BaselineSamples  int64         `json:"baseline_samples,omitempty"`
	CandidateSamples int64         `json:"candidate_samples,omitempty"`
	Flame            *Flame        `json:"-"` // if both sides have stacks

	// The JVMs are known of a recording and of a LogCompilation file.
	BaselineJVM  *Run `json:"baseline_jvm,omitempty"`
	CandidateJVM *Run `json:"candidate_jvm,omitempty"`
}

// A MethodDiff lists the Changes between two compilations of a Method, at one Tier.
// Its Tree method aligns them. See [compare.MethodDiff].
type MethodDiff = compare.MethodDiff

// A CallChange gives the Baseline's and the Candidate's decision on a Callee, and the Flag
// that governs it. See [compare.CallChange].
type CallChange = compare.CallChange

// The kinds of [CallChange].
const (
	Lost   = compare.Lost   // "lost": the candidate does not inline the call, or has no intrinsic for it
	Gained = compare.Gained // "gained": the reverse
)

// A DeoptDiff is a Method that one run made not entrant far more often. See [compare.DeoptDiff].
type DeoptDiff = compare.DeoptDiff

// A CompileDiff is a Method that the compilers took further in one run. See [compare.CompileDiff].
type CompileDiff = compare.CompileDiff

// A HotspotDiff is a Symbol's share of the self time on either side. See [compare.HotspotDiff].
type HotspotDiff = compare.HotspotDiff

// A Flame is a frame of two profiles' merged stacks. See [compare.Flame].
type Flame = compare.Flame

// DiffOptions narrow and weigh the methods of a [Difference].
type DiffOptions struct {
	Method  string // keeps the trees that have it in the name of their compiled method, or first call
	Package string // keeps the changes whose compiled method or callee is in it
	// Profiles put the methods that they show as hot first. Without them, the sides' own profiles do.
	Profiles []Artifact
}

// addRuns compares the trees, logs and profiles of two sides.
func (d *Difference) addRuns(baseline, candidate Report, opt DiffOptions) {
	left, right := mainProfile(baseline), mainProfile(candidate)
	if left != nil && right != nil && len(opt.Profiles) == 0 {
		opt.Profiles = []Artifact{*left, *right}
	}
	d.addMethods(baseline, candidate, opt)
	d.addCompiled(baseline.Logs, candidate.Logs, compare.Selection{Method: opt.Method, Package: opt.Package})
	if left != nil && right != nil {
		d.Profile, d.Flame = compare.Profiles(left, right), compare.Flames(left, right)
		d.BaselineSamples, d.CandidateSamples = left.Samples, right.Samples
		d.Summary = append(d.Summary, compare.SumUpProfile(d.Profile, left.Samples, right.Samples))
	}
	if len(d.Summary) > 0 {
		d.BaselineJVM, d.CandidateJVM = baseline.JVM(), candidate.JVM()
		d.Summary = slices.Concat(d.Summary, firstWarning("baseline", baseline), firstWarning("candidate", candidate))
	}
}

// firstWarning tells of a whole log or a sampled profile that was read only in part.
func firstWarning(side string, r Report) []string {
	var all []Warning
	for _, l := range r.Logs {
		all = append(all, l.Warnings...)
	}
	if p := mainProfile(r); p != nil && p.Stacks != nil {
		all = append(all, p.Warnings...)
	}
	if len(all) == 0 {
		return nil
	}
	if line := all[0].Line; line > 0 {
		side += fmt.Sprint(", at line ", line)
	}
	return []string{"In the " + side + ", " + all[0].Msg + "."}
}

func (d *Difference) addMethods(baseline, candidate Report, opt DiffOptions) {
	sel := compare.Selection{Method: opt.Method, Package: opt.Package, Shares: compare.SharesOf(opt.Profiles)}
	left, right := packedTrees(baseline), packedTrees(candidate)
	d.Methods, d.MethodsCompared = compare.Methods(left, right, sel)
	d.Deopts = compare.Deopts(baseline.Logs, candidate.Logs, sel)
	whole := len(baseline.Logs) > 0 && len(candidate.Logs) > 0
	if len(d.Methods) > 0 {
		d.Tree = new(d.Methods[0].Tree())
	} else if opt.Package == "" && (!whole || opt.Method != "") {
		d.Tree = compare.AnyTree(left, right, sel)
	}
	if len(d.Methods) == 0 && d.MethodsCompared > 0 && !sel.Finds(left) && !sel.Finds(right) {
		d.Summary = append(d.Summary, "Neither side has a call from or to "+opt.Package+".")
	} else if d.MethodsCompared > 1 || whole && opt.Method == "" || d.MethodsCompared == 1 && opt.Package != "" ||
		d.MethodsCompared == 1 && d.Tree == nil {
		d.Summary = append(d.Summary, compare.SumUpMethods(d.Methods, d.MethodsCompared, sel))
	}
	if whole && slices.ContainsFunc(slices.Concat(baseline.Logs, candidate.Logs), isHeadless) {
		d.Summary = append(d.Summary, "Without -XX:+PrintCompilation a log does not name the compiled methods, "+
			"so outermost calls stand for them.")
	}
}

// addCompiled tells of code that C2 did not compile at all.
func (d *Difference) addCompiled(baseline, candidate []*Log, sel compare.Selection) {
	d.Compiled = compare.Compiled(baseline, candidate, sel)
	inlining := slices.ContainsFunc(d.Methods, func(m MethodDiff) bool { return !m.Incidental() })
	switch sentence, leads := compare.SumUpCompiled(d.Compiled); {
	case sentence == "":
	case leads || !inlining:
		d.Summary = slices.Insert(d.Summary, 0, sentence)
	default:
		d.Summary = append(d.Summary, sentence)
	}
	if sentence := compare.SumUpCompilers(baseline, candidate); sentence != "" {
		d.Summary = slices.Insert(d.Summary, 0, sentence)
	}
}

// notePackage says so if d has parts that a package does not narrow. d may be nil.
func (d *Difference) notePackage(name string) *Difference {
	if d != nil && name != "" && len(d.Profile)+len(d.Comparisons)+len(d.CounterComparisons) > 0 {
		d.Summary = append(d.Summary, "The package "+name+" narrows only what the compilers did; "+
			"profiles, benchmarks and counters are compared whole.")
	}
	return d
}

func isHeadless(l *jitlog.Log) bool { return l.Compilations == 0 && l.Calls > 0 }

// mainProfile returns the profile that accounts for most of the time, as of a JMH log's several; or nil.
func mainProfile(r Report) (main *Artifact) {
	const rounding = 0.5 // percent
	most := 0.0
	for i := range r.Artifacts {
		a, sum := &r.Artifacts[i], 0.0
		for _, h := range a.Hotspots {
			sum += h.Percent
		}
		if sum > 0 && sum >= most-rounding {
			main, most = a, sum
		}
	}
	return main
}

// JVM returns the version and options of the JVM that wrote the input. It is
// nil if the input does not tell, or if it is from several versions.
func (r Report) JVM() *Run {
	var all []*Run
	for _, l := range r.Logs {
		all = append(all, l.Run)
	}
	for i := range r.Artifacts {
		all = append(all, r.Artifacts[i].Run)
	}
	all = slices.DeleteFunc(all, func(jvm *Run) bool { return jvm == nil })
	if len(all) == 0 || slices.ContainsFunc(all, func(jvm *Run) bool { return jvm.VMVersion != all[0].VMVersion }) {
		return nil
	}
	return all[0]
}

// OnlyOptions returns the options that only the baseline's JVM had, and those that only the
// candidate's had. It leaves out the names of files that the runs wrote.
func (d RunDifference) OnlyOptions() (baseline, candidate []string) {
	if d.BaselineJVM == nil || d.CandidateJVM == nil {
		return nil, nil
	}
	only := func(mine, theirs *Run) []string {
		others := lex.Set(theirs.VMOptions)
		return slices.DeleteFunc(strings.Fields(mine.VMOptions), func(option string) bool {
			return others[option] || lex.HasAnyPrefix(option, "-XX:LogFile=", "-XX:StartFlightRecording")
		})
	}
	return only(d.BaselineJVM, d.CandidateJVM), only(d.CandidateJVM, d.BaselineJVM)
}
