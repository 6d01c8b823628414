package extract

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A measurementRenderer makes up one run's output, and the values that it shows.
// Runs with the same layout source have the same rows, and differ in numbers.
type measurementRenderer func(layout, numbers *rand.Rand) (lines, values []string)

func randomScore(r *rand.Rand) float64 {
	return float64(1000+r.IntN(oneOf(r, 9_000, 900_000, 900_000_000))) / 1000
}

func renderJMH(layout, numbers *rand.Rand) (lines, values []string) {
	mark, width := oneOf(layout, ".", ","), oneOf(layout, 20, 44, 60)
	mode, unit, _ := strings.Cut(oneOf(layout, "avgt ns/op", "thrpt ops/ms", "ss ms/op", "sample us/op"), " ")
	format := func(v float64) string { return strings.Replace(fmt.Sprintf("%.3f", v), ".", mark, 1) }
	lines = []string{fmt.Sprintf("%-*s  (kind)  (size)    Mode  Cnt        Score       Error   Units", width, "Benchmark")}
	for i := range 6 {
		name, kind := "Till.total"+strconv.Itoa(i), oneOf(layout, "heap", "direct")
		score, spread := randomScore(numbers), randomScore(numbers)
		lines = append(lines, fmt.Sprintf("%-*s  %6s  %6d  %6s  %3d  %11s ± %9s  %6s", width, name, kind, 1<<i, mode, 15, format(score), format(spread), unit))
		values = append(values, rowValues(Row{Benchmark: name, Params: map[string]string{"kind": kind, "size": strconv.Itoa(1 << i)}, Score: score, Error: &spread, Unit: unit}))
	}
	return lines, values
}

func renderJMHLog(layout, numbers *rand.Rand) (lines, values []string) {
	for i := range 2 {
		name := oneOf(layout, "org.example.Till", "org.example.shop.checkout.internal.PriceListBuilderBenchmark") + ".total" + strconv.Itoa(i)
		score, spread := randomScore(numbers), randomScore(numbers)
		lines = append(lines, "# Benchmark mode: Average time, time/op", "# Benchmark: "+name, "# Parameters: (size = 16)", "", "# Fork: 1 of 1",
			"# Warmup Iteration   1: 9.100 ns/op", "Iteration   1: 8.200 ns/op", "", fmt.Sprintf("Result %q:", name), fmt.Sprintf("  %.3f ±(99.9%%) %.3f ns/op [Average]", score, spread), "")
		values = append(values, rowValues(Row{Benchmark: name, Params: map[string]string{"size": "16"}, Score: score, Error: &spread, Unit: "ns/op"}))
	}
	return lines, values
}

func renderMarkdown(layout, numbers *rand.Rand) (lines, values []string) {
	lines = []string{"| Benchmark | Size | Score | Error | Units |", "|---|--:|--:|--:|---|"}
	for i := range 4 {
		name := oneOf(layout, "total", "PriceListBuilderBenchmark.totalWithDiscounts") + strconv.Itoa(i)
		score, spread := randomScore(numbers), randomScore(numbers)
		lines = append(lines, fmt.Sprintf("| %s | 16 | %.3f | ± %.3f | ns/op |", name, score, spread))
		values = append(values, rowValues(Row{Benchmark: name, Params: map[string]string{"Size": "16"}, Score: score, Error: &spread, Unit: "ns/op"}))
	}
	return lines, values
}

func renderPerfStat(layout, numbers *rand.Rand) (lines, values []string) {
	group, mark, _ := strings.Cut(oneOf(layout, ",|.", ".|,", "\u202f|,", "’|.", "|."), "|")
	local := strings.NewReplacer(",", group, ".", mark)
	lines = []string{" Performance counter stats for 'java Till' (20 runs):", ""}
	for _, event := range []string{"page-faults", "cycles:u", "instructions", "L1-dcache-load-misses"} {
		high, low := 1+numbers.IntN(999), numbers.IntN(1000)
		text, value := fmt.Sprintf("%d,%03d", high, low), float64(1000*high+low)
		if layout.IntN(2) == 0 {
			text, value = text+",007", 1000*value+7
		}
		lines = append(lines, fmt.Sprintf("%18s      %-25s %s", local.Replace(text), event, local.Replace("#  433.206 M/sec                    ( +-  0.06% )")))
		values = append(values, fmt.Sprintln(event, value))
	}
	elapsed := randomScore(numbers)
	lines = append(lines, "", local.Replace(fmt.Sprintf("%18.9f seconds time elapsed%42s( +-  0.19%% )", elapsed, "")))
	return lines, append(values, fmt.Sprintln("time elapsed", elapsed))
}

func rowValues(r Row) string {
	if r.Error == nil {
		return fmt.Sprintln(r.Benchmark, "has no error")
	}
	return fmt.Sprintln(r.Benchmark, r.Params, r.Score, *r.Error, r.Unit)
}

// TestMeasurementsSurviveMail renders a run under each of two labels, in either
// order, and checks the values and that no comparison is lost or reversed.
func TestMeasurementsSurviveMail(t *testing.T) {
	for kind, render := range map[string]measurementRenderer{"jmh": renderJMH, "log": renderJMHLog, "markdown": renderMarkdown, "perf": renderPerfStat} {
		for name, fault := range mailFaults {
			t.Run(kind+"/"+name, func(t *testing.T) {
				for seed := range uint64(25) {
					r := rand.New(rand.NewPCG(seed, 0))
					labels := oneOf(r, [2]string{"Before", "After"}, [2]string{"JDK 17", "JDK 21"}, [2]string{"master", "With the patch"})
					var text strings.Builder
					var want []string
					for _, side := range r.Perm(2) {
						lines, values := render(rand.New(rand.NewPCG(seed, 1)), r)
						for _, line := range slices.Concat([]string{labels[side] + ":"}, lines, []string{""}) {
							text.WriteString(fault.apply(line) + "\n")
						}
						want = append(want, values...)
					}
					checkMeasurements(t, text.String(), want, labels[0])
				}
			})
		}
	}
}

func checkMeasurements(t *testing.T, text string, want []string, baseline string) {
	t.Helper()
	found := All(text)
	var got []string
	for _, a := range found.Artifacts {
		for _, r := range a.Rows {
			got = append(got, rowValues(r))
		}
		for _, c := range a.Counters {
			got = append(got, fmt.Sprintln(c.Event, c.Value))
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%s\ngave\n%v\nwant\n%v", text, got, want)
	}
	all := slices.Concat(found.Comparisons, found.CounterComparisons)
	if len(all) != len(want)/2 || slices.ContainsFunc(all, func(c Comparison) bool { return c.BaselineLabel != baseline }) {
		t.Fatalf("%s\ngave %+v\nwant %d comparisons against %q", text, all, len(want)/2, baseline)
	}
}
