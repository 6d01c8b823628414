package index_test

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
)

var jvmTalk = []letter{
	{id: "segment", day: 0, subject: "MemorySegmentIndexInput got slower in JDK 23", body: "Reads through a VarHandle regressed after the upgrade.\n" + failedTree},
	{id: "segment-reply", day: 1, refs: []string{"segment"}, from: "Bo Lark", subject: "Re: MemorySegmentIndexInput got slower in JDK 23",
		body: "> Reads through a VarHandle regressed after the upgrade.\n\nProbably JDK-9900140. Try -XX:+UseParallelGC meanwhile, or https://github.com/example/vm/pull/12."},
	{id: "field", day: 40, subject: "Reflection is slower on 21", body: "Field access is much slower than it was.\n\n" + twoTables},
	{id: "escape", day: 80, from: "Bo Lark", subject: "Context allocation", body: "EA does not remove the var handle. I ran with -XX:-UseParallelGC on Java 23."},
	{id: "stub", day: 400, subject: "Build broken", body: "The itable_stub in java/lang/invoke/MethodHandle.asType at 0x00007f3a5c0812a0 fails to link on AArch64, with SLP off."},
	{id: "orphan", day: 410, refs: []string{"lost"}, subject: "Re: Zebra", body: "> The quokka loop is unrolled twice.\n\nYes."},
}

