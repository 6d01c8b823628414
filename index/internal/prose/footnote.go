package prose

import (
	"strings"

	"github.com/perflore/perflore/extract"
)

// Footnotes maps a mark such as "[1]" to the bug or thread that it stands for.
type Footnotes map[string]extract.Mention

// FindFootnotes reads the notes of a post that has the given mentions. A
// mailer often wraps the address onto the line below its mark.
func FindFootnotes(body string, mentions []extract.Mention) Footnotes {
	var notes Footnotes
	mark, no := "", 0
	for line := range strings.Lines(body) {
		no++
		for len(mentions) > 0 && (mentions[0].Line < no || !IsReference(mentions[0])) {
			mentions = mentions[1:]
		}
		if len(mentions) == 0 {
			break
		}
		text, depth := unquote(line)
		if m := footnoteMark(text); m != "" {
			mark, text = m, strings.TrimLeft(text[len(m):], ":- ")
		}
		if text == "" {
			continue
		}
		// A reply numbers its notes afresh, so its own win over those that it quotes.
		if old, taken := notes[mark]; mark != "" && mentions[0].Line == no && (!taken || depth <= old.QuoteDepth) {
			if notes == nil {
				notes = Footnotes{}
			}
			notes[mark] = mentions[0]
		}
		mark = ""
	}
	return notes
}

// IsReference reports whether m names a bug or another thread.
func IsReference(m extract.Mention) bool {
	return m.Kind == extract.BugMention || m.Kind == extract.GitHubMention || m.Kind == extract.MailMention
}

// IsFootnote reports whether the sentence is a note, and not text that cites one.
func (s Sentence) IsFootnote() bool {
	mark := footnoteMark(s.Raw)
	return mark != "" && opensWithReference(strings.TrimLeft(s.Raw[len(mark):], ":> \n"))
}
