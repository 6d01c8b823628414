package link

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

const longestEvidence = 300

// A statement is a title or sentence that names a bug, a thread or a flag.
type statement struct {
	text  string
	words prose.Words
	post  *thread.Post
	line  int // 0 for the title
	lead  bool
}

func (s *statement) link(linkType string, w prose.Word) Link {
	l := Link{Type: linkType, Evidence: prose.Clip(s.text, longestEvidence), Post: s.post.Key, Line: s.line}
	l.Target, l.URL = target(w.Value)
	return l
}

// target returns the key of a bug or thread as a post names it, and its URL if it is named by one.
func target(name string) (key, url string) {
	key, _ = ingest.RefKey(name)
	if strings.Contains(name, "://") {
		url = name
	}
	return key, url
}

func isReference(w prose.Word) bool { return w.Stem == prose.Bug || w.Stem == prose.Thread }

// statements returns those of t, the title's first.
func statements(t *thread.Thread, title prose.Title) []*statement {
	var all []*statement
	if strings.ContainsAny(title.Text, "0123456789") {
		all = append(all, &statement{text: t.Title, words: split(t.Lead(), title.Text, nil), post: t.Lead(), lead: true})
	}
	for i, p := range t.Posts {
		lines := namingLines(p)
		if p.Bot || len(lines) == 0 && p.Source == "mail" && !prose.HasBugNumber(p.Body) {
			continue
		}
		notes := prose.FindFootnotes(p.Body, p.Report.Mentions)
		for _, s := range prose.Sentences(p.Body, p.Report.Artifacts, prose.ReadsQuotes(t, p)) {
			at, _ := slices.BinarySearch(lines, s.FirstLine)
			names := at < len(lines) && lines[at] <= s.LastLine || notes != nil && strings.Contains(s.Raw, "[") || namesBriefly(p, s.Raw)
			if names && !s.IsFootnote() {
				text := s.Text()
				all = append(all, &statement{text, split(p, text, notes), p, s.FirstLine, i == 0})
			}
		}
	}
	return all
}

// namingLines lists the lines of p that name a bug, a thread or a flag, in order.
func namingLines(p *thread.Post) []int {
	var lines []int
	for _, m := range p.Report.Mentions {
		if prose.IsReference(m) || m.Kind == extract.FlagMention {
			lines = append(lines, m.Line)
		}
	}
	return lines
}

// namesBriefly reports whether text may name an issue in a way that only its own tracker understands.
func namesBriefly(p *thread.Post, text string) bool {
	switch p.Source {
	case "github":
		return strings.Contains(text, " #") || prose.HasBugNumber(text)
	case "jira":
		return strings.Contains(text, p.List+"-") || prose.HasBugNumber(text)
	}
	return prose.HasBugNumber(text)
}

// A bare "#12" is as often a stack frame or an item of a list.
var localIssueRE = regexp.MustCompile(`(?i)\b(fix(?:es|ed)?|close[sd]?|resolve[sd]?|see|in|by|of|to|from|after|since|issue|PR):? (#\d+)\b`)

// split spells out the short names of p's own tracker.
func split(p *thread.Post, text string, notes prose.Footnotes) prose.Words {
	if p.Source == "github" && strings.Contains(text, " #") {
		text = localIssueRE.ReplaceAllString(text, "${1} "+p.List+"${2}")
	}
	words := prose.Split(text, notes)
	for i, w := range words {
		if p.Source == "jira" && w.Stem == prose.Change && strings.HasPrefix(w.Value, p.List+"-") {
			words[i].Stem = prose.Bug
		}
	}
	return words
}

// mentions links whatever else the thread names, in prose or not.
func mentions(t *thread.Thread, said []*statement) []Link {
	var links []Link
	for _, s := range said {
		for _, w := range s.words {
			// A bare number is a bug only where extract, or a phrase around it, says so.
			if isReference(w) && (!strings.HasPrefix(w.Value, "JDK-") || strings.Contains(s.text, w.Value) || slices.Contains(s.post.Report.Bugs, w.Value)) {
				links = append(links, s.link(Mentions, w))
			}
		}
	}
	for _, p := range t.Posts {
		if p.Bot {
			continue
		}
		var lines []string
		for _, m := range p.Report.Mentions {
			if !prose.IsReference(m) {
				continue
			}
			if lines == nil {
				lines = strings.Split(p.Body, "\n")
			}
			l := Link{Type: Mentions, Evidence: m.Text, Post: p.Key, Line: m.Line}
			if m.Line <= len(lines) {
				l.Evidence = prose.Clip(strings.Trim(lines[m.Line-1], "> \t"), longestEvidence)
			}
			l.Target, l.URL = target(m.Value)
			links = append(links, l)
		}
	}
	return links
}
