package pages_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/perflore/perflore/server/internal/servertest"
)

// A browser is one tab of a real Chromium.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("PERFLORE_TEST_ALL") == "" {
		t.Skip("needs chromium on PATH")
	}
	check(t, err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.WSURLReadTimeout(2*time.Minute))
	for _, flag := range []string{"disable-background-networking", "disable-component-update", "disable-sync", "no-first-run", "disable-quic"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	// So that Back loads the page anew, as it does once the browser has dropped it from memory.
	options = append(options, chromedp.Flag("disable-back-forward-cache", true))
	ctx, stopClock := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stopBrowser(); stopClock() })

	b, console := browser{t, ctx}, chromedp.Console(ctx)
	t.Cleanup(func() {
		// The console keeps its order, so all that the pages wrote comes before this.
		b.want(`console.log("end") ?? true`, true)
		for message, err := range console {
			if check(t, err); message.Text == "end" {
				break
			}
			t.Errorf("console: %v (%s)", message, message.URL)
		}
	})
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, steps...))
}

// load takes steps that lead to another page, and waits for it.
func (b browser) load(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	response, err := chromedp.RunResponse(b.ctx, steps...)
	if check(b.t, err); response.Status != http.StatusOK {
		b.t.Fatalf("%s: status %d", response.URL, response.Status)
	}
}

func (b browser) want(expression string, want any) {
	b.t.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if check(b.t, err); got != fmt.Sprint(want) {
		b.t.Errorf("%s = %s, want %v", expression, got, want)
	}
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func click(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(chromedp.CSS(selector))
}

func TestBrowserFollowsARegression(t *testing.T) {
	site := string(servertest.Serve(t, servertest.Index(t, archive())))
	b := startBrowser(t)
	heading := element("h1") + ".textContent"

	b.load(chromedp.Navigate(site + "/sources"))
	b.do(chromedp.KeyEvent("/"))
	b.want("document.activeElement.id", "q")
	// Only the last key is typed, so that there is one answer to wait for.
	b.do(chromedp.SetValue(chromedp.CSS("#q"), "has:in"), chromedp.KeyEvent("l"), chromedp.WaitVisible(chromedp.CSS("#completions li")))
	b.do(chromedp.KeyEvent(kb.ArrowDown + kb.Tab)) // chromedp types an Enter even if the page has taken the key
	b.want(element("#q")+".value", "has:inlining ")

	b.load(chromedp.Navigate(site))
	b.load(chromedp.SendKeys(chromedp.CSS("#q"), "slices"+kb.Enter))
	b.want(heading, "3 threads")
	b.load(click(".facet [title=regression]"))
	b.want(heading, "2 threads")
	b.load(click(".facet [title=inlining]"))
	b.want(element("#q")+".value", "slices class:regression has:inlining")
	b.load(chromedp.KeyEvent("j"), chromedp.KeyEvent(kb.Enter))
	b.want(heading, reportTitle)

	callee := element(".tree .intrinsic") + ".checkVisibility()"
	b.want(callee, true)
	b.do(click(".tree summary"))
	b.want(callee, false)
	b.load(click(".treediff a.push"))
	b.want(element(":target + .changed .right .reason")+".textContent", "✕ hot method too big")

	b.load(click(`nav a[href="/paste"]`))
	b.do(chromedp.SetValue(chromedp.CSS("textarea"), badTree))
	b.send(".primary")
	b.want(element(".tree .failed .symbol")+".title", "org.example.Bounds::check")
	b.load(click(".similar a"))
	b.want(heading, reportTitle)

	b.do(chromedp.EmulateViewport(360, 720))
	for _, path := range []string{"/", "/?q=slices", "/thread/report@example.org", "/artifacts", "/paste", "/sources", "/help"} {
		b.load(chromedp.Navigate(site + path))
		b.want(`location.pathname + " fits: " + (document.documentElement.scrollWidth <= 360)`, strings.TrimSuffix(path, "?q=slices")+" fits: true")
	}
}

// The content security policy would block these too, but it says so on the console, which fails the test.
func TestBrowserFindsHostilePostsInert(t *testing.T) {
	beacon := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("a page fetched %s", r.URL) }))
	defer beacon.Close()
	site := string(serveHostile(t, beacon.URL))
	title, body := hostile(beacon.URL)
	b := startBrowser(t)
	inert := func() {
		t.Helper()
		b.want(`document.querySelectorAll("main :is(script, img, iframe, style)").length`, 0)
		b.want(`[...document.links].every(a => a.protocol.startsWith("http"))`, true)
	}
	for _, path := range []string{"/?q=hostile", "/artifacts", "/thread/hostile@example.org", "/thread/example/vm%231"} {
		b.load(chromedp.Navigate(site + path))
		inert()
	}
	b.want(element("h1")+".textContent", title)
	b.load(chromedp.Navigate(site + "/paste"))
	b.do(chromedp.SetValue(chromedp.CSS("textarea"), "</textarea>"+body))
	b.send(".primary")
	inert()
}
