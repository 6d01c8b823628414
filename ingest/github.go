package ingest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/go-github/v60/github"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/limit"
	"github.com/perflore/perflore/ingest/internal/skara"
)

// A githubShape has the fields that tell GitHub's objects apart, and where they belong.
type githubShape struct {
	ID       int64  `json:"id"`
	Number   int    `json:"number"`
	Path     string `json:"path"`
	HTMLURL  string `json:"html_url"`
	URL      string `json:"url"`
	IssueURL string `json:"issue_url"`
	PullURL  string `json:"pull_request_url"`
	DiffURL  string `json:"diff_url"`
	State    string `json:"state"`
	MergedAt string `json:"merged_at"`
	Pull     *struct {
		MergedAt string `json:"merged_at"`
	} `json:"pull_request"`

	// These come from the output of gh, which tells more than the REST API.
	CommentIDs []int64 `json:"comment_ids"`
	Minimized  string  `json:"minimized_reason"`
}

// topic returns "owner/repo#N" for the issue or pull request, or "", and its site.
func (s *githubShape) topic() (key, site string) {
	for _, link := range []string{s.HTMLURL, s.IssueURL, s.PullURL, s.URL} {
		if key := urlKey(link); githubRefRE.MatchString(key) {
			return key, SiteOf(link, key)
		}
	}
	return "", ""
}

func parseGitHub(r Record) ([]Post, error) {
	if err := limit.CheckValues(r.Data, ",", maxRecordValues); err != nil {
		return nil, err
	}
	var shape githubShape
	if err := json.Unmarshal(r.Data, &shape); err != nil {
		return nil, err
	}
	topic, site := shape.topic()
	if topic == "" {
		return nil, errors.New("it has no URL that names an issue or pull request")
	}
	repo, _, _ := strings.Cut(topic, "#")
	p := Post{Topic: topic, Site: site, Rank: rankTracker, Source: "github", List: repo, URL: shape.HTMLURL, Markdown: true}
	var err error
	switch {
	case shape.Number != 0:
		err = p.setGitHubIssue(r.Data, &shape)
	case shape.ID == 0:
		err = errors.New("it has neither a number nor an id")
	case shape.Path != "" || strings.Contains(shape.HTMLURL, "#discussion_r"):
		err = p.setReviewComment(r.Data)
	case shape.State != "":
		err = p.setReview(r.Data)
	default:
		err = p.setIssueComment(r.Data)
	}
	if err != nil || p.Key == "" {
		return nil, err
	}
	if strings.EqualFold(shape.Minimized, "spam") || strings.EqualFold(shape.Minimized, "abuse") {
		p.Private = hiddenComment
	}
	p.join(topic, p.Parent)
	return []Post{p}, nil
}

func (p *Post) inSkaraRepo() bool { return IsOpenJDK(p.Site, p.List) }

// setGitHubIssue reads an issue, or a pull request from either of its endpoints.
func (p *Post) setGitHubIssue(data []byte, shape *githubShape) error {
	var issue github.Issue
	if err := json.Unmarshal(data, &issue); err != nil {
		return err
	}
	p.Key, p.Title = p.Topic, email.Line(issue.GetTitle())
	p.setGitHubText(issue.GetUser(), issue.GetBody(), issue.GetCreatedAt(), issue.GetUpdatedAt())
	p.Issue = &Issue{Key: p.Key, Type: "Issue", Status: "Open"}
	pushed := shape.MergedAt != "" || shape.Pull != nil && shape.Pull.MergedAt != ""
	for _, label := range issue.Labels {
		p.Issue.Labels = append(p.Issue.Labels, label.GetName())
		// Skara pushes the commit itself, so GitHub sees no merge.
		pushed = pushed || label.GetName() == "integrated"
	}
	pull := shape.Pull != nil || shape.DiffURL != "" || strings.Contains(shape.HTMLURL, "/pull/")
	if strings.EqualFold(issue.GetState(), "closed") {
		p.Issue.Status, p.Issue.Resolved = "Closed", issue.GetClosedAt().UTC()
		if pull && pushed {
			p.Issue.Status = "Integrated"
		}
	}
	if pull {
		p.Issue.Type = "Pull request"
	}
	p.setAbsent(absentFromGitHub(data))
	p.AllComments = shape.CommentIDs != nil
	for _, id := range shape.CommentIDs {
		p.CommentKeys = append(p.CommentKeys, p.remarkKey(skara.Comment, id))
	}
	if pull && p.inSkaraRepo() {
		body, progress := skara.CutProgress(p.Body)
		p.Body, p.Footer = email.Trim(body), progress
		p.join(skaraKey(skara.Hash(p.Key, skara.Description)))
	}
	return nil
}

