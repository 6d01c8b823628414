package extract

import (
	"fmt"
	"strings"
	"testing"
)

// jmhRuns writes JMH's JSON of runs that are each given as "benchmark option score".
func jmhRuns(t *testing.T, runs ...string) Report {
	t.Helper()
	for i, run := range runs {
		f := strings.Fields(run)
		runs[i] = fmt.Sprintf(`{"jmhVersion": "1.37", "benchmark": %q, "mode": "avgt", "threads": 1, "jvmArgs": [%q],
			"primaryMetric": {"score": %s, "scoreError": 1, "scoreUnit": "ns/op"}}`, f[0], f[1], f[2])
	}
	return read(t, "[\n"+strings.Join(runs, ",\n")+"\n]\n")
}

func TestWhichRunsPair(t *testing.T) {
	const g1, z = "a.B.x -XX:+UseG1GC 100", "a.B.x -XX:+UseZGC 200"
	for _, c := range []struct {
		baseline, candidate []string
		want                string
	}{
		{[]string{g1, z}, []string{z, g1}, "100:100 200:200 "},
		{[]string{g1, z}, []string{"a.B.x -Xint 900", g1}, "100:100 200:900 "},
		{[]string{g1}, []string{z}, "100:200 "},
		{[]string{g1, z}, []string{g1}, "100:100 the candidate did not run it with the JVM options -XX:+UseZGC;"},
		{[]string{g1, "c.B.x -Xint 5"}, []string{"c.B.x -Xint 5"}, "5:5 the candidate lacks it;"},
		{[]string{g1}, []string{"c.B.x -Xint 5"},
			"the candidate has it in the package c;the baseline has it in the package a;"},
	} {
		d, got := DiffResults(jmhRuns(t, c.baseline...), jmhRuns(t, c.candidate...)), ""
		for _, pair := range d.Comparisons {
			got += fmt.Sprintf("%v:%v ", pair.Baseline, pair.Candidate)
		}
		for _, u := range d.Unpaired {
			got += u.Why + ";"
		}
		if got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
