package pages_test

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/perflore/perflore/server"
	"github.com/perflore/perflore/server/internal/servertest"
)

func textOf(selector string) string {
	return element(selector) + `.textContent.trim().replace(/\s+/g, " ")`
}

// textsOf joins the texts of all that a selector finds with "|".
func textsOf(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent.trim()).join("|")`, selector)
}

func countOf(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

// A visitor is a browser on one site.
type visitor struct {
	browser
	site string
}

func (v visitor) visit(path string) { v.t.Helper(); v.load(chromedp.Navigate(v.site + path)) }

func (v visitor) search(query string) { v.t.Helper(); v.visit("/?q=" + url.QueryEscape(query)) }

// The parts share one browser, which is slow to start.
func TestBrowserSearchesAndReads(t *testing.T) {
	site := serveCrowd(t)
	v := visitor{startBrowser(t), site}
	v.readsQueries()
	v.widens()
	v.turnsFacetsAndPages()
	v.completes()
	v.readsPosts()
	v.readsArtifacts()
	v.onAPhone()
}

func (v visitor) readsQueries() {
	for query, want := range map[string]string{
		"(slices OR quokka) AND NOT class: other -9900102": "3 threads",
		"numbat || quokka":   "3 threads",
		"#9900001":           "1 thread",
		"JDK9900001":         "1 thread",
		"jdk 9900001":        "1 thread",
		"quokka AND glacial": "0 threads",
	} {
		v.search(query)
		v.want(element("#q")+`.value + ": " + `+textOf("h1"), query+": "+want)
	}
	v.search("clasz:other")
	v.want(textOf(".notice"), "The filter clasz: does not exist, so it was searched as a word; the nearest is class:other.")

	v.search("wombat")
	v.want(`document.documentElement.style.colorScheme = "dark"`, "dark")
	v.want(`getComputedStyle(`+element("h3 mark")+`).color`, "rgb(255, 243, 207)")
}

func (v visitor) widens() {
	v.search("our quokka got slower after we moved to 21")
	v.want(textOf("h1"), "2 threads")
	v.want(textOf(".notice"), "Close threads that lack some of these words are listed too.")
	v.want(countOf(".hits > li"), 1)
	v.want(countOf(".same-case li"), 1)
	link, err := chromedp.Run(v.ctx, chromedp.Evaluate[string](element(".bar > a.small")+`.getAttribute("href")`))
	check(v.t, err)
	feed := servertest.Server(v.site).Ask(v.t, "GET "+link, "")
	wantTexts(v.t, parse(v.t, feed), "entry > title", "Fixed in 22: Quokka regression", "Fixed in 22: "+longTitle)

	v.visit("/")
	v.want(textOf(".hits h3"), "Quokka regression")
	v.want(textOf(".same-case a"), longTitle)
}

func (v visitor) turnsFacetsAndPages() {
	v.search("wombat")
	v.do(click("#facet-author > summary"), click("#facet-author .more summary"))
	v.load(click("#facet-author .cut a"))
	v.want(countOf("#facet-author li"), 21)
	v.visit("/?q=wombat&sort=oldest&page=9")
	v.want(textOf(".pager span"), "Page 2 of 2")
	v.load(chromedp.SendKeys(chromedp.CSS("#q"), "s"+kb.Enter))
	v.want(textOf(".tabs [aria-current]"), "Oldest")

	v.search("")
	v.want(textOf(`#facet-component [title=hotspot] + .count`), 2)
	v.do(click("#facet-component > summary"))
	v.load(click("#facet-component [title=hotspot]"))
	v.want(textOf("h1"), "2 threads")
	v.search("")
	v.load(click(".undated a"))
	v.want(textOf("h1"), "1 thread")
	v.visit("/?q=&sort=oldest&page=2")
	v.want(textOf(".hits > li:last-child h3"), "An undated note")
}

