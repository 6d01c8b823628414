package index_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
)

func (b *casebook) answer(ref, jdk string) index.Answer {
	b.t.Helper()
	a, err := b.show(ref).Affects(jdk)
	b.must(err)
	return a
}

// verdicts checks pairs of a JDK and its verdict.
func (b *casebook) verdicts(of *bug, pairs ...string) {
	b.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if a := b.answer(of.key, pair[0]); a.Verdict != pair[1] || a.ReadAs == "" || a.SourceURL == "" {
			b.t.Errorf("%q in %s: got %+v, want %s", of.title, pair[0], a, pair[1])
		}
	}
}

const fixed, affected, spared, unknown = index.Fixed, index.Affected, index.NotAffected, index.Unknown

func (t *tracker) fix(title, version string, build int, affects ...string) *bug {
	b := t.push(title, version, build)
	b.affects = affects
	return b
}

func TestBackouts(t *testing.T) {
	var jbs tracker
	gone := jbs.fix("Hoist the check", "22", 20, "21")
	jbs.backport(gone, "21.0.2", 9)
	jbs.backport(jbs.push("[BACKOUT] "+gone.number()+": Hoist the check", "22", 24), "21.0.2", 13)

	redone := jbs.fix("Pad the queue", "21", 5, "20")
	jbs.push("[Backout] Pad the queue", "21", 7)
	redo := jbs.push("REDO - Pad the queue", "22", 3)

	once := jbs.fix("Free the buffers", "23", 11, "21")
	follower := jbs.fix("Free the last buffer too", "23", 12, "21")
	jbs.backport(once, "21.0.5", 1)
	jbs.backport(once, "21.0.5-oracle", 1)
	jbs.backport(follower, "21.0.5", 2)
	jbs.push("[21u] Back out JDK-"+once.number(), "21.0.5", 9).text = "Backing out JDK-" + once.number() + " and JDK-" + follower.number() + "."
	jbs.push("[REDO BACKPORT] Free the buffers (JDK-"+once.number()+")", "21.0.8", 1)

	failed := jbs.fix("Stop the timeout", "22", 4, "21")
	failed.failed = true
	partly := jbs.fix("Widen the locks", "22", 4, "21")
	jbs.push("Revert the signature changes made in "+partly.key, "23", 2)
	cloned := jbs.fix("Update the manual", "22", 4, "21")
	tie(cloned, "is cloned by", &bug{key: "JDK-9999000", title: "Update the manual again"}, "clones")
	rolled, unwanted := jbs.fix("Fuse the loops", "22", 4, "21"), jbs.fix("Split the loops", "22", 4, "21")
	jbs.push("Roll back "+rolled.key, "22", 9)
	jbs.push(unwanted.key+" needs to be backed out", "22", 9)
	namesake := jbs.fix("Pad the queue", "17", 5, "16")

	b := newCasebook(t, jbs.papers()...)
	b.verdicts(gone, "21.0.2", affected, "21.0.2+10", fixed, "22-b21", fixed, "22", affected, "24", affected)
	b.verdicts(redone, "21-b06", fixed, "21", affected, "21.0.4", affected, "22", fixed)
	b.verdicts(once, "21.0.5", affected, "21.0.7", affected, "21.0.8", fixed, "21.0.5-oracle", fixed, "23", fixed)
	b.verdicts(follower, "21.0.8", affected, "23", fixed)
	b.verdicts(failed, "21", affected, "22", unknown)
	b.verdicts(partly, "22", fixed, "23", unknown)
	b.verdicts(cloned, "21.0.5", affected)
	b.verdicts(rolled, "22", affected)
	b.verdicts(unwanted, "22", unknown)
	b.verdicts(namesake, "21", fixed)
	b.verdicts(redo, "22", fixed)

	b.want("a backed-out fix", b.show(gone.key).FixedIn)
	b.want("a redone fix", b.show(redone.key).FixedIn, "22")
	b.want("a redone backport", b.show(once.key).FixedIn, "23", "21.0.8", "21.0.5-oracle")
	if c := b.show(gone.key); !c.BackedOut || len(c.FixVersions) > 0 || len(c.UndoneFixes) != 2 || len(c.Backouts) != 2 ||
		!slices.ContainsFunc(c.Timeline, func(e index.Event) bool { return e.Kind == "backout" }) {
		t.Errorf("the backout does not show: %+v", c)
	}
	if hits := b.find("fixed:21.0.2"); slices.Contains(hits, gone.key) || len(hits) != 1 {
		t.Errorf("fixed:21.0.2 finds %v, want the backout alone", hits)
	}
	b.want("the view", b.column("SELECT version FROM fix_versions WHERE thread_id = '"+once.key+"' ORDER BY 1"), "21.0.5-oracle", "21.0.8", "23")
}

