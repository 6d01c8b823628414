package words

import (
	"iter"
	"regexp"
	"strings"
	"unicode"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/thread"
)

const (
	passageBytes = 220
	// A hit's passage is sought in this much of its thread.
	maxScanned = 256 << 10
	// Markup can make a line many times longer than its words.
	longestLine = 10 * passageBytes
)

// A Passage is a short excerpt on one line, with the query's words marked.
type Passage struct {
	Post  string // its key
	Text  string
	Marks [][2]int // byte ranges of Text
}

// Best finds the passage with the most different marked terms, preferring
// unquoted and earlier text, and content with one that has enough of them. With
// none, it is the start of the first post.
func Best(posts iter.Seq[*thread.Post], marks map[string]bool, enough int) Passage {
	s := seeker{marks: marks, enough: float64(enough), at: -1, budget: maxScanned}
	for p := range posts {
		if s.post == nil {
			s.post = p
		}
		if !p.Bot && len(marks) > 0 {
			s.scan(p)
		}
		if len(marks) == 0 || s.done() {
			break
		}
	}
	if s.post == nil {
		return Passage{}
	}
	text := excerpt(s.post.Body, s.at, marks)
	return Passage{Post: s.post.Key, Text: text, Marks: Mark(text, marks)}
}

type seeker struct {
	marks        map[string]bool
	enough, best float64
	post         *thread.Post
	at, budget   int
	tokens, hits []analyze.Token
}

func (s *seeker) done() bool { return s.best >= s.enough || s.budget <= 0 }

// scan goes by lines, to stop early. A window is scored once its end has been read.
func (s *seeker) scan(p *thread.Post) {
	body, offset, scored := p.Body[:min(len(p.Body), s.budget)], 0, 0
	s.hits = s.hits[:0]
	for line := range strings.Lines(body) {
		s.tokens = analyze.Append(s.tokens[:0], line)
		for _, t := range s.tokens {
			if s.marks[t.Term] {
				t.Start, t.End = offset+t.Start, offset+t.End
				s.hits = append(s.hits, t)
			}
		}
		offset += len(line)
		for ; scored < len(s.hits) && (offset == len(body) || s.hits[scored].Start+passageBytes < offset); scored++ {
			if score := windowScore(body, s.hits[scored:]); score > s.best {
				s.post, s.at, s.best = p, s.hits[scored].Start, score
			}
			if s.done() {
				return
			}
		}
	}
	s.budget -= len(body)
}

// A passage scores 1 for each different word of the query.
const (
	stopWordScore = 0.2
	quotePenalty  = 0.15 // enough to prefer the original, and less than any word
	maxWindowHits = 24
)

func windowScore(body string, hits []analyze.Token) (score float64) {
	for i, h := range hits[:min(len(hits), maxWindowHits)] {
		if h.End-hits[0].Start > passageBytes*2/3 {
			break
		}
		fresh := true
		for _, earlier := range hits[:i] {
			fresh = fresh && earlier.Term != h.Term
		}
		if fresh && analyze.IsStopWord(h.Term) {
			score += stopWordScore
		} else if fresh {
			score++
		}
	}
	if isQuote(body[lineStart(body, hits[0].Start):]) {
		score -= quotePenalty
	}
	return score
}

// lineStart looks back no further than a passage could reach.
func lineStart(body string, at int) int {
	from := max(0, at-passageBytes)
	return from + strings.LastIndexByte(body[from:at], '\n') + 1
}

// excerpt returns the text around at, or from the first sentence if at is negative.
func excerpt(body string, at int, marks map[string]bool) string {
	var out strings.Builder
	start, inProse := 0, false
	if at >= 0 {
		start = lineStart(body, at)
		if at-start > passageBytes/3 {
			start = at - passageBytes/3
			start += strings.IndexByte(body[start:at], ' ') + 1
			out.WriteString("…")
		} else if start < len(body) && start > 0 && unicode.IsLower(rune(body[start])) {
			out.WriteString("…") // a wrapped sentence
		}
	}
	for line := range strings.Lines(body[start:min(len(body), start+1<<16)]) {
		rest := body[start:]
		start += len(line)
		// Greetings, quotes and "On Monday, Ada wrote:" make a poor opening.
		if short := bare(line); at < 0 && (isQuote(line) || strings.HasSuffix(short, "wrote:") || len(short) < 24 && strings.HasSuffix(short, ",")) {
			continue
		}
		// A sentence does not run on into a table, unless the query's words are there.
		if bare(line) != "" {
			pasted := isPasted(bare(line))
			if pasted && inProse && len(Mark(rest[:min(len(rest), passageBytes)], marks)) == 0 {
				break
			}
			inProse = !pasted
		}
		for word := range strings.FieldsSeq(withoutMarkup(bare(line[:min(len(line), longestLine)]))) {
			if out.Len() > 0 {
				out.WriteByte(' ')
			}
			if room := passageBytes - out.Len(); len(word) > room && (room < 40 || len(word) > room+80) {
				if room >= 40 {
					out.WriteString(word[:room])
				}
				return strings.ToValidUTF8(out.String(), "") + "…"
			}
			out.WriteString(word)
		}
	}
	return strings.ToValidUTF8(out.String(), "")
}

var (
	tagRE  = regexp.MustCompile(`<!--.*?-->|<(?:a|img) [^<>]*=[^<>]*>|</a>|</?(?:details|summary|br|b|sub|sup) ?/?>`)
	linkRE = regexp.MustCompile(`(^|[\s(])!?\[([^\[\]]+)\](?:\(https?://[^\s()]+\)|\[\w+\])`)
)

// withoutMarkup leaves the words of a line's links and tags, which GitHub has and review mail repeats.
func withoutMarkup(line string) string {
	if !strings.ContainsAny(line, "<[") {
		return line
	}
	return linkRE.ReplaceAllString(tagRE.ReplaceAllString(line, ""), "$1$2")
}

// isPasted guesses that a line is a program's output, or the label above it.
func isPasted(line string) bool {
	return strings.Contains(line, "   ") || strings.HasPrefix(line, "```") || strings.HasPrefix(line, "# ") ||
		len(line) < 16 && strings.HasSuffix(line, ":") && !unicode.IsLower(rune(line[0]))
}

// Mark returns the byte ranges of text that hold marked terms, in order and apart.
func Mark(text string, marks map[string]bool) (ranges [][2]int) {
	lastStop := -2
	for _, t := range analyze.Append(make([]analyze.Token, 0, 64), text) {
		if !marks[t.Term] {
			continue
		}
		// A stop word is marked only beside another marked word, as in asType.
		if n := len(ranges); analyze.IsStopWord(t.Term) && (n == 0 || t.Start > ranges[n-1][1]+2) {
			lastStop = t.Start
			continue
		}
		r := [2]int{t.Start, t.End}
		if lastStop >= 0 && lastStop < t.Start && t.Start-lastStop <= 4 {
			r[0] = lastStop
		}
		for n := len(ranges); n > 0 && r[0] <= ranges[n-1][1]; n-- {
			r = [2]int{min(r[0], ranges[n-1][0]), max(r[1], ranges[n-1][1])}
			ranges = ranges[:n-1]
		}
		ranges = append(ranges, r)
	}
	return ranges
}
