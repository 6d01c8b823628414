package pages_test

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/chromedp/chromedp"

	"github.com/perflore/perflore/extract/extracttest"
	"github.com/perflore/perflore/server/internal/servertest"
)

func TestPasteComparesFirst(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, archive()))
	const calm, busy = "main;idle 90\nmain;<b>work 10\n", "main;idle 90\nmain;<b>work 210\n"
	for _, c := range []struct {
		form           url.Values
		selector, want string
	}{
		{
			url.Values{"text": {servertest.Table(10) + "\n" + servertest.Table(15)}},
			".compared .notice", "the first (line 1) is taken",
		},
		{url.Values{"baseline": {calm}, "text": {busy}}, ".finding", "<b>work went from 10.0% to 70.0%"},
		{url.Values{"baseline": {calm}, "text": {busy}}, ".flames .grown title", "<b>work: 10.0% → 70.0%"},
		{url.Values{"baseline": {calm}, "text": {busy}, "swap": {"1"}}, ".finding", "from 70.0% to 10.0%"},
		{url.Values{"baseline": {badTree}, "jdk": {"25"}}, ".similar .verdict", "25"},
		{
			url.Values{
				"baseline": {extracttest.LongLog(500<<10, "inline (hot)")},
				"text":     {extracttest.LongLog(500<<10, "virtual call")},
			},
			".methods > p", "more methods changed too",
		},
	} {
		doc := parse(t, s.Ask(t, "POST /paste", c.form.Encode(), formType))
		if got := doc.Find(c.selector).Text(); !strings.Contains(got, c.want) {
			t.Errorf("%s is %q, want %q", c.selector, got, c.want)
		}
	}
}

func TestPasteUnpacksFiles(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, archive()))
	for text, want := range map[string]string{
		"Before:\n" + goodTree + "After:\n" + badTree: "Before → After",
		strings.Repeat("slow ", 1<<20):                "over the limit of 4 MB",
	} {
		var body strings.Builder
		form := multipart.NewWriter(&body)
		file, err := form.CreateFormFile("text_file", "run.log.gz")
		check(t, err)
		packed := gzip.NewWriter(file)
		_, err = io.WriteString(packed, text)
		check(t, errors.Join(err, packed.Close(), form.Close()))
		doc := parse(t, s.Ask(t, "POST /paste", body.String(), "Content-Type: "+form.FormDataContentType()))
		if got := doc.Find("#result").Text(); !strings.Contains(got, want) {
			t.Errorf("got %.300q, want %q", got, want)
		}
	}
}

func TestOfferedComparisonsWork(t *testing.T) {
	wantOffers(t, "JDK 24 → JDK 25", "It went from 10 ms to 20 ms.\n\nJDK 25:\n"+badTree+"\nJDK 24:\n"+goodTree+
		"\nThen it went from 20 ms to 50 ms.\n")
	wantOffers(t, "-XX:+UseZGC → candidate", "-XX:+UseZGC:\n"+goodTree+"\nI ran it again, and it was slow.\n\n"+badTree)
}

// wantOffers checks that the page of each of a post's two trees offers them with the same sides.
func wantOffers(t *testing.T, sides, text string) {
	s := servertest.Serve(t, servertest.Index(t, servertest.Mail("two", "", "Slow rows", text)))
	offered := 0
	crawl(t, s, "/artifacts", func(path string, reply servertest.Reply) {
		if !strings.HasPrefix(path, "/artifact/") || reply.Status != http.StatusOK {
			return
		}
		parse(t, reply).Find(`a[href^="/diff"]`).Each(func(_ int, a *goquery.Selection) {
			link, _, _ := strings.Cut(a.AttrOr("href", ""), "#")
			wantTexts(t, visit(t, s, link), ".treediff strong", sides)
			offered++
		})
	})
	if offered != 2 {
		t.Errorf("%d comparisons were offered, want 2", offered)
	}
}

func (b browser) choose(baseline, candidate string) {
	b.t.Helper()
	b.do(chromedp.SetUploadFiles(chromedp.CSS("[name=baseline_file]"), []string{baseline}),
		chromedp.SetUploadFiles(chromedp.CSS("[name=text_file]"), []string{candidate}))
}