func TestLinesOfUpdates(t *testing.T) {
	var jbs tracker
	shared := jbs.fix("Cache the fields", "22", 21, "21")
	jbs.backport(shared, "21.0.2", 5)
	apart := jbs.fix("Cache the classes", "22", 24, "17", "21")
	jbs.backport(apart, "21.0.4", 1)
	jbs.backport(apart, "21.0.8-oracle", 1)
	jbs.backport(apart, "21.0.6.0.1-oracle", 1)
	late := jbs.fix("Restore the shuffle", "22", 4, "21")
	jbs.backport(late, "21", 29)
	old := jbs.fix("Shrink the table", "22", 4, "8")
	jbs.backport(old, "8u401", 3)

	b := newCasebook(t, jbs.papers()...)
	b.verdicts(shared, "21.0.1+12", affected, "21.0.2+13", fixed, "21.0.5-oracle", fixed, "21-jdk", unknown, "21.0.2-sem", unknown)
	b.verdicts(apart, "21.0.5", fixed, `java version "21.0.5"`, affected, "21.0.6.0.1-oracle", fixed, "21.0.7-oracle", affected,
		"17.0.15", affected, "17.0.18", unknown, "11.0.20", unknown)
	b.verdicts(late, "21", fixed, "22-b02", affected, "22-b04", fixed, "22-ea", unknown)
	b.verdicts(old, "8u411", fixed, `openjdk version "1.8.0_412"`, affected)
	if a := b.answer(apart.key, "17.0.15"); a.AsOf.Year() != 2025 {
		t.Errorf("no backport, as of when? %+v", a)
	}
	if a := b.answer(apart.key, "21.0.5"); !strings.Contains(a.Why, "Oracle") {
		t.Errorf("no word that the vendor matters: %+v", a)
	}
}

func TestWhatElseTheTrackerSays(t *testing.T) {
	var jbs tracker
	note := jbs.fix("Release Note: Sorting is slow", "21.0.1", 0, "21.0.1")
	note.resolution, note.labels = "Delivered", []string{"release-note", "RN-KnownIssue"}
	exempt := jbs.fix("Guard the stub", "21.0.4", 1, "17", "21")
	exempt.labels = []string{"22-na"}
	updatesOnly := jbs.fix("Guard the other stub", "21.0.4", 1, "21")
	torn := jbs.fix("Guard a third stub", "23", 1, "21")
	torn.labels = []string{"21-na"}
	pooled := jbs.fix("Guard a fourth stub", "23", 1, "21")
	jbs.backport(pooled, "21.0.5", 1).version = "21-pool"
	declined := jbs.fix("Slow in the interpreter", "22", 1, "21")
	declined.resolution = "Won't Fix"
	unconfirmed := jbs.fix("Slow in the compiler", "", 1, "21")
	unconfirmed.resolution = "Cannot Reproduce"
	patient := jbs.fix("Performance regression makes a test time out", "23", 7, "21")
	patient.labels = []string{"noreg-self"}
	stated := jbs.fix("Performance regression in tagging", "22", 9, "20", "21")
	stated.text = "Tagging is 9x slower in JDK 21 than in JDK 20.0.1.\n\nREGRESSION : Last worked in version 20.0.1"

	b := newCasebook(t, jbs.papers()...)
	b.verdicts(note, "21.0.1", affected, "21.0.2", unknown)
	b.want("a known issue's fix", b.show(note.key).FixedIn)
	b.verdicts(exempt, "21.0.3", affected, "22", spared, "24.0.1", spared)
	b.verdicts(updatesOnly, "22", unknown)
	b.verdicts(torn, "21.0.4", unknown)
	b.verdicts(pooled, "21.0.1", affected, "21.0.6", unknown)
	b.verdicts(declined, "22", affected)
	b.verdicts(unconfirmed, "21", unknown)
	b.verdicts(patient, "22", affected, "23", unknown)
	b.verdicts(stated, "20.0.1", spared, "21", affected)
}

