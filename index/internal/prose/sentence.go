// Package prose cuts a post into sentences, and matches phrases in them.
//
// [Sentences] finds the prose among logs and tables, [Split] turns it into
// [Words], and [Phrases] are patterns over those. A pattern is looked up by its
// first word, so a rule costs nothing in a sentence that lacks that word.
package prose

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/perflore/perflore/extract"
)

// A Sentence is a stretch of a post's text. Lines count from 1.
type Sentence struct {
	Raw       string // with its line breaks and quote marks
	FirstLine int
	LastLine  int
	Quoted    bool
	Fenced    bool // it stands in a fence that names a language, and so is a file's text
}

// A longer sentence is a log or a table, and is cut, which bounds the cost of matching.
const longestSentence = 1000

// Sentences returns the prose of a post, without its artifacts, logs and signature.
// Quoted text is left out unless quotes is set.
func Sentences(body string, artifacts []extract.Artifact, quotes bool) []Sentence {
	s := splitter{body: body, start: -1}
	at, no := 0, 0
	for line := range strings.Lines(body) {
		no++
		// Figures in a sentence are an artifact too, but the sentence says what they mean.
		for len(artifacts) > 0 && (artifacts[0].LastLine < no || artifacts[0].Format == "prose") {
			artifacts = artifacts[1:]
		}
		text, depth := "", 1
		if quotes || line[0] != '>' {
			text, depth = unquote(line)
		}
		if language, isFence := strings.CutPrefix(text, "```"); isFence {
			s.end()
			s.fenced = !s.fenced && isAlphabetic(language) && language != "text"
		}
		switch {
		case line == "-- \n":
			s.end()
			return s.done
		case text == "", depth > 0 && !quotes, len(artifacts) > 0 && artifacts[0].FirstLine <= no, isMachineText(text):
			s.end()
		default:
			s.addLine(text, at+strings.Index(line, text[:1]), no, depth)
		}
		at += len(line)
	}
	s.end()
	return s.done
}

// Text is the sentence on one line.
func (s Sentence) Text() string {
	var b strings.Builder
	b.Grow(len(s.Raw))
	for line := range strings.Lines(s.Raw) {
		text, _ := unquote(line)
		for field := range strings.FieldsSeq(text) {
			if strings.HasPrefix(field, "```") {
				continue
			}
			if b.Len() > 0 {
				b.WriteByte(' ')
			}
			b.WriteString(field)
		}
	}
	return b.String()
}

// among returns those of a post's mentions that stand on the lines of the sentence.
func (s Sentence) among(mentions []extract.Mention) []extract.Mention {
	from := sort.Search(len(mentions), func(i int) bool { return mentions[i].Line >= s.FirstLine })
	to := sort.Search(len(mentions), func(i int) bool { return mentions[i].Line > s.LastLine })
	return mentions[from:to]
}

// Names reports whether the sentence holds one of its post's mentions of a kind.
func (s Sentence) Names(mentions []extract.Mention, kind extract.MentionKind) bool {
	const most = 50 // a line with more is a listing
	own := s.among(mentions)
	return slices.ContainsFunc(own[:min(len(own), most)], func(m extract.Mention) bool {
		return m.Kind == kind && strings.Contains(s.Raw, m.Text)
	})
}

// Words splits a sentence of a post that has the given mentions.
func (s Sentence) Words(mentions []extract.Mention, notes Footnotes) Words {
	if len(s.among(mentions)) == 0 {
		return split(s.Raw, nil, notes)
	}
	// A line can hold several sentences, so its mentions need not all be this one's.
	return Split(s.Text(), notes)
}

// Clip shortens text to at most limit bytes and an ellipsis, between words where it can.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := strings.LastIndexByte(text[:limit], ' ')
	if end < limit/2 {
		return head(text, limit) + "…"
	}
	return text[:end] + "…"
}

// head returns the whole characters in the first limit bytes of text.
func head(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for end := limit; end > max(0, limit-utf8.UTFMax); end-- {
		if utf8.RuneStart(text[end]) {
			return text[:end]
		}
	}
	return text[:limit]
}

type splitter struct {
	body        string
	done        []Sentence
	start, stop int // of the open sentence; start is -1 without one
	first, last int // its lines
	depth       int
	fenced      bool
	width       int // of the last line added
	lastStart   int // of the last sentence in done
}

func (s *splitter) addLine(text string, at, no, depth int) {
	if depth != s.depth || s.breaksBefore(text) {
		s.end()
	}
	if depth == s.depth && s.start < 0 {
		s.reopenFor(text, s.body[at+len(text):], no)
	}
	s.depth, s.width = depth, len(text)
	for text != "" {
		if s.start < 0 {
			s.start, s.first = at, no
		}
		n, ends := sentenceEnd(head(text, longestSentence))
		s.stop, s.last = at+n, no
		if ends || n < len(text) || s.stop-s.start >= longestSentence {
			s.end()
		}
		rest := strings.TrimLeft(text[n:], " \t")
		at, text = at+len(text)-len(rest), rest
	}
}

// breaksBefore tells a new item or heading from a line that a mailer wrapped.
func (s *splitter) breaksBefore(text string) bool {
	if s.start < 0 {
		return false
	}
	const narrowestWrap, widestWrap = 45, 100
	if len(text) > 2 && (text[0] == '|' || text[1] == ' ' && strings.IndexByte("-*+", text[0]) >= 0) {
		return true
	}
	if footnoteMark(text) != "" && s.width < narrowestWrap || s.width > widestWrap {
		return true
	}
	return s.width < narrowestWrap && isUpper(text[0]) && s.width+len(firstField(text)) < narrowestWrap
}

// reopenFor joins flags or a link that stand alone to the sentence that
// introduces them: "As a workaround, try:", "This is caused by:".
func (s *splitter) reopenFor(text, below string, no int) {
	const widestGap = 4 // blank lines and a code fence
	if len(s.done) == 0 {
		return
	}
	last := s.done[len(s.done)-1]
	if no-last.LastLine > widestGap || last.Quoted != (s.depth > 0) || len(last.Raw) > longestSentence/2 {
		return
	}
	if isOptions(text) || strings.HasSuffix(last.Raw, ":") && opensWithReference(text) && !opensList(text, below) {
		s.done = s.done[:len(s.done)-1]
		s.start, s.first = s.lastStart, last.FirstLine
	}
}

func (s *splitter) end() {
	if s.start >= 0 {
		s.done = append(s.done, Sentence{s.body[s.start:s.stop], s.first, s.last, s.depth > 0, s.fenced})
		s.lastStart, s.start = s.start, -1
	}
}

// sentenceEnd returns the length of the first sentence in text, and whether it ends there.
func sentenceEnd(text string) (n int, ends bool) {
	for i := 0; i < len(text); i++ {
		if c := text[i]; c != '.' && c != '?' && c != '!' || i+1 < len(text) && text[i+1] != ' ' {
			continue
		}
		if !abbreviations[text[strings.LastIndexAny(text[:i], " (")+1:i]] {
			return i + 1, true
		}
	}
	return len(text), false
}

var abbreviations = map[string]bool{
	"e.g": true, "i.e": true, "E.g": true, "I.e": true, "vs": true, "cf": true,
	"approx": true, "Approx": true, "ca": true, "w.r.t": true,
}
