package pages_test

import (
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/perflore/perflore/server"
	"github.com/perflore/perflore/server/internal/servertest"
)

const phoneFigures = `Benchmark   (aLongNameOfAParameter)  (anotherLongName)  Mode  Cnt  Score   Error  Units
Copy.small     ONE_RATHER_LONG_VALUE  ANOTHER_LONG_ONE  avgt   30  5.000 ± 0.100  ns/op

0x00007f0000000010:   vmovdqu 0x10(%r11,%r8,4),%ymm0   ;*iaload {reexecute=0 rethrow=0 return_oop=0}
                                                       ; - (reexecute) org.example.shop.Till::total@3 (line 7)
0x00007f0000000017:   vpaddd %ymm0,%ymm1,%ymm0
0x00007f000000001b:   nop
`

// serveCrowd serves more authors than a facet shows, more threads than a page, a case of two threads, and an undated note.
func serveCrowd(t *testing.T) string {
	mbox := archive() + servertest.Mail("figures", "", "Figures", phoneFigures) +
		servertest.Mail("flags", "", "Flags", "Both -XX:-TieredCompilation and -XX:+TieredCompilation, see JDK-9900001 and JDK-9900002.")
	for i := range 21 {
		mail := servertest.Mail(fmt.Sprint("m", i), "", "Wombat", "Burrows.")
		mbox += strings.Replace(mail, "From: ada@private.example.org", fmt.Sprintf("From: Writer No%02d <w@example.org>", i), 1)
	}
	dir := t.TempDir()
	bug := `{"key": "JDK-99001%02d", "fields": {"summary": "Quokka regression %d", "created": "2026-04-0%[2]dT10:00:00.000+0000",
		"description": "A performance regression: 3x slower on JDK 21 than on JDK 17. See [the log](https://example.org/log).\n` + "```" + `\nint a;\n` + "```" + `\nProse." %s}}`
	const duplicate = `, "resolution": {"name": "Duplicate"},
		"issuelinks": [{"type": {"name": "Duplicate", "outward": "duplicates"}, "outwardIssue": {"key": "JDK-9900101"}}]`
	for name, text := range map[string]string{
		"bug.json": fmt.Sprintf(bug, 1, 1, ""), "copy.json": fmt.Sprintf(bug, 2, 2, duplicate),
		"note.md": "# An undated note\n\n- [x] done :warning: <img alt=\"plot\" src=\"https://example.org/p.png\">\n",
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return string(servertest.Serve(t, servertest.Index(t, mbox, dir)))
}

func textOf(selector string) string {
	return element(selector) + `.textContent.trim().replace(/\s+/g, " ")`
}

func countOf(selector string) string {
	return fmt.Sprintf("document.querySelectorAll(%q).length", selector)
}

func TestBrowserSearches(t *testing.T) {
	site, b := serveCrowd(t), startBrowser(t)
	visit := func(path string) { b.load(chromedp.Navigate(site + path)) }
	search := func(query string) { visit("/?q=" + url.QueryEscape(query)) }

	search("(slices OR quokka) AND NOT class: other -9900102")
	b.want(textOf("h1"), "3 threads")
	search("clasz:other")
	b.want(textOf(".notice"), "The filter clasz: does not exist, so it was searched as a word; the nearest is class:other.")
	search("our quokka got slower after we moved to 21")
	b.want(textOf("h1"), "2 threads")
	b.want(countOf(".hits > li"), 1)
	b.want(countOf(".same-case li"), 1)
	visit("/")
	b.want(textOf(".hits h3"), "Quokka regression 1")
	b.want(textOf(".same-case a"), "Quokka regression 2")

	search("wombat")
	b.do(click("#facet-author > summary"), click("#facet-author .more summary"))
	b.load(click("#facet-author .cut a"))
	b.want(countOf("#facet-author li"), 21)
	visit("/?q=wombat&sort=oldest&page=9")
	b.want(textOf(".pager span"), "Page 2 of 2")
	b.load(chromedp.SendKeys(chromedp.CSS("#q"), "s"+kb.Enter))
	b.want(textOf(".tabs [aria-current]"), "Oldest")

	search("")
	b.load(click(".undated a"))
	b.want(textOf("h1"), "1 thread")
	b.load(click(".hits h3 a"))
	b.want(textOf(".body li"), "☑ done ⚠️ [image: plot]")
	visit("/thread/JDK-9900101")
	b.want(textOf(".body pre")+` + "|" + `+textOf(".body p a"), "int a;|the log")
	visit("/artifacts?method=shop/Till.total")
	b.want(textOf(".artifacts code"), "Till::total")

	search("wombat")
	b.want(`(document.documentElement.style.colorScheme = "dark") && getComputedStyle(`+element("h3 mark")+`).color`, "rgb(255, 243, 207)")

	b.completes(visit)
	b.onAPhone(visit)
}

func (b browser) completes(visit func(path string)) {
	offer := func(typed, last string) {
		visit("/help")
		b.do(chromedp.SetValue(chromedp.CSS("#q"), typed), chromedp.SendKeys(chromedp.CSS("#q"), last),
			chromedp.WaitVisible(chromedp.CSS("#completions li")))
	}
	for typed, want := range map[string]string{"-XX:+Tiered": "-XX:+TieredCompilation ", `author:"Writer No07`: `author:"Writer No07" `} {
		offer(typed[:len(typed)-1], typed[len(typed)-1:])
		b.do(chromedp.KeyEvent(kb.ArrowDown + kb.Tab))
		b.want(element("#q")+".value", want)
	}
	// The answer to the last key never comes, so the list is the one for the key before.
	offer("99000", "0")
	b.want(`(window.fetch = () => new Promise(() => {})) && true`, true)
	b.do(chromedp.KeyEvent("2" + kb.ArrowDown + kb.Tab))
	b.want(element("#q")+".value", "9900002")
}

func (b browser) onAPhone(visit func(path string)) {
	b.do(chromedp.EmulateViewport(360, 720))
	visit("/?q=slices")
	b.want(element(".filters")+".open", false)
	b.do(click(".filters > summary"))
	b.load(click(".facet [title=regression]"))
	b.want(element(".filters")+".open", true)

	box := func(selector string) string { return element(selector) + ".getBoundingClientRect()" }
	visit("/thread/figures@example.org")
	b.want(box(".params")+".bottom <= "+box(".params ~ .num:not(.wide)")+".top", true)
	b.want(box(".frames")+".right <= 360 && "+textOf(".frames"), "*iaload Till::total@3 (line 7)")
	visit("/sources")
	b.want(countOf(`[data-unit="thread"]`)+` + " " + /1 undated thread$/m.test(document.body.innerText)`, "1 true")
}

func TestEmptyPageNamesTheDataFolderOnLoopbackAlone(t *testing.T) {
	for want, hosts := range map[string][]string{"/my data": nil, "--data DIR": {"proxy.example.org"}} {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		ix, stopped := servertest.Index(t, ""), make(chan error, 1)
		go func() { stopped <- server.Serve(t.Context(), l, ix, server.Options{DataDir: "/my data", Hosts: hosts}) }()
		t.Cleanup(func() { check(t, <-stopped) })
		if got := texts(visit(t, servertest.Server("http://"+l.Addr().String()), "/"), ".steps dt"); !strings.Contains(got[0], want) {
			t.Errorf("commands %q lack %q", got, want)
		}
	}
}
