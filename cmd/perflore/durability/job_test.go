package durability

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest/ingesttest"
)

var epoch = time.Date(2024, 1, 1, 12, 0, 0, 0, time.UTC)

// report invents a post. Reports with the same n%7 show the same table, so that artifacts span threads.
func report(n int) string {
	words := strings.Fields("the loop is slower inlining of segment handle after upgrade vector check bounds range compiler")
	r := rand.New(rand.NewPCG(uint64(n), 0))
	var b strings.Builder
	for range 20 + r.IntN(40) {
		fmt.Fprintf(&b, "%s ", words[r.IntN(len(words))])
	}
	fmt.Fprintf(&b, "word%d. This regression is caused by JDK-%d.\n\n", n, 9900000+n%12)
	fmt.Fprintf(&b, "Benchmark      Mode  Cnt   Score   Error  Units\nLoop.sum%d      avgt    5  1%[1]d.250 ± 0.125  ns/op\n", n%7)
	return b.String()
}

// archive invents threads of three mails, shuffled so that replies come before their parents.
func archive() []ingesttest.Mail {
	var mails []ingesttest.Mail
	for n := range 3 * *threads {
		m := ingesttest.Mail{
			ID: fmt.Sprintf("m%d@example.org", n), Subject: fmt.Sprintf("Loop %d is slower", n/3), Body: report(n),
			Date: epoch.AddDate(0, n%3, 0).Add(time.Duration(n) * time.Minute),
		}
		if n%10 == 1 {
			m.Attachment = report(n + 1)
		}
		if n%3 > 0 {
			m.Parent = mails[n-1].ID
		}
		mails = append(mails, m)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(mails), func(i, j int) { mails[i], mails[j] = mails[j], mails[i] })
	return mails
}

// A job is a command that writes, and the folder that it starts from.
type job struct {
	from   folder
	args   []string
	erases []string // words that must then be in no file
}

// importJob adds to a store that has a third of the mail, so that threads merge and are indexed anew.
func importJob(t *testing.T) job {
	mails, files, f := archive(), newFolder(t), newFolder(t)
	f.run("import", files.write("some.mbox", ingesttest.Mbox(mails[:len(mails)/3]...)))
	return job{from: f, args: []string{"import", files.write("all.mbox", ingesttest.Mbox(mails...))}}
}

func firstImportJob(t *testing.T) job {
	return job{from: newFolder(t), args: []string{"import", newFolder(t).write("all.mbox", ingesttest.Mbox(archive()...))}}
}

func filled(t *testing.T) folder {
	j := firstImportJob(t)
	j.from.run(j.args...)
	return j.from
}

func reindexJob(t *testing.T) job {
	f := filled(t)
	f.run("correct", "class", "m0@example.org", "other")
	return job{from: f, args: []string{"reindex"}}
}

// syncJob reads all four kinds of source. The bugs without the label come only by citation.
func syncJob(t *testing.T) job {
	var bugs []ingesttest.Bug
	var items []ingesttest.Item
	for n := range 12 {
		at := epoch.Add(time.Duration(n) * time.Hour)
		bug := ingesttest.Bug{Key: fmt.Sprintf("JDK-%d", 9900000+n), Summary: "Inlining is slower", Description: report(n), Comments: []string{report(n + 1)}, Updated: at}
		if n > 2 {
			bug.Label = "performance"
		}
		bugs = append(bugs, bug)
		items = append(items,
			ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Pull, Number: n + 1, Title: "Hoist the check out of the loop", Body: report(n), Login: "ada", Updated: at},
			ingesttest.Item{Repo: "example/vm", Kind: ingesttest.Comment, Number: n + 1, Body: report(n + 2), Login: "ben", Updated: at})
	}
	mails, f := archive(), newFolder(t)
	f.write("perflore.toml", fmt.Sprintf(`
sync = {requests_per_second = 1e6, backoff_seconds = 1e-6}
mail = [{list = "demo-dev", url = %q}, {list = "old-dev", archive = "pipermail", url = %q}]
jira = [{url = %q, jql = "labels = performance"}]
github = [{repo = "example/vm", api = %q}]
`, ingesttest.NewHyperKitty(t, mails[20:]...).Page, ingesttest.NewPipermail(t, mails[:30]...).Page,
		ingesttest.NewJira(t, bugs...).URL, ingesttest.NewGitHub(t, items...).URL))
	return job{from: f, args: []string{"sync", "--since", "2024"}}
}

// restoreJob replaces a store that has a third of the mail.
func restoreJob(t *testing.T) job {
	return job{from: importJob(t).from, args: []string{"restore", "--force", filled(t).backUp()}}
}

// eachJob runs a test on every command that writes.
func eachJob(t *testing.T, test func(*testing.T, job)) {
	t.Parallel()
	for name, prepare := range map[string]func(*testing.T) job{
		"first import": firstImportJob, "import": importJob, "sync": syncJob, "reindex": reindexJob,
		"restore": restoreJob, "forget": forgetJob,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, prepare(t))
		})
	}
}

// finish holds a folder, in which the job was cut short, to the promise: it is
// sound, and the same command gives what a clean run gave. check also finishes
// interrupted work, so it gets a copy.
func (j job) finish(f folder, want answers) {
	f.t.Helper()
	if f.hasStore() { // else it had not begun
		next := f.copy(f.t)
		next.wantSound()
		// It has happened or it has not, and whichever command comes next sees to the rest.
		if len(j.erases) > 0 && next.sql(`SELECT count(*) FROM forgotten`) != "0" {
			next.wantNoTrace(j.erases...)
		} else {
			next.wantFound(j.erases...)
		}
	}
	f.run(j.args...)
	f.wantNoTrace(j.erases...)
	f.wantAnswers(want)
}

// reference returns the answers after a clean run in f.
func reference(f folder) answers {
	f.t.Helper()
	want := f.answers()
	for _, name := range []string{"posts.csv", "links.csv", "benchmark_rows.csv", "search"} {
		if strings.Count(want[name], "\n") < 7 {
			f.t.Fatalf("a clean run gives too little to compare: %s is %q", name, want[name])
		}
	}
	return want
}
