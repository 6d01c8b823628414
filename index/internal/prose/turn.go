package prose

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/index/internal/thread"
)

// A Turn is where somebody begins to speak in a discussion that was saved as one text.
type Turn struct {
	Speaker string
	Line    int // of the byline
}

// "ada · comment · 2024-05-12", GitHub's "ada commented on May 12, 2024" and Jira's "Ada Quill added a comment - 2024-05-12".
var bylineRE = regexp.MustCompile(`^(?:(\S+) · [a-z ]+ · \d|(\S+) commented (?:on )?\w+ \d|(.+) added a comment - \d)`)

// speakerOf returns the name in a byline, or "".
func speakerOf(line string) string {
	const longest = 100
	if line == "" || len(line) > longest || !isDigit(line[len(line)-1]) ||
		!strings.Contains(line, " · ") && !strings.Contains(line, " comment") {
		return ""
	}
	if m := bylineRE.FindStringSubmatch(line); m != nil {
		return m[1] + m[2] + m[3]
	}
	return ""
}

// Turns finds the bylines of a post that may hold replies.
func Turns(p *thread.Post) (turns []Turn) {
	const most = 1000
	if !MayHoldReplies(p) {
		return nil
	}
	no := 0
	for line := range strings.Lines(p.Body) {
		no++
		if speaker := speakerOf(strings.TrimSpace(line)); speaker != "" && len(turns) < most {
			turns = append(turns, Turn{speaker, no})
		}
	}
	return turns
}
