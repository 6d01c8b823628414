package index_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
)

// A letter is an invented mail.
type letter struct {
	id, subject, body string
	from              string
	refs              []string // the last is its parent
	day               int      // after 1 January 2024
}

func (l letter) String() string {
	date := time.Date(2024, 1, 1+l.day, 9, 0, 0, 0, time.UTC)
	from := l.from
	if from == "" {
		from = "Ada Quill"
	}
	head := fmt.Sprintf("From ada@example.org %s\nFrom: %s <ada@example.org>\nDate: %s\nSubject: %s\nMessage-ID: <%s@example.org>\n",
		date.Format(time.ANSIC), from, date.Format(time.RFC1123Z), l.subject, l.id)
	if len(l.refs) > 0 {
		head += fmt.Sprintf("In-Reply-To: <%s@example.org>\nReferences: <%s@example.org>\n", l.refs[len(l.refs)-1], strings.Join(l.refs, "@example.org> <"))
	}
	return head + "\n" + l.body + "\n\n"
}

// A shelf is an open data folder.
type shelf struct {
	*index.Index
	t   testing.TB
	dir string
}

func openShelf(t testing.TB, dir string, opt index.Options) *shelf {
	t.Helper()
	ix, err := index.Open(t.Context(), dir, opt)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	return &shelf{ix, t, dir}
}

func shelfOf(t testing.TB, letters ...letter) *shelf {
	t.Helper()
	s := openShelf(t, t.TempDir(), index.Options{})
	s.deliver("demo-dev", letters...)
	return s
}

func (s *shelf) file(name, text string) string {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
	return path
}

func (s *shelf) deliver(list string, letters ...letter) index.ImportSummary {
	s.t.Helper()
	var mbox strings.Builder
	for _, l := range letters {
		mbox.WriteString(l.String())
	}
	sum, err := s.Import(s.t.Context(), []string{s.file("month.mbox", mbox.String())}, index.ImportOptions{List: list})
	if err != nil || sum.Failed > 0 {
		s.t.Fatalf("import: %+v, %v", sum, err)
	}
	return sum
}

func (s *shelf) search(req index.Request) *index.Results {
	s.t.Helper()
	res, err := s.Search(s.t.Context(), req)
	if err != nil {
		s.t.Fatalf("search %q: %v", req.Query, err)
	}
	return res
}

func (s *shelf) read(ref string) *index.Thread {
	s.t.Helper()
	thread, err := s.Thread(s.t.Context(), ref)
	if err != nil {
		s.t.Fatal(err)
	}
	return thread
}

// opener names a mail thread by its first letter's id.
func (s *shelf) opener(id string) string {
	name, _, _ := strings.Cut(s.read(id).Posts[0].MessageID, "@")
	return name
}

func (s *shelf) ranked(req index.Request) string {
	s.t.Helper()
	var names []string
	for _, hit := range s.search(req).Hits {
		names = append(names, s.opener(hit.ID))
	}
	return strings.Join(names, " ")
}

func (s *shelf) found(query string) string {
	s.t.Helper()
	return strings.Join(slices.Sorted(strings.FieldsSeq(s.ranked(index.Request{Query: query}))), " ")
}

// everything prints all that a user can see.
func (s *shelf) everything() string {
	s.t.Helper()
	all := s.search(index.Request{Limit: 1000})
	stats, err := s.Stats(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	seen := []any{stats, all, s.search(index.Request{Query: "segment copy slower", Limit: 1000})}
	for _, hit := range all.Hits {
		seen = append(seen, s.read(hit.ID))
	}
	text, err := json.MarshalIndent(seen, "", " ")
	if err != nil {
		s.t.Fatal(err)
	}
	return string(text)
}

const failedTree = `
  @ 12   org.example.store.BlockReader::readLong (31 bytes)   inline (hot)
    @ 9   java.lang.invoke.VarHandleGuards::guard_LJ_J (84 bytes)   force inline by annotation
      @ 3   java.lang.invoke.VarHandle::checkAccessModeThenIsDirect (29 bytes)   force inline by annotation
      @ 71   java.lang.invoke.MethodHandle::asType (32 bytes)   failed to inline: already compiled into a big method
`

const twoTables = `JDK 17:

Benchmark          Mode  Cnt   Score   Error  Units
FieldBench.read    avgt    5  10.000 ± 0.100  ns/op

JDK 21:

Benchmark          Mode  Cnt   Score   Error  Units
FieldBench.read    avgt    5  30.000 ± 0.300  ns/op
`
