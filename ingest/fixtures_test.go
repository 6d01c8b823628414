package ingest_test

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/archive"
)

// All content in these tests and under testdata is invented.

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const emlSample = "Received: by example.org\nFrom: Ada <ada@example.org>\nMessage-ID: <eml@example.org>\n\nHello\n"

// recordsIn reads content as a file of that name.
func recordsIn(t testing.TB, name, content string) (records []ingest.Record) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	for item := range archive.ReadFiles([]string{path}, archive.FileOptions{}) {
		if item.Err != nil || item.Skipped != "" {
			t.Fatal(name, item.Err, item.Skipped)
		}
		records = append(records, item.Record)
	}
	return records
}

func postsIn(t *testing.T, name, content string) (posts []ingest.Post) {
	t.Helper()
	for _, r := range recordsIn(t, name, content) {
		posts = append(posts, parsed(t, r)...)
	}
	return posts
}

func parsed(t *testing.T, r ingest.Record) []ingest.Post {
	t.Helper()
	posts, err := ingest.Parse(r)
	if err != nil {
		t.Fatal(err)
	}
	checkPosts(t, posts)
	return posts
}

func onePost(t *testing.T, format ingest.Format, data string) ingest.Post {
	t.Helper()
	posts := parsed(t, ingest.Record{Format: format, Data: []byte(data)})
	if len(posts) != 1 {
		t.Fatalf("got %d posts, want 1", len(posts))
	}
	return posts[0]
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func stamp(t time.Time) string { return t.Format(time.RFC3339) }
