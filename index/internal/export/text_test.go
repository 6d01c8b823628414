package export

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/perflore/perflore/index/internal/store"
)

func rows(all ...[]any) store.Rows {
	return func(yield func([]any, error) bool) {
		for _, row := range all {
			if !yield(row, nil) {
				return
			}
		}
	}
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestCSVCells(t *testing.T) {
	for _, c := range []struct {
		cell any
		want string
	}{
		{"=1+1", "'=1+1"},
		{"  =1+1", "'  =1+1"},
		{"\t1", "'\t1"},
		{"＝1", "'＝1"},
		{"@SUM(A1)", "'@SUM(A1)"},
		{"+A1", "'+A1"},
		{"-XX:+UseZGC", "'-XX:+UseZGC"},
		{"-1+A1", "'-1+A1"},
		{"-1\n", "\"'-1\n\""},
		{"-1.5", "-1.5"},
		{"a=b", "a=b"},
		{`say "a", b`, `"say ""a"", b"`},
		{-1.5, "-1.5"},
		{int64(-3), "-3"},
		{3672418305.0, "3672418305.0"},
		{1e-9, "1e-09"},
		{math.Inf(-1), "'-Inf"},
		{[]byte{0xca, 0xfe}, "cafe"},
		{nil, ""},
	} {
		got := written(t, func(w io.Writer) error { return CSV(w, []string{"-n", "v"}, rows([]any{1, c.cell})) })
		if want := "'-n,v\n1," + c.want + "\n"; got != want {
			t.Errorf("%#v gives %q, want %q", c.cell, got, want)
		}
	}
}

func TestJSON(t *testing.T) {
	columns := []string{"id", "id", "x"}
	got := written(t, func(w io.Writer) error {
		return JSON(w, columns, rows([]any{"<a>", int64(1), 2.0}, []any{nil, jsonText(`{"k":"v"}`), math.Inf(1)}))
	})
	want := `[
  {"id":"<a>","id:1":1,"x":2.0},
  {"id":null,"id:1":{"k":"v"},"x":null}
]
`
	if got != want || !json.Valid([]byte(got)) {
		t.Errorf("got %s, want %s", got, want)
	}
	if got := written(t, func(w io.Writer) error { return JSON(w, columns, rows()) }); got != "[]\n" {
		t.Errorf("no rows give %q", got)
	}
}

func TestAligned(t *testing.T) {
	got := written(t, func(w io.Writer) error {
		return Aligned(w, []string{"name", "n", "note"}, rows([]any{"日本語", int64(7), "a\nb"}, []any{"x", 12.5, "\x1b[2J"}, []any{"y", nil, nil}))
	})
	want := `name       n  note
------  ----  ----
日本語     7  a↵b
x       12.5  �[2J
y
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

type fullDisk struct{}

var errFull = errors.New("full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWritersStreamAndReportErrors(t *testing.T) {
	endless := func(yield func([]any, error) bool) {
		for more := true; more; {
			more = yield([]any{"x"}, nil)
		}
	}
	broken := func(yield func([]any, error) bool) { yield(nil, io.ErrUnexpectedEOF) }
	for name, write := range map[string]func(io.Writer, []string, store.Rows) error{"csv": CSV, "json": JSON, "jsonl": JSONLines, "aligned": Aligned} {
		for _, some := range []store.Rows{endless, rows([]any{"x"})} {
			if err := write(fullDisk{}, []string{"c"}, some); !errors.Is(err, errFull) {
				t.Errorf("%s to a full disk: %v", name, err)
			}
		}
		if err := write(io.Discard, []string{"c"}, broken); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s of a failing query: %v", name, err)
		}
	}
}
