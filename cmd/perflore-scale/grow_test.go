package main

import (
	"fmt"
	"io"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/archive"
)

const (
	seedMails = 40
	seedPosts = seedMails + 2
	seedIssue = `<rss version="0.92"><channel><item>
<title>[JDK-9900001] Slow copy</title><link>https://bugs.example.org/browse/JDK-9900001</link>
<key id="1">JDK-9900001</key><summary>Slow copy</summary><type>Bug</type>
<description>Since &amp;quot;JDK-9900002&amp;quot; landed.</description><created>Fri, 6 Oct 2023 13:38:21 -0700</created>
<comments><comment id="7" author="ada" created="Fri, 6 Oct 2023 14:00:00 -0700">Confirmed here.</comment></comments>
</item></channel></rss>`
)

// grown multiplies invented archives: an issue, and twice over a thread whose every mail has ten words of its own.
func grown(t *testing.T, editions int, seed uint64) (posts []ingest.Post) {
	log.SetOutput(io.Discard)
	var mbox strings.Builder
	for i := range seedMails {
		fmt.Fprintf(&mbox, "%sFrom: Ada <ada@example.org>\nSubject: Copying\nMessage-ID: <%d@example.org>\n", separator(time.Time{}), i)
		if i > 0 {
			fmt.Fprintf(&mbox, "References: <0@example.org>\n\t<%d@example.org>\n", i-1)
		}
		mbox.WriteString("\ncommon\n>From here\n")
		for j := range 10 {
			fmt.Fprintf(&mbox, "rare%s\n", letters(i*10+j))
		}
		mbox.WriteString("\n")
	}
	dir := t.TempDir()
	for name, text := range map[string]string{"a.mbox": mbox.String(), "b.mbox": mbox.String(), "c.xml": seedIssue} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	h := &harness{work: t.TempDir(), seed: seed, archives: []string{dir}}
	if err := h.grow(t.Context(), editions*seedPosts, false); err != nil {
		t.Fatal(err)
	}
	for item := range archive.ReadFiles([]string{h.path("corpus")}, archive.FileOptions{}) {
		parsed, err := ingest.Parse(item.Record)
		if item.Err != nil || err != nil {
			t.Fatal(item.Place, item.Err, err)
		}
		posts = append(posts, parsed...)
	}
	return posts
}

func TestEveryCopyIsANewPostInItsOwnThread(t *testing.T) {
	const editions = 10
	posts := grown(t, editions, 1)
	lists := map[string]string{}
	for _, p := range posts {
		lists[p.Key] = p.List
	}
	if len(posts) != editions*seedPosts || len(lists) != len(posts) {
		t.Fatalf("%d posts with %d keys, want %d of each", len(posts), len(lists), editions*seedPosts)
	}
	roots := 0
	for _, p := range posts {
		if p.Parent == "" {
			roots++
		} else if lists[p.Parent] != p.List {
			t.Errorf("%s in %s answers a post in %q", p.Key, p.List, lists[p.Parent])
		}
	}
	if roots != 2*editions {
		t.Errorf("%d threads, want %d", roots, 2*editions)
	}
}

func TestVocabularyFollowsHeapsLaw(t *testing.T) {
	const editions = 20
	rare := map[string]bool{}
	for _, p := range grown(t, editions, 1) {
		if p.Source == "mail" && !strings.HasPrefix(p.Body, "common\n") {
			t.Fatalf("a common word changed: %q", p.Body)
		}
		for word := range strings.FieldsSeq(p.Body) {
			if strings.HasPrefix(word, "rare") {
				rare[word] = true
			}
		}
	}
	if want := 10 * seedMails * math.Pow(editions, heapsExponent); math.Abs(float64(len(rare))/want-1) > 0.1 {
		t.Errorf("%d distinct words, want about %.0f", len(rare), want)
	}
}

func TestSeedDecidesTheCorpus(t *testing.T) {
	sameText := func(a, b ingest.Post) bool { return a.Key == b.Key && a.Body == b.Body }
	first := grown(t, 3, 1)
	if !slices.EqualFunc(first, grown(t, 3, 1), sameText) {
		t.Error("one seed gave two corpora")
	}
	if slices.EqualFunc(first, grown(t, 3, 2), sameText) {
		t.Error("two seeds gave one corpus")
	}
}

func TestInventedArtifactsParse(t *testing.T) {
	v := inventor{rand.New(rand.NewPCG(1, 0))}
	kinds := map[extract.Kind]bool{}
	for range 100 {
		text := v.artifact()
		found := extract.All(text).Artifacts
		if len(found) == 0 || len(found[0].Warnings) > 0 {
			t.Fatalf("found %+v in\n%s", found, text)
		}
		kinds[found[0].Kind] = true
	}
	if len(kinds) != 4 {
		t.Errorf("kinds = %v, want four", slices.Collect(maps.Keys(kinds)))
	}
}
