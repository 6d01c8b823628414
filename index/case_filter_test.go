package index_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
)

const measuredCopy = `With -XX:+UseZGC -XX:MaxVectorSize=32 on Graviton (aarch64):

JDK 17:
Benchmark        Mode  Cnt   Score   Error  Units
CopyBench.small  avgt   10  10.000 ± 0.100  ns/op

JDK 22:
Benchmark        Mode  Cnt   Score   Error  Units
CopyBench.small  avgt   10  13.000 ± 0.100  ns/op

  0x0000ffff7c0a1b00:   ldr	q16, [x1, #16]
  0x0000ffff7c0a1b04:   dmb	ish
  0x0000ffff7c0a1b08:   str	q16, [x2, #16]
  0x0000ffff7c0a1b0c:   add	w3, w3, #0x1
`

func TestFiltersOfFindings(t *testing.T) {
	const copyMail, pauseBug = "copy@example.org", "JDK-9900170"
	b := newCasebook(t, append(ledgerChain(),
		mailPaper(ingesttest.Mail{ID: copyMail, Date: caseDay(5), Subject: "Small copies", Body: measuredCopy}),
		ticket{
			number: 9900170, day: 9, title: "Pauses are 10% longer on 19 than on 18", text: "It is a performance regression.",
			fields: `<component>hotspot</component><version>11.0.20</version><labels><label>gc-g1</label></labels><customfields>
			<customfield id="customfield_10008"><customfieldvalues><customfieldvalue>gc</customfieldvalue></customfieldvalues></customfield>
			<customfield id="customfield_10000"><customfieldvalues><customfieldvalue>x86_64</customfieldvalue></customfieldvalues></customfield></customfields>`,
		}.paper())...)
	ledger := []string{ownBug, copyBug, userIssue, mainPull, userMail} // one case
	for query, want := range map[string][]string{
		"class:other": {causeBug}, "class:performance": {mainPull},
		"jdk:11": {pauseBug}, "jdk:11.0.20": {pauseBug}, "jdk:19": {pauseBug}, "jdk:22": {copyMail},
		"good:17 bad:22": {copyMail}, "good:18 bad:19": {pauseBug}, "good:20 bad:21": {ownBug, userMail}, "good:22": nil,
		"fixed:24": ledger, "fixed:23.0.2": ledger, "fixed:21.0.5-oracle": ledger, "fixed:21.0.5": nil, "fixed:21.0.6": nil,
		"bug:9900100": {causeBug, ownBug, siblingBug}, "bug:JDK-9900160": {ownBug},
		"status:duplicate": {copyBug}, "status:open": {siblingBug, pauseBug, userIssue},
		"component:hotspot": {pauseBug}, "component:hotspot/gc": {pauseBug}, "component:gc": {pauseBug},
		"arch:aarch64": {copyMail}, "arch:x64": {pauseBug}, "gc:zgc": {copyMail}, "gc:g1": {pauseBug},
		"flag:UseZGC": {copyMail}, "flag:-XX:+UseZGC": {copyMail}, "flag:-XX:-UseZGC": nil, "flag:MaxVectorSize": {copyMail},
		"has:inlining": {userIssue, userMail}, "has:assembly": {copyMail}, "has:comparison": {copyMail},
		"has:workaround": ledger, "has:cause -bug:9900150": ledger, "has:fix -class:other": ledger, "has:fix class:other": {causeBug},
		"bench:CopyBench": {copyMail}, "bench:CopyBench.small": {copyMail},
		"method:LedgerReader::readLong": {userIssue, userMail}, "failed:retype": {userIssue, userMail}, "failed:readLong": nil,
		`reason:"already compiled into a big method"`: {userIssue, userMail}, "insn:dmb": {copyMail},
		"slower:>20%": {ownBug, copyMail, userIssue, userMail}, "slower:>50%": {ownBug, userMail}, "slower:<20%": {pauseBug},
		"cost:startup": {siblingBug},
	} {
		if got := b.find(query); strings.Join(got, " ") != strings.Join(want, " ") {
			t.Errorf("%s finds %q, want %q", query, got, want)
		}
	}
}

func TestHitsOfOneCaseStandTogether(t *testing.T) {
	b := newCasebook(t, ledgerChain()...)
	res, err := b.Search(t.Context(), index.Request{Query: "adapter OR slower OR startup"})
	b.must(err)
	seen := map[string]bool{}
	for i, h := range res.Hits {
		if follows := i > 0 && res.Hits[i-1].CaseID == h.CaseID; follows != seen[h.CaseID] || follows != (h.Under != "") {
			t.Errorf("hit %d, %s of case %s, is under %q", i, h.ID, h.CaseID, h.Under)
		}
		seen[h.CaseID] = true
	}
	if groups := res.Groups(); len(groups) != 3 || len(res.Hits) < 6 {
		t.Errorf("%d hits make %d groups, want the bug's, the cause's and the sibling's", len(res.Hits), len(groups))
	}
}

func TestReportIsUpdatedByItsBugsBackport(t *testing.T) {
	b := newCasebook(t, ledgerChain()...)
	pushed := caseDay(144)
	if !slices.Contains(b.find("updated:"+pushed.Format(time.DateOnly)), userMail) {
		t.Error("updated: misses the report")
	}
	if c := b.show(userMail).LastChange; c == nil || !c.Date.Equal(pushed) || c.Text != "fixed in 23.0.2" {
		t.Errorf("last change = %+v", c)
	}
}
