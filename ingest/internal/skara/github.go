package skara

import (
	"encoding/base64"
	"html"
	"regexp"
	"strings"
)

// CutProgress splits a pull request's body into the author's part and the bot's.
func CutProgress(text string) (body, progress string) {
	if i := strings.Index(text, "<!-- Anything below this marker"); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

var commandRE = regexp.MustCompile(`^\s*/(?:approval|approve|author|backport|branch|cc|clean|contributor|covered|csr|help|integrate|issue|jep|keepalive|label|open|reviewers?|signed|solves|sponsor|summary|tag|template|test|touch|trailer)(?:\s|$)`)

// IsCommand reports whether a comment holds nothing but commands to the bots.
func IsCommand(text string) bool {
	found := false
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		if found = commandRE.MatchString(line); !found {
			break
		}
	}
	return found
}

// A Bridged is a person's mail as mlbridge copied it to a pull request.
type Bridged struct {
	MessageID, Author, Address, Body string
}

var (
	bridgedRE = regexp.MustCompile(`^\s*<!-- Bridged id \(([A-Za-z0-9+/=]+)\) -->\s*`)
	// *Mailing list message from [Ada](mailto:ada@example.org) on [demo-dev](mailto:demo-dev@example.org):*
	bridgedFromRE = regexp.MustCompile(`^\*Mailing list message from \[(.*?)\]\(mailto:(.*?)\).*\n*`)
	escapeRE      = regexp.MustCompile("\\\\([!-/:-@\\[-`{-~])")
)

// ParseBridged reads a comment that is a copy of a mail.
func ParseBridged(text string) (b Bridged, ok bool) {
	m := bridgedRE.FindStringSubmatch(text)
	if m == nil {
		return b, false
	}
	id, err := base64.StdEncoding.DecodeString(m[1])
	if err != nil {
		return b, false
	}
	b.MessageID, text = string(id), text[len(m[0]):]
	if m := bridgedFromRE.FindStringSubmatch(text); m != nil {
		b.Author, b.Address, text = m[1], m[2], text[len(m[0]):]
	}
	text = strings.ReplaceAll(text, "@<!-- -->", "@") // so written that GitHub notifies nobody
	b.Body = html.UnescapeString(escapeRE.ReplaceAllString(text, "$1"))
	return b, true
}
