package source_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/ingesttest"
)

func mailAt(name string, date time.Time) ingesttest.Mail {
	return ingesttest.Mail{ID: name + "@example.org", Subject: "About " + name, Body: "Text of " + name, Date: date}
}

func hyperKittyOf(t *testing.T, mails ...ingesttest.Mail) (*ingesttest.Archive, *mirror) {
	a := ingesttest.NewHyperKitty(t, mails...)
	return a, mirrorOf(quickClient().HyperKitty("demo-dev", a.Page))
}

func pipermailOf(t *testing.T, mails ...ingesttest.Mail) (*ingesttest.Archive, *mirror) {
	a := ingesttest.NewPipermail(t, mails...)
	return a, mirrorOf(quickClient().Pipermail("demo-dev", a.Page))
}

func forEachArchive(t *testing.T, mails []ingesttest.Mail, test func(*testing.T, *ingesttest.Archive, *mirror)) {
	for name, start := range map[string]func(*testing.T, ...ingesttest.Mail) (*ingesttest.Archive, *mirror){
		"hyperkitty": hyperKittyOf, "pipermail": pipermailOf,
	} {
		t.Run(name, func(t *testing.T) {
			a, m := start(t, slices.Clone(mails)...)
			test(t, a, m)
		})
	}
}

var fourMonths = []ingesttest.Mail{
	mailAt("oldest", monthsAgo(40)), mailAt("old", monthsAgo(3)), mailAt("last", monthsAgo(1)), mailAt("new", monthsAgo(0)),
}

func TestMailComesNewestFirstAndOnlyRecentMonthsAgain(t *testing.T) {
	forEachArchive(t, fourMonths, func(t *testing.T, a *ingesttest.Archive, m *mirror) {
		if m.mustSync(t); !slices.Equal(m.order, []string{"new", "last", "old", "oldest"}) || m.last.Covers != "all history" {
			t.Errorf("order = %q, covers %q", m.order, m.last.Covers)
		}
		a.Requests()
		m.mustSync(t)
		wantFewRequests(t, a.Requests(), 3)

		a.Mails = append(a.Mails, mailAt("moderated", monthsAgo(1).Add(time.Hour)))
		m.mustSync(t).wantNames(t, "new", "last", "old", "oldest", "moderated")
	})
}

func TestMailBeforeSinceIsLeftForALaterRun(t *testing.T) {
	forEachArchive(t, fourMonths, func(t *testing.T, _ *ingesttest.Archive, m *mirror) {
		m.since = monthsAgo(3)
		if m.mustSync(t).wantNames(t, "new", "last", "old"); m.last.Covers == "all history" {
			t.Error("claims to cover all history")
		}
		m.since = time.Time{}
		m.mustSync(t).wantNames(t, "new", "last", "old", "oldest")
	})
}