func (v visitor) completes() {
	// Only the last key is typed, so that there is one answer to wait for.
	offer := func(typed string) {
		v.visit("/help")
		last, box := len(typed)-1, chromedp.CSS("#q")
		v.do(chromedp.SetValue(box, typed[:last]), chromedp.SendKeys(box, typed[last:]),
			chromedp.WaitVisible(chromedp.CSS("#completions li")))
	}
	for typed, want := range map[string]string{
		"-XX:+Tiered":         "-XX:+TieredCompilation ",
		`author:"Writer No07`: `author:"Writer No07" `,
		"method:Tiered":       "method:TieredCompilation ",
		"component:comp":      "component:hotspot/compiler ",
		"has:(fix OR inl":     "has:(fix OR inlining ",
	} {
		offer(typed)
		v.do(chromedp.KeyEvent(kb.ArrowDown + kb.Tab))
		v.want(element("#q")+".value", want)
	}
	offer(`"Tiered`) // a flag, and a class too
	v.want(textsOf("#completions code"), "TieredCompilation")
	// The answer to the last key never comes, so the list is the one for the key before.
	offer("990000")
	v.want(`(window.fetch = () => new Promise(() => {})) && true`, true)
	v.do(chromedp.KeyEvent("2" + kb.ArrowDown + kb.Tab))
	v.want(element("#q")+".value", "9900002")
}

func (v visitor) readsPosts() {
	v.search("year:undated")
	v.load(click(".hits h3 a"))
	v.want(textOf(".body li"), "☑ done ⚠️ [image: plot]")

	v.visit("/thread/JDK-9900101")
	v.want(textsOf(".body :is(p a, pre)"), "the log|int a;")
	v.want(textOf(".body > :last-child"), "Prose.")
	v.want(countOf(".timeline li > a[href]")+" == "+countOf(".timeline li"), true)
	v.want(textsOf(".timeline a")+fmt.Sprintf(".includes(%q)", longTitle), true)
	v.want(`[...document.querySelectorAll(".timeline a")].every(a => a.scrollWidth <= a.clientWidth)`, true)

	v.visit("/thread/openjdk/jdk%2399001")
	v.want(`[...document.querySelectorAll(".body a")].map(a => a.text + " " + a.pathname)`, "the notes /notes,this /a")
	v.want(textOf(".post + .post .body"), "Is it @Stable?")
	v.do(click(".post summary"))
	v.want(element(".gist")+".innerText", "Plan Ask @bob about the notes. See this.")
}

func (v visitor) readsArtifacts() {
	v.visit("/thread/figures@example.org")
	v.want(textsOf(".body > p"), "it was:|it was:")
	v.want(countOf("figcaption strong"), 0) // a label
	v.visit("/artifacts?method=shop/Till.total")
	v.want(textsOf(".artifacts code"), "Till::total")
	v.want(countOf(".artifacts .badge"), 0)
	v.visit("/artifacts?reason=" + url.QueryEscape(`"failed to inline: hot method too big"`))
	v.want(textsOf(".artifacts code"), "Cursor::row")
	v.visit("/artifacts?kind=assembly")
	v.want(textsOf(".artifacts code")+`.includes("x86-64 code with add, nop")`, true)
}

func (v visitor) onAPhone() {
	v.do(chromedp.EmulateViewport(360, 720))
	v.search("slices")
	v.want(element(".filters")+".open", false)
	v.do(click(".filters > summary"))
	v.load(click(".facet [title=regression]"))
	v.want(element(".filters")+".open", true)

	box := func(selector string) string { return element(selector) + ".getBoundingClientRect()" }
	v.visit("/thread/figures@example.org")
	v.want(box(".params")+".bottom <= "+box(".params ~ .num:not(.wide)")+".top", true)
	v.want(box(".frames")+".right <= 360 && "+textOf(".frames"), "*iaload Till::total@3 (line 7)")
	v.visit("/sources")
	v.want(`/\b1\sundated thread$/m.test(document.body.innerText)`, true)
	v.want(element(`[data-unit="thread"]`)+".textContent", 1)
}

func TestBrowserOnAnEmptyIndexIsToldTheDataFolder(t *testing.T) {
	local := servertest.ServeWith(t, servertest.Index(t, ""), server.Options{DataDir: "/my data"})
	proxied := servertest.ServeWith(t, servertest.Index(t, ""),
		server.Options{DataDir: "/my data", Hosts: []string{"proxy.example.org"}})
	b := startBrowser(t)
	b.load(chromedp.Navigate(string(local)))
	b.want(textOf(".steps dt"), "perflore sync --data '/my data'")
	b.load(chromedp.Navigate(string(proxied))) // whose readers have no business with its paths
	b.want(textOf(".steps dt"), "perflore sync --data DIR")
}
