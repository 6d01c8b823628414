package pages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/servertest"
)

const formType = "Content-Type: application/x-www-form-urlencoded"

func TestFacetsNarrowAndChipsUndo(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, archive()))
	doc := visit(t, s, "/?q=slices&sort=oldest")
	wantTexts(t, doc, "h1", "3 threads")
	doc = visit(t, s, href(t, doc, `.facet a:has([title=regression])`))
	doc = visit(t, s, href(t, doc, `.histogram a`))
	doc = visit(t, s, href(t, doc, `.facet a:has([title=inlining])`))
	wantTexts(t, doc, ".chip", "class:regression ✕", "year:2026 ✕", "has:inlining ✕")
	wantTexts(t, doc, ".hits h3", reportTitle)
	wantTexts(t, doc, ".hits h3 mark", "Slices")
	wantTexts(t, doc, ".hits .cost", "▲ 3.0× worse")
	wantTexts(t, doc, ".tabs [aria-current]", "Oldest")
	wantTexts(t, visit(t, s, href(t, doc, ".chip:contains('has:')")), "h1", "2 threads")
}

func TestPagesCoverEveryHitOnce(t *testing.T) {
	var mbox strings.Builder
	for i := range 45 {
		mbox.WriteString(servertest.Mail(fmt.Sprint("m", i), "", fmt.Sprint("Note ", i), "Invented."))
	}
	s := servertest.Serve(t, servertest.Index(t, mbox.String()))
	var titles []string
	for path := "/?q="; path != ""; {
		doc := visit(t, s, path)
		titles, path = append(titles, texts(doc, ".hits h3")...), doc.Find("[rel=next]").AttrOr("href", "")
	}
	if slices.Sort(titles); len(titles) != 45 || len(slices.Compact(titles)) != 45 {
		t.Errorf("titles = %q", titles)
	}
}

func TestThreadShowsItsCaseAndArtifacts(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, archive()))
	doc := visit(t, s, "/thread/report@example.org?jdk=25")
	wantTexts(t, doc, ".case .flag", "-XX:FreqInlineSize=340")
	wantTexts(t, doc, ".case .answer strong", "25: affected.")
	wantTexts(t, doc, ".figure .kind", "Benchmark", "Benchmark", "Comparison", "Inlining tree", "Inlining tree", "Tree diff")
	wantTexts(t, doc, ".verdict.slower", "3.0× slower")
	wantTexts(t, doc, ".inlining .facts", "4 calls", "3 calls · 1 not inlined")
	wantTexts(t, doc, ".tree .why .option", "-XX:FreqInlineSize")
	if fast := doc.Find(".benchmark rect").AttrOr("width", ""); fast != "33.1%" {
		t.Errorf("the fast run's bar is %s wide, so the tables do not share a scale", fast)
	}
	wantTexts(t, visit(t, s, href(t, doc, ".why a")), ".hits h3", reportTitle)
	wantTexts(t, visit(t, s, href(t, doc, ".treediff a.push")), "#divergence + .changed .reason", "inline (hot)", "✕ hot method too big")

	artifact := visit(t, s, href(t, doc, ".benchmark .links a"))
	wantTexts(t, visit(t, s, href(t, artifact, `a[href^="/diff"]`)), ".verdict", "3.0× slower")
	if doc := visit(t, s, "/thread/report@example.org?jdk=banana"); doc.Find(".answer[role=alert]").Length() != 1 || doc.Find(".post").Length() != 2 {
		t.Error("a mistyped JDK should give a message above the posts")
	}
}

func TestRepliesFormANarrowTree(t *testing.T) {
	var mbox string
	for i, parent := range []string{"", "m0", "m1", "m1", "m2", "m6", "m5"} { // the last two answer each other
		mail := servertest.Mail(fmt.Sprint("m", i), parent, "Tree", fmt.Sprint("post ", i))
		mbox += strings.Replace(mail, "Subject:", fmt.Sprintf("Date: 2 Mar 2026 09:0%d:00 +0000\nSubject:", i), 1)
	}
	s := servertest.Serve(t, servertest.Index(t, mbox))
	doc := visit(t, s, "/thread/m0@example.org")
	wantTexts(t, doc, ".body", "post 0", "post 1", "post 2", "post 4", "post 3")
	wantTexts(t, doc, ".indent1 .body", "post 2", "post 3")
	wantTexts(t, doc, ".indent2 .body", "post 4")
	wantTexts(t, visit(t, s, "/thread/m5@example.org"), ".body", "post 5", "post 6")
}

func TestArtifactBrowser(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, archive()))
	for query, want := range map[string]string{
		"": "4 artifacts", "kind=inlining": "2 artifacts", "benchmark=copy.sm": "2 artifacts",
		"method=checkIndex": "1 artifact", "reason=too+big": "1 artifact", "kind=profile": "0 artifacts",
	} {
		wantTexts(t, visit(t, s, "/artifacts?"+query), "h1", want)
	}
}

func TestArtifactNamesEachPostOnce(t *testing.T) {
	const call = "@ 9 Cart::total (95 bytes) too big\n"
	mbox := servertest.Mail("a", "", "Twice", call+"\nAnd once more, later on.\n\n"+call)
	s := servertest.Serve(t, servertest.Index(t, mbox+servertest.Mail("b", "", "Once", "> "+call)))
	got := texts(visit(t, s, href(t, visit(t, s, "/artifacts"), ".artifacts a")), "section:first-child li")
	if slices.Sort(got); !slices.Equal(got, []string{"Once line 1, quoted", "Twice 2 times from line 1"}) {
		t.Errorf("shown in %q", got)
	}
}

