package archive

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// A ghIssue is an issue or pull request as "gh issue list --json" or "gh pr view --json"
// prints it. Only the fields that were asked for are there, so nil means unknown.
type ghIssue struct {
	URL                            string
	Title, Body, State             *string
	CreatedAt, UpdatedAt, ClosedAt *string
	MergedAt                       string
	Author                         *ghAuthor
	Labels                         []restLabel
	Comments, Reviews              []ghRemark
}

type ghAuthor struct {
	Login string
	IsBot bool `json:"is_bot"`
}

type ghRemark struct {
	ID, URL, Body, State, MinimizedReason string
	Author                                *ghAuthor
	CreatedAt, SubmittedAt                *string
	IncludesCreatedEdit                   bool
}

// A restItem is the same in the shape of GitHub's REST API, in which it is stored.
type restItem struct {
	ID         int64       `json:"id,omitempty"`
	Number     int         `json:"number,omitempty"`
	HTMLURL    string      `json:"html_url"`
	Title      *string     `json:"title,omitempty"`
	Body       *string     `json:"body,omitempty"`
	State      string      `json:"state,omitempty"`
	User       *restUser   `json:"user,omitempty"`
	Created    *string     `json:"created_at,omitempty"`
	Updated    *string     `json:"updated_at,omitempty"`
	Submitted  *string     `json:"submitted_at,omitempty"`
	Closed     *string     `json:"closed_at,omitempty"`
	Merged     string      `json:"merged_at,omitempty"`
	Labels     []restLabel `json:"labels,omitzero"`
	CommentIDs []int64     `json:"comment_ids,omitzero"`
	Minimized  string      `json:"minimized_reason,omitempty"`
}

type restLabel struct {
	Name string `json:"name"`
}

type restUser struct {
	Login string `json:"login"`
}

// ghCommentPage is where "gh issue list" cuts an issue's comments.
const ghCommentPage = 100

// yieldGH yields the issue, and then each of its comments and reviews.
func yieldGH(object []byte, line int, yield recordFunc) bool {
	var issue ghIssue
	if err := json.Unmarshal(object, &issue); err != nil {
		return yield(ingest.Record{}, line, fmt.Errorf("not as gh --json prints an issue or pull request: %w", err))
	}
	if issue.URL == "" {
		return yield(ingest.Record{}, line, errors.New("it does not say which repository it is from: add url to the fields of gh --json"))
	}
	for _, item := range issue.items() {
		data, err := json.Marshal(item)
		if !yield(ingest.Record{Format: ingest.GitHubJSON, Data: data}, line, err) {
			return false
		}
	}
	return true
}

func (i *ghIssue) items() []restItem {
	items := []restItem{i.opening()}
	if i.Comments != nil {
		items[0].CommentIDs = []int64{}
	}
	for _, c := range i.Comments {
		item := c.item(i, "#issuecomment-")
		items[0].CommentIDs = append(items[0].CommentIDs, item.ID)
		items = append(items, item)
	}
	if len(i.Comments) == ghCommentPage {
		items[0].CommentIDs = nil
	}
	for _, r := range i.Reviews {
		r.State = cmp.Or(r.State, "COMMENTED")
		items = append(items, r.item(i, "#pullrequestreview-"))
	}
	return items
}

func (i *ghIssue) opening() restItem {
	key, _ := ingest.RefKey(i.URL)
	_, number := ingest.Ref(key).Split()
	item := restItem{
		HTMLURL: i.URL, Title: i.Title, Body: i.Body, User: i.Author.user(), Labels: i.Labels,
		Created: i.CreatedAt, Updated: i.UpdatedAt, Closed: i.ClosedAt, Merged: i.MergedAt,
	}
	if item.Number, _ = strconv.Atoi(number); i.State != nil {
		item.State = strings.ToLower(*i.State)
	}
	if i.MergedAt != "" {
		item.State, item.Closed = "closed", &i.MergedAt
	} else if item.State == "merged" { // which REST tells only by this field
		item.State, item.Merged = "closed", "unknown"
	}
	return item
}

func (r *ghRemark) item(issue *ghIssue, anchor string) restItem {
	item := restItem{
		ID: r.number(anchor), Body: &r.Body, State: r.State, User: r.Author.user(),
		Created: r.CreatedAt, Submitted: r.SubmittedAt, Minimized: r.MinimizedReason,
	}
	item.HTMLURL = fmt.Sprint(issue.URL, anchor, item.ID)
	if r.IncludesCreatedEdit { // gh does not say when, but a later copy of the issue has the later text
		item.Updated = issue.UpdatedAt
	}
	return item
}

// A node id such as PRR_kwDO... is MessagePack, and ends in the REST API's id, of four or eight bytes.
const (
	packedUint32 = 0xce
	packedUint64 = 0xcf
)

var lastNumberRE = regexp.MustCompile(`\d+$`)

// number returns the id that REST and Skara's mail have for the remark. Failing
// that, one is made from its content, so that a second import gives no second post.
func (r *ghRemark) number(anchor string) int64 {
	_, text, _ := strings.Cut(r.URL, anchor)
	if old, err := base64.StdEncoding.DecodeString(r.ID); text == "" && err == nil { // "017:PullRequestReview123"
		text = string(lastNumberRE.Find(old))
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && n > 0 {
		return n
	}
	_, packed, _ := strings.Cut(r.ID, "_")
	b, _ := base64.RawURLEncoding.DecodeString(packed)
	switch n := len(b); {
	case n > 9 && b[n-9] == packedUint64 && b[n-8] == 0:
		return int64(binary.BigEndian.Uint64(b[n-8:]))
	case n > 5 && b[n-5] == packedUint32:
		return int64(binary.BigEndian.Uint32(b[n-4:]))
	}
	content, _ := json.Marshal(r)
	return 1<<40 + int64(crc32.ChecksumIEEE(content))
}

// gh drops "[bot]" from a login, and marks a bot only where it opened the issue.
var knownBots = []string{"openjdk", "mlbridge", "bridgekeeper", "github-actions", "dependabot"}

func (a *ghAuthor) user() *restUser {
	if a == nil {
		return nil
	}
	login := strings.TrimPrefix(a.Login, "app/")
	if (a.IsBot || slices.Contains(knownBots, login)) && login != "" && !strings.HasSuffix(login, "[bot]") {
		login += "[bot]"
	}
	return &restUser{login}
}
