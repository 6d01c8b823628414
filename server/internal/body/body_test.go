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

const table = "Benchmark   Mode  Cnt  Score   Error  Units\n" +
	"Copy.small  avgt   30  5.000 ± 0.100  ns/op\nCopy.large  avgt   30  9.000 ± 0.100  ns/op\n"

var figureHTML = regexp.MustCompile(`(?s)<figure.*?</figure>`)

func whole(r *Renderer, text string, markdown bool) string {
	found := extract.All(text)
	html, _ := r.Post(&index.Post{
		Body: text, Markdown: markdown, Artifacts: found.Artifacts, Mentions: found.Mentions, Comparisons: found.Comparisons,
	}, nil)
	return string(html)
}

// render leaves out what is inside figures.
func render(r *Renderer, text string, markdown bool) string {
	return figureHTML.ReplaceAllString(whole(r, text, markdown), "FIGURE")
}

func link(label string) string {
	return `<a href="https://example.org/" rel="nofollow ugc">` + label + "</a>"
}

func wantHTML(t *testing.T, markdown bool, cases map[string][2]string) {
	links := Links{Indexed: map[string]index.Summary{"JDK-9900001": {ID: "JDK-9900001", Title: "Known"}}}
	for name, c := range cases {
		if got := render(New(links), c[0], markdown); got != c[1] {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c[1])
		}
	}
}

func TestPlainPost(t *testing.T) {
	const wrapped = "This line is as long as the mailer let it be, and so it goes on in the"
	wantHTML(t, false, map[string][2]string{
		"wrapped prose": {
			wrapped + "\nnext.\n\nThanks,\nAda",
			"<p>" + wrapped + "\nnext.</p><p>Thanks,<br>\nAda</p>",
		},
		"code": {"  a < b;\n\n  c;\n\nDone.", "<pre>\n  a &lt; b;\n\n  c;</pre><p>Done.</p>"},
		"flag": {"Try -Xint, not x-Xint.", `<p>Try <code class="option">-Xint</code>, not x-Xint.</p>`},
		"short quote": {
			"On Monday,\nAda wrote:\n> Why?\nSo.",
			`<blockquote><p class="attribution">On Monday, Ada wrote:</p><p>Why?</p></blockquote><p>So.</p>`,
		},
		"long quote": {
			"> a\n> b\n\n> c\n> d",
			`<details class="fold quote"><summary>5 quoted lines <span>a</span></summary>` +
				"<blockquote><p>a<br>\nb</p><p>c<br>\nd</p></blockquote></details>",
		},
		"signature": {
			"Hi\n-- \nAda",
			`<p>Hi</p><details class="fold"><summary>Signature</summary><blockquote><p>Ada</p></blockquote></details>`,
		},
		"indexed bug": {
			"(JDK-9900001).",
			`<p>(<a href="/thread/JDK-9900001" title="Known">JDK-9900001</a>).</p>`,
		},
		"other bug": {
			"JDK-9900002",
			`<p><a href="https://bugs.openjdk.org/browse/JDK-9900002" rel="nofollow ugc">JDK-9900002</a></p>`,
		},
		"URL": {
			"(https://example.org/a?b&c).",
			`<p>(<a href="https://example.org/a?b&amp;c" rel="nofollow ugc">https://example.org/a?b&amp;c</a>).</p>`,
		},
		"label":            {"See:\n\nBefore:\n" + table + "\nSo.", "<p>See:</p>FIGURE<p>So.</p>"},
		"underlined label": {"JDK 11\n======\n```\n" + table + "```\nSo.", "FIGURE<p>So.</p>"},
		"plain fence": {
			"See:\n```java\nint a;\n\n> b\n}```\nSo.",
			"<p>See:</p><pre>\nint a;\n\n&gt; b\n}</pre><p>So.</p>",
		},
		"plain link": {
			"[a [b]](https://example.org/) `c<d>` `e' `f'",
			"<p>" + link("a [b]") + " <code>c&lt;d&gt;</code> `e&#39; `f&#39;</p>",
		},
		"muted in a mail": {"> @<!-- -->Stable", "<blockquote><p>@Stable</p></blockquote>"},
		"Jira fence": {
			"See:\n{code:java}\nA b\n\nc d{code}\nSo.",
			"<p>See:</p><pre>\nA b\n\nc d</pre><p>So.</p>",
		},
		"Jira fence in a line": {"A {code}b\n{code}\n\nSo.", "<pre>\nA {code}b\n{code}</pre><p>So.</p>"},
		"link to a method": {
			"[a](https://example.org/#b(int)).",
			`<p><a href="https://example.org/#b(int)" rel="nofollow ugc">a</a>.</p>`,
		},
	})
}

