package index_test

import (
	"errors"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/perflore/perflore/index"
)

func (b *casebook) upgrade(from, to, arch string) *index.Upgrade {
	b.t.Helper()
	u, err := b.Upgrade(b.t.Context(), index.UpgradeRequest{From: from, To: to, Platform: index.UpgradePlatform{Arch: arch}})
	b.must(err)
	return u
}

func caseIDs(groups ...[]index.UpgradeCase) (ids []string) {
	for _, c := range slices.Concat(groups...) {
		ids = append(ids, c.ID)
	}
	return ids
}

// regression files one that came with a cause.
func (t *tracker) regression(title, text string, cause *bug, version string) *bug {
	b := t.fix(title, version, 5, cause.version)
	b.text = text
	tie(b, "caused by", cause, "causes")
	return b
}

func TestUpgrade(t *testing.T) {
	var jbs tracker
	in16, in21, in22 := jbs.push("Rework A", "16", 9), jbs.push("Rework B", "21", 9), jbs.push("Rework C", "22", 9)
	jbs.backport(in22, "21.0.6", 1)
	mild := jbs.regression("Performance regression in sorting", "It is 20% slower than before.", in21, "23")
	jbs.backport(mild, "21.0.4", 1)
	grave := jbs.regression("Performance regression in hashing", "It is 5x slower than before.", in21, "23")
	old := jbs.regression("Performance regression in parsing", "It is 2x slower than before.", in16, "23")
	jbs.backport(old, "21.0.3", 1)
	gone := jbs.regression("Performance regression in logging", "It is 2x slower than before.", in16, "19")
	late := jbs.regression("Performance regression in locking", "It is 2x slower than before.", in22, "24")
	murky := jbs.fix("Performance regression in copying", "24", 5, "23")
	b := newCasebook(t, jbs.papers()...)

	u := b.upgrade("17.0.9", `openjdk version "21.0.2" 2024-01-16`, "")
	b.want("new", caseIDs(u.New), grave.key, mild.key)
	b.want("remaining", caseIDs(u.Remaining), old.key)
	b.want("fixed", caseIDs(u.Fixed), gone.key)
	b.want("unknown", caseIDs(u.Unknown), murky.key)
	b.want("the fixes", []string{u.New[0].FixedBy, u.New[1].FixedBy, u.Fixed[0].FixedBy}, "23", "21.0.4", "19")
	b.want("advice", []string{u.Advice.Update, u.Advice.Latest}, "21.0.4", "21.0.8")
	b.want("cleared", u.Advice.Clears, old.key, mild.key)
	b.want("in the latest", u.Advice.LatestHas, grave.key, late.key)
	if oracle := b.upgrade("17.0.9", "21.0.2-oracle", ""); oracle.Advice.Update != "" || oracle.New[1].FixedBy != "23" {
		t.Errorf("OpenJDK's backports were offered to Oracle's line: %+v", oracle.Advice)
	}
	if res, err := b.Search(t.Context(), index.Request{Query: "affects:17..21"}); err != nil || len(res.Notes) == 0 {
		t.Errorf("a range passed for its lower end: %v", err)
	}
	for _, req := range []index.UpgradeRequest{
		{From: "17", To: "21-jdk"}, {From: "latest", To: "21"}, {From: "17", To: "21", Platform: index.UpgradePlatform{Arch: "arm46"}},
	} {
		if _, err := b.Upgrade(t.Context(), req); !errors.Is(err, index.ErrBadRequest) {
			t.Errorf("%+v: %v", req, err)
		}
	}
}

