package archive

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/perflore/perflore/ingest/internal/limit"
)

func mboxBodies(r io.Reader) (bodies []string, errs []error) {
	for rec, err := range ReadMbox(r, "", "") {
		if err != nil {
			errs = append(errs, err)
			continue
		}
		_, body, _ := strings.Cut(string(rec.Data), "\n\n")
		bodies = append(bodies, strings.TrimSuffix(body, "\n"))
	}
	return bodies, errs
}

func TestMboxKeepsBodiesWhole(t *testing.T) {
	for name, body := range map[string]string{
		"prose":              "See:\nFrom the profile, it is the check.\n\nFrom here on too.\nFrom: nobody",
		"date but no header": "From bo at example.org  Mon Mar  2 09:00:05 2026\nis what the log says",
		"date and a note":    "From bo  Mon Mar  2 09:00:05 2026\nNote: not mail\n\nend",
		"pasted patch":       "From 0123456789abcdef0123456789abcdef01234567 Mon Sep 17 00:00:00 2001\nFrom: Bo <bo@example.org>\nSubject: [PATCH]",
		"twice escaped":      ">>From a quote",
		"long line":          strings.Repeat("From ", 1<<20) + "end",
	} {
		text := pipermailText("1", body) + pipermailText("2", "next")
		for form, text := range map[string]string{"LF": text, "CRLF and BOM": "\ufeff\r\n" + strings.ReplaceAll(text, "\n", "\r\n")} {
			bodies, errs := mboxBodies(iotest.HalfReader(strings.NewReader(text)))
			if !slices.Equal(bodies, []string{body, "next"}) || errs != nil {
				t.Errorf("%s, %s: got %.200q, %v", name, form, bodies, errs)
			}
		}
	}
}

func TestMboxSeparators(t *testing.T) {
	for separator, want := range map[string]string{
		"From a@example.org Mon Mar  2 09:00:05 2026":                     "2026-03-02T09:00:05Z",
		"From 17@xxx Mon Mar 02 09:00:05 +0100 2026":                      "2026-03-02T08:00:05Z",
		"From - Mon Mar 2 09:00 2026 -0800":                               "2026-03-02T17:00:00Z",
		"From a@example.org\"\n <a@example.org  Mon Mar  2 09:00:05 2026": "2026-03-02T09:00:05Z",
		"From ada Mon Mar  2 09:00:05 2026 remote from relay":             "2026-03-02T09:00:05Z",
		"From ": "0001-01-01T00:00:00Z",
	} {
		// No blank line comes before it, as after Pipermail's notices.
		posts := postsIn(t, "a.mbox", strings.TrimSpace(pipermailText("1", ">From me"))+"\n"+separator+"\nReturn-Path: <>\nSubject: No date\n\ntwo\n")
		if len(posts) != 2 {
			t.Fatalf("%q: got %d posts", separator, len(posts))
		}
		expect(t, separator, []string{posts[0].Body, stamp(posts[1].Date)}, []string{"From me", want})
	}
}

func TestMboxOfOtherText(t *testing.T) {
	for text, want := range map[string]error{"": nil, "\n\n": nil, "<html>Forbidden</html>": errNotMbox, "From the start\n": errNotMbox} {
		if bodies, errs := mboxBodies(strings.NewReader(text)); bodies != nil || !errors.Is(errors.Join(errs...), want) {
			t.Errorf("%q: got %q, %v; want %v", text, bodies, errs, want)
		}
	}
}

func TestCutOffGzipIsAnErrorAtEveryPoint(t *testing.T) {
	text := pipermailText("1", "one") + pipermailText("2", strings.Repeat("two 0123456789\n\n", 400)+"end") + pipermailText("3", "three")
	whole := itemsIn("a", text)
	for name, packed := range map[string]string{"a.gz": gzipped(text), "a.tar.gz": gzipped(tarred("a", text))} {
		for n := 2; n < len(packed); n++ {
			items := itemsIn(name, packed[:n])
			if last := items[len(items)-1]; last.Err == nil || !strings.Contains(last.Err.Error(), "gzip is cut off") {
				t.Fatalf("%s cut at %d: %q", name, n, outcomes(items))
			}
			for i, item := range items[:len(items)-1] {
				if string(item.Record.Data) != string(whole[i].Record.Data) {
					t.Fatalf("%s cut at %d: %s is not whole", name, n, outcome(item))
				}
			}
		}
	}
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestMboxGoesOnAfterHugeMessage(t *testing.T) {
	filler := io.LimitReader(endless(strings.Repeat("x", 32<<10)), limit.RecordSize)
	bodies, errs := mboxBodies(io.MultiReader(strings.NewReader(pipermailText("1", "")), filler, strings.NewReader("\n"+pipermailText("2", "small"))))
	expect(t, "bodies", bodies, []string{"small"})
	if len(errs) != 1 || !errors.Is(errs[0], limit.Err) || errs[0].Error() != "line 1: the message is over the limit of 64 MiB" {
		t.Errorf("errors = %v", errs)
	}
}