func TestBadAnswerIsNeverAnEmptyMonth(t *testing.T) {
	for want, answer := range map[string]func(http.ResponseWriter){
		"HTTP 403":             func(w http.ResponseWriter) { ingesttest.ErrorPage(w, 403) },
		`html" instead of`:     func(w http.ResponseWriter) { ingesttest.ErrorPage(w, 200) },
		"got 0 bytes":          func(http.ResponseWriter) {},
		"Archive download dis": func(w http.ResponseWriter) { http.Error(w, "Archive download disabled.", 400) },
		"cut off": func(w http.ResponseWriter) {
			_, _ = w.Write([]byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x03\x00"))
		},
	} {
		forEachArchive(t, fourMonths, func(t *testing.T, a *ingesttest.Archive, m *mirror) {
			a.Before = func(w http.ResponseWriter, r *http.Request) bool {
				bad := r.FormValue("start") == monthsAgo(1).Format(time.DateOnly) || strings.Contains(r.URL.Path, monthsAgo(1).Format("2006-January.txt"))
				if bad {
					answer(w)
				}
				return bad
			}
			_ = m.mustFail(t, want)
			m.wantNames(t, "new", "old", "oldest")
			a.Before = nil
			m.mustSync(t).wantNames(t, "new", "last", "old", "oldest")
		})
	}
}

func TestHyperKittyFindsMisdatedMailAndTheEdgesOfMonths(t *testing.T) {
	pacific := time.FixedZone("", -7*60*60)
	a, m := hyperKittyOf(t, mailAt("epoch", time.Unix(-3600, 0)), mailAt("future", monthsAgo(-200)), mailAt("dormant", monthsAgo(150)),
		mailAt("before", monthsAgo(5).Add(-time.Second)), mailAt("after", monthsAgo(5).Add(time.Hour).In(pacific)))
	m.mustSync(t).wantNames(t, "epoch", "future", "dormant", "before", "after")
	wantFewRequests(t, a.Requests(), 30)
	if r := m.records["after"]; r.URL != a.Page.String() || r.List != "demo-dev" || len(m.order) != 5 {
		t.Errorf("URL = %q, list = %q, order = %q", r.URL, r.List, m.order)
	}
}

func TestHyperKittyNarrowsToTheDayThatFails(t *testing.T) {
	poison := mailAt("poison", monthsAgo(4).AddDate(0, 0, 10))
	poison.Poison = true
	a, m := hyperKittyOf(t, mailAt("older", monthsAgo(9)), mailAt("eve", poison.Date.Add(-time.Hour)), poison, mailAt("morrow", poison.Date.AddDate(0, 0, 1)))
	_ = m.mustFail(t, "mail of "+poison.Date.Format(time.DateOnly)+": the response was cut off")
	if m.wantNames(t, "older", "eve", "morrow"); !strings.Contains(m.last.Covers, "gap") {
		t.Errorf("covers %q", m.last.Covers)
	}
	a.Mails[2].Poison = false
	a.Requests()
	m.mustSync(t).wantNames(t, "older", "eve", "poison", "morrow")
	wantFewRequests(t, a.Requests(), 3)
}

func TestHyperKittyUnknownList(t *testing.T) {
	a := ingesttest.NewHyperKitty(t)
	_ = mirrorOf(quickClient().HyperKitty("other", a.URL.JoinPath("archives/list/other@example.org"))).mustFail(t, "no such list")
	wantFewRequests(t, a.Requests(), 1)
}

func TestPipermailLinksEachMessageToItsPage(t *testing.T) {
	month := monthsAgo(6)
	mails := []ingesttest.Mail{mailAt("a", monthsAgo(7)), mailAt("b+=", month.Add(time.Hour)), mailAt("c", month), mailAt("d", month)}
	for name, c := range map[string]struct{ dateHTML, want string }{
		"paired":     {"", "000002.html"},
		"too few":    {`<a href="000001.html">b</a>`, "thread.html"},
		"shifted":    {`<a href="000000.html">a</a><a href="000001.html">b</a><a href="000002.html">c</a>`, "thread.html"},
		"pages gone": {`<a href="000007.html">a</a><a href="000008.html">b</a><a href="000009.html">c</a>`, "thread.html"},
	} {
		a, m := pipermailOf(t, mails...)
		a.Before = func(w http.ResponseWriter, r *http.Request) bool {
			replace := c.dateHTML != "" && strings.HasSuffix(r.URL.Path, "date.html")
			if replace {
				_, _ = w.Write([]byte(c.dateHTML))
			}
			return replace
		}
		if got, want := m.mustSync(t).records["c"].URL, a.Page.JoinPath(month.Format("2006-January"), c.want).String(); got != want {
			t.Errorf("%s: URL = %s, want %s", name, got, want)
		}
	}
}

func TestPipermailFetchesTextAttachmentsFromItsOwnHost(t *testing.T) {
	notice := "A non-text attachment was scrubbed...\nName: x.png\nType: image/png\nURL: <http://old.example.org/attachments/20200101/00000000/x.png>\n"
	text, image, quote := mailAt("text", monthsAgo(0)), mailAt("image", monthsAgo(0)), mailAt("quote", monthsAgo(0))
	text.Attachment, image.Body = "12.3 ± 0.1 ns/op", notice
	quote.Body = "> " + strings.NewReplacer("\n", "\n> ", "image/png", "text/plain").Replace(notice)
	onlyHTML, alsoHTML := mailAt("only", monthsAgo(0)), mailAt("also", monthsAgo(0))
	onlyHTML.Body = "An HTML attachment was scrubbed...\nURL: </pipermail/demo-dev/attachments/20200101/00000000/attachment.html>"
	alsoHTML.Body += "\n" + onlyHTML.Body
	a, m := pipermailOf(t, text, image, quote, onlyHTML, alsoHTML)
	m.mustSync(t).wantNames(t, "text", "image", "quote", "only", "also", "file of text@example.org", "file of only@example.org")
	if r := m.records["file of text@example.org"]; r.Format != ingest.MailAttachment || string(r.Data) != text.Attachment {
		t.Errorf("attachment = %+v", r)
	}

	a.Mails = append(a.Mails, mailAt("more", monthsAgo(0)))
	a.Requests()
	m.mustSync(t)
	if requests := strings.Join(a.Requests(), "\n"); strings.Contains(requests, "attachments") {
		t.Errorf("fetched an attachment again:\n%s", requests)
	}
}

func TestPipermailMonthThatIsMissingOrHasGrown(t *testing.T) {
	a, m := pipermailOf(t, slices.Clone(fourMonths)...)
	a.Before = func(w http.ResponseWriter, r *http.Request) bool {
		missing := strings.Contains(r.URL.Path, monthsAgo(40).Format("2006-January"))
		if missing {
			http.NotFound(w, r)
		}
		return missing
	}
	if m.mustSync(t); len(m.warnings) != 1 || m.last.Covers != "3 of 4 months; 1 missing upstream" {
		t.Errorf("warnings = %q, covers %q", m.warnings, m.last.Covers)
	}
	a.Mails = append(a.Mails, mailAt("late", monthsAgo(3)))
	m.mustSync(t).wantNames(t, "new", "last", "old", "late")
}

func TestPipermailIndexThatIsAnErrorPage(t *testing.T) {
	a, m := pipermailOf(t, fourMonths...)
	a.Before = func(w http.ResponseWriter, _ *http.Request) bool { ingesttest.ErrorPage(w, 200); return true }
	_ = m.mustFail(t, "not a Pipermail page")
}