func TestAdviceAgreesWithTheReportsOnItsUpdates(t *testing.T) {
	jbs, _ := inventStories(5, 60)
	r, papers := rand.New(rand.NewPCG(5, 0)), jbs.papers()
	b := newCasebook(t, append(slices.DeleteFunc(papers[1:], func(paper) bool { return r.IntN(10) == 0 }), papers[0])...)
	sorted := func(ids []string) []string { return slices.Sorted(slices.Values(ids)) }
	for _, to := range []string{"17.0.5", "17.0.12", "21", "21.0.2", "21.0.4", "21.0.3-oracle"} {
		advice := b.upgrade("11.0.20", to, "").Advice
		latest := b.upgrade(to, advice.Latest, "")
		b.want("in the latest after "+to, sorted(advice.LatestHas), sorted(caseIDs(latest.New, latest.Remaining))...)
		if advice.Update != "" {
			b.want("cleared after "+to, sorted(advice.Clears), sorted(caseIDs(b.upgrade(to, advice.Update, "").Fixed))...)
		}
	}
}

func TestAdviceTradesTheWorstForAMilderOne(t *testing.T) {
	for texts, want := range map[[2]string]string{{"5x", "10%"}: "21.0.4", {"10%", "5x"}: ""} {
		var jbs tracker
		later := jbs.push("Rework B", "22", 9)
		jbs.backport(later, "21.0.4", 1)
		gone := jbs.regression("Performance regression in sorting", "It is "+texts[0]+" slower than before.", jbs.push("Rework A", "21", 9), "23")
		jbs.backport(gone, "21.0.4", 1)
		jbs.regression("Performance regression in hashing", "It is "+texts[1]+" slower than before.", later, "24")
		b := newCasebook(t, jbs.papers()...)
		b.want("advice", []string{b.upgrade("17.0.9", "21.0.2", "").Advice.Update}, want)
	}
}

func TestAffectsOnACluster(t *testing.T) {
	cluster := &casebook{clusterShelf(t).Index, t}
	jbs, _ := inventStories(3, 20)
	cluster.add(jbs.papers()...)
	embedded := newCasebook(t, jbs.papers()...)
	for _, query := range []string{"affects:21.0.2", "affects:22 -affects:21.0.8", "class:regression -affects:11.0.2"} {
		if len(embedded.find(query)) == 0 {
			t.Errorf("%s finds nothing", query)
		}
		cluster.want(query, cluster.find(query), embedded.find(query)...)
	}
}

// relapse files a regression whose fix is in 21.0.5, out of 21.0.6, and done again for 21.0.8.
func (t *tracker) relapse() (first, redo *bug) {
	first = t.regression("Performance regression in sorting", "It is 20% slower than before.", t.push("Rework A", "21", 9), "23")
	t.backport(first, "21.0.5", 1)
	relate(t.push("[21u][BACKOUT] "+first.title, "21.0.6", 2), first)
	redo = t.push("[REDO] "+first.title, "21.0.8", 1)
	redo.text, redo.affects = first.text, first.affects
	tie(redo, "clones", first, "is cloned by")
	return first, redo
}

func TestRedoIsPartOfItsRegressionsCase(t *testing.T) {
	var jbs tracker
	first, redo := jbs.relapse()
	redo.botSays = []string{submitted + "jdk21u-dev/pull/9"}
	victim := jbs.regression("Performance regression in hashing", "It is 2x slower than before.", redo, "26")
	papers := jbs.papers()
	for range 2 {
		slices.Reverse(papers)
		b := newCasebook(t)
		for _, p := range papers {
			b.add(p)
		}
		b.want("the cases", b.column("SELECT id FROM cases WHERE class = 'regression' ORDER BY 1"), first.key, victim.key)
		b.want("affected in 21.0.5", b.find("class:regression affects:21.0.5"))
		b.want("affected in 21.0.6", b.find("class:regression affects:21.0.6"), first.key, redo.key)
		u := b.upgrade("17.0.9", "21.0.2", "")
		b.want("the report", caseIDs(u.New, u.Remaining, u.Unknown), first.key)
		shown := b.show(redo.key)
		b.want("the redo's fixes", shown.FixedIn, "23", "21.0.8", "21.0.5")
		b.want("its pulls", shown.Pulls, "openjdk/jdk21u-dev#9")
		if len(shown.Regressions) != 1 || shown.Regressions[0].Target != victim.key {
			t.Errorf("the redo caused %+v", shown.Regressions)
		}
	}
}

