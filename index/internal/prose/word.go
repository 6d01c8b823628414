package prose

import (
	"strings"

	"github.com/perflore/perflore/extract"
)

// A Word is a stem in lower case, a mark such as "," or one of the placeholders.
type Word struct {
	Stem  string
	Value string // what a placeholder stands for
	Text  string // as written; of a quantity, its unit
}

// The placeholders, which phrases can name.
const (
	Bug      = "#bug"      // "JDK-8341127"
	Thread   = "#thread"   // "openjdk/jdk#21283", or the URL of a list post
	Commit   = "#commit"   // a hash, or its URL
	Change   = "#change"   // a JEP, or an issue of another tracker
	JDK      = "#jdk"      // "21.0.2"
	Version  = "#version"  // of anything else: "3.1.0"
	Flag     = "#flag"     // "-XX:+UseZGC"
	Arch     = "#arch"     // "aarch64"
	OS       = "#os"       // "linux"
	GC       = "#gc"       // "g1"
	Percent  = "#percent"  // "150", of "100-150%"
	Times    = "#times"    // "16", of "16x" or "16 times"
	Quantity = "#quantity" // of time, memory or speed: "581 ms"
	Number   = "#number"
	Code     = "#code" // an identifier, path or address
)

// suppliedWords are those that [Split] writes for "n't", "versus", an arrow and the "+" of "JDK 22+".
var suppliedWords = []string{"not", "vs", "to", "and", "later"}

// Words are a sentence, ready for matching.
type Words []Word

var placeholders = map[extract.MentionKind]string{
	extract.BugMention: Bug, extract.GitHubMention: Thread, extract.MailMention: Thread,
	extract.JDKMention: JDK, extract.FlagMention: Flag,
	extract.ArchMention: Arch, extract.OSMention: OS, extract.GCMention: GC,
}

// Split turns one line of text into words. A footnote's mark becomes what it stands for.
func Split(text string, notes Footnotes) Words {
	return split(text, extract.Mentions(text), notes)
}

func split(text string, mentions []extract.Mention, notes Footnotes) Words {
	const bytesPerWord = 5
	w := make(Words, 0, len(text)/bytesPerWord+1)
	for _, m := range mentions {
		stem, wanted := placeholders[m.Kind]
		before, after, found := cutWhole(text, m.Text)
		if !wanted || !found {
			continue
		}
		w, text = w.addText(before, notes).addOnce(Word{stem, m.Value, m.Text}), after
		if stem == JDK && strings.HasPrefix(after, "+") && digits(after[1:]) == 0 {
			w = w.addText("and later", nil)
		}
	}
	return w.addText(text, notes).withVersions()
}

// cutWhole is strings.Cut that does not find "21" in "2021".
func cutWhole(text, name string) (before, after string, found bool) {
	for from := 0; name != ""; {
		at := strings.Index(text[from:], name)
		if at < 0 {
			break
		}
		if at += from; at == 0 || !isDigit(text[at-1]) || !isDigit(name[0]) {
			return text[:at], text[at+len(name):], true
		}
		from = at + 1
	}
	return text, "", false
}

// addOnce makes one word of a Markdown link whose text and address name the same bug.
func (w Words) addOnce(word Word) Words {
	if last := len(w) - 1; last >= 0 && w[last].Stem == word.Stem && w[last].Value == word.Value {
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
					w = w.addOnce(Word{placeholders[m.Kind], m.Value, mark})
				}
				field = field[at+len(mark):]
			}
		}
		w = w.addField(field)
	}
	return w
}

func (w Words) addField(field string) Words {
	if isAlphabetic(field) {
		return w.addPlain(field)
	}
	if field == "-" && len(w) > 0 && w[len(w)-1].Stem == Bug { // before its title
		return append(w, Word{Stem: ":"})
	}
	if field == "->" || field == "→" || field == "=>" {
		return w.addPlain("to")
	}
	if name, isEmoji := strings.CutPrefix(field, ":"); isEmoji && len(name) > 1 && strings.HasSuffix(name, ":") {
		return w // ":warning:"
	}
	if first, second, isDashed := strings.Cut(field, "—"); isDashed { // which parts clauses as a comma does
		return append(w.addPunctuated(first), Word{Stem: ","}).addPunctuated(second)
	}
	if label, address, isLink := strings.Cut(field, "]("); isLink {
		return w.addPunctuated(label).addPunctuated(address)
	}
	return w.addPunctuated(field)
}

// addPunctuated adds a field without the marks around it, but for one that parts clauses.
func (w Words) addPunctuated(field string) Words {
	start, end := 0, len(field)
	for start < end && !isAlphanumeric(field[start]) {
		start++
	}
	for end > start && !isAlphanumeric(field[end-1]) && field[end-1] != '%' && !strings.HasSuffix(field[:end], "×") {
		end--
	}
	tail := field[end:]
	switch {
	case start < end:
		w = w.addCore(field[start:end])
	case strings.HasPrefix(field, "%"):
		w, tail = w.addPlain("%"), field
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
	switch {
	case isAlphabetic(core):
		return w.addPlain(core)
	case IsHash(core), strings.Contains(core, "/commit/"):
		return append(w, Word{Commit, core, core})
	case isDigit(core[0]):
		return w.addNumber(core)
	case isIssueKey(core):
		return append(w, Word{Change, core, core})
	}
	switch lower := strings.ToLower(core); {
	case w.awaitsUnit(lower):
		return w.addPlain(lower)
	case strings.HasSuffix(lower, "n't"), strings.HasSuffix(lower, "n’t"):
		return w.addPlain("not")
	case lower == "w.r.t":
		return w.addPlain("vs")
	case isProductVersion(lower):
		return append(w, Word{Version, core, core})
	case strings.ContainsAny(core, "._:(=") || strings.Count(core, "/") > 1:
		return append(w, Word{Stem: Code, Text: core})
	}
	for part := range strings.FieldsFuncSeq(core, partsWords) {
		w = w.addPlain(part)
	}
	return w
}

func partsWords(r rune) bool { return r == '-' || r == '/' || r == '\'' || r == '’' }

func (w Words) addPlain(text string) Words {
	lower := strings.ToLower(text)
	if w.awaitsUnit(lower) {
		last := &w[len(w)-1]
		last.Stem, last.Text = units[lower].placeholder, lower
		return w
	}
	if word, ok := spelledOut(lower); ok {
		return append(w, word)
	}
	return append(w, Word{Stem: stem(lower), Text: text})
}

// stem makes the forms of a noun or verb agree. It need not give a real word.
func stem(word string) string {
	s := word
	if len(s) > 3 && s[len(s)-1] == 's' && s[len(s)-2] != 's' {
		s = s[:len(s)-1]
	}
	switch n := len(s); {
	case n > 5 && strings.HasSuffix(s, "ing"):
		s = s[:n-3]
	case n > 4 && strings.HasSuffix(s, "ed"):
		s = s[:n-2]
	case n > 3 && strings.HasSuffix(s, "e"):
		s = s[:n-1]
	}
	if n := len(s); n > 3 && s[n-1] == s[n-2] && s[n-1] != 's' {
		s = s[:n-1]
	}
	switch word {
	case "note", "notes", "noted", "noting": // not a denial
		return word
	case "slowed": // not the adjective
		return word
	case "doubled", "doubling": // not the type
		return "doubled"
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
