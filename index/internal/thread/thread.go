// Package thread turns a set of connected posts into a thread: a mail
// discussion, a bug with its comments and backports, or a pull request with
// its review mail. The result depends on the set alone, never on the order in
// which the posts arrived.
package thread

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/ingest"
)

// A Post is the best copy of a post, with the places of all its copies.
type Post struct {
	ingest.Post
	Lists []string
	URLs  []string
	// Report is what Body holds, once [Thread.Extract] has run.
	Report extract.Report
}

// A Thread is the unit of search.
type Thread struct {
	ID    string
	Title string
	// Posts starts with the opening post; the rest follow by date.
	Posts     []*Post
	Issue     *ingest.Issue // nil for plain mail, and where only comments or backports are known
	Backports []*ingest.Issue
	Omitted   int // posts past the limit on the size of a thread
}

// Assemble orders and names a thread. It returns nil if the posts are only
// attachments whose message has not arrived.
func Assemble(posts []*Post) *Thread {
	posts = foldAttachments(posts)
	if len(posts) == 0 {
		return nil
	}
	trimMergedReviews(posts)
	slices.SortFunc(posts, byDate)
	at := opening(posts)
	first := posts[at]
	copy(posts[1:at+1], posts[:at])
	posts[0] = first

	t := &Thread{ID: name(posts), Posts: posts}
	for _, p := range posts {
		t.Title = cmp.Or(t.Title, p.Title)
		switch {
		case p.Issue == nil:
		case p.Issue.Key == t.ID:
			t.Issue = p.Issue
		case IsBackport(&p.Post):
			t.Backports = append(t.Backports, p.Issue)
		}
	}
	t.Title = cmp.Or(t.Title, t.ID)
	t.markPushed()
	return t
}

// IsBackport reports whether p opens a backport that folds into another issue.
func IsBackport(p *ingest.Post) bool {
	return p.Issue != nil && p.Topic != "" && p.Topic != p.Issue.Key
}

// Limits on extraction. A line of an artifact takes some kilobytes of memory on its way to the store.
const (
	MaxPostLines     = 50_000  // read of one post
	MaxArtifactLines = 100_000 // in a thread; later posts are not read
)

// Extract fills in each post's Report, and reports whether a limit left text unread.
func (t *Thread) Extract() (cut bool) {
	room := MaxArtifactLines
	for _, p := range t.Posts {
		text := ""
		if room > 0 {
			text = firstLines(p.Body, MaxPostLines)
		}
		p.Report, cut = extract.All(text), cut || len(text) < len(p.Body)
		for i := range p.Report.Artifacts {
			room -= p.Report.Artifacts[i].LastLine - p.Report.Artifacts[i].FirstLine + 1
		}
	}
	return cut
}

func firstLines(text string, n int) string {
	if len(text) <= n {
		return text
	}
	end := 0
	for line := range strings.Lines(text) {
		if n--; n < 0 {
			break
		}
		end += len(line)
	}
	return text[:end]
}

// Lead is the opening post.
func (t *Thread) Lead() *Post { return t.Posts[0] }

// URL is the thread's page upstream, if it has one.
func (t *Thread) URL() string {
	for _, p := range t.Posts {
		if p.URL != "" {
			return p.URL
		}
	}
	return ""
}

// Updated is the date of the latest post.
func (t *Thread) Updated() time.Time {
	return slices.MaxFunc([]*Post{t.Posts[0], t.Posts[len(t.Posts)-1]}, byDate).Date
}

func byDate(a, b *Post) int {
	return cmp.Or(a.Date.Compare(b.Date), strings.Compare(a.Key, b.Key))
}

// opening finds the first post among posts sorted by date. Clocks lie, so a
// reply never opens a thread that holds its parent.
func opening(posts []*Post) int {
	if i := slices.IndexFunc(posts, func(p *Post) bool { return p.Issue != nil && !IsBackport(&p.Post) }); i >= 0 {
		return i
	}
	if len(posts) == 1 {
		return 0
	}
	present := make(map[string]bool, len(posts))
	for _, p := range posts {
		present[p.Key] = true
	}
	return max(0, slices.IndexFunc(posts, func(p *Post) bool { return !present[p.Parent] }))
}

func name(posts []*Post) string {
	for _, p := range posts {
		if p.Topic != "" {
			return p.Topic
		}
	}
	if first := posts[0]; first.MessageID != "" && !strings.HasPrefix(first.Key, "mail:") {
		return ingest.MailID(first.MessageID)
	}
	return posts[0].Key
}

// foldAttachments appends each separately fetched attachment to its message.
func foldAttachments(all []*Post) []*Post {
	var files []*Post
	posts := make([]*Post, 0, len(all))
	for _, p := range all {
		if p.Attachment {
			files = append(files, p)
		} else {
			posts = append(posts, p)
		}
	}
	slices.SortFunc(files, func(a, b *Post) int { return strings.Compare(a.Key, b.Key) })
	for _, f := range files {
		i := slices.IndexFunc(posts, func(p *Post) bool { return p.Key == f.Parent })
		// A HyperKitty copy of the message already has the file's text.
		if i >= 0 && !strings.Contains(posts[i].Body, strings.TrimSpace(f.Body)) {
			posts[i].Body += "\n\n[attachment: " + f.Title + "]\n" + f.Body
		}
	}
	return posts
}

// SourceOf says what kind of place one of p's lists is. A Skara remark is both
// a comment in a repository and a mail on lists.
func SourceOf(p *Post, list string) string {
	switch {
	case list == p.List:
		return p.Source
	case strings.Contains(list, "/"):
		return "github"
	case p.Source == "github":
		return "mail"
	}
	return p.Source
}
