package repair

import (
	"fmt"
	"strings"
	"testing"
)

// show writes each line as number, quote marks and text.
func show(t *Text) string {
	var lines []string
	for _, l := range t.Lines {
		text := l.Text
		if l.Fence {
			text = "<fence>"
		}
		lines = append(lines, fmt.Sprintf("%d%s|%s", l.No, strings.Repeat(">", l.Depth), text))
	}
	return strings.Join(lines, "\n")
}

func TestNew(t *testing.T) {
	lead := strings.Repeat("word ", 20) + "end:"
	for _, c := range []struct{ name, in, want string }{
		{"quotes", ">>   a\r\n> > b \n    > c\n>\n=> d", "1>>|  a\n2>>|b\n3>|c\n4>|\n5|=> d"},
		{"a quote wrapped again", "> " + lead[:68] + "\nrest\n> more", "1>|" + lead[:68] + "\n2>|rest\n3>|more"},
		{"an answer between quotes", "> " + lead[:68] + "\nSure.\n> more", "1>|" + lead[:68] + "\n2|Sure.\n3>|more"},
		{"old Mac line ends", "a\rb", "1|a\n2|b"},
		{"entities", "&gt; a &amp;plusmn; b&nbsp;c x?a=1&copy=2", "1>|a ± b c x?a=1&copy=2"},
		{"no entities", "a && b &x; &amp;amp; &#10;c &", "1|a && b &x; &  c &"},
		{"HTML rows", "<table><tr><th a=1>n</th><td>a < <b>b</b></td></tr><tr>\n<td>1</td>\n</tr>", "1|| n | a < b |\n3|| 1 |"},
		{"no HTML row", "vector<tree> x; a <td", "1|vector<tree> x; a <td"},
		{"mojibake", "3.4 Â± 0.1 Âµs", "1|3.4 ± 0.1 µs"},
		{"colours", "\x1b[1;32m12.5\x1b[0m ms", "1|12.5 ms"},
		{"no-break spaces", "\u00a0\u00a0@ 1", "1|  @ 1"},
		{"lost indentation", "> ????@ 1", "1>|    @ 1"},
		{"lost padding", "A.b??? avgt?? 10?? 1.5 ? 0.1? ns/op", "1|A.b    avgt   10   1.5 ? 0.1  ns/op"},
		{"lost exponent", "A.b:?gc avgt 3 ? 10?? B/op", "1|A.b:?gc avgt 3 ? 10?? B/op"},
		{"lost separator", "???4?739 faults", "1|   4?739 faults"},
		{"questions", "Is it? Yes.", "1|Is it? Yes."},
		{"hidden at sign", "; - a.B::c at 12 (line 3)", "1|; - a.B::c@12 (line 3)"},
		{"hidden call site", "   at 3   a.B::c (5 bytes)   accessor", "1|   @ 3   a.B::c (5 bytes)   accessor"},
		{"scroll bar", "9.1% [.] walk  ▒", "1|9.1% [.] walk"},
		{"fences", "a{code:java}**b**\nc{code}\n```diff", "1|a\n1|<fence>\n1|**b**\n2|c\n2|<fence>\n3|<fence>"},
		{"inline markup", "**a** `b` {{c}} {color:red}d{color} [e|https://example.org]", "1|a b c d e (https://example.org)"},
		{"stars of output", "  ** not supported: char**", "1|  ** not supported: char**"},
		{"build tool", "[info]   a", "1|  a"},
		{"double spacing", "a 1\n\nb 2\n\n\n\nc 3\n\n", "1|a 1\n3|b 2\n5|\n7|c 3"},
		{"short paragraphs", "Hi,\n\nIt is slow.\n\nWhy?\n\nBye", "1|Hi,\n2|\n3|It is slow.\n4|\n5|Why?\n6|\n7|Bye"},
		{"lost newlines in a tree", lead + "  @ 1 a.B::c (5 bytes) inline    @ 2 a.B::d (9 bytes) too big",
			"1|" + lead + "\n1|  @ 1 a.B::c (5 bytes) inline\n1|    @ 2 a.B::d (9 bytes) too big"},
		{"lost newlines in counters", lead + " 1 204 cycles # 3,2 GHz 0,5 seconds time elapsed After:",
			"1|" + lead + "\n1| 1 204 cycles # 3,2 GHz\n1| 0,5 seconds time elapsed\n1| After:"},
	} {
		if got := show(New(c.in)); got != c.want {
			t.Errorf("%s:\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestJoin(t *testing.T) {
	doc := New(">   one \n> two\nthree;\nfour\n\nfive;")
	whole := func(s string) bool { return strings.HasSuffix(s, ";") }
	for _, c := range []struct {
		i, limit, last int
		want           string
		ok             bool
	}{{0, 3, 2, "  one two three;", true}, {0, 1, 0, "  one", false}, {3, 3, 3, "four", false}} {
		if got, last, ok := doc.Join(c.i, c.limit, whole); got != c.want || last != c.last || ok != c.ok {
			t.Errorf("Join(%d, %d) = %q, %d, %v; want %q, %d, %v", c.i, c.limit, got, last, ok, c.want, c.last, c.ok)
		}
	}
	if !doc.Wrapped(0) || doc.Wrapped(2) {
		t.Error("only the flowed line should count as wrapped")
	}
}

func FuzzNew(f *testing.F) {
	f.Add("> ??a &amp; b{code}\n\n1\n\n" + strings.Repeat("@ 1 a::b 0x00000001: 1 cycles # ns/op avgt real 0m1s ", 4))
	f.Fuzz(func(t *testing.T, text string) {
		no := 1
		for _, l := range New(text).Lines {
			if l.No < no || strings.Contains(l.Text, "\n") {
				t.Fatalf("line %+v follows line %d", l, no)
			}
			no = l.No
		}
	})
}

// Parsers take the first byte of any line that is not empty, blanks aside.
func TestALineOfOddBlanksIsEmpty(t *testing.T) {
	for _, text := range []string{"\f", ">>\v  ", "&#12;", "\u0085", "\u2003\t"} {
		if got := New(text + "\n").Lines[0].Text; got != "" {
			t.Errorf("%q became %q", text, got)
		}
	}
}
