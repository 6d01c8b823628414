package present

import (
	"fmt"
	"testing"

	"github.com/perflore/perflore/extract"
)

// The results are invented.
func TestChange(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"Till.total avgt", "100.000 ± 1.000 ns/op", "101.000 ± 1.000 ns/op", "within error"},
		{"Till.total avgt", "100.000 ± 1.000 ns/op", "125.000 ± 1.000 ns/op", "25% slower"},
		{"Till.total thrpt", "100.000 ± 1.000 ops/s", "80.000 ± 1.000 ops/s", "25% slower"},
		{"Till.total avgt", "100.000 ± 1.000 ns/op", "80.000 ± 1.000 ns/op", "25% faster"},
		{"Till.total thrpt", "100.000 ± 1.000 ops/s", "125.000 ± 1.000 ops/s", "25% faster"},
		{"Till.total thrpt", "100.000 ± 1.000 ops/s", "25.000 ± 1.000 ops/s", "4.0× slower"},
		{"Till.total avgt", "100.000 ± 1.000 ns/op", "160.000 ± 90.000 ns/op", "inconclusive: 60% slower, within error"},
		{"Till.total:gc.alloc.rate.norm avgt", "16.000 ± 0.001 B/op", "64.000 ± 0.001 B/op", "4.0× more"},
		{"Till.total:gc.alloc.rate.norm avgt", "32.000 ± 0.001 B/op", "24.000 ± 0.001 B/op", "25% less"},
		{"Till.total:gc.alloc.rate.norm avgt", "0.002 ± 0.001 B/op", "24.000 ± 0.001 B/op", "up from next to none"},
		{"Till.total:gc.alloc.rate.norm avgt", "24.000 ± 0.001 B/op", "≈ 10⁻⁶ B/op", "down to next to none"},
		{"Till.total:gc.alloc.rate.norm avgt", "0.002 ± 0.001 B/op", "0.009 ± 0.001 B/op", "next to none in both"},
		{"Till.total:gc.time avgt", "20.000 ms", "40.000 ms", "2.0× more"},
	} {
		found := extract.All(fmt.Sprintf("Before:\n%s 5 %s\n\nAfter:\n%[1]s 5 %[3]s\n", c.name, c.before, c.after)).Comparisons
		if len(found) != 1 || Change(found[0]) != c.want {
			t.Errorf("%s from %s to %s: got %+v, want %q", c.name, c.before, c.after, found, c.want)
		}
	}
}

func TestSettingsShowWhatDiffers(t *testing.T) {
	size := map[string]string{"size": "8"}
	for want, rows := range map[string][]extract.Comparison{
		"size=8":            {{Params: size, Mode: "avgt", Threads: 1}, {Mode: "avgt", Threads: 1}},
		"size=8, avgt":      {{Params: size, Mode: "avgt"}, {Mode: "thrpt"}},
		"size=8, 4 threads": {{Params: size, Threads: 4}, {Threads: 1}},
	} {
		if got := ComparisonTables(rows)[0].Settings(rows[0]); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
