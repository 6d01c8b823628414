package index_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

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
