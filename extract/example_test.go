package extract_test

import (
	"fmt"

	"github.com/perflore/perflore/extract"
)

// A reply quotes two runs, newest first. The mailer has wrapped a row, and the
// archive has lost every "±".
func ExampleAll() {
	report := extract.All(`
> With the patch:
> Benchmark         (size)  Mode  Cnt   Score   Error  Units
> Pad.fill             256  avgt   30  14.210 ? 0.120
> ns/op
>
> Baseline:
> Benchmark         (size)  Mode  Cnt   Score   Error  Units
> Pad.fill             256  avgt   30  19.870 ? 0.302  ns/op

Good, that should settle JDK-8301234.`)

	for _, a := range report.Artifacts {
		row := a.Rows[0]
		fmt.Printf("%s, lines %d-%d: %s %v %v ± %v %s\n", a.Label, a.FirstLine, a.LastLine, row.Benchmark, row.Params, row.Score, *row.Error, row.Unit)
	}
	for _, c := range report.Comparisons {
		fmt.Printf("%s: %+.1f%%, %s\n", c.Benchmark, c.Change, c.Verdict)
	}
	fmt.Println(report.Bugs)
	// Output:
	// With the patch, lines 3-5: Pad.fill map[size:256] 14.21 ± 0.12 ns/op
	// Baseline, lines 8-9: Pad.fill map[size:256] 19.87 ± 0.302 ns/op
	// Pad.fill: -28.5%, faster
	// [JDK-8301234]
}

func ExampleAll_prose() {
	c := extract.All("On JDK 21 the class loads in 4925 ms; on JDK 17 it took 340 ms.").Comparisons[0]
	fmt.Printf("%s is %.1f times %s than %s\n", c.CandidateLabel, c.Slowdown, c.Verdict, c.BaselineLabel)
	// Output: JDK 21 is 14.5 times slower than JDK 17
}

// perf prints numbers in the locale of its user, here a German one.
func ExampleCounter() {
	report := extract.All(`
             3.160      page-faults    #    0,030 M/sec
       0,085036213 seconds time elapsed`)
	for _, c := range report.Artifacts[0].Counters {
		fmt.Println(c.Event, c.Value)
	}
	// Output:
	// page-faults 3160
	// time elapsed 0.085036213
}

// A row that is cut short is reported, and the others are kept.
func ExampleWarning() {
	table := extract.All(`Pad.fill  avgt  30  19.870 ± 0.302  ns/op
Pad.trim  avgt  30`).Artifacts[0]
	fmt.Println(len(table.Rows), table.Warnings)
	// Output: 1 [{2 JMH row has no score and unit}]
}

func ExampleDiffBenchmarks() {
	baseline := extract.All("Pad.fill  avgt  30     1.280 ± 0.052  us/op").Artifacts[0]
	candidate := extract.All("Pad.fill  avgt  30  1262.000 ± 45.000  ns/op").Artifacts[0]
	c := extract.DiffBenchmarks(baseline, candidate)[0]
	fmt.Println(c.Baseline, c.Candidate, c.Unit, c.Verdict)
	// Output: 1.28 1.262 us/op noise
}

func ExampleSides() {
	baseline, candidate, ok := extract.Sides([]extract.Artifact{{Label: "JDK 23"}, {Label: "JDK 22"}})
	fmt.Println(baseline.Label, "→", candidate.Label, ok)
	// Output: JDK 22 → JDK 23 true
}

func ExampleArtifact_Fingerprint() {
	original := extract.All("Pad.fill    avgt   30  19.870 ± 0.302  ns/op").Artifacts[0]
	quoted := extract.All("> > Pad.fill avgt 30 19.870 ? 0.302\n> > ns/op").Artifacts[0]
	fmt.Println(original.Fingerprint() == quoted.Fingerprint())
	// Output: true
}
