package extract

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
)

// The results are invented. A spreadsheet or a script may put their parts in any order.

func checkTill(t *testing.T, text, format string) {
	t.Helper()
	found := All(text).Artifacts
	if len(found) != 1 || found[0].Format != format || len(found[0].Rows) != 2 {
		t.Fatalf("got %+v from\n%s", found, text)
	}
	for i, r := range found[0].Rows {
		got := fmt.Sprint(r.Benchmark, r.Params, r.Mode, r.Threads, r.Score, r.Unit)
		want := fmt.Sprint("org.example.Till.total", map[string]string{"size": strconv.Itoa(i + 1)}, "avgt", 4, 14.25, "us/op")
		if got != want || r.Error == nil || *r.Error != 0.5 {
			t.Fatalf("got %s ± %v, want %s ± 0.5, from\n%s", got, r.Error, want, text)
		}
	}
}

func TestCSVInAnyOrder(t *testing.T) {
	lines := [][]string{
		{"Benchmark", "Mode", "Threads", "Samples", "Score", "Score Error (99.9%)", "Unit", "Param: size"},
		{"org.example.Till.total", "avgt", "4", "30", "14.25", "0.5", "us/op", "1"},
		{"org.example.Till.total", "avgt", "4", "30", "14.25", "0.5", "us/op", "2"},
	}
	r := rand.New(rand.NewPCG(3, 0))
	for range 400 {
		order, comma, quote := r.Perm(len(lines[0])), oneOf(r, ",", ";"), oneOf(r, "", `"`)
		var text strings.Builder
		for _, line := range lines {
			var cells []string
			for _, i := range order {
				cells = append(cells, quote+line[i]+quote)
			}
			text.WriteString(strings.Join(cells, comma) + "\r\n")
		}
		checkTill(t, text.String(), "jmh-csv")
	}
}

func TestJSONInAnyOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	object := func(members ...string) string {
		r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return "{" + strings.Join(members, ",") + "}"
	}
	result := func(size string) string {
		return object(`"benchmark":"org.example.Till.total"`, `"mode":"avgt"`, `"threads":4`, `"jvmArgs":["-Dbrace=}"]`,
			`"params":{"size":"`+size+`"}`, `"secondaryMetrics":{}`,
			`"primaryMetric":`+object(`"score":14.25`, `"scoreError":0.5`, `"scoreUnit":"us/op"`, `"rawData":[[14.0,14.5]]`))
	}
	for range 200 {
		compact := "[" + result("1") + "," + result("2") + "]"
		var indented bytes.Buffer
		if err := json.Indent(&indented, []byte(compact), "", "  "); err != nil {
			t.Fatal(err)
		}
		checkTill(t, compact, "jmh-json")
		checkTill(t, indented.String(), "jmh-json")
	}
}
