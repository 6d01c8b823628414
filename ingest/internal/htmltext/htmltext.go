// Package htmltext turns HTML into plain text that keeps the layout of tables,
// code and quotes.
package htmltext

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxQuoteDepth keeps nested blockquotes from multiplying the size of the text.
const maxQuoteDepth = 20

// Mail returns the text that a browser would show for source, with ">" before
// quoted lines and each link's target after its words.
func Mail(source string) string { return convert(source, false) }

// Jira is like [Mail] for the HTML that Jira makes of plain text, in which runs
// of spaces are the author's and only <br> ends a line.
func Jira(source string) string {
	if !strings.ContainsAny(source, "<&") {
		return source
	}
	return convert(source, true)
}

// plain makes three passes, which together take a fraction of the time of a [strings.Replacer]'s one.
func plain(text string) string {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r", ""), "\x00", "")
}

type writer struct {
	out        []byte
	keepSpaces bool
	pre, quote int
	hidden     atom.Atom // the element whose text is not shown
	midLine    bool
	space      bool // white space waits for the next word
	breaks     int  // line ends wait for the next word
	href       string
	linkStart  int
}

func convert(source string, keepSpaces bool) string {
	w := writer{out: make([]byte, 0, len(source)), keepSpaces: keepSpaces}
	z := html.NewTokenizer(strings.NewReader(source))
	for {
		switch kind := z.Next(); kind {
		case html.ErrorToken:
			return strings.TrimRight(plain(string(w.out)), " \t\n")
		case html.TextToken:
			w.text(z.Text())
		case html.StartTagToken, html.SelfClosingTagToken:
			w.open(z)
		case html.EndTagToken:
			name, _ := z.TagName()
			w.close(atom.Lookup(name))
		}
	}
}

func (w *writer) open(z *html.Tokenizer) {
	name, more := z.TagName()
	tag := atom.Lookup(name)
	w.block(tag)
	switch tag {
	case atom.Br:
		w.newline()
	case atom.Script, atom.Style, atom.Title:
		w.hidden = tag
	case atom.Pre:
		w.pre++
	case atom.Blockquote:
		w.flush()
		w.quote++
	case atom.Li:
		w.write([]byte("- "))
	case atom.Td, atom.Th:
		if w.midLine && w.breaks == 0 {
			w.space = false
			w.write([]byte("  "))
		}
	case atom.A:
		w.href, w.linkStart = "", len(w.out)
		for more {
			var key, value []byte
			if key, value, more = z.TagAttr(); string(key) == "href" {
				w.href = string(value)
			}
		}
	}
}

func (w *writer) close(tag atom.Atom) {
	w.block(tag)
	switch tag {
	case w.hidden:
		w.hidden = 0
	case atom.Pre:
		w.pre = max(0, w.pre-1)
	case atom.Blockquote:
		w.quote = max(0, w.quote-1)
	case atom.A:
		w.endLink()
	}
}

func (w *writer) block(tag atom.Atom) {
	switch tag {
	case atom.P, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Table, atom.Hr:
		w.breaks = 2
	case atom.Div, atom.Pre, atom.Blockquote, atom.Ul, atom.Ol, atom.Li, atom.Tr, atom.Dt, atom.Dd:
		w.breaks = max(w.breaks, 1)
	}
}

// endLink adds the target, unless the words already give it: a URL, or a bug's key.
func (w *writer) endLink() {
	href := w.href
	w.href = ""
	if !strings.HasPrefix(href, "http://") && !strings.HasPrefix(href, "https://") {
		return
	}
	words := string(bytes.TrimLeft(w.out[w.linkStart:], "> \n"))
	if strings.Contains(words, "://") || strings.HasSuffix(href, "/browse/"+words) ||
		strings.HasSuffix(strings.TrimSuffix(href, "/"), "//"+words) {
		return
	}
	w.space = true
	w.write([]byte("<" + strings.Join(strings.Fields(href), "") + ">"))
}

func (w *writer) text(text []byte) {
	if w.hidden != 0 {
		return
	}
	blanks := " \t\n"
	if w.pre > 0 || w.keepSpaces {
		blanks = "\n"
	}
	for len(text) > 0 {
		i := bytes.IndexAny(text, blanks)
		if i < 0 {
			w.write(text)
			return
		}
		w.write(text[:i])
		if w.pre > 0 {
			w.newline()
		} else {
			w.space = true
		}
		text = text[i+1:]
	}
}

func (w *writer) write(words []byte) {
	if len(words) == 0 {
		return
	}
	w.flush()
	if !w.midLine {
		for range min(w.quote, maxQuoteDepth) {
			w.out = append(w.out, "> "...)
		}
	} else if w.space {
		w.out = append(w.out, ' ')
	}
	w.out = append(w.out, words...)
	w.midLine, w.space = true, false
}

// flush ends the line, or the paragraph, if a block asked for that.
func (w *writer) flush() {
	breaks := w.breaks
	w.breaks = 0
	if breaks > 0 && w.midLine {
		w.newline()
	}
	if breaks > 1 && !bytes.HasSuffix(w.out, []byte("\n\n")) && !bytes.HasSuffix(w.out, []byte("\n>\n")) {
		w.newline()
	}
}

func (w *writer) newline() {
	w.flush()
	if len(w.out) == 0 {
		return
	}
	if !w.midLine && w.quote > 0 {
		w.out = append(w.out, '>')
	}
	w.out = append(w.out, '\n')
	w.midLine = false
}