// send presses one of the paste page's buttons, and waits for the answer.
func (b browser) send(button string) {
	b.t.Helper()
	b.do(click(".paste "+button), chromedp.WaitVisible(chromedp.CSS("#result[aria-busy=false]")))
}

func TestBrowserSwapsFilesAndComesBack(t *testing.T) {
	site := string(servertest.Serve(t, servertest.Index(t, archive())))
	good, bad := filepath.Join(t.TempDir(), "good.log"), filepath.Join(t.TempDir(), "bad.log")
	check(t, os.WriteFile(good, []byte(goodTree), 0o600))
	check(t, os.WriteFile(bad, []byte(badTree), 0o600))
	b, sides := startBrowser(t), element(".treediff strong")+".textContent"
	b.load(chromedp.Navigate(site + "/paste"))
	b.choose(bad, good)
	b.send(".primary")
	b.want(sides, "bad.log → good.log")
	b.send("[name=swap]")
	b.want(sides, "good.log → bad.log")
	b.load(click(".similar a"))
	b.do(chromedp.NavigateBack())
	b.do(chromedp.WaitVisible(chromedp.CSS(".compared")))
	b.want(sides, "good.log → bad.log")
}

// A droppedFile has the fields of the browser's File.
type droppedFile struct {
	Name, Text   string
	LastModified int
}

// drop drags files onto an element. A page that does not cancel both events has the browser open the file instead.
func (b browser) drop(selector string, files ...droppedFile) {
	b.t.Helper()
	encoded, err := json.Marshal(files)
	check(b.t, err)
	b.want(fmt.Sprintf(`(() => {
		const dataTransfer = new DataTransfer();
		for (const f of %s) dataTransfer.items.add(new File([f.Text], f.Name, {lastModified: f.LastModified}));
		return ["dragover", "drop"].some(name =>
			%s.dispatchEvent(new DragEvent(name, {dataTransfer, bubbles: true, cancelable: true})));
	})()`, encoded, element(selector)), false)
}

func TestBrowserTakesDroppedFiles(t *testing.T) {
	site := string(servertest.Serve(t, servertest.Index(t, archive())))
	b, sides := startBrowser(t), element(".treediff strong")+".textContent"
	answered := chromedp.WaitVisible(chromedp.CSS("#result[aria-busy=false]"))
	b.load(chromedp.Navigate(site + "/paste"))

	b.do(chromedp.SetValue(chromedp.CSS("[name=baseline]"), "typed before"))
	b.drop("[name=baseline]", droppedFile{"newer.log", goodTree, 2000})
	b.want(element("[name=baseline]")+".value", "")
	b.want(element("#result")+".ariaBusy", "null") // it waits for the other side
	b.drop("h1", droppedFile{"older.log", badTree, 1000})
	b.do(answered)
	b.want(sides, "newer.log → older.log")

	b.drop("h1", droppedFile{"bad.log", badTree, 2000}, droppedFile{"good.log", goodTree, 1000})
	b.do(answered)
	b.want(sides, "good.log → bad.log")
}

func TestBrowserComparesRealRuns(t *testing.T) {
	jvm := extracttest.NewJVM(t)
	logs := [2]string{jvm.Inlining("a.log"), jvm.Inlining("b.log", extracttest.NoInlining)}
	recordings := [2]string{jvm.Record("a.jfr"), jvm.Record("b.jfr", extracttest.Heavy)}
	site := string(servertest.Serve(t, servertest.Index(t, archive())))
	b := startBrowser(t)
	b.load(chromedp.Navigate(site + "/paste"))
	b.choose(logs[0], logs[1])
	b.send(".primary")
	b.want(element(".call-change .symbol")+".textContent", extracttest.HotCallee)
	b.choose(recordings[0], recordings[1])
	b.send(".primary")
	b.want(element(".compared .listed .symbol")+".textContent", extracttest.HeavyMethod)
	b.want(element(".flames .grown text")+".textContent", extracttest.HeavyMethod)
}
