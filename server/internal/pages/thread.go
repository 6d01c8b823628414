package pages

import (
	"context"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/body"
	"github.com/perflore/perflore/server/internal/draw"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
)

type threadView struct {
	*public.Thread
	Replies  []*reply // in reading order
	Similar  *similar
	JDK      string // that the reader asked about
	JDKError string
}

// A reply is a post in its place in the tree.
type reply struct {
	*index.Post
	Anchor       string
	Indent       int
	To           *reply // set where the place does not show whom it answers
	Subject      string // set where it changes
	HTML, Footer template.HTML
	Figures      []draw.Figure
}

// Minor reports whether the post starts folded, as boilerplate or for having no text.
func (r *reply) Minor() bool { return r.Bot && len(r.Figures) == 0 || r.HTML == "" }

// Gist is the start of the author's own text, to show while the post is folded.
func (r *reply) Gist() string { return body.Gist(r.HTML) }

// Outline lists the posts that start unfolded, if they are enough to get lost in.
func (v *threadView) Outline() []*reply {
	const fewest = 3
	if open := slices.DeleteFunc(slices.Clone(v.Replies), (*reply).Minor); len(open) >= fewest {
		return open
	}
	return nil
}

func (s *Site) thread(r *http.Request) (page, error) {
	t, err := s.ix.Thread(r.Context(), r.PathValue("ref"), "")
	if err != nil {
		return page{}, err
	}
	indexed, err := s.ix.Lookup(r.Context(), body.References(t.Posts))
	if err != nil {
		return page{}, err
	}
	like := make(chan *index.Similarities, 1)
	go func() { like <- s.similar(r.Context(), t.ID) }()
	v := newThreadView(t, body.Links{Indexed: indexed, Offline: s.ix.Invented})
	if v.ask(strings.TrimSpace(r.FormValue("jdk"))); v.Answer != nil && s.ix.Invented {
		v.Answer.SourceURL = "" // it would lead to a real tracker
	}
	v.Similar = &similar{Similarities: <-like}
	return page{template: "thread", Title: t.Title, View: v}, nil
}

// similar lists the threads that are worth a look. Its failure is a note, since the thread can be read without it.
func (s *Site) similar(ctx context.Context, id string) *index.Similarities {
	like, err := s.ix.Similar(ctx, index.SimilarRequest{Ref: id, Limit: 5})
	if err != nil {
		return &index.Similarities{Note: s.ix.Explain(err).Message}
	}
	like.Hits = slices.DeleteFunc(like.Hits, func(h index.SimilarHit) bool { return h.Confidence < faint })
	if len(like.Hits) == 0 {
		like.Note = "Nothing in the index is close."
	}
	return like
}

func newThreadView(t *public.Thread, links body.Links) *threadView {
	renderer := body.New(links)
	replies := make([]*reply, len(t.Posts))
	for i := range t.Posts {
		p := &t.Posts[i]
		replies[i] = &reply{Post: p, Anchor: route.Anchor(p.Key)}
		replies[i].HTML, replies[i].Figures = renderer.Post(p, t.ArtifactIDs[p.Key])
		if strings.TrimSpace(p.Footer) != "" {
			replies[i].Footer = renderer.Plain(p.Footer, false)
		}
	}
	return &threadView{Thread: t, Replies: arrange(replies, t.Title, t.Issue != nil)}
}

func (v *threadView) ask(jdk string) {
	if v.JDK = jdk; jdk == "" {
		return
	}
	if answer, err := v.Affects(jdk); err != nil {
		v.JDKError = err.Error()
	} else {
		v.Answer = &answer
	}
}