func TestCauses(t *testing.T) {
	var jbs tracker
	cause := jbs.push("Rewrite the queue", "22", 8)
	cause.botSays = []string{submitted + "jdk/pull/501", "Changeset: 0a1b2c3d\nURL: https://git.openjdk.org/jdk/commit/0a1b2c3d4e5f60718293a4b5c6d7e8f901234567"}
	jbs.backport(cause, "21.0.2", 5)
	regression := func(text string) *bug {
		b := jbs.fix("Performance regression in hand-offs", "23", 24, "21.0.2", "22")
		b.text = "Hand-offs are 3x slower. " + text
		return b
	}
	byCommit := regression("This was caused by https://github.com/openjdk/jdk/commit/0a1b2c3d4e5f.")
	byPull := regression("This was caused by https://github.com/openjdk/jdk/pull/501.")
	jbs.backport(byPull, "21.0.4", 1)
	papers := jbs.papers()

	b := newCasebook(t, slices.Concat(papers[:1], papers[3:])...)
	b.verdicts(byCommit, "21.0.1", unknown, "21.0.3", affected)
	b.want("a commit that leads nowhere", b.show(byCommit.key).CausedBy)
	b.add(papers[1:3]...)
	for _, report := range []*bug{byCommit, byPull} {
		b.want("the cause", b.show(report.key).CausedBy, cause.key)
		b.verdicts(report, "21.0.1", spared, "17.0.12", spared, "21.0.2", affected)
	}
	want := []string{byCommit.key + " affected", byPull.key + " fixed"}
	var got []string
	for _, r := range b.answer(cause.key, "21.0.4").Regressions {
		got = append(got, r.ID+" "+r.Verdict)
	}
	b.want("the change's regressions in 21.0.4", slices.Sorted(slices.Values(got)), want...)
}

func TestCauseThatIsNotIndexedClearsNoUpdate(t *testing.T) {
	var jbs tracker
	report := jbs.file(bug{title: "Performance regression in C", affects: []string{"22"}, introduced: "22", date: caseDay(9)})
	cause := jbs.push("Refactor C", "22", 10)
	jbs.backport(cause, "21.0.3", 1)
	tie(report, "caused by", cause, "causes")
	papers := jbs.papers()

	b := newCasebook(t, papers[:2]...)
	b.verdicts(report, "21.0.5", unknown, "17", spared, "22.0.1", affected)
	b.want("what is missing", b.answer(report.key, "21.0.5").Missing, cause.key)
	b.add(papers[2])
	b.want("what is still missing", b.answer(report.key, "21.0.5").Missing, cause.backports[0].key)
	b.add(papers[3])
	b.verdicts(report, "21.0.5", affected, "21.0.2", spared, "21.0.5-oracle", spared)
}

func TestPullRequestsAreToldApart(t *testing.T) {
	var jbs tracker
	fix := jbs.fix("Hoist the check", "23", 3, "21")
	pushed := "Changeset: 0a1b2c3d\nURL: https://git.openjdk.org/"
	fix.labels, fix.botSays = []string{"jdk17u-fix-no"}, []string{
		submitted + "jdk/pull/1", pushed + "jdk/commit/0a1b2c3d4e", submitted + "jdk17u-dev/pull/2",
		submitted + "jdk21u-dev/pull/3", submitted + "jdk21u-dev/pull/4", pushed + "jdk21u-dev/commit/1a1b2c3d4e",
	}
	var got []string
	b := newCasebook(t, jbs.papers()...)
	for _, p := range b.show(fix.key).PullRequests {
		got = append(got, fmt.Sprint(p.ID[len(p.ID)-1:], " ", p.State, " ", p.Backport))
	}
	slices.Sort(got)
	b.want("pulls", got, "1 integrated false", "2 refused true", "3 probably not integrated true", "4 probably integrated true")
}

func TestLinkShowsNoTitleOfAnIssueThatIsNotIndexed(t *testing.T) {
	var jbs tracker
	public := jbs.fix("Hoist the check", "23", 3, "21")
	relate(public, &bug{key: "JDK-9999000", title: "Hushword overflow"})
	text, err := json.Marshal(newCasebook(t, jbs.papers()...).show(public.key))
	if err != nil || !strings.Contains(string(text), "JDK-9999000") || strings.Contains(string(text), "Hushword") {
		t.Errorf("%s, %v", text, err)
	}
}

func inventStories(seed uint64, n int) (jbs *tracker, stories []story) {
	jbs, r := new(tracker), rand.New(rand.NewPCG(seed, 0))
	for range n {
		stories = append(stories, jbs.invent(r))
	}
	return jbs, stories
}

// With all issues, every answer is known and true. Leaving issues out, while the
// links to them stay, can make an answer unknown, and never its opposite.
func TestMissingIssuesNeverTurnAnAnswer(t *testing.T) {
	jbs, stories := inventStories(1, 80)
	for _, percent := range []int{0, 15, 30, 50} {
		r, papers := rand.New(rand.NewPCG(uint64(percent), 0)), jbs.papers()
		b := newCasebook(t, append(slices.DeleteFunc(papers[1:], func(paper) bool { return r.IntN(100) < percent }), papers[0])...)
		verdicts := map[string]int{}
		for _, s := range stories {
			thread, err := b.Thread(t.Context(), s.report.key)
			for i := 0; err == nil && i < len(someJDKs); i++ {
				a, _ := thread.Affects(someJDKs[i])
				verdicts[a.Verdict]++
				if truth := s.affects(release(someJDKs[i])); a.Verdict != unknown && (a.Verdict == affected) != truth || a.Verdict == unknown && percent == 0 {
					t.Errorf("%d%% left out: %s affects %s: %v, but got %+v", percent, s.report.key, someJDKs[i], truth, a)
				}
			}
		}
		if verdicts[fixed] == 0 || verdicts[affected] == 0 || verdicts[spared] == 0 || (verdicts[unknown] == 0) != (percent == 0) {
			t.Errorf("%d%% left out: the verdicts are too alike to show anything: %v", percent, verdicts)
		}
	}
}

func TestStoredCasesEqualARebuild(t *testing.T) {
	jbs, _ := inventStories(2, 12)
	snapshot := func(b *casebook) string {
		text, err := json.Marshal([][]string{
			b.column("SELECT id || data || history FROM stored_case ORDER BY 1"),
			b.column("SELECT id || ' ' || case_id FROM threads ORDER BY 1"),
			slices.Sorted(slices.Values(b.find("has:fix"))), slices.Sorted(slices.Values(b.find("fixed:21.0.5"))),
		})
		b.must(err)
		return strings.ReplaceAll(string(text), `","`, "\n")
	}
	papers := append(jbs.papers(), ledgerChain()...)
	want := snapshot(newCasebook(t, papers...))
	for seed := range uint64(2) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(papers), func(i, j int) { papers[i], papers[j] = papers[j], papers[i] })
		b := newCasebook(t, papers[0])
		for batch := range slices.Chunk(papers[1:], 5) {
			b.add(batch...)
		}
		for got, want := strings.Split(snapshot(b), "\n"), strings.Split(want, "\n"); len(got)+len(want) > 0; got, want = got[1:], want[1:] {
			if len(got) == 0 || len(want) == 0 || got[0] != want[0] {
				t.Fatalf("seed %d: got %.1q...\nwant %.1q...\n%v\n%v", seed, got, want, got[:min(len(got), 1)], want[:min(len(want), 1)])
			}
		}
	}
}
