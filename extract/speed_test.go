package extract

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

func benchmarkAll(b *testing.B, text string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		All(text)
	}
}

// BenchmarkMail reads a reply with no artifact in it, as most posts are.
func BenchmarkMail(b *testing.B) {
	text, err := os.ReadFile("testdata/mail.txt")
	if err != nil {
		b.Fatal(err)
	}
	benchmarkAll(b, string(text))
}

// denseText is size bytes of labelled runs, each with numbers of its own.
func denseText(render measurementRenderer, size int) string {
	r := rand.New(rand.NewPCG(1, 0))
	var text strings.Builder
	for i := uint64(0); text.Len() < size; i++ {
		lines, _ := render(rand.New(rand.NewPCG(i/2, 0)), r)
		fmt.Fprintf(&text, "%s:\n%s\n\n", []string{"Before", "After"}[i%2], strings.Join(lines, "\n"))
	}
	return text.String()
}

func compiled(render func(*rand.Rand, bool) (lines, values []string)) measurementRenderer {
	return func(_, numbers *rand.Rand) (lines, values []string) { return render(numbers, true) }
}

// templated renders rows copies of row between head and tail. The row's verbs
// are its index and two scores.
func templated(head, row, tail string, rows int) measurementRenderer {
	return func(_, numbers *rand.Rand) (lines, values []string) {
		var text strings.Builder
		for i := range rows {
			fmt.Fprintf(&text, row, i, randomScore(numbers), randomScore(numbers))
		}
		return []string{head + strings.TrimRight(text.String(), ",\n") + tail}, nil
	}
}

const jsonRow = `    {
        "benchmark" : "org.example.Till.total%d",
        "mode" : "avgt",
        "forks" : 1,
        "primaryMetric" : {
            "score" : %.6f,
            "scoreError" : %.6f,
            "scoreUnit" : "ns/op"
        }
    },
`

// BenchmarkDense reads artifacts alone, at sizes that show the time to be linear.
func BenchmarkDense(b *testing.B) {
	for _, format := range []struct {
		name   string
		render measurementRenderer
	}{
		{"jmh", renderJMH}, {"log", renderJMHLog}, {"markdown", renderMarkdown}, {"perf", renderPerfStat},
		{"inlining", compiled(renderTree)}, {"assembly", compiled(renderListing)}, {"profile", compiled(renderProfile)},
		{"csv", templated(`"Benchmark","Mode","Threads","Samples","Score","Score Error (99.9%)","Unit","Param: size"`+"\n",
			`"org.example.Till.total%d","avgt",1,15,%.6f,%.6f,"ns/op",16`+"\n", "", 6)},
		{"json", templated("[\n", jsonRow, "\n]", 6)},
		{"sides", templated("Benchmark       Baseline (ns/op)   Patched (ns/op)\n", "Till.total%d  %19.3f  %16.3f\n", "", 6)},
		{"luceneutil", templated("          Task    QPS trunk      StdDev   QPS patch      StdDev        Pct diff\n",
			"         Term%d %12.2f      (4.0%%) %11.2f      (3.5%%)    1.3%% ( -12%% -   16%%)\n", "", 6)},
		{"hyperfine", templated("", "Benchmark 1: java Till%d\n  Time (mean ± σ):  %10.1f ms ± %8.1f ms    [User: 28.1 ms, System: 9.9 ms]\n\n", "", 2)},
		{"dacapo", templated("", "===== DaCapo 23.11 h%[1]d completed warmup 1 in %.0[2]f msec =====\n===== DaCapo 23.11 h%[1]d PASSED in %.0[3]f msec =====\n", "", 3)},
		{"time", templated("", "$ time java Till%d\n\nreal\t0m%.3fs\nuser\t0m%.3fs\nsys\t0m0.020s\n", "", 1)},
		{"prose", templated("", "With %d threads, on JDK 17 it takes %.0f ms, and on JDK 21 it takes %.0f ms.\n", "", 1)},
	} {
		for _, size := range []int{100_000, 10_000_000} {
			b.Run(fmt.Sprintf("%s/%dkB", format.name, size/1000), func(b *testing.B) {
				text := denseText(format.render, size)
				if len(All(text).Artifacts) == 0 {
					b.Fatal("no artifact")
				}
				benchmarkAll(b, text)
			})
		}
	}
}

// BenchmarkOneLine reads texts that have lost every newline.
func BenchmarkOneLine(b *testing.B) {
	for _, size := range []int{100_000, 10_000_000} {
		repeated := func(s string) string { return strings.Repeat(s, size/len(s)) }
		for name, text := range map[string]string{
			"prose":  repeated("On JDK 17 that takes 340 ms, and on JDK 21 the same class needs 4925 ms. "),
			"jmh":    strings.ReplaceAll(denseText(renderJMH, size), "\n", " "),
			"digits": repeated("1"),
			"markup": repeated("> {code}**a** `b` &amp; ?? <td>1</td> "),
		} {
			b.Run(fmt.Sprintf("%s/%dkB", name, size/1000), func(b *testing.B) { benchmarkAll(b, text) })
		}
	}
}
