package forget

import (
	"testing"

	"github.com/perflore/perflore/ingest"
)

func TestOnlyAThreadsOwnIDMeansAllOfIt(t *testing.T) {
	mail := ingest.MailID("a@example.org")
	archive := "https://example.org/archives/list/demo-dev@example.org/"
	for _, c := range []struct {
		ref, thread string
		whole       bool
	}{
		{"jdk-9900001", "JDK-9900001", true},
		{"9900001", "JDK-9900001", true},
		{"https://bugs.example/browse/JDK-9900001", "JDK-9900001", true},
		{"example/vm#7", "example/vm#7", true},
		{"Example/VM#7", "example/vm#7", true},
		{mail, mail, true},
		{archive + "thread/" + mail[5:] + "/", mail, true},
		{"Thread:<b@example.org>", mail, true},
		{"post:JDK-9900001", "JDK-9900001", false},
		{"JDK-9900002", "JDK-9900001", false}, // a backport
		{"JDK-9900001/5", "JDK-9900001", false},
		{"https://bugs.example/browse/JDK-9900001?focusedId=5&page=x", "JDK-9900001", false},
		{"bugs.example/browse/JDK-9900001#comment-5", "JDK-9900001", false},
		{"https://github.com/example/vm/pull/7#issuecomment-5", "example/vm#7", false},
		{"https://github.com/example/vm/pull/7/files#r5", "example/vm#7", false},
		{"a@example.org", mail, false},
		{archive + "message/" + mail[5:] + "/", mail, false},
		{archive + "thread/" + mail[5:] + "/#" + mail[5:], mail, false},
	} {
		if got := ParseRef(c.ref).MeansThread(c.thread); got != c.whole {
			t.Errorf("%s means the thread: %v", c.ref, got)
		}
	}
}

func TestQuotesAreKnownHoweverWrapped(t *testing.T) {
	words := WordsOf("> What the opener asked, at some length.\nOur customer runs it in the hall\nnext to the harbour, all day.\nThanks\n")
	for body, want := range map[string]bool{
		">> in the hall next to\n>> the harbour":            true,
		"bq. Our   customer runs it":                        true,
		"runs it in the hall next to the harbour, all day.": true,
		"> What the opener asked, at some length.":          false,
		"> Thanks":            false,
		"next to the harbour": false,
	} {
		if got := words.RepeatedIn(body, true); got != want {
			t.Errorf("%q: %v", body, got)
		}
	}
}
