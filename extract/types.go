package extract

import (
	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/compare"
)

// An Artifact is one table, tree or listing, with its Kind, Format, Label, lines
// and Warnings. Its items are in Rows, Calls, Instructions, Counters or Hotspots,
// by its kind; its methods Len, Head, Table and Symbols serve for any kind. Its
// Fingerprint identifies it by its values, so a quoted copy has the same one.
// See [artifact.Artifact].
type Artifact = artifact.Artifact

// A Kind says which of an [Artifact]'s item lists is filled. Its Title is a
// heading such as "Inlining tree", and its Item a noun such as "call".
type Kind = artifact.Kind

// The kinds of artifact.
const (
	Benchmark = artifact.Benchmark // "benchmark": Rows
	Inlining  = artifact.Inlining  // "inlining": Calls
	Assembly  = artifact.Assembly  // "assembly": Instructions
	Counters  = artifact.Counters  // "counters": Counters
	Profile   = artifact.Profile   // "profile": Hotspots
)

// Kinds lists the kinds, in the order in which to show them.
func Kinds() []Kind { return artifact.Kinds() }

// ParseKind reads the name of a kind, or a usual word for it such as "jmh" or "asm".
func ParseKind(name string) (Kind, bool) { return artifact.ParseKind(name) }

// KindNames is [Kinds] as text, for lists of choices.
func KindNames() (names []string) {
	for _, kind := range Kinds() {
		names = append(names, string(kind))
	}
	return names
}

// A Warning gives the Line and Msg of something that looked like part of an
// artifact and did not parse.
type Warning = artifact.Warning

// A Row is one benchmark result: Benchmark, Params, Mode, Count, Score, Error and
// Unit as written, and Normalized, NormalizedUnit and Better for comparing. See [artifact.Row].
type Row = artifact.Row

// A Direction says which way a measurement improves. It is empty where neither
// does, as for gc.alloc.rate.
type Direction = artifact.Direction

// The directions.
const (
	Lower  = artifact.Lower  // "lower"
	Higher = artifact.Higher // "higher"
)

// A Fork is the Warmup and Measured iterations of one JVM.
type Fork = artifact.Fork

// A Run is the JMHVersion, VMVersion and VMOptions that head a JMH log.
type Run = artifact.Run

// A Counter is one line of perf stat or of the shell's time: its Event, Value,
// Unit and Variance. See [artifact.Counter].
type Counter = artifact.Counter

// A Call is one call site of an inlining tree: its Depth, Parent, BCI, Method and
// Bytes, whether it was Inlined, the Reason, and the Flag that governs a failure.
// Its Explain method puts a failure into a sentence, and Intrinsic reports whether
// the compiler used code of its own. See [artifact.Call].
type Call = artifact.Call

// A Receiver is one entry of a call site's type profile: a Class, seen Count times of Total.
type Receiver = artifact.Receiver

// A Compilation is the PrintCompilation header above an inlining tree: its ID,
// Tier, Method and Bytes, and whether it is OSR.
type Compilation = artifact.Compilation

// An Instruction is one line of a listing: its Address, Prefix, Mnemonic, Operands,
// Percent of samples, Comment and Frames. See [artifact.Instruction].
type Instruction = artifact.Instruction

// A Frame is the Method, BCI and SourceLine that an instruction was inlined from.
type Frame = artifact.Frame

// A Region is Instructions[Start:End] of a listing, from one Method and Compiler,
// such as a perfasm hot region. See [artifact.Region].
type Region = artifact.Region

// A Hotspot is one line of a flat profile: its Percent, Symbol and Module.
type Hotspot = artifact.Hotspot

// A Comparison sets the Candidate score of a Benchmark against its Baseline. Change
// is in percent. Slowdown is the ratio of their costs, whichever way the Unit runs:
// 2 is twice as slow. See [compare.Comparison].
type Comparison = compare.Comparison

// A Verdict is what a [Comparison] shows.
type Verdict = compare.Verdict

// The verdicts. Faster and Slower stand for better and worse in any unit.
const (
	Faster = compare.Faster // "faster"
	Slower = compare.Slower // "slower"
	Noise  = compare.Noise  // "noise": within error
)

// A Role says how much a [Comparison] has to say about a benchmark's cost.
type Role = compare.Role

// The roles. A secondary result can worsen while the benchmark improves.
const (
	Primary    = compare.Primary    // "primary": the benchmark's own score, or a command's elapsed time
	Allocation = compare.Allocation // "allocation": bytes allocated for each operation
	Secondary  = compare.Secondary  // "secondary": gc.time, a percentile, a counter
)

// An Unpaired is a Benchmark, with its Params, that only one Side has, and Why it has no partner.
type Unpaired = compare.Unpaired

// A Repeated is a Benchmark that one Side ran more than once, with its Scores. If the
// other has as many runs they are compared in order, and otherwise the last of each is.
type Repeated = compare.Repeated

// An OptionsChange lists the JVM options that were Removed and Added between the two runs of some Benchmarks.
type OptionsChange = compare.OptionsChange

// The values of the Side of an [Unpaired] or a [Repeated].
const (
	Baseline  = compare.Baseline  // "baseline"
	Candidate = compare.Candidate // "candidate"
)

// A TreeDiff sets two inlining trees side by side in its Rows. Its Summary tells
// of the difference most likely to matter. See [compare.TreeDiff].
type TreeDiff = compare.TreeDiff

// A DiffRow is one call site, with its Status and Depth. Left is the baseline's
// call and Right the candidate's; either is nil where that tree lacks it.
type DiffRow = compare.DiffRow

// A DiffStatus says how the sides of a [DiffRow] compare.
type DiffStatus = compare.DiffStatus

// The statuses. Sizes and bytecode indexes move with any edit of the source,
// so they alone do not make a row Changed.
const (
	Same      = compare.Same      // "same"
	Changed   = compare.Changed   // "changed": another callee, or another decision about it
	OnlyLeft  = compare.OnlyLeft  // "only-left"
	OnlyRight = compare.OnlyRight // "only-right"
)
