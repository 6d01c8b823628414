package pages_test

import (
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/perflore/perflore/server/internal/servertest"
)

const pastedVersion = `openjdk version "21.0.1" 2023-10-17 LTS
OpenJDK Runtime Environment Temurin-21.0.1+12 (build 21.0.1+12-LTS)`

func TestBrowserPlansAnUpgrade(t *testing.T) {
	site := string(servertest.Serve(t, servertest.Index(t, "", sample)))
	b := startBrowser(t)
	set := func(selector, value string) chromedp.Action[chromedp.Void] {
		return chromedp.SetValue(chromedp.CSS(selector), value)
	}

	b.load(chromedp.Navigate(site))
	b.load(set("[name=from]", "17.0.9"), set("[name=to]", "21.0.4"), click(".upgrade-start button"))
	b.want(element("h1")+".textContent", "17.0.9 → 21.0.4")
	b.load(set("[name=to]", pastedVersion), set("[name=gc]", "g1"), click(".upgrade button"))
	b.want(element("h1")+".textContent", "17.0.9 → 21.0.1 on g1")
	b.want(element("#share")+`.getAttribute("href")`, "/upgrade?from=17.0.9&to=21.0.1%2B12&gc=g1")

	// The worst case came with 20, and was fixed in 21.0.2.
	const cells = `[...document.querySelector("#new li .span").children]`
	b.want(cells+`.filter(c => c.firstChild.className == "affected").map(c => c.title.split(":")[0])`, "20,21,21.0.1")
	b.want(cells+`.filter(c => c.className).map(c => c.title)`, "17.0.9: not affected,21.0.1: affected")
	b.want(cells+`.every(c => c.offsetWidth > 10)`, true)
	b.load(click("#new li h3 a"))
	b.load(set("[name=jdk]", "21.0.2-tem"), click(".fixes button"))
	b.want(element(".answer.good strong")+".textContent", "21.0.2-tem: fixed.")
}

func TestUpgradePageChecksFlags(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, "", sample))
	flags := url.QueryEscape("-XX:+UseBiasedLocking -Dpassword=hunter2 -XX:ErrorFile=<b>$x -Xmx<i>")
	doc := parse(t, s.Ask(t, "GET /upgrade?from=17.0.9&to=21.0.2&flags="+flags, ""))
	if got := doc.Find("#flags li").First().Text(); !strings.Contains(got, "fatal") || !strings.Contains(got, "removed after JDK 17") {
		t.Errorf("the first note is %q", got)
	}
	if doc.Find("#flags i, #flags b").Length() > 0 {
		t.Error("an option became markup")
	}
	if link, _ := doc.Find("#share").Attr("href"); !strings.Contains(link, "UseBiasedLocking") || strings.Contains(link, "hunter2") {
		t.Errorf("the link is %s", link)
	}
}

func TestUpgradePageKeepsWhatWasTyped(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, "", sample))
	reply := s.Ask(t, "GET /upgrade?from=17.0.9&to=%3C/textarea%3Etemurin:21", "")
	doc := parse(t, reply)
	if wantTexts(t, doc, "[name=to]", "</textarea>temurin:21"); reply.Status != http.StatusBadRequest || !strings.Contains(doc.Find(".notice").Text(), "update") {
		t.Errorf("%+v", reply)
	}
}

func TestChangeThatCausedRegressionsIsNotGreen(t *testing.T) {
	doc := visit(t, servertest.Serve(t, servertest.Index(t, "", sample)), "/thread/JDK-9900010?jdk=21.0.1")
	if doc.Find(".answer.mixed li a").Length() != 4 || doc.Find("header .fixed:not(.mixed), .fixes .fixed:not(.mixed)").Length() > 0 {
		t.Error(doc.Find("header, .case").Text())
	}
}

func TestUpgradeFeedRenewsAnEntryWhoseStandingChanged(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, "", sample))
	entry := func(to string) []string {
		return regexp.MustCompile(`<id>(urn:perflore:case:JDK-9900024.*)</id>\s*<title type="text">(\w+)`).
			FindStringSubmatch(s.Ask(t, "GET /upgrade/feed?from=21.0.1&to="+to, "").Body)[1:]
	}
	if before, after := entry("21.0.2"), entry("21.0.3"); before[0] == after[0] || !slices.Equal([]string{before[1], after[1]}, []string{"Remaining", "Fixed"}) {
		t.Errorf("%q, then %q", before, after)
	}
}
