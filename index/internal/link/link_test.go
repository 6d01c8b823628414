package link

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/index/internal/thread/threadtest"
	"github.com/perflore/perflore/ingest"
)

var (
	mail  = threadtest.Mail
	issue = threadtest.Issue
)

// brief writes "caused-by 1" for a link to JDK-9900001.
func brief(links []fact.Link) string {
	var parts []string
	for _, l := range links {
		parts = append(parts, l.Type+" "+strings.TrimPrefix(l.Target, "JDK-990000"))
	}
	return strings.Join(parts, ", ")
}

func tracker(phrasesAndKeys ...string) []ingest.IssueLink {
	var links []ingest.IssueLink
	for pair := range slices.Chunk(phrasesAndKeys, 2) {
		links = append(links, ingest.IssueLink{Phrase: pair[0], Key: pair[1]})
	}
	return links
}

func TestLinksInProse(t *testing.T) {
	for body, want := range map[string]string{
		"This is caused by JDK-9900001, which fixed a leak.":                                            "caused-by 1",
		"Introduced by the fix for 9900001.":                                                            "caused-by 1",
		"9900001 broke constant folding.":                                                               "caused-by 1",
		"It has been slower since JDK-9900001.":                                                         "caused-by 1",
		"Reverting JDK-9900001 restores the old speed.":                                                 "caused-by 1",
		"A regression from JDK-9900001 and JDK-9900002.":                                                "caused-by 1, caused-by 2",
		"This is a regression from:\n\nJDK-9900001: Share the check":                                    "caused-by 1",
		"This is not caused by JDK-9900001.":                                                            "mentions 1",
		"Is this caused by JDK-9900001?":                                                                "mentions 1",
		"If this is caused by JDK-9900001, a backout is easy.":                                          "mentions 1",
		"The test was introduced by JDK-9900001.":                                                       "mentions 1",
		"I bisected it to JDK-9900001 or JDK-9900002.":                                                  "mentions 1, mentions 2",
		"I bisected it to JDK-9900001 and JDK-9900002.":                                                 "mentions 1, mentions 2",
		"This is caused by:\nJDK-9900001: Share the check\nhttps://bugs.openjdk.org/browse/JDK-9900001": "caused-by 1",
		"Bisected to JDK-9900001, JDK-9900002, JDK-9900003 and JDK-9900004.":                            "mentions 1, mentions 2, mentions 3, mentions 4",
		"I bisected it to these:\n\n9900001: Add a thing\n9900002: Fix a thing\n9900003: Move a thing":  "mentions 1, mentions 2, mentions 3",
		"See JDK-9900002: Build is broken after JDK-9900001":                                            "mentions 1, mentions 2",
		"This introduced a regression: JDK-9900002":                                                     "causes 2",
		"I have filed JDK-9900002 for this.":                                                            "tracked-by 2",
		"I filed JDK-9900002 for a separate problem.":                                                   "mentions 2",
		"Closing as a duplicate of JDK-9900002.":                                                        "duplicate-of 2",
		"Details are in [1].\n\n[1] https://github.com/Example/App/issues/7":                            "cites-thread example/app#7",
		"Unlike https://github.com/example/app/issues/7 it needs no threads.":                           "mentions example/app#7",
		"JDK-9900001 is to blame.":                                                                      "caused-by 1",
		"This seems to be a side effect of JDK-9900001.":                                                "caused-by 1",
		"If I revert JDK-9900001 the regression goes away.":                                             "caused-by 1",
		"Here is the JBS issue: JDK-9900002":                                                            "tracked-by 2",
		"A fix is under review: https://github.com/example/vm/pull/8":                                   "reviewed-in example/vm#8",
		"The table has 8123456 entries.":                                                                "",
		"I believe this is caused by the new stream [1]; another slowdown caused by\nit was already found [2].\n\n" +
			"[1] https://bugs.openjdk.org/browse/JDK-9900001\n[2]\nhttps://bugs.openjdk.org/browse/JDK-9900002": "caused-by 1, mentions 2",
	} {
		links := find(mail("A question", body)).Links
		if got := brief(links); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
		for _, l := range links {
			if l.Evidence == "" || l.Post == "" || l.Line == 0 || l.URL == "" {
				t.Errorf("%q: incomplete %+v", body, l)
			}
		}
	}
}

