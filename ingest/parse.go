package ingest

import (
	"fmt"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// The ranks of the copies of one post, from most to least damaged.
const (
	rankBridged       = 10 // a mail copied to GitHub: escaped, and cut at 64,000 characters
	rankPipermailText = 20 // "?" for every character outside the list's charset
	rankPipermailPage = 30
	rankHyperKitty    = 40
	rankOriginalMail  = 50
	rankJiraXML       = 60 // rendered as HTML and turned back
	rankTracker       = 70 // as typed into Jira or GitHub
)

// Parse returns the posts in a record: one for most, and for a Jira issue its
// description and then its comments. It reads a damaged record as well as it
// can, and fails only for one that is past a limit or not of its format.
// Parse is a pure function, and safe for concurrent use.
func Parse(r Record) (posts []Post, err error) {
	// One hostile record must not stop an import, whichever library it trips.
	defer func() {
		if cause := recover(); cause != nil {
			posts, err = nil, fmt.Errorf("parse %s record: internal error: %v", r.Format, cause)
		}
	}()
	if posts, err = parseFormat(r); err != nil {
		return nil, fmt.Errorf("parse %s record: %w", r.Format, err)
	}
	for i := range posts {
		p := &posts[i]
		p.URL, p.Title, p.Author, p.Body = webURL(p.URL), clip(p.Title, maxNameSize), clip(p.Author, maxNameSize), cutText(p.Body)
		p.joinOnSite()
	}
	return posts, nil
}

// webURL keeps only a link that is safe to follow, since a record can name any.
func webURL(link string) string {
	if !strings.HasPrefix(link, "https://") && !strings.HasPrefix(link, "http://") {
		return ""
	}
	return email.Line(link)
}

func parseFormat(r Record) ([]Post, error) {
	if len(r.Data) > limit.RecordSize {
		return nil, limit.SizeError("it", limit.RecordSize)
	}
	switch r.Format {
	case Mail:
		return parseMail(r)
	case MailPage:
		return parseMailPage(r)
	case MailAttachment:
		return parseMailAttachment(r)
	case JiraXML:
		return parseJiraXML(r)
	case JiraJSON:
		return parseJiraJSON(r)
	case GitHubJSON:
		return parseGitHub(r)
	case Text:
		return parseText(r)
	}
	return nil, fmt.Errorf("unknown format %q", r.Format)
}
