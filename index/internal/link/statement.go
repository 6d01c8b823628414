package link

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

const longestEvidence = 300

// A statement is a title or sentence that names a bug, a thread or a commit.
type statement struct {
	text  string
	words prose.Words
	post  *thread.Post
	line  int // 0 for the title
	lead  bool
	order int // the post's place in the thread
}

func (s *statement) link(linkType string, w prose.Word) fact.Link {
	l := fact.Link{Type: linkType, Evidence: prose.Clip(s.text, longestEvidence), Post: s.post.Key, Line: s.line}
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
// A regression's are all its sentences, since any word of them may be a commit's hash.
func statements(t *thread.Thread, v fact.Verdict, title prose.Title) []*statement {
	isRegression := v.Class == classify.Regression
	all := []*statement{{text: t.Title, words: split(t.Lead(), title.Text, nil), post: t.Lead(), lead: true}}
	for i, p := range t.Posts {
		lines := namingLines(p)
		if p.Bot || !isRegression && len(lines) == 0 && !namesBriefly(p, p.Body) {
			continue
		}
		notes := prose.FindFootnotes(p.Body, p.Report.Mentions)
		for _, s := range prose.Sentences(p.Body, p.Report.Artifacts, prose.ReadsQuotes(t, p)) {
			at, _ := slices.BinarySearch(lines, s.FirstLine)
			names := at < len(lines) && lines[at] <= s.LastLine
			cites := notes != nil && strings.Contains(s.Raw, "[")
			if (isRegression || names || cites || namesBriefly(p, s.Raw)) && !s.IsFootnote() {
				text := s.Text()
				all = append(all, &statement{text, split(p, text, notes), p, s.FirstLine, i == 0, i})
			}
		}
	}
	return all
}

// namingLines lists the lines of p that name a bug or a thread, in order.
func namingLines(p *thread.Post) []int {
	var lines []int
	for _, m := range p.Report.Mentions {
		if prose.IsReference(m) {
			lines = append(lines, m.Line)
		}
	}
	return lines
}

// namesBriefly reports whether text may name a change in a way that is no
// mention: by a bare number, or as only its own tracker understands.
func namesBriefly(p *thread.Post, text string) bool {
	return prose.HasBugNumber(text) || repository(p) != "" && strings.Contains(text, "#") ||
		p.Source == "jira" && strings.Contains(text, p.List+"-")
}

// repository returns the one that "#12" means in p, which may be a pull request's review mail, or "".
func repository(p *thread.Post) string {
	if p.Source == "github" {
		return p.List
	}
	if topic := ingest.Ref(p.Topic); topic.Kind() == ingest.GitHubIssue {
		repo, _ := topic.Split()
		return repo
	}
	return ""
}

// A bare "#12" is as often a stack frame or an item of a list, so it needs a
// word that leads to an issue, or more digits than such a count has.
var localIssueRE = regexp.MustCompile(
	`(?i)(\b(?:fix(?:es|ed)?|close[sd]?|resolve[sd]?|revert(?:s|ed|ing)?|` +
		`see|in|by|of|to|from|with|after|since|issue|PR):? )` +
		`(#\d+)\b|((?:^|\s)\(?)(#[1-9]\d{2,4})\b`)

// split spells out the short names of p's own tracker.
func split(p *thread.Post, text string, notes prose.Footnotes) prose.Words {
	if repo := repository(p); repo != "" {
		text = localIssueRE.ReplaceAllString(text, "${1}${3}"+repo+"${2}${4}")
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
func mentions(t *thread.Thread, said []*statement) []fact.Link {
	var links []fact.Link
	for _, s := range said {
		for _, w := range s.words {
			// A bare number is a bug only where extract, or a phrase around it, says so.
			isBare := strings.HasPrefix(w.Value, "JDK-") && !strings.Contains(s.text, w.Value)
			if isReference(w) && (!isBare || slices.Contains(s.post.Report.Bugs, w.Value)) {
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
			l := fact.Link{Type: Mentions, Evidence: m.Text, Post: p.Key, Line: m.Line}
			if m.Line <= len(lines) {
				l.Evidence = prose.Clip(strings.Trim(lines[m.Line-1], "> \t"), longestEvidence)
			}
			l.Target, l.URL = target(m.Value)
			links = append(links, l)
		}
	}
	return links
}
