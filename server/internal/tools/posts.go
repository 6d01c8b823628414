package tools

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/perflore/perflore/index"
)

// A shownPost leaves out the parsed artifacts, since its body has their text.
type shownPost struct {
	Author      string            `json:"author,omitempty"`
	Date        time.Time         `json:"date,omitzero"`
	URL         string            `json:"url,omitempty"`
	Body        string            `json:"body"`
	Continued   bool              `json:"continued,omitempty" jsonschema:"set on the later parts of a long post"`
	Comparisons []shownComparison `json:"largest_changes,omitempty" jsonschema:"of those that the post measures"`
}

const (
	partBytes     = 8_000
	changesInPost = 5
)

// readable returns the people's posts, each in parts that a page can hold.
func readable(posts []index.Post) (parts []shownPost) {
	said := map[string]bool{}
	for _, p := range posts {
		if p.Bot {
			continue
		}
		changes := worded(largestChanges(slices.Concat(p.Comparisons, p.CounterComparisons)))
		part := shownPost{Author: clip(p.Author, 100), Date: p.Date, URL: p.URL}
		part.Comparisons = fit(2_500, changesInPost, func(n int) []shownComparison {
			return changes[:min(n, len(changes))]
		})
		for rest := strings.TrimSpace(foldQuotes(p.Body, said)); rest != ""; part.Continued, part.Comparisons = true, nil {
			part.Body, rest = cutPart(rest)
			parts = append(parts, part)
		}
	}
	return parts
}

// cutPart cuts after a line where it can. Its measure is JSON, in which a control character takes six bytes.
func cutPart(text string) (part, rest string) {
	end := min(len(text), partBytes)
	for len(compact(text[:end])) > partBytes*5/4 {
		end /= 2
	}
	if end == len(text) {
		return text, ""
	}
	if line := strings.LastIndexByte(text[:end], '\n'); line > end/2 {
		end = line + 1
	}
	for end > 1 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end], text[end:]
}

// foldQuotes shortens each long quote of lines that were said before, and adds
// the post's own to them. Any other quote stays, for it may be the only copy.
func foldQuotes(body string, said map[string]bool) string {
	const kept = 2 // the end of a quote is what is being answered
	var out strings.Builder
	var run, fresh []string
	flush := func() {
		if len(run) > 2*kept {
			fmt.Fprintf(&out, "> [%d lines quoted from above]\n", len(run)-kept)
			run = run[len(run)-kept:]
		}
		out.WriteString(strings.Join(run, ""))
		run = nil
	}
	for line := range strings.Lines(body) {
		text := strings.TrimSpace(strings.TrimLeft(line, "> \t"))
		if strings.HasPrefix(line, ">") && (text == "" || said[text]) {
			run = append(run, line)
			continue
		}
		flush()
		out.WriteString(line)
		fresh = append(fresh, text)
	}
	flush()
	for _, text := range fresh {
		said[text] = true
	}
	return out.String()
}

// paginate returns at least one page. The first has less room, and may hold no post.
func paginate(parts []shownPost, room, laterRoom int) [][]shownPost {
	pages := [][]shownPost{{}}
	for _, part := range parts {
		size := len(compact(part)) + 1
		if size > room {
			pages, room = append(pages, nil), laterRoom
		}
		pages[len(pages)-1], room = append(pages[len(pages)-1], part), room-size
	}
	return pages
}
