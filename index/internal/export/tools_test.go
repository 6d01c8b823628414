package export_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
)

// totals is a query for a view's number of rows, and each column's count and sum.
func totals(v index.View, from string, sumText bool) string {
	terms := []string{"count(*)"}
	for _, c := range v.Columns {
		name := `"` + c.Name + `"`
		terms = append(terms, "count("+name+")")
		switch {
		case c.Type == "integer" || c.Type == "real" || c.Type == "boolean":
			terms = append(terms, "coalesce(sum(CAST("+name+" AS DOUBLE)), 0)")
		case c.Type == "text" && sumText:
			terms = append(terms, "coalesce(sum(length("+name+")), 0)")
		}
	}
	return "SELECT " + strings.Join(terms, ", ") + " FROM " + from + ";\n"
}

// sameTotals has another engine add up every view, and compares with our own answers.
func sameTotals(t *testing.T, from string, sumText bool, engine func(script string) string) {
	t.Helper()
	var script string
	views := index.Views()
	for _, v := range views {
		script += totals(v, fmt.Sprintf(from, v.Name), sumText)
	}
	lines := strings.Fields(engine(script))
	if len(lines) != len(views) {
		t.Fatalf("%d answers for %d views: %q", len(lines), len(views), lines)
	}
	for i, v := range views {
		got, want := strings.Split(lines[i], ","), strings.Split(answer(t, demo, totals(v, v.Name, sumText)), ",")
		if want[0] == "0" {
			t.Errorf("the sample leaves %s empty", v.Name)
		}
		for n := range want {
			a, err := strconv.ParseFloat(got[n], 64)
			must(t, err)
			b, err := strconv.ParseFloat(want[n], 64)
			must(t, err)
			if math.Abs(a-b) > 1e-12*math.Abs(b) {
				t.Errorf("%s: total %d is %v, want %v", v.Name, n, a, b)
			}
		}
	}
}

func TestDuckDBReadsExports(t *testing.T) {
	for _, format := range []string{"parquet", "csv", "jsonl"} {
		t.Run(format, func(t *testing.T) {
			dir := exported(t, demo, index.ExportRequest{Format: format, Addresses: true})
			duckdb := func(script string) string { return run(t, dir, "duckdb", "-csv", "-noheader", "-c", script) }
			// CSV changes text that a spreadsheet would evaluate, and DuckDB guesses its own types for text.
			sameTotals(t, "'%s."+format+"'", format == "parquet", duckdb)
			got := duckdb("SELECT epoch(created)::BIGINT FROM 'threads." + format + "' WHERE id = 'JDK-9900140'")
			if got != "1758703500\n" { // 2025-09-24 08:45 UTC
				t.Errorf("the date is %q", got)
			}
		})
	}
}

func TestParquetTypes(t *testing.T) {
	duckTypes := map[string]string{
		"text": "VARCHAR", "integer": "BIGINT", "real": "DOUBLE", "boolean": "BOOLEAN", "timestamp": "TIMESTAMP WITH TIME ZONE", "json": "JSON",
	}
	var script, want string
	for _, v := range index.Views() {
		script += "SELECT column_name, column_type FROM (DESCRIBE FROM '" + v.Name + ".parquet');"
		for _, c := range v.Columns {
			want += c.Name + "," + duckTypes[c.Type] + "\n"
		}
	}
	// An export without rows has its columns too.
	dir := exported(t, demo, index.ExportRequest{Format: "parquet", Query: "zeppelin"})
	if got := run(t, dir, "duckdb", "-csv", "-noheader", "-c", script); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestSQLite3ReadsExport(t *testing.T) {
	path := exported(t, demo, index.ExportRequest{Format: "sqlite", Addresses: true})
	sameTotals(t, "%s", true, func(script string) string { return run(t, "", "sqlite3", "-csv", path, script) })
	if got := run(t, "", "sqlite3", path, "PRAGMA integrity_check"); got != "ok\n" {
		t.Error(got)
	}
}

func TestBenchstatReadsExport(t *testing.T) {
	path := exported(t, demo, index.ExportRequest{Format: "gobench", Query: "bench:Cosine.similarity"})
	got := strings.Join(strings.Fields(run(t, "", "benchstat", "-col", "run", path)), " ")
	for _, want := range []string{"JDK 25 │ JDK 26", "Cosine.similarity/dims=768 61.63n ± 1% 69.41n ± 1% +12.63% (p=0.000 n=10)"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
}

func TestJMHOfASearch(t *testing.T) {
	var results []struct {
		Benchmark        string
		Params           map[string]string
		PrimaryMetric    struct{ Score float64 }
		SecondaryMetrics map[string]struct{ Score float64 }
	}
	must(t, json.Unmarshal([]byte(read(t, exported(t, demo, index.ExportRequest{Format: "jmh", Query: "bench:Hex.formatLong"}))), &results))
	want := "[{Hex.formatLong map[run:Before] {9.812} map[gc.alloc.rate.norm:{56}]} {Hex.formatLong map[run:After] {14.63} map[gc.alloc.rate.norm:{88}]}]"
	if got := fmt.Sprint(results); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