func TestSearchSpeaksJVM(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	for query, want := range map[string]string{
		"MemorySegment":                        "segment",
		"memorysegmentindexinput":              "segment",
		"VarHandle":                            "escape segment",
		`"var handle"`:                         "escape segment",
		"MethodHandle::asType":                 "segment stub",
		"MethodHandle#asType":                  "segment stub",
		"java/lang/invoke/MethodHandle.asType": "segment stub",
		"arm64":                                "stub",
		"SuperWord":                            "stub",
		"example/vm#12":                        "segment",
		"example/vm#13":                        "",
		"itable":                               "stub",
		"jdk23":                                "escape segment",
		"Java 23":                              "escape segment",
		"9900140":                              "segment",
		"https://bugs.openjdk.org/browse/JDK-9900140": "segment",
		"-XX:+UseParallelGC":                          "segment",
		"-XX:-UseParallelGC":                          "escape",
		"UseParallelGC":                               "escape segment",
		"escape analysis":                             "escape",
		"slowdown":                                    "field segment",
		"0x00007f3a5c0812a0":                          "",
		"quokka":                                      "orphan",
		`"field access"`:                              "field",
		`"access field"`:                              "",
		`"21 field"`:                                  "", // the end of a title, and the start of its body
		`reflection "slower`:                          "field",
		"reflection || itable":                        "field stub",
		"jdk 9900140":                                 "segment",
		"reflection AND glacial":                      "",
		"reflection field access && glacial":          "",
		"reflection OR itable":                        "field stub",
		"slower -reflection":                          "segment",
		`slower -"field access"`:                      "segment",
		"title:slower":                                "field segment",
		"title:upgrade":                               "",
		"has:inlining asType":                         "segment",
		"failed:asType":                               "segment",
		"failed:readLong":                             "",
		"method:readLong":                             "segment",
		`reason:"big method"`:                         "segment",
		"bench:FieldBench":                            "field",
		"good:17 bad:21":                              "field",
		"slower:>2x":                                  "field",
		"slower:>250%":                                "",
		"flag:+UseParallelGC":                         "segment",
		"author:lark":                                 "escape segment",
		"bug:9900140":                                 "segment",
		"date:2024-02..2024-03":                       "escape field",
		"after:2025":                                  "orphan stub",
		"-year:2024 list:demo-dev":                    "orphan stub",
		"bad:18..21":                                  "field",
		"jdk:>21":                                     "escape segment",
		"jdk:<17":                                     "",
		"updated:2024-01-02":                          "segment",
		"method:MemorySegmentIndexInput":              "segment",
		"method:VarHandle":                            "segment", // not the "var handle" of prose
		"method:org.example":                          "segment",
		"method:org.example.store.*":                  "segment",
		"method:org.exam":                             "",
		"method:Build":                                "",
		"slower -9900140":                             "field",
		"slower NOT (reflection OR zebra)":            "segment",
	} {
		if got := s.found(query); got != want {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
}

func TestWidening(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	for _, c := range []struct {
		query, first string
		widened      bool
	}{
		{"reflection slower", "field", false},
		{"reflection field access glacial", "field", true},
		{"allocation context UseParallelGC", "escape", false}, // no other thread is close,
	} {
		res := s.search(index.Request{Query: c.query})
		if first := s.opener(res.Hits[0].ID); first != c.first || res.Widened != c.widened {
			t.Errorf("%s: first %s, widened %v", c.query, first, res.Widened)
		}
	}
	if got := s.found("reflection field access glacial has:inlining year:2025"); got != "" {
		t.Errorf("filters were widened too: %s", got)
	}
}

func TestSentenceKeepsOnlyCloseThreads(t *testing.T) {
	chatter := strings.Repeat("Other words follow here. ", 100)
	letters := []letter{{id: "bug", subject: "Symbol table performance", body: "The symbol table is never cleaned, which is slow."}}
	for i := range 12 {
		letters = append(letters,
			letter{id: fmt.Sprint("all", i), subject: "Minutes", body: chatter + "We noticed a table. It got a symbol, and is slow after upgrading."},
			letter{id: fmt.Sprint("some", i), subject: "A table of contents", body: "We noticed a typo after upgrading."},
			letter{id: fmt.Sprint("none", i), subject: "Build broken", body: chatter})
	}
	got := shelfOf(t, letters...).ranked(index.Request{Query: "we noticed the symbol table got slow after upgrading"})
	if !strings.HasPrefix(got, "bug all") || strings.Contains(got, "some") {
		t.Errorf("ranks %s", got)
	}
}

func TestNoHitsNamesTheFiltersThatNothingHas(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	for query, want := range map[string]string{
		"slower list:demo-dve has:inlining": "no thread at all has list:demo-dve",
		`reason:"too tall" year:1999`:       `no thread at all has reason:"too tall"; no thread at all has year:1999`,
		"has:inlining year:2025":            "", // each finds some
		"wombat -list:demo-dve":             "",
		"list:demo-dve OR has:inlining":     "",
	} {
		if got := strings.Join(s.search(index.Request{Query: query}).Notes, "; "); got != want {
			t.Errorf("%s notes %q, want %q", query, got, want)
		}
	}
}

func TestRanking(t *testing.T) {
	padding := strings.Repeat("Some other words follow here. ", 200)
	s := shelfOf(t,
		letter{id: "title", subject: "Safepoint poll", body: "See the patch."},
		letter{id: "body", subject: "A patch", body: "It moves the safepoint poll."},
		letter{id: "long", subject: "Minutes", body: padding + "A safepoint. " + padding + "A poll, and a barrier."},
		letter{id: "dump", subject: "Improve heap dump performance", body: "Use a larger buffer."},
		letter{id: "crash", subject: "Crash in hprof test", body: "On a slow machine it runs out of stack."},
		letter{id: "typo", day: 2, subject: "Checksum table typo", body: "A comment is wrong."},
		letter{id: "perf", subject: "Checksum performance regression in JDK 21", body: "It is 3x slower than in JDK 17."},
	)
	for query, want := range map[string]string{
		"safepoint":              "title body long",
		"safepoint poll barrier": "title long", // the words of a title outweigh having them all by chance
		"checksum":               "perf typo",
		"heap dump":              "dump crash",
		"heap dump slow":         "dump crash",
		"checksum sort:date":     "typo perf",
	} {
		if got := s.ranked(index.Request{Query: query}); got != want {
			t.Errorf("%s ranks %q, want %q", query, got, want)
		}
	}
}

func TestBugRanksBeforeItsMentions(t *testing.T) {
	s := shelfOf(t, letter{id: "a", subject: "About JDK-9900140", body: "JDK-9900140, JDK-9900140 and again JDK-9900140."})
	bug := s.file("bug.json", `{"key": "JDK-9900140", "fields": {"summary": "A guard is not inlined", "description": "It is slow.", "created": "2023-05-01T10:00:00.000+0000"}}`)
	if _, err := s.Import(t.Context(), []string{bug}, index.ImportOptions{}); err != nil {
		t.Fatal(err)
	}
	for query, want := range map[string]int{"-9900140": 1, "-bug:9900140": 0} {
		if res := s.search(index.Request{Query: query}); res.Total != want {
			t.Errorf("%s finds %d threads, want %d", query, res.Total, want)
		}
	}
	for _, query := range []string{"9900140", "jdk-9900140", "https://bugs.openjdk.java.net/browse/JDK-9900140"} {
		if res := s.search(index.Request{Query: query}); res.Total != 2 || res.Hits[0].ID != "JDK-9900140" {
			t.Errorf("%s: %+v", query, res.Hits)
		}
	}
}

func TestPagesCoverAllHitsOnce(t *testing.T) {
	var letters []letter
	for i := range 300 {
		letters = append(letters, letter{id: fmt.Sprint("m", i), day: i % 7, subject: "Barrier", body: strings.Repeat("barrier ", i%3) + "text"})
	}
	s := shelfOf(t, letters...)
	for _, order := range []string{"relevance", "date", "oldest"} {
		whole := s.search(index.Request{Query: "barrier", Sort: order, Limit: 300}).Hits
		var paged []index.Hit
		for offset := 0; offset < 320; offset += 40 {
			paged = append(paged, s.search(index.Request{Query: "barrier", Sort: order, Offset: offset, Limit: 40}).Hits...)
		}
		if len(whole) != 300 || !slices.EqualFunc(whole, paged, func(a, b index.Hit) bool { return a.ID == b.ID }) {
			t.Errorf("by %s, the pages differ from the whole", order)
		}
		if order == "oldest" && !slices.IsSortedFunc(whole, func(a, b index.Hit) int { return a.Date.Compare(b.Date) }) {
			t.Error("oldest is out of order")
		}
	}
}

func TestSnippetShowsTheBestPost(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	hit := s.search(index.Request{Query: "probably meanwhile"}).Hits[0]
	var marked []string
	for _, r := range hit.Highlights {
		marked = append(marked, hit.Snippet[r[0]:r[1]])
	}
	if hit.Post != s.read(hit.ID).Posts[1].Key || !slices.Equal(marked, []string{"Probably", "meanwhile"}) {
		t.Errorf("post %s, marked %q in %q", hit.Post, marked, hit.Snippet)
	}
}

func TestSnippetEndsBeforeATable(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	if got := s.search(index.Request{Query: "much"}).Hits[0].Snippet; got != "Field access is much slower than it was." {
		t.Errorf("snippet = %q", got)
	}
	if got := s.search(index.Request{Query: "FieldBench"}).Hits[0].Snippet; !strings.Contains(got, "FieldBench.read avgt 5 10.000") {
		t.Errorf("snippet = %q", got)
	}
}

func TestSnippetHasNoMarkup(t *testing.T) {
	s := openShelf(t, t.TempDir(), index.Options{})
	issue := s.file("issue.json", `{"html_url": "https://github.com/example/tide/issues/7", "number": 7, "title": "Slow", "state": "open",
		"id": 7, "created_at": "2024-10-01T10:00:00Z", "updated_at": "2024-10-01T10:00:00Z",
		"body": "@<!-- -->ann see [the report][r], [a run](https://example.org/r) and <a href=\"x\">wombat</a> <img src=\"y\"> in List<B> m[i][j]"}`)
	if _, err := s.Import(t.Context(), []string{issue}, index.ImportOptions{}); err != nil {
		t.Fatal(err)
	}
	const want = "@ann see the report, a run and wombat in List<B> m[i][j]"
	if got := s.search(index.Request{}).Hits[0].Snippet; got != want {
		t.Errorf("snippet = %q", got)
	}
}

func TestSearchLimits(t *testing.T) {
	s := shelfOf(t, jvmTalk[0])
	for _, req := range []index.Request{
		{Query: strings.Repeat("a", 5000)}, {Query: strings.Repeat("a ", 300)}, {Limit: -1}, {Limit: 1001}, {Offset: 10_000}, {Sort: "size"},
	} {
		if _, err := s.Search(t.Context(), req); !errors.Is(err, index.ErrBadRequest) {
			t.Errorf("%.60v: %v", req, err)
		}
	}
}

func TestComplete(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	for typed, want := range map[string]string{
		"slow fai":                      "slow failed:",
		"failed:asT":                    "failed:MethodHandle::asType",
		"-class:reg":                    "-class:regression",
		"author:la":                     `author:"Bo Lark"`,
		"JDK-990":                       "JDK-9900140",
		"x BlockReader.":                "x BlockReader::readLong",
		"-XX:+UsePar":                   "-XX:+UseParallelGC",
		"-XX:-UsePar":                   "-XX:-UseParallelGC",
		"flag:+UsePar":                  "flag:+UseParallelGC",
		"UsePar":                        "UseParallelGC",
		"x -UsePar":                     "x -UseParallelGC",
		`(author:"Bo L`:                 `(author:"Bo Lark"`,
		`reason:"a big m"`:              `reason:"already compiled into a big method"`,
		`"calls BlockRea`:               `"calls BlockReader::readLong`,
		"has:(fix OR inl":               "has:(fix OR inlining",
		"has:(inl":                      "has:(inlining",
		"has:fix|inl":                   "has:fix|inlining",
		"has:(fix OR -class:reg":        "has:(fix OR -class:regression",
		"has:(fix) UsePar":              "has:(fix) UseParallelGC",
		`author:("Ada Quill" OR -"Bo L`: `author:("Ada Quill" OR -"Bo Lark"`,
		"class: reg":                    "class:regression",
	} {
		got, err := s.Complete(t.Context(), typed)
		if err != nil || len(got) == 0 || got[0].Query != want {
			t.Errorf("%q completes to %+v, %v; want %q", typed, got, err, want)
		}
	}
}

func TestClosedIndexDoesNotTakeTheLockAgain(t *testing.T) {
	s := shelfOf(t, jvmTalk[0])
	s.search(index.Request{})
	if err := s.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := s.Search(t.Context(), index.Request{Query: "wombat"}); err == nil {
		t.Error("a closed index answered")
	}
}

func TestExportSaysHowItReadTheQuery(t *testing.T) {
	var log strings.Builder
	s := openShelf(t, t.TempDir(), index.Options{Log: slog.New(slog.NewTextHandler(&log, nil))})
	s.deliver("demo-dev", jvmTalk...)
	if err := s.ExportTo(t.Context(), io.Discard, index.ExportRequest{Format: "mbox", Query: "class:regresion"}); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(log.String(), "performance") {
		t.Errorf("the log does not list the classes: %s", log.String())
	}
}

func TestArtifactsAreFoundInSearchsSpellings(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	for req, want := range map[index.ArtifactRequest]int{
		{Method: "MethodHandle.asType"}:                              1,
		{Method: "java/lang/invoke/MethodHandle#asType(MethodType)"}: 1,
		{Method: "handle::AST"}:                                      1,
		{Method: "BlockReader.asType"}:                               0,
		{Benchmark: "FieldBench::read"}:                              2,
		{Reason: `"failed to inline: already  compiled"`}:            1,
	} {
		if page, err := s.Artifacts(t.Context(), req); err != nil || page.Total != want {
			t.Errorf("%+v finds %+v, %v; want %d", req, page, err, want)
		}
	}
}
