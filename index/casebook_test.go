package index_test

import (
	"encoding/csv"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
)

// All that follows is invented.

// A paper is a file to import.
type paper struct{ name, text string }

func caseDay(n int) time.Time { return time.Date(2024, 1, n, 12, 0, 0, 0, time.UTC) }

// A ticket is a JBS issue. With a fix version it is fixed two weeks after its day.
type ticket struct {
	number           int
	day              int
	title, text, fix string
	kind, resolution string
	links            map[string]int
	botSays          []string // a day apart
	fields           string   // more XML
}

func (b ticket) paper() paper {
	date := func(later int) string { return caseDay(b.day + later).Format(time.RFC1123Z) }
	var x strings.Builder
	fmt.Fprintf(&x, `<rss version="0.92"><channel><item><link>https://bugs.example.org/browse/JDK-%d</link><key>JDK-%[1]d</key>
		<summary>%s</summary><description>%s</description><type>%s</type><created>%s</created><updated>%s</updated>%s`,
		b.number, b.title, html.EscapeString(html.EscapeString(b.text)), b.kind, date(0), date(14), b.fields)
	if b.fix != "" {
		fmt.Fprintf(&x, "<fixVersion>%s</fixVersion>", b.fix)
	}
	if b.resolution == "" {
		x.WriteString("<status>Open</status><resolution>Unresolved</resolution>")
	} else {
		fmt.Fprintf(&x, "<status>Resolved</status><resolution>%s</resolution><resolved>%s</resolved>", b.resolution, date(14))
	}
	x.WriteString("<comments>")
	for i, text := range b.botSays {
		fmt.Fprintf(&x, `<comment id="%d%d" author="roboduke" created="%s">%s</comment>`, b.number, i, date(1+i), strings.ReplaceAll(text, "\n", "&lt;br/&gt;\n"))
	}
	x.WriteString("</comments><issuelinks><issuelinktype>")
	for phrase, number := range b.links {
		fmt.Fprintf(&x, `<outwardlinks description="%s"><issuelink><issuekey>JDK-%d</issuekey></issuelink></outwardlinks>`, phrase, number)
	}
	return paper{fmt.Sprint(b.number, ".xml"), x.String() + "</issuelinktype></issuelinks></item></channel></rss>"}
}

func mailPaper(m ingesttest.Mail) paper { return paper{"letter.mbox", ingesttest.Mbox(m)} }

const (
	causeBug, ownBug, copyBug, siblingBug = "JDK-9900100", "JDK-9900140", "JDK-9900141", "JDK-9900150"

	userIssue, userMail = "example/tidewater#412", "report@example.org"
	mainPull, olderPull = "openjdk/jdk#99001", "openjdk/jdk23u#7"

	firstFlag  = "-XX:CompileCommand=dontinline,java.lang.invoke.Adapter::retype"
	secondFlag = "-XX:CompileCommand=dontinline,java.lang.invoke.Adapter::remember"

	ledgerSymptom = "Reading longs from a mapped ledger through buffer handles is 2x slower after moving from JDK 20 to JDK 21. " +
		"The extra call to Adapter::retype from buffer handles fails to inline, since it is already compiled into a big method."
	ledgerTree = `
  @ 12   org.example.LedgerReader::readLong (31 bytes)   inline (hot)
    @ 9   java.lang.invoke.BufferHandle::get (84 bytes)   force inline by annotation
      @ 71   java.lang.invoke.Adapter::retype (32 bytes)   failed to inline: already compiled into a big method
`
	submitted = "A pull request was submitted for review.\nURL: https://git.openjdk.org/"
)

// ledgerBugs are a cause, the bug with its backports and a duplicate, and another victim of the cause.
func ledgerBugs() []paper {
	backport := func(number int, version, resolution string) paper {
		return ticket{number: number, day: 130, kind: "Backport", title: "Extra call", fix: version, resolution: resolution, links: map[string]int{"backport of": 9900140}}.paper()
	}
	return []paper{
		ticket{number: 9900100, day: 1, title: "Share one adapter among accessors", text: "Less code.", fix: "21", resolution: "Fixed"}.paper(),
		ticket{
			number: 9900140, day: 110, title: "Extra call to Adapter::retype from buffer handles fails to inline", fix: "24", resolution: "Fixed",
			text:    ledgerSymptom + " This is caused by JDK-9900100.",
			botSays: []string{submitted + "jdk/pull/99001", "Changeset: 0a1b2c3d\nURL: https://git.openjdk.org/jdk/commit/0a1b2c3d4e", submitted + "jdk23u/pull/7"},
		}.paper(),
		backport(9900160, "23.0.2", "Fixed"), backport(9900161, "21.0.5-oracle", "Fixed"), backport(9900162, "21.0.6", ""),
		ticket{number: 9900141, day: 112, title: "Scanning got slower in JDK 21", resolution: "Duplicate", links: map[string]int{"duplicates": 9900140}}.paper(),
		ticket{number: 9900150, day: 60, title: "Startup regression after JDK-9900100", text: "More classes are spun."}.paper(),
	}
}

