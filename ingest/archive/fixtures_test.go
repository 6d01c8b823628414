package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest"
)

// All content in these tests and under ../testdata is invented.

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// pipermailText is one message of a Pipermail month.
func pipermailText(id, body string) string {
	return "From ada at example.org  Mon Mar  2 09:00:05 2026\nFrom: ada at example.org (Ada Example)\n" +
		"Date: Mon, 2 Mar 2026 10:00:00 +0100\nSubject: Slow copies\nMessage-ID: <" + id + "@example.org>\n\n" + body + "\n\n"
}

func gzipped(text string) string {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return buf.String()
}

func tarred(namesAndTexts ...string) string {
	var buf bytes.Buffer
	w := tar.NewWriter(&buf)
	for i := 0; i < len(namesAndTexts); i += 2 {
		_ = w.WriteHeader(&tar.Header{Name: namesAndTexts[i], Size: int64(len(namesAndTexts[i+1]))})
		_, _ = w.Write([]byte(namesAndTexts[i+1]))
	}
	_ = w.Close()
	return buf.String()
}

// inFolder makes a folder of files the working directory.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// itemsIn reads content as if it were a named file.
func itemsIn(name, content string) (items []Item) {
	r := fileReader{yield: func(item Item) bool { items = append(items, item); return true }}
	r.read(input{place: name, path: "/" + name, named: true}, &meter{r: strings.NewReader(content)})
	return items
}

func postsIn(t *testing.T, name, content string) (posts []ingest.Post) {
	t.Helper()
	for _, item := range itemsIn(name, content) {
		if item.Err != nil || item.Skipped != "" {
			t.Fatal(outcome(item))
		}
		posts = append(posts, parsed(t, item.Record)...)
	}
	return posts
}

func parsed(t *testing.T, r ingest.Record) []ingest.Post {
	t.Helper()
	posts, err := ingest.Parse(r)
	if err != nil {
		t.Fatal(err)
	}
	return posts
}

func outcome(item Item) string {
	place := filepath.ToSlash(item.Place)
	switch {
	case item.Err != nil:
		cause, _, _ := strings.Cut(item.Err.Error(), ": expected an mbox")
		return fmt.Sprintf("%s: error: %s", place, cause)
	case item.Skipped != "":
		return fmt.Sprintf("%s: skipped: %s", place, item.Skipped)
	}
	return fmt.Sprintf("%s: %s", place, item.Record.Format)
}

func outcomes(items []Item) (lines []string) {
	for _, item := range items {
		lines = append(lines, outcome(item))
	}
	return lines
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func stamp(t time.Time) string { return t.Format(time.RFC3339) }
