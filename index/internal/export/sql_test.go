package export_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
)

func TestQueriesOnlyRead(t *testing.T) {
	other := filepath.Join(t.TempDir(), "other.db")
	for query, want := range map[string]string{
		"DELETE FROM record":                               "only queries that read",
		"WITH x AS (SELECT 1) DELETE FROM record":          "only queries that read",
		"DROP VIEW threads":                                "only queries that read",
		"CREATE TEMP TABLE t (a)":                          "only queries that read",
		"PRAGMA query_only = 0":                            "only queries that read",
		"BEGIN IMMEDIATE":                                  "only queries that read",
		"ATTACH '" + other + "' AS other":                  "only queries that read",
		"VACUUM INTO '" + other + "'":                      "only queries that read",
		"SELECT writefile('" + other + "', 'x')":           "no such function",
		"SELECT load_extension('" + other + "')":           "not authorized",
		"SELECT 1; DELETE FROM record":                     "one SQL statement, not 2",
		"-- nothing;":                                      "one SQL statement, not 0",
		"SELECT nope FROM threads":                         "no such column: nope",
		"SELECT json(iif(posts > 4, '{', 1)) FROM threads": "malformed JSON",
	} {
		if err := demo.SQL(t.Context(), io.Discard, query, "csv"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", query, err, want)
		}
	}
	if _, err := os.Stat(other); err == nil {
		t.Error("a query made a file")
	}
	if got := answer(t, demo, "/* ; */ SELECT count(*), ';' AS [;] FROM threads; -- ; DELETE"); got != "27,;" {
		t.Errorf("got %q", got)
	}
}

func TestQueriesStopWhenCancelled(t *testing.T) {
	const endless = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c) "
	for when, query := range map[string]string{
		"before the first row": "SELECT max(n) FROM c",
		"between rows":         "SELECT n FROM c WHERE n < 3",
		"while rows flow":      "SELECT n FROM c",
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		if err := demo.SQL(ctx, io.Discard, endless+query, "csv"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: %v", when, err)
		}
		cancel()
	}
}

func TestEveryColumnIsDescribed(t *testing.T) {
	var names []string
	for _, v := range index.Views() {
		var columns []string
		for _, c := range v.Columns {
			columns = append(columns, c.Name)
		}
		if got, want := strings.Join(columns, ",")+"\n", ask(t, demo, "SELECT * FROM "+v.Name+" LIMIT 0", "csv"); got != want {
			t.Errorf("%s is described as %s, but has %s", v.Name, got, want)
		}
		names = append(names, v.Name)
	}
	if got, want := strings.Join(names, "\n"), answer(t, demo, "SELECT name FROM sqlite_schema WHERE type = 'view'"); got != want {
		t.Errorf("described\n%s\nbut there are\n%s", got, want)
	}
}

func TestViews(t *testing.T) {
	for _, c := range []struct{ what, query, want string }{
		{"a table that is pasted three times and quoted once has its rows once",
			`SELECT score_text, error, normalized, normalized_unit, params ->> 'rows', count(*), sum(quote_depth)
			FROM benchmark_rows JOIN occurrences USING (artifact_id) WHERE score = 19.347`, "19.347,0.412,19347.0,ns/op,4096,4,1"},
		{"a comparison is new in one thread only",
			`SELECT thread_id, count(*) OVER (), repeated FROM comparisons WHERE candidate = 19.347 ORDER BY repeated LIMIT 1`, "example/tidewater#412,3,0"},
		{"a call knows its caller",
			`SELECT caller.method, c.flag FROM inlining_calls c JOIN inlining_calls caller ON caller.artifact_id = c.artifact_id AND caller.ordinal = c.parent
			WHERE c.bytes = 331`, "jdk.internal.foreign.AbstractMemorySegmentImpl::asSlice,FreqInlineSize"},
		{"an instruction knows its frames",
			`SELECT f.depth, f.method, f.bci, f.source_line FROM instructions i JOIN instruction_frames f
			ON f.artifact_id = i.artifact_id AND f.instruction_ordinal = i.ordinal WHERE mnemonic = 'jae' ORDER BY 1`,
			"0,org.example.audio.Samples::get,6,22\n1,org.example.audio.Mixer::addWithOffset,22,48"},
		{"iterations average to their row's score",
			`SELECT label, count(*), max(fork), abs(avg(i.score) - r.score) < 0.001 FROM benchmark_iterations i
			JOIN benchmark_rows r ON r.artifact_id = i.artifact_id AND r.ordinal = i.row_ordinal WHERE measured GROUP BY 1`, "JDK 25,10,2,1\nJDK 26,10,2,1"},
		{"counters keep what was written",
			`SELECT value, value_text FROM counters WHERE event = 'cycles' AND label = 'JDK 17'`, `3672418305.0,"3,672,418,305"`},
		{"a cross-post is one post",
			`SELECT j.value FROM posts, json_each(lists) j WHERE thread_id = 'openjdk/jdk#99090' AND title LIKE 'Integrated:%'`, "hotspot-compiler-dev\nhotspot-dev"},
		{"backports are fix versions",
			`SELECT version, feature_release, backport FROM fix_versions WHERE thread_id = 'JDK-9900140' ORDER BY 1`, "25.0.2,25,1\n25.0.2-oracle,25,1\n26,26,0"},
		{"a link reads both ways",
			`SELECT target_id, reversed FROM links WHERE thread_id = 'JDK-9900030' AND type = 'causes' ORDER BY 1`,
			"JDK-9900033,0\nmail:HEY3YBFWXNEFH4HLEKCCWWASDM3PDPSF,1"},
		{"a link can leave the index",
			`SELECT target_id, is_indexed FROM links WHERE thread_id = 'JDK-9900081' AND type = 'caused-by'`, "JDK-9900080,0"},
	} {
		if got := answer(t, demo, c.query); got != c.want {
			t.Errorf("%s: got %q, want %q", c.what, got, c.want)
		}
	}
}

func TestEveryItemPointsAtItsLine(t *testing.T) {
	for view, text := range map[string]string{
		"benchmark_rows": "score_text", "inlining_calls": "method", "instructions": "mnemonic", "counters": "value_text", "hotspots": "symbol",
	} {
		query := `WITH RECURSIVE lines(post, n, rest) AS (
				SELECT id, 1, body || char(10) FROM posts WHERE id IN (SELECT post_id FROM artifacts)
				UNION ALL SELECT post, n + 1, substr(rest, instr(rest, char(10)) + 1) FROM lines WHERE rest <> '')
			SELECT count(*) FROM ` + view + ` JOIN lines ON post = post_id AND n = line WHERE instr(rest, ` + text + `) BETWEEN 1 AND instr(rest, char(10))`
		if got, want := answer(t, demo, query), answer(t, demo, "SELECT count(*) FROM "+view); got != want {
			t.Errorf("%s of %s %s are on the line that they name", got, want, view)
		}
	}
}