// ledgerReports name no bug.
func ledgerReports() []paper {
	return []paper{
		{"issue.json", fmt.Sprintf(`[{"number": 412, "id": 412, "state": "open", "title": "Queries are slower on JDK 21", "body": %q, "user": {"login": "ada"},
			"url": "https://api.github.com/repos/example/tidewater/issues/412", "html_url": "https://github.com/example/tidewater/issues/412",
			"created_at": %q, "updated_at": %[2]q}]`, "Our nightly queries regressed by 40% with JDK 21.\n"+ledgerTree, caseDay(100).Format(time.RFC3339))},
		mailPaper(ingesttest.Mail{
			ID: userMail, Date: caseDay(102), Subject: "Buffer handles fail to inline Adapter::retype in JDK 21",
			Body: ledgerSymptom + " Details are in [1]. I ran with -XX:+PrintInlining:\n" + ledgerTree + "\n[1] https://github.com/example/tidewater/issues/412",
		}),
		mailPaper(ingesttest.Mail{
			ID: "flags@example.org", Parent: userMail, Date: caseDay(104), Subject: "Re: Buffer handles",
			Body: "You can work around it with:\n\n" + firstFlag + "\n" + secondFlag,
		}),
	}
}

func ledgerReview() paper {
	return mailPaper(ingesttest.Mail{
		ID: skaraID("fc"), Date: caseDay(111), Subject: "RFR: 9900140: Extra call to Adapter::retype from buffer handles fails to inline",
		Body: "Please review." + skaraRule + "Commit messages:\n - Split the slow path\n\nChanges: " + skaraPull + "/files\n" +
			"  Issue: https://bugs.openjdk.org/browse/JDK-9900140\n\nPR: " + skaraPull,
	})
}

// ledgerChain is all of it, and the reply that ties the reports to the bug.
func ledgerChain() []paper {
	filed := mailPaper(ingesttest.Mail{ID: "filed@example.org", Parent: userMail, Date: caseDay(110), Subject: "Re: Buffer handles", Body: "I have filed JDK-9900140 for this."})
	return slices.Concat(ledgerBugs(), ledgerReports(), []paper{ledgerReview(), filed})
}

// A casebook is an index of papers.
type casebook struct {
	*index.Index
	t testing.TB
}

func newCasebook(t testing.TB, papers ...paper) *casebook {
	t.Helper()
	ix, err := index.Open(t.Context(), t.TempDir(), index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ix.Close() })
	b := &casebook{ix, t}
	b.add(papers...)
	return b
}

func (b *casebook) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *casebook) add(papers ...paper) {
	b.t.Helper()
	dir := b.t.TempDir()
	for i, p := range papers {
		b.must(os.WriteFile(filepath.Join(dir, fmt.Sprintf("%03d-%s", i, p.name)), []byte(p.text), 0o600))
	}
	sum, err := b.Import(b.t.Context(), []string{dir}, index.ImportOptions{List: "demo-dev"})
	if b.must(err); sum.Failed > 0 || sum.Records < len(papers) {
		b.t.Fatalf("import: %+v", sum)
	}
}

func (b *casebook) show(ref string) *index.Thread {
	b.t.Helper()
	thread, err := b.Thread(b.t.Context(), ref)
	b.must(err)
	return thread
}

// name calls a mail thread by its first Message-ID.
func (b *casebook) name(id string) string {
	if strings.HasPrefix(id, "mail:") {
		return b.show(id).Posts[0].MessageID
	}
	return id
}

func (b *casebook) find(query string) []string {
	b.t.Helper()
	res, err := b.Search(b.t.Context(), index.Request{Query: query, Limit: 1000})
	b.must(err)
	var names []string
	for _, hit := range res.Hits {
		names = append(names, b.name(hit.ID))
	}
	slices.Sort(names)
	return names
}

// link returns the zero Link if nothing ties ref to target.
func (b *casebook) link(ref, target string) index.Link {
	b.t.Helper()
	for _, l := range b.show(ref).Links {
		if b.name(l.Target) == target {
			return l
		}
	}
	return index.Link{}
}

func (b *casebook) targets(links []index.Link) []string {
	var names []string
	for _, l := range links {
		names = append(names, b.name(l.Target))
	}
	slices.Sort(names)
	return names
}

func (b *casebook) want(what string, got []string, want ...string) {
	b.t.Helper()
	if !slices.Equal(got, want) {
		b.t.Errorf("%s = %q, want %q", what, got, want)
	}
}

func flagsOf(workarounds []index.Workaround) []string {
	var flags []string
	for _, w := range workarounds {
		flags = append(flags, w.Flag)
	}
	return flags
}

// column returns the one column of a query's result, as text.
func (b *casebook) column(query string) (values []string) {
	b.t.Helper()
	var out strings.Builder
	b.must(b.SQL(b.t.Context(), &out, query, "csv"))
	rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	b.must(err)
	for _, row := range rows[1:] {
		values = append(values, row[0])
	}
	return values
}
