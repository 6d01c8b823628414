package index_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
)

func TestCaseIsTheSameFromAnyEnd(t *testing.T) {
	b := newCasebook(t, ledgerChain()...)
	for _, end := range []string{userIssue, userMail, ownBug, copyBug, mainPull, "JDK-9900160"} {
		c := b.show(end)
		b.want(end+": bug", []string{c.Bug}, ownBug)
		b.want(end+": cause", c.CausedBy, causeBug)
		b.want(end+": fixed in", c.FixedIn, "24", "23.0.2", "21.0.5-oracle")
		b.want(end+": pulls", c.Pulls, mainPull, olderPull)
		b.want(end+": workarounds", flagsOf(c.Workarounds), firstFlag, secondFlag)
		b.want(end+": diagnostics", c.Diagnostics, "-XX:+PrintInlining")
		b.want(end+": siblings", b.targets(c.Siblings), siblingBug)
		b.want(end+": chain", b.targets(append(c.Chain, index.Link{Target: c.ID})), ownBug, copyBug, userIssue, mainPull, olderPull, userMail)
		var steps []string
		for _, e := range c.Timeline {
			steps = append(steps, e.Kind)
		}
		b.want(end+": timeline", steps, strings.Fields("cause sibling report report workaround bug pull bug pull fix backport backport")...)
		if c.Symptom == "" || c.Cost != "time" {
			t.Errorf("%s: symptom %q, cost %q", end, c.Symptom, c.Cost)
		}
	}
	cause := b.show(causeBug)
	b.want("the cause's regressions", b.targets(cause.Regressions), ownBug, siblingBug)
	b.want("the cause's own fix", cause.FixedIn, "21")
}

func TestReportReachesItsBugThroughThePullRequest(t *testing.T) {
	hint := mailPaper(ingesttest.Mail{ID: "hint@example.org", Parent: userMail, Date: caseDay(112), Subject: "Re: Buffer handles", Body: "A fix is under review: " + skaraPull})
	b := newCasebook(t, slices.Concat(ledgerBugs(), ledgerReports(), []paper{ledgerReview(), hint})...)
	b.want("the issue's fix", b.show(userIssue).FixedIn, "24", "23.0.2", "21.0.5-oracle")
	b.want("the bug's workarounds", flagsOf(b.show(ownBug).Workarounds), firstFlag, secondFlag)
}

func TestLinksAreReadFromBothEnds(t *testing.T) {
	b := newCasebook(t, ledgerChain()...)
	for _, tt := range [][4]string{
		{ownBug, "caused-by", causeBug, "causes"},
		{copyBug, "duplicate-of", ownBug, "duplicated-by"},
		{mainPull, "fixes", ownBug, "fixed-by"},
		{userMail, "tracked-by", ownBug, "tracks"},
		{userMail, "cites-thread", userIssue, "cited-by"},
	} {
		there, back := b.link(tt[0], tt[2]), b.link(tt[2], tt[0])
		if there.Type != tt[1] || back.Type != tt[3] || there.Evidence == "" || back.Evidence == "" || !there.Indexed || there.Inferred {
			t.Errorf("%q: got %+v and %+v", tt, there, back)
		}
	}
	if l := b.link(ownBug, "JDK-9900160"); l.Type != "backported-by" || !slices.Equal(l.FixedIn, []string{"23.0.2"}) {
		t.Errorf("backport: got %+v", l)
	}
}

func TestOutsideLinkIsFilledInWhenItsTargetArrives(t *testing.T) {
	bugs := ledgerBugs()
	b := newCasebook(t, bugs[1:]...)
	if l := b.link(ownBug, causeBug); l.Type != "caused-by" || l.Indexed || l.URL != "https://bugs.example.org/browse/"+causeBug {
		t.Errorf("before: %+v", l)
	}
	b.want("siblings through an outside cause", b.targets(b.show(ownBug).Siblings), siblingBug)
	if _, err := b.Thread(t.Context(), causeBug); !errors.Is(err, index.ErrNotFound) || !strings.Contains(err.Error(), "linked from "+ownBug) {
		t.Errorf("the outside cause: %v", err)
	}
	b.add(bugs[0])
	if l := b.link(ownBug, causeBug); !l.Indexed || l.Title == "" || !slices.Equal(l.FixedIn, []string{"21"}) {
		t.Errorf("after: %+v", l)
	}
}

func TestAffects(t *testing.T) {
	b := newCasebook(t, ledgerChain()...)
	for _, end := range []string{ownBug, userIssue, mainPull} {
		c := b.show(end)
		for jdk, want := range map[string]string{
			"24": "fixed " + ownBug, "25.0.1": "fixed " + ownBug, "23.0.2": "fixed JDK-9900160", "21.0.5-oracle": "fixed JDK-9900161",
			"21": "affected", "22": "affected", "23.0.1": "affected JDK-9900160", "21.0.4-oracle": "affected JDK-9900161",
			"20": "not affected", "17.0.9": "not affected " + causeBug,
			"21.0.5": "unknown", "21.0.3": "affected", "22.0.1": "affected", // the records end in May 2024
			"24-ea": "unknown", "25-ea": "fixed", `openjdk version "23.0.1" 2024-10-15`: "affected",
		} {
			a, err := c.Affects(jdk)
			if b.must(err); !strings.HasPrefix(a.Verdict+" "+a.Source, want) || a.Why == "" || a.Source == "" || a.Date.IsZero() {
				t.Errorf("%s on %s: got %+v, want %s", end, jdk, a, want)
			}
		}
	}
	if a, _ := b.show(siblingBug).Affects("25.0.1"); a.Verdict != "affected" {
		t.Errorf("unresolved: got %+v", a)
	}
	if _, err := b.show(ownBug).Affects("latest"); !errors.Is(err, index.ErrBadRequest) {
		t.Errorf("no version: got %v", err)
	}
}

