package index_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract/extracttest"
	"github.com/perflore/perflore/index"
)

func (s *shelf) similar(req index.SimilarRequest) *index.Similarities {
	s.t.Helper()
	like, err := s.Similar(s.t.Context(), req)
	if err != nil {
		s.t.Fatal(err)
	}
	return like
}

func TestSimilarKnowsAFailureUnderOtherFrames(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	before := s.everything()
	like := s.similar(index.SimilarRequest{Text: strings.ReplaceAll(failedTree, "org.example.store.BlockReader::readLong", "com.acme.Ledger::total")})
	if top := like.Hits[0]; s.opener(top.ID) != "segment" || top.Confidence < 0.8 || top.Reasons[0] != "both fail to inline MethodHandle::asType" || like.Note != "" {
		t.Errorf("got %+v", like)
	}
	if s.everything() != before {
		t.Error("the pasted text was stored")
	}
}

func TestSimilarToAThread(t *testing.T) {
	s := shelfOf(t, append(slices.Clone(jvmTalk),
		letter{id: "again", day: 45, subject: "Slow reflective field access", body: "Reflection reads a field slowly on 21."})...)
	like := s.similar(index.SimilarRequest{Ref: "again@example.org"})
	if s.opener(like.Hits[0].ID) != "field" || slices.ContainsFunc(like.Hits, func(h index.SimilarHit) bool { return s.opener(h.ID) == "again" }) {
		t.Errorf("got %+v", like)
	}
	for _, hit := range s.similar(index.SimilarRequest{Ref: "again@example.org", Filter: "-has:benchmark"}).Hits {
		if s.opener(hit.ID) == "field" {
			t.Error("the filter was ignored")
		}
	}
}

func TestSimilarSaysWhenNothingIsClose(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	for _, text := range []string{"Marmalade recipe", "Orange marmalade\nPeel six oranges, remove their pips, add sugar and lemon, boil gently until it sets, then fill warm jars."} {
		if like := s.similar(index.SimilarRequest{Text: text}); !strings.HasPrefix(like.Note, "Nothing") {
			t.Errorf("%q: %+v", text, like)
		}
	}
	if _, err := s.Similar(t.Context(), index.SimilarRequest{Ref: "JDK-9900999"}); !errors.Is(err, index.ErrNotFound) {
		t.Errorf("an unknown thread: %v", err)
	}
}

func TestSimilarGoesByWhatIsHotOrFailing(t *testing.T) {
	s := shelfOf(t, append(slices.Clone(jvmTalk),
		letter{id: "scan", day: 50, subject: "Performance regression: pauses are slower in JDK 21", body: "The time goes to CardScanner::sweep_dirty_range now."})...)
	healthy := extracttest.LongLog(200<<10, "virtual call")
	needle := "9 9999       4       com.acme.Ledger::total (90 bytes)\n" + strings.Repeat(" ", 30) +
		"@ 71   java.lang.invoke.MethodHandle::asType (32 bytes)   failed to inline: already compiled into a big method\n"
	for text, want := range map[string]string{
		healthy + needle: "segment",
		"# Samples: 408  of event 'cycles'\n  94.12%  java  libjvm.so  [.] CardScanner::sweep_dirty_range\n": "scan",
		healthy: "",
		healthy + strings.Replace(needle, "com.acme", "java.util", 1):                                         "",
		"Benchmark        Mode  Cnt  Score   Error  Units\nInvoice.read   avgt    5  10.000 ± 0.100  ns/op\n": "",
	} {
		like, got := s.similar(index.SimilarRequest{Text: text}), ""
		if !strings.Contains(like.Note, "Nothing") {
			got = s.opener(like.Hits[0].ID)
		}
		if got != want || want != "" && like.Hits[0].Confidence < 0.5 {
			t.Errorf("%q: got %+v, want %q", text[max(0, len(text)-200):], like, want)
		}
	}
}

func TestSimilarNamesALogThatItCannotRead(t *testing.T) {
	const line = "[0.412s][info][gc,heap     ] GC(3) Eden regions: 12->0(14)\n"
	s := shelfOf(t, append(slices.Clone(jvmTalk), letter{id: "gc", day: 50, subject: "Eden regions", body: line})...)
	if like := s.similar(index.SimilarRequest{Text: strings.Repeat(line, 9)}); len(like.Hits) > 0 || !strings.Contains(like.Note, "a GC log") {
		t.Errorf("got %+v", like)
	}
}

func TestSimilarJudgesTheJDK(t *testing.T) {
	s := shelfOf(t, jvmTalk...)
	for _, req := range []index.SimilarRequest{
		{Text: failedTree, JDK: "21.0.2"},
		{Text: "# JMH version: 1.37\n# VM version: JDK 21.0.2, OpenJDK 64-Bit Server VM, 21.0.2\n# Benchmark: a.FieldBench.read\n\n" +
			"Benchmark          Mode  Cnt   Score   Error  Units\nFieldBench.read    avgt    5  10.000 ± 0.100  ns/op\n"},
	} {
		if a := s.similar(req).Hits[0].Answer; a == nil || !strings.Contains(a.JDK, "21.0.2") {
			t.Errorf("%+v: the answer is %+v", req, a)
		}
	}
	if _, err := s.Similar(t.Context(), index.SimilarRequest{Text: failedTree, JDK: "banana"}); !errors.Is(err, index.ErrBadRequest) {
		t.Errorf("an unknown JDK: %v", err)
	}
}

func TestSimilarIgnoresAListOfCompilations(t *testing.T) {
	const title, hot = "Performance regression: start-up is slower in JDK 21", "a.M.main;a.Ledger.rehash 94\na.M.main 6\n"
	const logged = "[0.029s][debug][jit,compilation]    1       3       a.Ledger::rehash (60 bytes)\n"
	for body, want := range map[string]bool{
		logged: false,
		"     29    1 %     3       a.Ledger::rehash @ 4 (60 bytes)   made not entrant\n": false,
		logged + "\nThe time goes to Ledger::rehash now.\n":                               true,
	} {
		s := shelfOf(t, append(slices.Clone(jvmTalk), letter{id: "log", day: 50, subject: title, body: body})...)
		hits := s.similar(index.SimilarRequest{Text: hot}).Hits
		if got := len(hits) > 0 && s.opener(hits[0].ID) == "log"; got != want {
			t.Errorf("%q: got %+v", body, hits)
		}
	}
}
