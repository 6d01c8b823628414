package ingest_test

import (
	"strings"
	"testing"

	"github.com/perflore/perflore/ingest"
)

func TestTextPost(t *testing.T) {
	const never = "0001-01-01T00:00:00Z"
	long := strings.Repeat("word ", 50) + "end"
	for text, want := range map[string][4]string{
		"Slow\n\n  Text":                  {"Slow", "", never, "  Text"},
		"# Slow\n\nText":                  {"Slow", "", never, "Text"},
		"Slow\n====\nText":                {"Slow", "", never, "Text"},
		"Slow\n\n[Ada van Example]\n\nHi": {"Slow", "Ada van Example", never, "Hi"},
		"Slow\n\n[INFO]\nText":            {"Slow", "", never, "[INFO]\nText"},
		"Benchmark  Score\nA.b  1.0":      {"Benchmark Score", "", never, "Benchmark  Score\nA.b  1.0"},
		long:                              {long[:199] + "…", "", never, long},

		"Slow\nAda Example\nada at example.org\nMon Mar  2 09:00:05 PST 2026\nHi": {"Slow", "Ada Example", "2026-03-02T17:00:05Z", "Hi"},
		"Slow\nAda Example ada at example.org\nMon Mar 2 09:00:05 UTC 2026\n\nHi": {"Slow", "Ada Example", "2026-03-02T09:00:05Z", "Hi"},
		"---\ntitle: \"Slow: why\"\nauthor: Ada\ndate: 2026-03-02\n---\nHi":       {"Slow: why", "Ada", "2026-03-02T00:00:00Z", "Hi"},
	} {
		p := onePost(t, ingest.Text, text)
		expect(t, text, [4]string{p.Title, p.Author, stamp(p.Date), p.Body}, want)
	}
}
