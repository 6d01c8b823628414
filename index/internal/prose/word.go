package prose

import (
	"strings"

	"github.com/perflore/perflore/extract"
)

// A Word is a stem in lower case, a mark such as "," or one of the placeholders.
type Word struct {
	Stem  string
	Value string // what a placeholder stands for
}

// The placeholders, which phrases can name.
const (
	Bug      = "#bug"      // "JDK-8341127"
	Thread   = "#thread"   // "openjdk/jdk#21283", or the URL of a list post
	Change   = "#change"   // a commit, or an issue of another tracker
	JDK      = "#jdk"      // "21.0.2"
	Version  = "#version"  // of anything else: "3.1.0"
	Flag     = "#flag"     // "-XX:+UseZGC"
	Percent  = "#percent"  // "150", of "100-150%"
	Times    = "#times"    // "16", of "16x" or "16 times"
	Quantity = "#quantity" // of time or memory: "581 ms"
	Number   = "#number"
	Code     = "#code" // an identifier, path or address
)

// Words are a sentence, ready for matching.
type Words []Word

var placeholders = map[extract.MentionKind]string{
	extract.BugMention: Bug, extract.GitHubMention: Thread, extract.MailMention: Thread,
	extract.JDKMention: JDK, extract.FlagMention: Flag,
}

// Split turns one line of text into words. A footnote's mark becomes what it stands for.
func Split(text string, notes Footnotes) Words {
	w := make(Words, 0, len(text)/5+1)
	if strings.ContainsAny(text, "0123456789-+") {
		for _, m := range extract.Mentions(text) {
			stem, wanted := placeholders[m.Kind]
			if before, after, found := strings.Cut(text, m.Text); wanted && found {
				w, text = w.addText(before, notes).addOnce(Word{stem, m.Value}), after
			}
		}
	}
	return w.addText(text, notes).withBareVersions()
}

// addOnce makes one word of a Markdown link whose text and address name the same bug.
func (w Words) addOnce(word Word) Words {
	if len(w) > 0 && w[len(w)-1] == word {
		return w
	}
	return append(w, word)
}

func (w Words) addText(text string, notes Footnotes) Words {
	for field := range strings.FieldsSeq(text) {
		if at := strings.IndexByte(field, '['); at >= 0 {
			if mark := footnoteMark(field[at:]); mark != "" {
				w = w.addField(field[:at])
				if m, ok := notes[mark]; ok {
					w = w.addOnce(Word{placeholders[m.Kind], m.Value})
				}
				field = field[at+len(mark):]
			}
		}
		w = w.addField(field)
	}
	return w
}

func (w Words) addField(field string) Words {
	start, end := 0, len(field)
	for start < end && !isLetter(field[start]) && !isDigit(field[start]) {
		start++
	}
	for end > start && !isLetter(field[end-1]) && !isDigit(field[end-1]) && field[end-1] != '%' && !strings.HasSuffix(field[:end], "×") {
		end--
	}
	tail := field[end:]
	switch {
	case start < end:
		w = w.addCore(field[start:end])
	case strings.HasPrefix(field, "%"):
		w, tail = w.addCore("%"), field
	default:
		tail = field
	}
	if at := strings.IndexAny(tail, ",;:?="); at >= 0 {
		w = append(w, Word{Stem: tail[at : at+1]})
	}
	return w
}

// addCore adds a field that has lost the punctuation around it.
func (w Words) addCore(core string) Words {
	if isDigit(core[0]) && !isCommit(core) {
		return w.addNumber(core)
	}
	lower := strings.ToLower(core)
	if last := len(w) - 1; last >= 0 && w[last].Stem == Number && units[lower] != "" {
		w[last].Stem = units[lower]
		return w
	}
	plain := true
	for i := 0; i < len(lower) && plain; i++ {
		plain = isLetter(lower[i])
	}
	switch {
	case lower == "cannot", !plain && (strings.HasSuffix(lower, "n't") || strings.HasSuffix(lower, "n’t")):
		return append(w, Word{Stem: "not"})
	case lower == "w.r.t", lower == "wrt":
		return append(w, Word{Stem: "vs"})
	case plain:
		return w.addPlain(lower)
	case isCommit(core), isIssueKey(core), strings.Contains(core, "/commit/"):
		return append(w, Word{Change, core})
	case isProductVersion(lower):
		return append(w, Word{Version, core})
	case strings.ContainsAny(core, "._:(=") || strings.Count(core, "/") > 1:
		return append(w, Word{Stem: Code})
	}
	for part := range strings.FieldsFuncSeq(lower, func(r rune) bool { return r == '-' || r == '/' || r == '\'' || r == '’' }) {
		w = w.addPlain(part)
	}
	return w
}

func (w Words) addPlain(lower string) Words {
	if n, ok := numerals[lower]; ok {
		return append(w, n)
	}
	return append(w, Word{Stem: stem(lower)})
}

// stem makes the forms of a noun or verb agree. It need not give a real word.
func stem(word string) string {
	s := word
	if len(s) > 3 && s[len(s)-1] == 's' && s[len(s)-2] != 's' {
		s = s[:len(s)-1]
	}
	for _, suffix := range [...]string{"ing", "ed", "e"} {
		if rest, ok := strings.CutSuffix(s, suffix); ok && len(rest) >= 3 {
			s = rest
			break
		}
	}
	if n := len(s); n > 3 && s[n-1] == s[n-2] && s[n-1] != 's' {
		s = s[:n-1]
	}
	if s == "not" { // "noted"
		return word
	}
	return s
}

// Values lists what the placeholders of one kind stand for, in order.
func (w Words) Values(placeholder string) []string {
	var values []string
	for _, word := range w {
		if word.Stem == placeholder {
			values = append(values, word.Value)
		}
	}
	return values
}
