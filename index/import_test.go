package index_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/perflore/perflore/index"
)

func TestImportingAgainChangesNothing(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	before := s.everything()
	if sum := s.deliver("demo-dev", jvmTalk...); sum.New != 0 || sum.Updated != 0 || sum.Known != len(jvmTalk) {
		t.Errorf("summary = %+v", sum)
	}
	if s.everything() != before {
		t.Error("a second import changed the answers")
	}
	if err := s.Reindex(t.Context()); err != nil || s.everything() != before {
		t.Errorf("reindex changed the answers: %v", err)
	}
}

func TestImportEndsWithItsLogTakenIn(t *testing.T) {
	dir, copied := t.TempDir(), t.TempDir()
	openShelf(t, dir, index.Options{}).deliver("demo-dev", jvmTalk[0]) // and it stays open, as under serve
	file, err := os.ReadFile(filepath.Join(dir, "perflore.db"))
	if err := errors.Join(err, os.WriteFile(filepath.Join(copied, "perflore.db"), file, 0o600)); err != nil {
		t.Fatal(err)
	}
	if got := openShelf(t, copied, index.Options{}).found("list:demo-dev"); got != "segment" {
		t.Errorf("the file without its log has %q", got)
	}
}

func TestCrossPostIsOnePost(t *testing.T) {
	s := shelfOf(t, jvmTalk[0])
	s.deliver("other-dev", jvmTalk[0])
	stats, err := s.Stats(t.Context())
	if err != nil || stats.Posts != 1 || stats.Artifacts != 1 || len(stats.Sources) != 2 {
		t.Errorf("stats = %+v, %v", stats, err)
	}
	if got := s.found("list:demo-dev list:other-dev"); got != "segment" {
		t.Errorf("both lists find %q", got)
	}
}

func TestLateParentJoinsItsReplies(t *testing.T) {
	s := shelfOf(t,
		letter{id: "left", day: 2, refs: []string{"root"}, subject: "Re: Barriers", body: "Left."},
		letter{id: "right", day: 3, refs: []string{"middle"}, subject: "Re: Barriers", body: "Right."})
	if got := s.found("barriers"); got != "left right" {
		t.Fatalf("a subject alone merged threads: %q", got)
	}
	old := s.read("right@example.org").ID
	s.deliver("demo-dev",
		letter{id: "middle", day: 1, refs: []string{"root"}, subject: "Re: Barriers", body: "Middle."},
		letter{id: "root", day: 5, subject: "Barriers", body: "My clock is wrong."})
	if got := s.found("barriers"); got != "root" {
		t.Errorf("threads = %q", got)
	}
	if got := s.read(old); len(got.Posts) != 4 {
		t.Errorf("the old id leads to %d posts", len(got.Posts))
	}
}

func TestCheckInTheMiddleOfAnImportFindsNoDamage(t *testing.T) {
	dir := t.TempDir()
	before := openShelf(t, dir, index.Options{})
	before.deliver("demo-dev", letter{id: "left", refs: []string{"root"}, body: "Left."}, letter{id: "right", refs: []string{"middle"}, body: "Right."})
	if err := errors.Join(before.Close(), os.RemoveAll(filepath.Join(dir, "fulltext"))); err != nil {
		t.Fatal(err)
	}
	var health *index.Health
	var err error
	checker := openShelf(t, dir, index.Options{})
	writer := openShelf(t, dir, index.Options{Progress: func(p index.Progress) {
		if p.Stage == "analysing" { // the two threads are joined, and not yet settled
			health, err = checker.Check(t.Context())
		}
	}})
	writer.deliver("demo-dev", letter{id: "middle", refs: []string{"root"}, body: "Middle."})
	if err != nil || !health.OK {
		t.Errorf("%+v, %v", health, err)
	}
}

// randomTalk has lost parents, reference cycles, equal dates, and one tree quoted across threads.
func randomTalk(rng *rand.Rand) (letters []letter) {
	const n = 24
	bodies := []string{"The segment copy is slower.", "Copy that.", failedTree, strings.ReplaceAll(failedTree, "\n", "\n> "), twoTables, "Caused by JDK-9900001."}
	for i := range n {
		l := letter{id: fmt.Sprint("m", i), day: rng.IntN(6), subject: fmt.Sprint("Topic ", rng.IntN(3)), body: bodies[rng.IntN(len(bodies))]}
		for range rng.IntN(5) / 2 {
			l.refs = append(l.refs, fmt.Sprint("m", rng.IntN(2*n)))
		}
		letters = append(letters, l)
	}
	// A second copy of a message, which an archive has altered.
	letters = append(letters, letters[0])
	letters[n].body += "\nA footer."
	// And one that has lost its references.
	letters = append(letters, letters[1])
	letters[n+1].refs = nil
	return letters
}

func TestArrivalOrderDoesNotMatter(t *testing.T) {
	for seed := range uint64(6) {
		rng := rand.New(rand.NewPCG(seed, 1))
		letters := randomTalk(rng)
		want := shelfOf(t, letters...).everything()

		rng.Shuffle(len(letters), func(i, j int) { letters[i], letters[j] = letters[j], letters[i] })
		s := openShelf(t, t.TempDir(), index.Options{})
		for batch := range slices.Chunk(letters, 2+rng.IntN(6)) {
			s.deliver("demo-dev", batch...)
		}
		if got := s.everything(); got != want {
			t.Fatalf("seed %d: %s", seed, firstDifference(got, want))
		}
	}
}