func TestFixedBugKeepsItsFixDespiteAStrayLink(t *testing.T) {
	b := newCasebook(t, ticket{number: 9900001, day: 1, title: "Pack the fields", fix: "21", resolution: "Fixed", links: map[string]int{"backport of": 9900002}}.paper())
	b.want("fixed in", b.show("9900001").FixedIn, "21")
}

func TestBisectedCommitsAreNoCauses(t *testing.T) {
	b := newCasebook(t, append(ledgerBugs(), mailPaper(ingesttest.Mail{
		ID: "bisect@example.org", Date: caseDay(90), Subject: "Sorting got slower in JDK 21",
		Body: "I bisected the regression to:\n\nJDK-9900098: Move a thing\nJDK-9900099: Add a thing\nJDK-9900100: Share one adapter",
	}))...)
	if c := b.show("bisect@example.org"); len(c.CausedBy)+len(c.Siblings) > 0 || b.link(c.ID, causeBug).Type != "mentions" {
		t.Errorf("got %+v", c.Case)
	}
}

func TestReportThatNamesNoBugGetsAnInferredLink(t *testing.T) {
	b := newCasebook(t, slices.Concat(ledgerBugs(), ledgerReports())...)
	l := b.link(userMail, ownBug)
	if !l.Inferred || l.Type != "tracked-by" || l.Evidence == "" {
		t.Fatalf("got %+v", l)
	}
	b.want("its cause", l.CausedBy, causeBug)
	b.want("its fix", l.FixedIn, "24", "23.0.2", "21.0.5-oracle")
	b.want("its pulls", l.Pulls, mainPull, olderPull)
	if !b.link(userIssue, ownBug).Inferred || b.link(userMail, siblingBug).Type != "" {
		t.Errorf("links of the issue: %+v; of the mail: %+v", b.show(userIssue).Links, b.show(userMail).Links)
	}
	back := b.link(ownBug, userMail)
	if b.want("its workarounds", flagsOf(back.Workarounds), firstFlag, secondFlag); !back.Inferred || back.Type != "tracks" {
		t.Errorf("from the bug: got %+v", back)
	}

	report := b.show(userMail)
	if a, _ := report.Affects("24"); report.Bug != "" || len(report.FixedIn)+len(report.CausedBy) > 0 || a.Verdict != "unknown" {
		t.Errorf("a suggestion became a fact: %+v, %+v", report.Case, a)
	}
	_, err := b.CorrectLink(t.Context(), userMail, "none", ownBug)
	if b.must(err); b.link(userMail, ownBug).Type != "" || b.link(ownBug, userMail).Type != "" {
		t.Error("a dismissed suggestion is still made")
	}
	_, err = b.CorrectLink(t.Context(), userMail, "tracked-by", ownBug)
	b.must(err)
	b.want("once confirmed", b.show(userIssue).FixedIn, "24", "23.0.2", "21.0.5-oracle")
}

func TestNoLinkIsInferredAcrossCPUs(t *testing.T) {
	const title = "Extra call to Adapter::retype from buffer handles fails to inline"
	for cpu, want := range map[string]bool{"aarch64": true, "x86_64": false} {
		b := newCasebook(t,
			ticket{number: 9900140, day: 110, title: title, text: ledgerSymptom + " This is on aarch64."}.paper(),
			mailPaper(ingesttest.Mail{ID: userMail, Date: caseDay(102), Subject: title, Body: ledgerSymptom + " This is on " + cpu + "."}))
		if got := b.link(userMail, ownBug).Inferred; got != want {
			t.Errorf("on %s, a link is inferred: %v", cpu, got)
		}
	}
}

func TestCaseDoesNotDependOnArrivalOrder(t *testing.T) {
	cases := func(b *casebook) string {
		var all []*index.Thread
		for _, ref := range []string{userIssue, userMail, ownBug, copyBug, mainPull, causeBug, siblingBug} {
			all = append(all, b.show(ref))
		}
		text, err := json.MarshalIndent(all, "", " ")
		b.must(err)
		return string(text)
	}
	want := cases(newCasebook(t, ledgerChain()...))
	for seed := range uint64(3) {
		papers := ledgerChain()
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(papers), func(i, j int) { papers[i], papers[j] = papers[j], papers[i] })
		b := newCasebook(t, papers[0])
		for batch := range slices.Chunk(papers[1:], 2) {
			b.add(batch...)
		}
		if got := cases(b); got != want {
			t.Errorf("seed %d: got %s\nwant %s", seed, got, want)
		}
	}
}
