package prose

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/thread"
)

func TestSentences(t *testing.T) {
	for _, tt := range []struct {
		name, body string
		want       []string
	}{
		{"wrapped", "The parser got much slower after we moved the service to\nJDK 21. Why?\n", []string{"The parser got much slower after we moved the service to JDK 21.", "Why?"}},
		{"abbreviation", "Some loops, e.g. this one, are slow.", []string{"Some loops, e.g. this one, are slow."}},
		{"quotes and signature", "> Is it slow?\nYes.\n-- \nAda\n", []string{"Yes."}},
		{"list", "Two things\n- one\n- two\n", []string{"Two things", "- one", "- two"}},
		{"code", "See:\nslow(a, b);\n\tat a.B.slow(B.java:1)\n", []string{"See:"}},
		{"flags alone", "Try this?\n\n```\n-XX:-UseFoo\n```\n", []string{"Try this? -XX:-UseFoo"}},
		{"bug after a colon", "Caused by:\n\nJDK-9900001\n", []string{"Caused by: JDK-9900001"}},
	} {
		var got []string
		for _, s := range Sentences(tt.body, nil, false) {
			got = append(got, s.Text())
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"It doesn't help, as noted":             "it not help , as noted",
		"100-150% slower on 21 than on 17":      "#percent=150 slower on #jdk=21 than on #jdk=17",
		"16 times, 3x or twice":                 "#times=16 , #times=3 or #times=2",
		"more than 20 threads take 581 ms":      "mor than #number=20 thread tak #quantity=581",
		"9900001 broke `Foo::bar` in lib-2.4.1": "#bug=JDK-9900001 brok #code in #version=lib-2.4.1",
		"[JDK-9900001](https://bugs.openjdk.org/browse/JDK-9900001) with -XX:-UseFoo.": "#bug=JDK-9900001 with #flag=-XX:-UseFoo",
	} {
		var got []string
		for _, w := range Split(text, nil) {
			got = append(got, strings.TrimSuffix(w.Stem+"="+w.Value, "="))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("Split(%q) = %q, want %q", text, strings.Join(got, " "), want)
		}
	}
}

func TestFootnotes(t *testing.T) {
	body := "See [1], [2] and [3].\n\n[1] JDK-9900001\n[2]\nhttps://github.com/example/app/issues/7\n[3] https://example.org/\n\n> [1] JDK-9900002\n"
	w := Split("See [1], [2] and [3].", FindFootnotes(body, extract.Mentions(body)))
	if got := append(w.Values(Bug), w.Values(Thread)...); !slices.Equal(got, []string{"JDK-9900001", "example/app#7"}) {
		t.Errorf("got %q", got)
	}
}

func TestPhrases(t *testing.T) {
	p := Compile("cause|introduce by ~2 #bug", "slow !path ..2 down")
	for text, want := range map[string]bool{
		"Introduced by the fix JDK-9900001":      true,
		"caused by one of the fixes JDK-9900001": false,
		"caused by age, JDK-9900001":             false,
		"It slows, sadly, down":                  false,
		"slowing it, down":                       true,
		"the slow path down":                     false,
	} {
		if got := p.In(Split(text, nil)); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestLexiconAgreesWithItsPhrases(t *testing.T) {
	sets := map[int]*Phrases{0: Compile("slow ~1 down"), 1: Compile("slow", "since #jdk")}
	got := slices.Collect(NewLexicon(sets).All(Split("It slows right down since JDK 21.", nil)))
	if want := []Match[int]{{0, 1, 4}, {1, 1, 2}, {1, 4, 6}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNeeds(t *testing.T) {
	needs := needsOf(Compile("take ~2 longer", "not ~1 inline", "#percent slower"))
	for text, want := range map[string]bool{
		"It TAKES far longer": true, "It isn't inlined": true, "20%-slower": true,
		"It takes a file": false, "No longer": false, "": false,
	} {
		if needs.MetBy(text) != want {
			t.Errorf("MetBy(%q) = %v", text, !want)
		}
	}
}

func TestHasBugNumberAtAnyOffset(t *testing.T) {
	for n := range 16 {
		for text, want := range map[string]bool{"9900001": true, "12 9900001.": true, "99000011": false, "19900001": false, "990001 9": false} {
			if text = strings.Repeat(" ", n) + text; HasBugNumber(text) != want {
				t.Errorf("%q: want %v", text, want)
			}
		}
	}
}

func TestReadTitle(t *testing.T) {
	for text, want := range map[string]Title{
		"Re: [jdk21] RFR(S): 9900001: C2: Slow loop": {Text: "C2: Slow loop", Bugs: []string{"JDK-9900001"}, Review: true},
		"RFR: 9900002: [BACKOUT] 9900001: Fast loop": {Text: "Fast loop", Bugs: []string{"JDK-9900002"}, Review: true, Backout: true, BackedOut: "JDK-9900001"},
		"git: openjdk/jdk: 9900001: Slow loop":       {Text: "Slow loop", Bugs: []string{"JDK-9900001"}, Pushed: true},
		"git: openjdk/jdk: jdk23: 9900001: Slow":     {Text: "Slow", Bugs: []string{"JDK-9900001"}, Pushed: true},
		"JDK-9900001 caused a slowdown":              {Text: "JDK-9900001 caused a slowdown"},
	} {
		got := ReadTitle(&thread.Thread{Title: text})
		if got.Text != want.Text || !slices.Equal(got.Bugs, want.Bugs) || got.Review != want.Review || got.Pushed != want.Pushed || got.BackedOut != want.BackedOut {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func FuzzSentences(f *testing.F) {
	f.Add("> a\n\nCaused by [1]: 10-20%, 3× -XX:+Foo.\n\n[1]\nJDK-9900001\n")
	f.Add("\u00a0é" + strings.Repeat("é", 600))
	f.Add("=" + strings.Repeat("é", 600)) // the longest sentence would end inside a character
	f.Fuzz(func(t *testing.T, body string) {
		if !utf8.ValidString(body) {
			return
		}
		notes := FindFootnotes(body, extract.Mentions(body))
		for _, s := range Sentences(body, nil, true) {
			if text := s.Text(); !utf8.ValidString(Clip(text, 40)) || !utf8.ValidString(text) || s.FirstLine > s.LastLine {
				t.Errorf("bad sentence %+v", s)
			}
			if w := Split(s.Text(), notes); slices.ContainsFunc(w, func(x Word) bool { return x.Stem == "" }) {
				t.Errorf("empty word in %q", s.Raw)
			}
		}
		ReadTitle(&thread.Thread{Title: body})
	})
}
