package timing_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract"
)

// The texts are invented. Each wants its pairs as "baseline>candidate".
func TestPairs(t *testing.T) {
	row := func(score string) string {
		return "Benchmark  Mode  Cnt  Score  Error  Units\nIds.parse  avgt  10  " + score + " ± 0.100  ns/op\n\n"
	}
	const one, many = "# Threads: 1 thread, will synchronize iterations\n", "# Threads: 8 threads, will synchronize iterations\n"
	for _, tt := range []struct{ want, text string }{
		{"4>5 20>90", "JDK 17: p50 4 ms, p99 20 ms\nJDK 21: p99 90 ms, p50 5 ms"},
		{"4>5 20>90", "Before: 4 ms median, 20 ms max\nAfter: 5 ms median, 90 ms max"},
		{"20>90", "JDK 17: p50 4 ms, p99 20 ms\nJDK 21: p99 90 ms"},
		{"", "On JDK 17 the median is 4 ms. On JDK 21 the p99 is 90 ms."},
		{"20>90", "p99 is 20 ms on JDK 17 and 90 ms on JDK 21."},
		{"51>78", "It needs longer: before 51 seconds, now 78 seconds."},
		{"760>1025", "It used to finish in 12 min 40 sec and now needs 17 min 5 sec."},
		{"61>44", "JDK 17 gives 61 fps and JDK 21 gives 44 fps."},
		{"74>12", "With -XX:-DontCompileHugeMethods the query sped up from 74 s to 12 s."},
		{"", "Warmup iterations go from 10 s to 2 s each."},
		{"", "Token lifetime drops from 60 min to 15 min."},
		{"7>19", "Checked out tag v1.8.2:\n" + row("7.000") + "then tag v1.9.0, no other change:\n" + row("19.000")},
		{"19>7", "21u as it stands\n" + row("19.000") + "21u + backport\n" + row("7.000")},
		{"6>7 40>90", "Before\n\n" + one + row("6.000") + many + row("40.000") +
			"After\n\n" + one + row("7.000") + many + row("90.000")},
		{"", "Before\n\n" + one + row("6.000") + "After\n\n" + many + row("90.000")},
	} {
		var got []string
		for _, c := range extract.All(tt.text).Comparisons {
			got = append(got, fmt.Sprint(c.Baseline, ">", c.Candidate))
		}
		if strings.Join(got, " ") != tt.want {
			t.Errorf("%q: got %v, want %s", tt.text, got, tt.want)
		}
	}
}
