package words

import (
	"strings"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/thread"
)

const (
	passageBytes = 220
	// A hit's passage is sought in this much of its thread.
	maxScanned = 1 << 20
)

// A Passage is a short excerpt on one line, with the query's words marked.
type Passage struct {
	Post  string // its key
	Text  string
	Marks [][2]int // byte ranges of Text
}

// Best finds the passage with the most different marked terms, preferring
// unquoted and earlier text. With none, it is the start of the opening post.
func Best(t *thread.Thread, marks map[string]bool) Passage {
	post, at, best := t.Lead(), -1, 0.0
	var tokens, hits []analyze.Token
	budget := maxScanned
	for _, p := range t.Posts {
		if p.Bot || len(marks) == 0 || budget <= 0 {
			continue
		}
		body := p.Body[:min(len(p.Body), budget)]
		budget -= len(body)
		tokens, hits = analyze.Append(tokens[:0], body), hits[:0]
		for _, token := range tokens {
			if marks[token.Term] {
				hits = append(hits, token)
			}
		}
		for i := range hits {
			if score := windowScore(body, hits[i:]); score > best {
				post, at, best = p, hits[i].Start, score
			}
		}
	}
	text := excerpt(post.Body, at)
	return Passage{Post: post.Key, Text: text, Marks: Mark(text, marks)}
}

func windowScore(body string, hits []analyze.Token) (score float64) {
	for i, h := range hits[:min(len(hits), 24)] {
		if h.End-hits[0].Start > passageBytes*2/3 {
			break
		}
		fresh := true
		for _, earlier := range hits[:i] {
			fresh = fresh && earlier.Term != h.Term
		}
		if fresh && analyze.IsStopWord(h.Term) {
			score += 0.2
		} else if fresh {
			score++
		}
	}
	if isQuote(body[lineStart(body, hits[0].Start):]) {
		score -= 0.15
	}
	return score
}

// lineStart looks back no further than a passage could reach.
func lineStart(body string, at int) int {
	from := max(0, at-passageBytes)
	return from + strings.LastIndexByte(body[from:at], '\n') + 1
}

// excerpt returns the text around at, or from the first sentence if at is negative.
func excerpt(body string, at int) string {
	var out strings.Builder
	start := 0
	if at >= 0 {
		start = lineStart(body, at)
		if at-start > passageBytes/3 {
			start = at - passageBytes/3
			start += strings.IndexByte(body[start:at], ' ') + 1
			out.WriteString("…")
		}
	}
	for line := range strings.Lines(body[start:min(len(body), start+1<<16)]) {
		// Greetings, quotes and "On Monday, Ada wrote:" make a poor opening.
		if short := bare(line); at < 0 && (isQuote(line) || strings.HasSuffix(short, "wrote:") || len(short) < 24 && strings.HasSuffix(short, ",")) {
			continue
		}
		for word := range strings.FieldsSeq(bare(line)) {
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

// Mark returns the byte ranges of text that hold marked terms, in order and apart.
func Mark(text string, marks map[string]bool) (ranges [][2]int) {
	lastStop := -2
	for _, t := range analyze.Append(nil, text) {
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
