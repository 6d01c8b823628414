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

// BenchmarkDense reads artifacts alone, at sizes that show the time to be linear.
func BenchmarkDense(b *testing.B) {
	for _, format := range []struct {
		name   string
		render measurementRenderer
	}{
		{"jmh", renderJMH}, {"log", renderJMHLog}, {"markdown", renderMarkdown}, {"perf", renderPerfStat},
		{"inlining", compiled(renderTree)}, {"assembly", compiled(renderListing)}, {"profile", compiled(renderProfile)},
	} {
		for _, size := range []int{100_000, 10_000_000} {
			b.Run(fmt.Sprintf("%s/%dkB", format.name, size/1000), func(b *testing.B) { benchmarkAll(b, denseText(format.render, size)) })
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
