package body

import (
	"html/template"
	"strings"

	"golang.org/x/net/html"

	"github.com/perflore/perflore/server/internal/spell"
)

// Gist is the start of the author's own words in a rendered post, as plain text.
func Gist(post template.HTML) string {
	const length, enough = 100, 1000 // characters to show, and bytes to read for them
	var text strings.Builder
	tokens, asides := html.NewTokenizer(strings.NewReader(withoutFigures(string(post)))), 0
	for kind := tokens.Next(); kind != html.ErrorToken && text.Len() < enough; kind = tokens.Next() {
		if kind == html.TextToken {
			if asides == 0 {
				text.Write(tokens.Text())
			}
			continue
		}
		switch name, _ := tokens.TagName(); string(name) {
		case "blockquote", "details":
			if kind == html.StartTagToken {
				asides++
			} else {
				asides--
			}
		case "p", "pre", "li", "h3", "td":
			if asides == 0 {
				text.WriteByte(' ')
			}
		}
	}
	return spell.Clip(strings.Join(strings.Fields(text.String()), " "), length)
}

// withoutFigures spares the tokenizer a listing's thousands of rows. A post's own "<" is escaped, so these are tags.
func withoutFigures(post string) string {
	var kept strings.Builder
	for part := range strings.SplitSeq(post, "</figure>") {
		before, _, _ := strings.Cut(part, "<figure ")
		kept.WriteString(before)
	}
	return kept.String()
}
