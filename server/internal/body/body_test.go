package body

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
)

// All content here is invented.

const table = "Benchmark   Mode  Cnt  Score   Error  Units\nCopy.small  avgt   30  5.000 ± 0.100  ns/op\nCopy.large  avgt   30  9.000 ± 0.100  ns/op\n"

var figureHTML = regexp.MustCompile(`(?s)<figure.*?</figure>`)

func render(r *Renderer, text string, markdown bool) string {
	found := extract.All(text)
	html, _ := r.Post(&index.Post{Body: text, Markdown: markdown, Artifacts: found.Artifacts, Mentions: found.Mentions}, nil)
	return figureHTML.ReplaceAllString(string(html), "FIGURE")
}

func TestPost(t *testing.T) {
	const wrapped = "This line is as long as the mailer let it be, and so it goes on in the"
	links := Links{Indexed: map[string]index.Summary{"JDK-9900001": {ID: "JDK-9900001", Title: "Known"}}}
	link := func(label string) string {
		return `<a href="https://example.org/" rel="nofollow ugc">` + label + "</a>"
	}
	for name, c := range map[string]struct {
		text, want string
		markdown   bool
	}{
		"wrapped prose": {text: wrapped + "\nnext.\n\nThanks,\nAda", want: "<p>" + wrapped + "\nnext.</p><p>Thanks,<br>\nAda</p>"},
		"code":          {text: "  a < b;\n\n  c;\n\nDone.", want: "<pre>\n  a &lt; b;\n\n  c;</pre><p>Done.</p>"},
		"flag":          {text: "Try -Xint, not x-Xint.", want: `<p>Try <code class="option">-Xint</code>, not x-Xint.</p>`},
		"short quote":   {text: "On Monday,\nAda wrote:\n> Why?\nSo.", want: `<blockquote><p class="attribution">On Monday, Ada wrote:</p><p>Why?</p></blockquote><p>So.</p>`},
		"long quote": {text: "> a\n> b\n\n> c\n> d", want: `<details class="fold quote"><summary>5 quoted lines <span>a</span></summary>` +
			"<blockquote><p>a<br>\nb</p><p>c<br>\nd</p></blockquote></details>"},
		"signature":        {text: "Hi\n-- \nAda", want: `<p>Hi</p><details class="fold"><summary>Signature</summary><blockquote><p>Ada</p></blockquote></details>`},
		"indexed bug":      {text: "(JDK-9900001).", want: `<p>(<a href="/thread/JDK-9900001" title="Known">JDK-9900001</a>).</p>`},
		"other bug":        {text: "JDK-9900002", want: `<p><a href="https://bugs.openjdk.org/browse/JDK-9900002" rel="nofollow ugc">JDK-9900002</a></p>`},
		"URL":              {text: "(https://example.org/a?b&c).", want: `<p>(<a href="https://example.org/a?b&amp;c" rel="nofollow ugc">https://example.org/a?b&amp;c</a>).</p>`},
		"label":            {text: "See:\n\nBefore:\n" + table + "\nSo.", want: "<p>See:</p>FIGURE<p>So.</p>"},
		"underlined label": {text: "JDK 11\n======\n```\n" + table + "```\nSo.", want: "FIGURE<p>So.</p>"},
		"plain fence":      {text: "See:\n```java\nint a;\n\n> b\n}```\nSo.", want: "<p>See:</p><pre>\nint a;\n\n&gt; b\n}</pre><p>So.</p>"},
		"plain link":       {text: "[a [b]](https://example.org/) `c<d>` `e' `f'", want: "<p>" + link("a [b]") + " <code>c&lt;d&gt;</code> `e&#39; `f&#39;</p>"},

		"reference link":  {markdown: true, text: "[a][1]\n\nBefore:\n```\n" + table + "```\n[1]: https://example.org/", want: "<p>" + link("a") + "</p>FIGURE"},
		"muted mention":   {markdown: true, text: "@<!-- -->bob, eve@<!-- -->example.org", want: "<p>@bob, eve@…</p>"},
		"muted in a mail": {text: "> @<!-- -->Stable", want: "<blockquote><p>@Stable</p></blockquote>"},
		"tasks":           {markdown: true, text: "- [x] a\n- [ ] b", want: "<ul><li>☑ a</li><li>☐ b</li></ul>"},
		"emoji":           {markdown: true, text: ":warning: 10:100:1 :nothing:", want: "<p>⚠️ 10:100:1 :nothing:</p>"},
		"HTML link":       {markdown: true, text: `x <a href="https://example.org/" onclick="y">*a*</a> <a href="javascript:b">c</a>`, want: "<p>x " + link("<em>a</em>") + " c</p>"},
		"HTML image":      {markdown: true, text: `x <img alt="p" src="https://example.org/">`, want: "<p>x " + link("[image: p]") + "</p>"},
		"HTML block":      {markdown: true, text: "<p align=\"center\">\n  <img src='https://example.org/'> <a href='data:x'>b</a>\n</p>", want: "<p>" + link("image") + " b</p>"},
		"markdown":        {markdown: true, text: "**a** `b<c>` List<String><!-- d -->", want: "<p><strong>a</strong> <code>b&lt;c&gt;</code> List&lt;String&gt; </p>"},
		"image":           {markdown: true, text: "![plot](https://example.org/p.png)", want: `<p><a href="https://example.org/p.png" rel="nofollow ugc">[image: plot]</a></p>`},
		"script link":     {markdown: true, text: "[a](javascript:b)", want: "<p>a</p>"},
		"whole fence":     {markdown: true, text: "```\n" + table + "```\n*So.*", want: "FIGURE<p><em>So.</em></p>"},
		"part of a fence": {markdown: true, text: "```\n" + table + "\n> *p = 1;\n```\nSo.", want: "FIGURE<pre>\n&gt; *p = 1;</pre><p>So.</p>"},
	} {
		if got := render(New(links), c.text, c.markdown); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

func TestSentencesStayAboveTheirComparison(t *testing.T) {
	const text = "Parsing takes 340 ms on JDK 17, and 4925 ms on JDK 21."
	found := extract.All(text)
	post := &index.Post{Body: text, Artifacts: found.Artifacts, Comparisons: found.Comparisons}
	html, _ := New(Links{}).Post(post, nil)
	if got := figureHTML.ReplaceAllString(string(html), "FIGURE"); got != "<p>"+text+"</p>FIGURE" ||
		!strings.Contains(string(html), "14.5× slower") {
		t.Error(html)
	}
}

func TestLeadInNamesNoSide(t *testing.T) {
	text := "Before, it was:\n" + table + "\nAfter:\n" + strings.ReplaceAll(table, "5.000", "7.000")
	found := extract.All(text)
	html, _ := New(Links{}).Post(&index.Post{Body: text, Artifacts: found.Artifacts, Comparisons: found.Comparisons}, nil)
	if got := string(html); !strings.HasPrefix(got, "<p>Before, it was:</p>") || !strings.Contains(got, "baseline → After") {
		t.Error(got)
	}
}

func TestGist(t *testing.T) {
	for text, want := range map[string]string{
		"## Why\n**Bold** [li](https://example.org/)nk, `a<b`:\n- :warning: x": "Why Bold link, a<b: ⚠️ x",
		"On Monday, Ada wrote:\n> Why?\n\n```\n" + table + "```\nSo.":          "So.",
		strings.Repeat("word ", 500):                                           strings.TrimSpace(strings.Repeat("word ", 20)) + "…",
	} {
		html, _ := New(Links{}).Post(&index.Post{Body: text, Markdown: true, Artifacts: extract.All(text).Artifacts}, nil)
		if got := Gist(html); got != want {
			t.Errorf("%.40q has the gist %q, want %q", text, got, want)
		}
	}
}

func TestCostlyMarkdownIsPlainText(t *testing.T) {
	for _, text := range []string{
		strings.Repeat("- ", 30_000) + "x",
		strings.Repeat("- ", 1000) + "x" + strings.Repeat("\n", 30_000),
		strings.Repeat("|a", 1000) + "\n" + strings.Repeat("|-", 1000) + strings.Repeat("\nx", 30_000),
	} {
		if got := render(New(Links{}), text, true); strings.Contains(got, "<li>") || strings.Contains(got, "<td>") {
			t.Errorf("%.20q was parsed", text)
		}
	}
}

func TestOfflineLinksNothingElsewhere(t *testing.T) {
	if got := render(New(Links{Offline: true}), "JDK-9900002 https://example.org/ [a](https://example.org/)", true); strings.Contains(got, "<a") {
		t.Error(got)
	}
}

func TestQuotedArtifactIsDrawnOnlyIfItIsNew(t *testing.T) {
	quote := func(lines []string) string { return "> " + strings.Join(lines, "\n> ") }
	lines, r := strings.Split(table, "\n"), New(Links{})
	if got := render(r, quote(lines), false); got != "FIGURE" {
		t.Errorf("the only copy: %s", got)
	}
	if got := render(r, quote(slices.Delete(lines, 1, 2)), false); strings.Contains(got, "FIGURE") || !strings.Contains(got, "Copy.large") {
		t.Errorf("a shortened repeat: %s", got)
	}
}

func FuzzPost(f *testing.F) {
	f.Add("```\n"+table+"> <img src=x>\n[a](javascript:b) -X<y>", true)
	f.Add("On x wrote:\n> @ 1  A::b (5 bytes)  too big\n0x10: jmp 0x10 ; <img>\n-- \nhttp://a\"b", false)
	f.Fuzz(func(t *testing.T, text string, markdown bool) {
		found := extract.All(text)
		r := New(Links{})
		if html := render(r, text, markdown) + string(r.Artifacts(text, found.Artifacts)); strings.Contains(html, "<img") || strings.Contains(html, `href="javascript`) {
			t.Error(html)
		}
	})
}
