package htmltext

import (
	"strings"
	"testing"
)

func TestMail(t *testing.T) {
	for source, want := range map[string]string{
		"<title>t</title><style>p{}</style><p>one\n  two</p><p>three<br>four":  "one two\n\nthree\nfour",
		"<div>a</div><div><br></div><div>&nbsp; b</div>":                       "a\n\n  b",
		"<pre>\n  a   b\n\n  c</pre>d":                                         "  a   b\n\n  c\nd",
		"a<blockquote>b<blockquote>c<br>d</blockquote></blockquote>e":          "a\n> b\n> > c\n> > d\ne",
		"<table><tr><td>A.b</td> <td>1.0</td><tr><td>A.c<td>2.0</table>":       "A.b  1.0\nA.c  2.0",
		"<ul><li>a<li>b</ul>":                                                  "- a\n- b",
		`<a href="https://x.org/a">here</a> <a href="http://x.org/">x.org</a>`: "here <https://x.org/a> x.org",
		strings.Repeat("<blockquote>", 1000) + "a":                             strings.Repeat("> ", maxQuoteDepth) + "a",
	} {
		if got := Mail(source); got != want {
			t.Errorf("%.80q:\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestJira(t *testing.T) {
	source := "a   b<br/>\n<br/>\n\t&nbsp;<a href='mailto:get@4'>get@4</a> &lt;init&gt;<br/>\n"
	if got, want := Jira(source), "a   b\n\n\t get@4 <init>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
