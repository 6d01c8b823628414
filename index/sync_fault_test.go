package index_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/ingesttest"
)

var faultSeeds = flag.Uint64("fault-seeds", 3, "how many seeds TestFaultsLoseNothing tries")

// upstreams are all kinds of source, with random content.
type upstreams struct {
	kitty, piper *ingesttest.Archive
	jira         *ingesttest.Jira
	hub, reports *ingesttest.GitHub
}

func randomUpstreams(t *testing.T, rng *rand.Rand) upstreams {
	u := upstreams{ingesttest.NewHyperKitty(t), ingesttest.NewPipermail(t), ingesttest.NewJira(t), ingesttest.NewGitHub(t), ingesttest.NewGitHub(t)}
	now := time.Now()
	// A third of the items share one instant, as after a bulk edit.
	past := func() time.Time {
		return now.Add(-time.Duration(max(700, rng.IntN(3000)-300)) * time.Hour).Truncate(time.Second)
	}
	for i := range 24 {
		mail := slowMail(fmt.Sprint("m", i), fmt.Sprintf("Might be JDK-%d.", 9900100+i%4))
		mail.Date, mail.Parent = past(), fmt.Sprintf("m%d@example.org", i/3*3)
		if rng.IntN(4) == 0 {
			mail.Attachment = fmt.Sprint("Log ", i)
		}
		archive := []*ingesttest.Archive{u.kitty, u.piper}[i%2]
		archive.Mails = append(archive.Mails, mail)

		bug := ingesttest.Bug{Key: fmt.Sprint("JDK-", 9900000+i), Label: "performance", Summary: "A bug", Updated: past(), Comments: strings.Fields("a b c d e f g")[:rng.IntN(8)]}
		if i%5 == 4 {
			bug.Label, bug.BackportOf = "", fmt.Sprint("JDK-", 9900000+i-1)
		}
		u.jira.Bugs = append(u.jira.Bugs, bug)
		for _, kind := range []string{ingesttest.Pull, ingesttest.Comment, ingesttest.ReviewComment} {
			u.hub.Items = append(u.hub.Items, ingesttest.Item{Repo: "example/vm", Kind: kind, Number: i + 1, Title: "A change", Body: "Text", Updated: past()})
		}
	}
	for i := range 14 {
		for _, kind := range []string{ingesttest.Issue, ingesttest.Comment}[:1+i%2] {
			report := ingesttest.Item{Repo: fmt.Sprint("example/app", i%3), Kind: kind, Number: i + 1, Title: "Sluggish on JDK 21", Updated: past()}
			u.reports.Items = append(u.reports.Items, report)
		}
	}
	u.jira.Bugs[0].Issue.Links = []ingest.IssueLink{{Phrase: "caused by", Key: "JDK-9900200"}}
	u.jira.Bugs[1].Summary = "A slower bug"
	u.jira.Bugs = append(u.jira.Bugs,
		ingesttest.Bug{Key: "JDK-9900200", Summary: "A cause", Updated: past()},
		ingesttest.Bug{Key: "JDK-9900201", Summary: "[BACKOUT] A cause", Updated: past()})
	for i := range 3 {
		u.jira.Bugs = append(u.jira.Bugs, ingesttest.Bug{Key: fmt.Sprint("JDK-", 9900100+i), Summary: "Only cited", Updated: past()})
	}
	return u
}

func (u upstreams) sources() []string {
	return []string{
		mailSource("kitty-dev", u.kitty.Page), mailSource("piper-dev", u.piper.Page),
		jiraSource(u.jira) + "first = 'summary ~ slower'\n", gitHubSource(u.hub), fmt.Sprintf("[[github]]\nsearch = 'JDK sluggish'\napi = %q\n", u.reports.URL),
	}
}

// edits returns, for each server, a change such as its users make.
func (u upstreams) edits() map[*ingesttest.Server]func(n int, at time.Time) {
	post := func(a *ingesttest.Archive) func(int, time.Time) {
		return func(n int, _ time.Time) {
			mail := slowMail(fmt.Sprint("late", n), "More.")
			mail.Date = time.Now()
			a.Mails = append(a.Mails, mail)
		}
	}
	return map[*ingesttest.Server]func(int, time.Time){
		&u.kitty.Server: post(u.kitty),
		&u.piper.Server: post(u.piper),
		&u.jira.Server: func(n int, at time.Time) {
			bug := &u.jira.Bugs[n%24]
			bug.Description, bug.Comments, bug.Updated = fmt.Sprint("Edit ", n), append(bug.Comments, "more"), at
		},
		&u.reports.Server: func(n int, at time.Time) {
			issue := &u.reports.Items[n%7*3] // two issues and a comment repeat
			issue.Body, issue.Updated = fmt.Sprint("Edit ", n), at
		},
		&u.hub.Server: func(n int, at time.Time) {
			item := &u.hub.Items[n%len(u.hub.Items)]
			item.Body, item.Updated = fmt.Sprint("Edit ", n), at
		},
	}
}

