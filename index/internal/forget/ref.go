package forget

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// A Ref is what a user typed to name a post, a thread, a list or a source.
type Ref struct {
	Kind Kind   // "" unless it began with "post:", "thread:", "list:" or "source:"
	Text string // the rest
	Key  string // that it has under [ingest.RefKey], if any

	anchor string // of a URL that points at one post on a page
}

// ParseRef reads a reference.
func ParseRef(text string) Ref {
	r := Ref{Text: strings.TrimSpace(text)}
	prefix, rest, _ := strings.Cut(r.Text, ":")
	if kind := Kind(strings.ToLower(prefix)); rest != "" && slices.Contains([]Kind{Post, Thread, List, Source}, kind) {
		r.Kind, r.Text = kind, strings.TrimSpace(rest)
	}
	r.Key, _ = ingest.RefKey(r.Text)
	if r.Key != "" && r.isURL() {
		// Only a whole URL says which tracker it means.
		if key, _ := ingest.RefKey("https://" + r.Text); key == r.Key && !strings.Contains(r.Text, "://") {
			r.Text = "https://" + r.Text
		}
		r.anchor = anchorOf(r.Text)
	}
	return r
}

// isURL also knows one without its scheme, which "owner/repo#7" is not.
func (r Ref) isURL() bool {
	return strings.Contains(r.Text, "/") && !strings.EqualFold(r.Text, r.Key) && !strings.HasPrefix(r.Text, "<")
}

var anchorIDRE = regexp.MustCompile(`^[A-Z2-7]{32}$|\d+$`)

// anchorOf returns the id in "?focusedCommentId=7", "#issuecomment-7" or HyperKitty's "#HASH", or else the fragment.
func anchorOf(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	for _, part := range []string{u.Query().Get("focusedCommentId"), u.Query().Get("focusedId"), u.Fragment} {
		if id := anchorIDRE.FindString(part); id != "" {
			return id
		}
	}
	return u.Fragment
}

// MeansThread reports whether r stands for all of the thread with that id. In doubt it
// means less: the Message-ID of an opening post is that mail, and a comment's URL is that comment.
func (r Ref) MeansThread(id string) bool {
	if r.Kind != "" || r.anchor != "" {
		return r.Kind == Thread
	}
	return r.Key != "" && ingest.PlainKey(r.Key) == ingest.PlainKey(id) &&
		(ingest.Ref(id).IsIssue() || strings.EqualFold(r.Text, id) || strings.Contains(r.Text, "/thread/"))
}

// Find returns the post of t that r names, or nil.
func (r Ref) Find(t *thread.Thread) *thread.Post {
	if t == nil || r.Key == "" {
		return nil
	}
	for _, names := range []func(*thread.Post) bool{r.isKeyOf, r.isAliasOf} {
		if i := slices.IndexFunc(t.Posts, names); i >= 0 {
			return t.Posts[i]
		}
	}
	return nil
}

// PostKey is the key of the post that r names, as far as r alone tells.
func (r Ref) PostKey() string {
	switch {
	case r.anchor == "":
		return r.Key
	case ingest.Ref(r.Key).Kind() == ingest.MailMessage:
		return "mail:" + r.anchor
	}
	return r.Key + "/" + r.anchor
}

// Target is [Ref.PostKey] as a record has it, with its tracker if r names one.
func (r Ref) Target() Target {
	key := ingest.PlainKey(r.PostKey())
	site := strings.TrimSuffix(strings.TrimSuffix(r.PostKey(), key), "/")
	if site == "" && ingest.Project(key) != "" {
		site = ingest.SiteOf(r.Text, key)
	}
	return Target{key, site}
}

// Among returns the ids of the copies that r names, shown or not. With whole, an issue's key names its remarks too.
func (r Ref) Among(group []*combine.Placed, whole bool) (ids []string) {
	target := r.Target()
	for _, c := range group {
		named := target.Key == c.Key || target.Key == c.Plain || whole && target.Key == ingest.IssueKey(c.Key)
		onSite := target.Site == c.Home || target.Site == "" && c.ID == c.Plain
		if target.Key != "" && (named && onSite || c.ID == r.PostKey()) {
			ids = append(ids, c.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func (r Ref) isKeyOf(p *thread.Post) bool {
	return ingest.PlainKey(p.Key) == ingest.PlainKey(r.PostKey())
}

func (r Ref) isAliasOf(p *thread.Post) bool {
	byID, _ := ingest.RefKey("<" + p.MessageID + ">")
	if p.MessageID != "" && (byID == r.PostKey() || ingest.MailID(p.MessageID) == r.PostKey()) {
		return true
	}
	return slices.ContainsFunc(p.URLs, func(link string) bool {
		key, _ := ingest.RefKey(link)
		return ingest.PlainKey(key) == ingest.PlainKey(r.Key) && anchorOf(link) == r.anchor
	})
}