func TestMarkdownPost(t *testing.T) {
	wantHTML(t, true, map[string][2]string{
		"reference link": {
			"[a][1]\n\nBefore:\n```\n" + table + "```\n[1]: https://example.org/",
			"<p>" + link("a") + "</p>FIGURE",
		},
		"muted mention": {"@<!-- -->bob, eve@<!-- -->example.org", "<p>@bob, eve@…</p>"},
		"tasks":         {"- [x] a\n- [ ] b", "<ul><li>☑ a</li><li>☐ b</li></ul>"},
		"emoji":         {":warning: 10:100:1 :nothing:", "<p>⚠️ 10:100:1 :nothing:</p>"},
		"HTML link": {
			`x <a href="https://example.org/" onclick="y">*a*</a> <a href="javascript:b">c</a>`,
			"<p>x " + link("<em>a</em>") + " c</p>",
		},
		"HTML image": {`x <img alt="p" src="https://example.org/">`, "<p>x " + link("[image: p]") + "</p>"},
		"HTML block": {
			"<p align=\"center\">\n  <img src='https://example.org/'> <a href='data:x'>b</a>\n</p>",
			"<p>" + link("image") + " b</p>",
		},
		"markdown": {
			"**a** `b<c>` List<String> Box<P><!-- d -->",
			"<p><strong>a</strong> <code>b&lt;c&gt;</code> List&lt;String&gt; Box&lt;P&gt; </p>",
		},
		"image": {
			"![plot](https://example.org/p.png)",
			`<p><a href="https://example.org/p.png" rel="nofollow ugc">[image: plot]</a></p>`,
		},
		"script link": {"[a](javascript:b)", "<p>a</p>"},
		"whole fence": {"```\n" + table + "```\n*So.*", "FIGURE<p><em>So.</em></p>"},
		"part of a fence": {
			"```\n" + table + "\n> *p = 1;\n```\nSo.",
			"FIGURE<pre>\n&gt; *p = 1;</pre><p>So.</p>",
		},
	})
}

func TestSentencesStayAboveTheirComparison(t *testing.T) {
	const text = "Parsing takes 340 ms on JDK 17, and 4925 ms on JDK 21."
	html := whole(New(Links{}), text, false)
	if !strings.HasPrefix(html, "<p>"+text+`</p><figure class="figure comparison">`) || !strings.Contains(html, "14.5× slower") {
		t.Error(html)
	}
}

func TestComparisonsInProseShareATableForEachPair(t *testing.T) {
	const text = "JDK 19:\n\nread: 100 ms\nwrite: 200 ms\n\nJDK 20:\n\nread: 300 ms\nwrite: 700 ms\n\n" +
		"JDK 21:\n\nread: 900 ms\nwrite: 950 ms\n"
	if html := whole(New(Links{}), text, false); strings.Count(html, "<figure") != 2 {
		t.Error(html)
	}
}

func TestLeadInNamesNoSide(t *testing.T) {
	text := "Before, it was:\n" + table + "\nAfter:\n" + strings.ReplaceAll(table, "5.000", "7.000")
	got := whole(New(Links{}), text, false)
	if !strings.HasPrefix(got, "<p>Before, it was:</p>") || !strings.Contains(got, "Before → After") {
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