func firstDifference(got, want string) string {
	a, b := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			return fmt.Sprintf("after\n%s\ngot  %s\nwant %s", strings.Join(a[max(0, i-8):i], "\n"), a[i], b[i])
		}
	}
	return fmt.Sprintf("%d lines, want %d", len(a), len(b))
}

func TestInterruptedImportResumes(t *testing.T) {
	want := shelfOf(t, jvmTalk...).everything()
	for _, stage := range []string{"reading", "analysing", "indexing"} {
		ctx, cancel := context.WithCancel(t.Context())
		s := openShelf(t, t.TempDir(), index.Options{Progress: func(p index.Progress) {
			if p.Stage == stage {
				cancel()
			}
		}})
		var mbox string
		for _, l := range jvmTalk {
			mbox += l.String()
		}
		_, _ = s.Import(ctx, []string{s.file("month.mbox", mbox)}, index.ImportOptions{List: "demo-dev"}) // the last stage may finish
		if ctx.Err() == nil {
			t.Fatalf("import never reported %s", stage)
		}
		cancel()
		if s.deliver("demo-dev", jvmTalk...); s.everything() != want {
			t.Errorf("interrupted while %s: %s", stage, firstDifference(s.everything(), want))
		}
	}
}

func TestBadFileSparesTheRest(t *testing.T) {
	s := openShelf(t, t.TempDir(), index.Options{})
	var places []string
	cut := s.file("cut.txt.gz", "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x73")
	sum, err := s.Import(t.Context(), []string{cut, s.file("good.mbox", jvmTalk[0].String())},
		index.ImportOptions{Failed: func(place string, _ error) { places = append(places, place) }})
	if err != nil || sum.New != 1 || sum.Failed != 1 || len(places) != 1 || !strings.Contains(places[0], "cut.txt.gz") {
		t.Errorf("summary %+v, places %q, %v", sum, places, err)
	}
}

// The lock on the full-text index works between two Opens as it does between processes.
func TestSecondUserReadsAndWritesThroughTheHolder(t *testing.T) {
	holder := shelfOf(t, jvmTalk[0])
	guest := openShelf(t, holder.dir, index.Options{})
	guest.deliver("demo-dev", jvmTalk[2])
	for name, s := range map[string]*shelf{"holder": holder, "guest": guest} {
		if got := s.found("slower"); got != "field segment" {
			t.Errorf("the %s finds %q", name, got)
		}
	}
	if err := holder.Close(); err != nil {
		t.Fatal(err)
	}
	if got := guest.found("slower"); got != "field segment" {
		t.Errorf("after the holder left, the guest finds %q", got)
	}
}

func TestLargeThreadsAreReadInSeveralRuns(t *testing.T) {
	rng := rand.NewChaCha8([32]byte{})
	var letters []letter
	for i := range 6 {
		noise := make([]byte, 900<<10) // which does not compress
		_, _ = rng.Read(noise)
		letters = append(letters, letter{id: fmt.Sprint("m", i), subject: "Patch", body: "A barrier.\n" + base64.RawURLEncoding.EncodeToString(noise)})
	}
	if res := shelfOf(t, letters...).search(index.Request{Query: "barrier", Limit: 1}); res.Total != len(letters) {
		t.Errorf("found %d threads", res.Total)
	}
}

func TestCopyWithoutReferencesKeepsItsPlaceInTheTree(t *testing.T) {
	// Of two equal copies the digest picks one, so both ways round occur.
	var letters []letter
	for i := range 8 {
		reply := letter{id: fmt.Sprint("m", i), day: 1, subject: "Re: Barriers", body: "Yes."}
		letters = append(letters, reply)
		reply.refs = []string{"root"}
		letters = append(letters, reply)
	}
	posts := shelfOf(t, append(letters, letter{id: "root", subject: "Barriers", body: "Well?"})...).read("root@example.org").Posts
	if len(posts) != 9 || slices.ContainsFunc(posts[1:], func(p index.Post) bool { return p.Parent != posts[0].Key }) {
		t.Errorf("posts = %+v", posts)
	}
}

func TestAnswersSayThatTheIndexIsBeingBuilt(t *testing.T) {
	first := shelfOf(t, jvmTalk...)
	if err := errors.Join(first.Close(), os.RemoveAll(filepath.Join(first.dir, "fulltext"))); err != nil {
		t.Fatal(err)
	}
	building, resume := make(chan struct{}), make(chan struct{})
	pause := sync.OnceFunc(func() { close(building); <-resume })
	s := openShelf(t, first.dir, index.Options{Follow: true, Progress: func(index.Progress) { pause() }})
	<-building
	defer close(resume)
	if notes := s.search(index.Request{Query: "slower"}).Notes; len(notes) != 1 || !strings.Contains(notes[0], "being built") {
		t.Errorf("notes = %q", notes)
	}
	if _, err := s.Thread(t.Context(), "JDK-9900999"); !errors.Is(err, index.ErrUnavailable) {
		t.Errorf("a thread that may yet come: %v", err)
	}
}