func TestFaultsLoseNothing(t *testing.T) {
	for seed := range *faultSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			rng := rand.New(rand.NewPCG(seed, 0))
			u := randomUpstreams(t, rng)
			troubled := newSynced(t, u.sources()...)
			var minutes atomic.Int64 // of the servers' clock
			for range 8 {
				ctx, stop := context.WithCancel(t.Context())
				var left atomic.Int64
				left.Store(rng.Int64N(150))
				editSeed := rng.Uint64()
				for server, edit := range u.edits() {
					rng := rand.New(rand.NewPCG(editSeed, 0))
					server.Fail(editSeed, 0.35)
					server.Do(func() {
						server.Before = func(http.ResponseWriter, *http.Request) bool {
							if left.Add(-1) < 0 {
								stop()
							} else if rng.IntN(8) == 0 {
								edit(rng.IntN(1e9), time.Now().Add(-20*24*time.Hour+time.Duration(minutes.Add(7))*time.Minute))
							}
							return false
						}
					})
				}
				_, _ = troubled.Sync(ctx, index.SyncOptions{}) // it may fail; it may not lose anything
				stop()
			}
			for server := range u.edits() {
				server.Fail(0, 0)
				server.Do(func() { server.Before = nil })
			}
			troubled.sync()
			clean := newSynced(t, u.sources()...)
			clean.sync()
			got, want := troubled.content(), clean.content()
			if len(got) != len(want) || len(want) < 8+20+5+24+14 {
				t.Errorf("%d threads, and %d in a clean run", len(got), len(want))
			}
			for id := range want {
				if got[id] != want[id] {
					t.Errorf("%s:\ngot  %s\nwant %s", id, got[id], want[id])
				}
			}
		})
	}
}

func TestRealHyperKitty(t *testing.T) {
	archive := ingesttest.StartRealHyperKitty(t)
	// An id as long as Skara's comes back RFC 2047-encoded in In-Reply-To.
	root := slowMail(strings.Repeat("x", 80), "Copy.small avgt 30 12.3 ± 0.1 ns/op\n\n>From here on it is slow.")
	reply, other, today := slowMail("reply", "It is ::invoke@23."), slowMail("other", "Unrelated."), slowMail("today", "Still so.")
	reply.Parent, reply.Date = root.ID, time.Date(2024, 3, 31, 23, 30, 0, 0, time.FixedZone("", -7*60*60))
	other.Date = march.AddDate(-12, 0, 0)
	today.Parent, today.Date = reply.ID, time.Now()
	archive.Deliver(ingesttest.Mbox(other, root, reply, today))

	s := newSynced(t, mailSource("demo-dev", archive.Page))
	check := func(fresh, records, threads, inThread int) {
		t.Helper()
		result, thread := s.sync()[0], s.thread(ingest.MailID(root.ID))
		stats, err := s.Stats(t.Context())
		if err != nil || result.New != fresh || result.Updated != 0 || stats.Records != records || stats.Threads != threads || len(thread.Posts) != inThread {
			t.Errorf("%+v; %+v, %v; %d posts in the thread", result, stats, err, len(thread.Posts))
		}
	}
	check(4, 4, 2, 3)
	check(0, 4, 2, 3)
	late, fresh := slowMail("late", "Held for moderation."), slowMail("fresh", "A new thread.")
	late.Parent, late.Date, fresh.Date = root.ID, time.Now().AddDate(0, 0, -27), time.Now()
	archive.Deliver(ingesttest.Mbox(late, fresh))
	check(2, 6, 3, 4)

	for _, post := range s.thread(ingest.MailID(root.ID)).Posts {
		resp, err := http.Get(post.URL)
		if err != nil {
			t.Fatal(err)
		}
		if resp.Body.Close(); resp.StatusCode != http.StatusOK || !strings.Contains(post.URL, "/message/") {
			t.Errorf("%s: %s", post.URL, resp.Status)
		}
	}
}