func TestRedoOfACauseKeepsItsOwnCase(t *testing.T) {
	var jbs tracker
	cause := jbs.push("Rework A", "22", 9)
	relate(jbs.push("[BACKOUT] "+cause.title, "22", 11), cause)
	redo := jbs.push("[REDO] "+cause.title, "23", 3)
	b := newCasebook(t, jbs.papers()...)
	b.want("the case", []string{b.show(redo.key).CaseID}, redo.key)
}

func TestReportSaysWhereARegressionIsBack(t *testing.T) {
	var jbs tracker
	jbs.relapse()
	b := newCasebook(t, jbs.papers()...)
	u := b.upgrade("17.0.9", "21.0.2", "")
	b.want("the way ahead", []string{u.Advice.Update, u.New[0].FixedBy, u.New[0].BackIn}, "21.0.5", "21.0.5", "21.0.6")
	b.want("from the fixed update", []string{b.upgrade("21.0.2", "21.0.5", "").Fixed[0].BackIn}, "21.0.6")
	u = b.upgrade("21.0.5", "21.0.6", "")
	b.want("after the backout", []string{u.New[0].FixedBy, u.New[0].BackIn}, "21.0.8", "")
}

func TestReportFilterSQLAndShowAgree(t *testing.T) {
	jbs, _ := inventStories(3, 30)
	r, papers := rand.New(rand.NewPCG(3, 0)), jbs.papers()
	b := newCasebook(t, slices.Concat(slices.DeleteFunc(papers[1:], func(paper) bool { return r.IntN(10) == 0 }), papers[:1], ledgerChain())...)
	shown := map[string]*index.Thread{}
	for _, id := range b.column("SELECT id FROM threads") {
		shown[id] = b.show(id)
	}
	releases := b.column("SELECT DISTINCT jdk FROM case_status ORDER BY 1")
	if len(releases) < 10 {
		t.Fatalf("only %v", releases)
	}
	for _, jdk := range releases {
		var threads []string
		regressions := map[string][]string{}
		for id, thread := range shown {
			a, err := thread.Affects(jdk)
			if b.must(err); a.Verdict == affected {
				threads = append(threads, b.name(id))
			}
			if thread.CaseID == id && thread.Class == "regression" {
				regressions[a.Verdict] = append(regressions[a.Verdict], id)
			}
		}
		sorted := func(ids []string) []string { return slices.Sorted(slices.Values(ids)) }
		b.want("affects:"+jdk, b.find("affects:"+jdk), sorted(threads)...)
		u := b.upgrade(releases[r.IntN(len(releases))], jdk, "")
		b.want("the report's affected in "+jdk, sorted(caseIDs(u.New, u.Remaining)), sorted(regressions[affected])...)
		b.want("the report's unknown in "+jdk, sorted(caseIDs(u.Unknown)), sorted(regressions[unknown])...)
		for _, verdict := range []string{affected, fixed, unknown} {
			b.want("SQL's "+verdict+" in "+jdk, b.column(`SELECT id FROM cases c JOIN case_status s ON s.case_id = c.id
				WHERE class = 'regression' AND id IN (SELECT id FROM threads WHERE class = 'regression')
				AND jdk = '`+jdk+`' AND status = '`+verdict+`' ORDER BY 1`), sorted(regressions[verdict])...)
		}
	}
}

// BenchmarkUpgrade makes a report from 10,000 regressions, each with a cause and backports.
func BenchmarkUpgrade(b *testing.B) {
	jbs, _ := inventStories(4, 10_000)
	book := newCasebook(b, jbs.papers()...)
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // as the command sets it
	var u *index.Upgrade
	for b.Loop() {
		u = book.upgrade("17.0.9", "21.0.2", "")
	}
	b.ReportMetric(float64(u.Regressions), "cases")
	b.ReportMetric(float64(len(caseIDs(u.New, u.Remaining, u.Fixed, u.Unknown))), "reported")
}