func TestLinksOfIssues(t *testing.T) {
	const slow = "Performance regression in sorting"
	for _, tt := range []struct {
		thread *thread.Thread
		want   string
	}{
		{issue(ingest.Issue{}, "Sorting is slow after JDK-9900001", "It is."), "caused-by 1"},
		{issue(ingest.Issue{}, "Remove unused code after JDK-9900001", "It is dead."), "mentions 1"},
		{issue(ingest.Issue{}, "[BACKOUT] 9900001: Sort faster", "It is slower."), "caused-by 1"},
		{issue(ingest.Issue{Labels: []string{"regression_9900001"}}, slow, ""), "caused-by 1"},
		{issue(ingest.Issue{Key: "JDK-9900001"}, slow, "It fails since JDK-9900002."), "mentions 2"},
		{issue(ingest.Issue{}, slow, "Seems related to JDK-9900001."), "mentions 1"},
		{issue(ingest.Issue{Links: tracker("relates to", "JDK-9900001")}, slow, "Seems related to JDK-9900001."), "caused-by 1"},
		{issue(ingest.Issue{Links: tracker("relates to", "JDK-9900001")}, "Rename a field", "Seems related to JDK-9900001."), "relates 1"},
		{issue(ingest.Issue{Links: tracker("caused by", "JDK-9900001")}, slow, "It is slow since JDK-9900002."), "caused-by 1, mentions 2"},
		{issue(ingest.Issue{Resolution: "Duplicate", Links: tracker("duplicates", "JDK-9900001")}, slow, ""), "duplicate-of 1"},
		{issue(ingest.Issue{Resolution: "Fixed", Links: tracker("duplicates", "JDK-9900001")}, slow, "This may be a duplicate of JDK-9900002."), "duplicated-by 1, mentions 2"},
		{issue(ingest.Issue{Key: "example/app#9", Type: "Pull request"}, "Sort faster", "Fixes #7."), "reviews example/app#7"},
		{issue(ingest.Issue{Key: "example/app#9", Type: "Pull request", Status: "Integrated"}, "9900002: Slow after JDK-9900001", ""), "fixes 2, caused-by 1"},
		{mail("RFR(S): 9900002: Sort faster", "Please review."), "reviews 2"},
	} {
		if got := brief(find(tt.thread).Links); got != tt.want {
			t.Errorf("%s: %q: got %q, want %q", tt.thread.Title, tt.thread.Lead().Body, got, tt.want)
		}
	}
}

func TestFooterNamesOnlyTheIssues(t *testing.T) {
	th := mail("RFR: Sort faster", "Please review.")
	th.Lead().Footer = "Commit messages:\n - 9900001: Merge a thing\n\n  Issue: https://bugs.openjdk.org/browse/JDK-9900002\n" +
		"### Issues\n * [JDK-9900003](https://bugs.openjdk.org/browse/JDK-9900003): Sort (**Bug** - P3)\n * [JDK-9900004](https://bugs.openjdk.org/browse/JDK-9900004): Sort (**CSR**)\n"
	if got, want := brief(find(th).Links), "reviews 2, reviews 3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBotsNameThePullRequests(t *testing.T) {
	const submitted = "A pull request was submitted for review.\nURL: https://git.openjdk.org/"
	th := issue(ingest.Issue{}, "Slow", "", submitted+"jdk/pull/1", submitted+"jdk/pull/2",
		"Changeset: 0a1b2c3d\nURL:       https://git.openjdk.org/jdk/commit/0a1b2c3d4e", submitted+"jdk21u/pull/3")
	for _, p := range th.Posts[1:] {
		p.Bot = true
	}
	if got, want := brief(find(th).Links), "fixed-by openjdk/jdk#2, reviewed-in openjdk/jdk#1, reviewed-in openjdk/jdk21u#3"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFixes(t *testing.T) {
	day := time.Date(2025, 3, 1, 0, 0, 0, 0, time.UTC)
	th := issue(ingest.Issue{Resolution: "Fixed", FixVersions: []string{"22"}, FixBuild: "b07", Resolved: day}, "Slow", "")
	th.Backports = []*ingest.Issue{
		{Key: "JDK-9900501", Resolution: "Fixed", FixVersions: []string{"17.0.9-oracle"}, FixBuild: "master"},
		{Key: "JDK-9900502", Resolution: "Fixed", FixVersions: []string{"21.0.10"}},
		{Key: "JDK-9900503", FixVersions: []string{"11.0.30"}},
		{Key: "JDK-9900504", Resolution: "Won't Fix", FixVersions: []string{"8u461"}},
		{Key: "JDK-9900505", Resolution: "Fixed", FixVersions: []string{"11-pool"}},
	}
	want := []fact.Fix{{Version: "22", Build: "b07", Issue: "JDK-9900500", Date: day}, {Version: "21.0.10", Issue: "JDK-9900502"}, {Version: "17.0.9-oracle", Issue: "JDK-9900501"}}
	if got := find(th).Change.Pushes; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzFind(f *testing.F) {
	f.Add("RFR: 9900002: Slow after JDK-9900001", "ILW = a, b, -XX:-UseFoo = P3. Caused by [1] and #7.\n\n[1] JDK-9900001")
	f.Add("", "-XX:-UseFoo\n\n...")
	f.Fuzz(func(t *testing.T, title, body string) {
		th := issue(ingest.Issue{Key: "example/app#9", Type: "Issue"}, title, body, body)
		for _, l := range find(th).Links {
			if Rank(l.Type) < 0 || l.Target == "" || l.Target == th.ID {
				t.Errorf("bad link %+v", l)
			}
		}
	})
}

func BenchmarkFind(b *testing.B) {
	for name, th := range map[string]*thread.Thread{
		"ordinary": threadtest.Ordinary(),
		"linked":   mail("Slower on JDK 21", "Caused by [1].\n\n[1] JDK-9900001", "Workaround: -XX:-UseFoo", "Thanks."),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				find(th)
			}
		})
	}
}
