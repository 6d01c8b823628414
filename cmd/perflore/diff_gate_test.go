package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract"
)

// inventedResult is one element of JMH's JSON, with its keys in the order that jq -S gives.
func inventedResult(name string, threads int, score, spread float64, options ...string) string {
	args, _ := json.Marshal(append([]string{}, options...))
	return fmt.Sprintf(`{"benchmark":"org.example.Till.%s","jvmArgs":%s,"mode":"avgt",`+
		`"primaryMetric":{"score":%g,"scoreError":%g,"scoreUnit":"ns/op"},`+
		`"secondaryMetrics":{"gc.time":{"score":%g,"scoreError":"NaN","scoreUnit":"ms"}},"threads":%d}`,
		name, args, score, spread, 1000/score, threads)
}

func savedResults(t *testing.T, results ...string) string {
	return saved(t, "run.json", "["+strings.Join(results, ",\n")+"]")
}

// outcome runs the binary, and returns all that it printed and its exit status.
func (f folder) outcome(args ...string) (printed string, status int) {
	cmd := f.command(args...)
	var out strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &out
	_ = cmd.Run() // the status tells
	return out.String(), cmd.ProcessState.ExitCode()
}

func TestDiffAsAGate(t *testing.T) {
	f, same := folder{t, t.TempDir()}, inventedResult("copy", 1, 50, 1)
	baseline := savedResults(t, inventedResult("total", 1, 100, 1), same)
	total := func(score, spread float64, options ...string) string {
		return inventedResult("total", 1, score, spread, options...)
	}
	for _, c := range []struct {
		candidate []string
		status    int
		want      string
	}{
		{[]string{total(125, 1), same}, 3, "Till.total: 25% slower"},
		{[]string{total(110, 1), same}, 0, "Passed"},
		{[]string{total(50, 1), same}, 0, "2.0× more"}, // gc.time alone is worse
		{[]string{total(160, 90), same}, 0, "inconclusive: 60% slower"},
		{[]string{same}, 3, "Till.total: the candidate lacks it"},
		{nil, 3, "the candidate lacks 2 results"},
		{[]string{inventedResult("total", 8, 100, 1), same}, 3, "the candidate ran it with 8 threads"},
		{[]string{total(100, 1), same, inventedResult("extra", 1, 5, 1)}, 0, "since the baseline lacks it"},
		{[]string{total(100, 1), same, total(130, 1)}, 3, "The candidate has 2 runs of org.example.Till.total: 100; 130 ns/op"},
		{[]string{total(100, 1, "-XX:+UseZGC"), same}, 0, "only the candidate has -XX:+UseZGC"},
		{[]string{inventedResult("total", 8, 100, 1, "-Xint"), same}, 3, "only the candidate has -Xint"},
	} {
		for _, format := range []string{"text", "markdown"} {
			out, status := f.outcome("diff", baseline, savedResults(t, c.candidate...), "--fail-slower", "10%", "--format", format)
			if status != c.status || !strings.Contains(out, c.want) {
				t.Errorf("want status %d and %q; got %d and\n%s", c.status, c.want, status, out)
			}
		}
	}
}

func TestGateRefusesWhatItCannotJudge(t *testing.T) {
	f, pair := folder{t, t.TempDir()}, saved(t, "pair.txt", inventedPair)
	trees := saved(t, "trees.txt", "JDK 22:\n@ 7 Till::total (32 bytes) inline\n\nJDK 23:\n@ 7 Till::total (32 bytes) too big\n")
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{pair, "--fail-slower", "10"}, 3, "3.0× slower"},
		{[]string{pair, "--fail-slower", "250,5 %"}, 0, "Passed"},
		{[]string{pair, "--fail-slower", "0.1"}, 2, "with its sign"},
		{[]string{pair, "--fail-slower", "much"}, 2, "such as 10%"},
		{[]string{pair, "--format", "html"}, 2, "have text, markdown, json"},
		{[]string{trees, "--fail-slower", "10%"}, 1, "nothing to judge"},
		{[]string{trees, "--format", "markdown"}, 0, "\n    "},
	} {
		if out, status := f.outcome(append([]string{"diff"}, c.args...)...); status != c.status || !strings.Contains(out, c.want) {
			t.Errorf("%q: want status %d and %q; got %d and\n%s", c.args, c.status, c.want, status, out)
		}
	}
}

func TestDiffListsUnpairedRowsInJSON(t *testing.T) {
	f := folder{t, t.TempDir()}
	pair := saved(t, "pair.txt", strings.Replace(inventedPair, "Pad.trim", "Pad.crop", 1))
	var d extract.Difference
	if err := json.Unmarshal([]byte(f.output("diff", "--json", pair)), &d); err != nil {
		t.Fatal(err)
	}
	if u := d.Unpaired; len(u) != 2 || u[0].Benchmark != "Pad.trim" || u[0].Side != "baseline" || u[0].Params["size"] != "256" ||
		u[1].Benchmark != "Pad.crop" || u[1].Why != "the baseline lacks it" {
		t.Errorf("unpaired = %+v", u)
	}
}

func TestMarkdownKeepsNamesAsText(t *testing.T) {
	f := folder{t, t.TempDir()}
	const name = "a|<img>@team"
	out := f.output("diff", "--format", "markdown",
		savedResults(t, inventedResult(name, 1, 100, 1)), savedResults(t, inventedResult(name, 1, 200, 1)))
	if strings.Contains(out, "<img>") || strings.Contains(out, "@team") || !strings.Contains(out, `a\|`) {
		t.Errorf("the name is markup in\n%s", out)
	}
}