func (p *Post) setGitHubText(user *github.User, body string, created, updated github.Timestamp) {
	p.Author = cmp.Or(email.Line(user.GetName()), email.Line(user.GetLogin()), "ghost")
	p.Bot = user.GetType() == "Bot" || strings.HasSuffix(user.GetLogin(), "[bot]")
	p.Body, p.Date, p.Edited = cleanText(body), created.UTC(), cmp.Or(updated, created).UTC()
}

// remarkKey is the key of a comment or review, which in OpenJDK its mail has too.
func (p *Post) remarkKey(kind string, id int64) string {
	item := kind + strconv.FormatInt(id, 10)
	if p.inSkaraRepo() {
		return skaraKey(skara.Hash(p.Topic, item))
	}
	return p.Topic + "/" + item
}

func (p *Post) setIssueComment(data []byte) error {
	var c github.IssueComment
	if err := json.Unmarshal(data, &c); err != nil {
		return err
	}
	p.Key, p.Parent = p.remarkKey(skara.Comment, c.GetID()), p.Topic
	p.setGitHubText(c.GetUser(), c.GetBody(), c.GetCreatedAt(), c.GetUpdatedAt())
	// Anybody can type the marker, but only the bot's word makes a comment a copy of mail.
	if mail, ok := skara.ParseBridged(p.Body); ok && p.Bot && email.ID(mail.MessageID) != "" {
		p.setBridged(mail)
	} else if p.inSkaraRepo() && skara.IsCommand(p.Body) {
		p.Bot = true
	}
	return nil
}

// setBridged makes p a poor copy of the mail, which replaces it when it comes.
func (p *Post) setBridged(mail skara.Bridged) {
	own := p.Key
	p.MessageID = email.ID(mail.MessageID)
	p.Key, p.Rank, p.Edited = messageKey(p.MessageID), rankBridged, time.Time{}
	p.Author, p.Address = cmp.Or(email.Line(mail.Author), p.Author), email.Address(email.Line(mail.Address))
	p.Body, p.Bot, p.Markdown = email.Trim(undoArchive(cleanText(mail.Body))), false, false
	p.join(own)
}

func (p *Post) setReviewComment(data []byte) error {
	var c github.PullRequestComment
	if err := json.Unmarshal(data, &c); err != nil {
		return err
	}
	p.Key, p.Parent = p.remarkKey(skara.ReviewComment, c.GetID()), p.Topic
	body := c.GetBody()
	if parent := c.GetInReplyTo(); parent != 0 && parent != c.GetID() {
		p.Parent = p.remarkKey(skara.ReviewComment, parent)
	} else {
		body = reviewedCode(&c) + body
	}
	p.setGitHubText(c.GetUser(), body, c.GetCreatedAt(), c.GetUpdatedAt())
	return nil
}

// reviewedCode names the line that a comment is about and quotes the code up to it.
func reviewedCode(c *github.PullRequestComment) string {
	const context = 3
	text := "`" + c.GetPath() + "`"
	if line := cmp.Or(c.GetOriginalLine(), c.GetLine()); line != 0 {
		text += fmt.Sprintf(" line %d", line)
	}
	text += ":\n\n"
	hunk := strings.Split(cleanText(c.GetDiffHunk()), "\n")[1:] // after the @@ line
	if len(hunk) > 0 {
		text += "> ```\n> " + strings.Join(hunk[max(0, len(hunk)-context):], "\n> ") + "\n> ```\n\n"
	}
	return text
}

var reviewVerdicts = map[string]string{"APPROVED": "Approved.", "CHANGES_REQUESTED": "Requested changes."}

// setReview leaves p without a key for a review that only wraps inline comments.
func (p *Post) setReview(data []byte) error {
	var r github.PullRequestReview
	if err := json.Unmarshal(data, &r); err != nil {
		return err
	}
	p.setGitHubText(r.GetUser(), r.GetBody(), r.GetSubmittedAt(), r.GetSubmittedAt())
	if p.Body == "" {
		p.Body, p.Bot = reviewVerdicts[strings.ToUpper(r.GetState())], true
	}
	if strings.EqualFold(r.GetState(), "pending") {
		p.Private = pendingReview
	}
	if p.Body != "" {
		p.Key, p.Parent = p.remarkKey(skara.Review, r.GetID()), p.Topic
	}
	return nil
}