func TestOnlyWordsCanBeSortedByRelevance(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, archive()))
	wantTexts(t, visit(t, s, "/?q=slices&sort=date"), ".tabs a", "Best", "Newest", "Oldest", "Updated")
	wantTexts(t, visit(t, s, "/?q=has:inlining"), ".tabs a", "Newest", "Oldest", "Updated")
}

func TestSnippetDropsBackticks(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, servertest.Mail("a", "", "Note", "Run `wombat<T>` first.")))
	wantTexts(t, visit(t, s, "/?q=wombat"), ".snippet", "Run wombat<T> first.")
}

func TestPaste(t *testing.T) {
	ix := servertest.Index(t, archive())
	s := servertest.Serve(t, ix)
	form := url.Values{"text": {strings.ReplaceAll("wombat\n"+badTree, "\n", "\r\n")}, "baseline": {goodTree}}
	reply := s.Ask(t, "POST /paste", form.Encode(), formType)
	doc := parse(t, reply)
	wantTexts(t, doc, ".figure .kind", "Tree diff", "Inlining tree")
	wantTexts(t, doc, ".similar > li:first-child > a", reportTitle)
	wantTexts(t, visit(t, s, "/?q=wombat"), "h1", "0 threads")
	if reply.Header.Get("Cache-Control") != "no-store" {
		t.Errorf("headers = %v", reply.Header)
	}

	long := strings.Repeat("x", public.MaxText+1)
	if reply := s.Ask(t, "POST /paste", "text="+long, formType); reply.Status != http.StatusRequestEntityTooLarge || !strings.Contains(reply.Body, long) {
		t.Errorf("a text over the limit: status %d, or the text was lost", reply.Status)
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, archive()))
	for request, want := range map[string]string{
		"GET /nowhere":                          "404 There is nothing at /nowhere",
		"GET /static/":                          "404 There is nothing",
		"GET /thread/JDK-9900999":               "404 No indexed thread",
		"GET /artifact/0000":                    "404 No artifact",
		"GET /artifacts?kind=jhm":               "400 have benchmark",
		"GET /diff?a=1":                         "400 two artifacts",
		"GET /?q=a&page=501":                    "400 from 1 to 500",
		"GET /?q=a&page=x":                      "400 from 1 to 500",
		"GET /?q=a&sort=luck":                   "400 have relevance",
		"GET /?q=100%":                          "400 percent-encoded",
		"GET /?q=" + strings.Repeat("x", 5000):  "400 limit is 4096",
		"GET /?q=" + strings.Repeat("ab+", 300): "400 limit is 200",
		"POST /paste":                           "400 Paste some text",
		"DELETE /thread/report@example.org":     "405 takes GET, HEAD",
	} {
		reply := s.Ask(t, request, "")
		if status, message, _ := strings.Cut(want, " "); fmt.Sprint(reply.Status) != status || !strings.Contains(parse(t, reply).Find("main").Text(), message) {
			t.Errorf("%.40s: %d %q, want %s", request, reply.Status, texts(parse(t, reply), "main"), want)
		}
	}
}

func TestHostilePostsStayText(t *testing.T) {
	s := serveHostile(t, "http://beacon.invalid")
	figures := 0
	crawl(t, s, "/?q=hostile", func(path string, reply servertest.Reply) {
		doc := parse(t, reply)
		figures += doc.Find(".post .figure").Length()
		const active = `main script, main img, iframe, style, [style], [onerror], [onmouseover], main b, a[href^="//"], ` +
			`a[href]:not([href^="/"], [href^="#"], [href^="http://"], [href^="https://"])`
		for _, element := range doc.Find(active).EachIter() {
			t.Errorf("%s has %v", path, element.Get(0))
		}
		for _, domain := range []string{"secret.example", "private.example"} {
			if at := strings.Index(reply.Body, domain); at >= 0 {
				t.Errorf("%s shows an address: %s", path, reply.Body[at-20:at+20])
			}
		}
	})
	if figures < 4 {
		t.Errorf("only %d hostile artifacts were drawn", figures)
	}
}

func TestEveryLinkOfTheSampleLeadsSomewhere(t *testing.T) {
	kinds := map[string]bool{}
	n := crawl(t, servertest.Serve(t, servertest.Index(t, "", sample)), "/", func(path string, reply servertest.Reply) {
		doc, ids := parse(t, reply), map[string]bool{}
		for _, element := range doc.Find("[id]").EachIter() {
			id := element.AttrOr("id", "")
			if ids[id] {
				t.Errorf("%s has #%s twice", path, id)
			}
			ids[id] = true
		}
		for _, link := range doc.Find(`a[href^="#"]`).EachIter() {
			if to := link.AttrOr("href", ""); !ids[to[1:]] {
				t.Errorf("%s lacks %s", path, to)
			}
		}
		for _, kind := range texts(doc, ".figure .kind") {
			kinds[kind] = true
		}
	})
	if n < 100 || len(kinds) != 7 {
		t.Errorf("%d pages, with figures of %v", n, kinds)
	}
}
