package main

import (
	"net/url"
	"strings"
)

// markdownEscaper also keeps a name after an @ from notifying somebody, by a zero-width space.
var markdownEscaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "#", `\#`, "$", `\$`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "@&#8203;",
)

// markdownText keeps other people's text as text, on one line, wherever the Markdown is posted.
func markdownText(text string) string { return markdownEscaper.Replace(singleLine(text)) }

// markdownLink is text alone unless the address is on the web.
func markdownLink(text, address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return markdownText(text)
	}
	return "[" + markdownText(text) + "](" + strings.NewReplacer("(", "%28", ")", "%29", " ", "%20", "<", "%3C").Replace(singleLine(u.String())) + ")"
}
