package body

import (
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/markup"
	"github.com/perflore/perflore/server/internal/route"
)

// Links says where the references on a page lead.
type Links struct {
	Indexed map[string]index.Summary // by the references that [References] lists
	Offline bool                     // link nothing to another site
}

// References lists the threads that posts name, each once.
func References(posts []index.Post) (refs []string) {
	seen := map[string]bool{}
	for i := range posts {
		for _, m := range posts[i].Mentions {
			if isReference(m) && !seen[m.Value] {
				seen[m.Value], refs = true, append(refs, m.Value)
			}
		}
	}
	return refs
}

func isReference(m extract.Mention) bool {
	return m.Kind == extract.BugMention || m.Kind == extract.GitHubMention || m.Kind == extract.MailMention
}

// A linker links the references of one post.
type linker struct {
	Links
	mentions map[string]extract.Mention // by their text
}

func (l Links) in(mentions []extract.Mention) linker {
	byText := map[string]extract.Mention{}
	for _, m := range mentions {
		if isReference(m) {
			byText[m.Text] = m
		}
	}
	return linker{l, byText}
}

// target is where a URL or reference leads: to the indexed thread if there is one. It is empty for anything else.
func (l linker) target(word string) (href, title string) {
	m, mentioned := l.mentions[word]
	isURL := strings.Contains(word, "://")
	if !mentioned && isURL {
		m, mentioned = l.mentions[word[strings.LastIndexByte(word, '/')+1:]]
	}
	toComment := isURL && strings.Contains(word, "#") // which only upstream can scroll to
	if thread, ok := l.Indexed[m.Value]; ok && mentioned && !toComment {
		return route.Thread(thread.ID), thread.Title
	}
	switch {
	case l.Offline:
	case isURL && route.IsWeb(word):
		return word, ""
	case isURL:
	case m.Kind == extract.BugMention:
		return "https://bugs.openjdk.org/browse/" + m.Value, ""
	case m.Kind == extract.GitHubMention && strings.Contains(m.Value, "/"):
		return "https://github.com/" + strings.Replace(m.Value, "#", "/issues/", 1), ""
	}
	return "", ""
}

// open starts a link to word's target, and reports whether it has one.
func (l linker) open(b *markup.Builder, word string) bool {
	href, title := l.target(word)
	switch {
	case href == "":
		return false
	case href[0] == '/':
		b.Add(`<a href="{}" title="{}">`, href, title)
	default:
		b.Add(`<a href="{}" rel="nofollow ugc">`, href)
	}
	return true
}

// write writes text with its URLs and references linked, and gives what lies between them to plain.
func (l linker) write(b *markup.Builder, text string, plain func(string)) {
	if len(l.mentions) == 0 && !strings.Contains(text, "://") {
		plain(text)
		return
	}
	written := 0
	for at := 0; at < len(text); {
		word := wordAt(text[at:])
		if !mayLink(word) {
			at += max(len(word), 1)
			continue
		}
		if href, _ := l.target(word); href != "" {
			plain(text[written:at])
			l.open(b, word)
			b.Add("{}</a>", word)
			written = at + len(word)
		}
		at += len(word)
	}
	plain(text[written:])
}

// mayLink spares most words the lookups: every reference has a number, and every URL a colon.
func mayLink(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool { return r == ':' || '0' <= r && r <= '9' })
}

// wordAt returns the URL or name that text starts with, less the sentence's punctuation.
func wordAt(text string) string {
	if strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://") {
		if end := strings.IndexAny(text, " \t\r\n<>\"`]\u00a0"); end >= 0 {
			text = text[:end]
		}
		if text = strings.TrimRight(text, ".,;:!?'*"); !strings.Contains(text, "(") {
			text = strings.TrimRight(text, ").,")
		}
		return text
	}
	end := 0
	for end < len(text) && (isAlphanumeric(text[end]) || text[end] == '#' ||
		end > 0 && end+1 < len(text) && strings.IndexByte("-/._", text[end]) >= 0 && isAlphanumeric(text[end+1])) {
		end++
	}
	return text[:end]
}

func isAlphanumeric(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }
