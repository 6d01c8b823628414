package pages

import (
	"cmp"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/body"
	"github.com/perflore/perflore/server/internal/draw"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
	"github.com/perflore/perflore/server/internal/spell"
)

type threadView struct {
	*public.Thread
	Replies  []*reply // in reading order
	Similar  *index.Similarities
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

// Gist is the start of the author's own text, to show while the post is folded.
func (r *reply) Gist() string {
	for line := range strings.Lines(r.Body) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '>' && !strings.HasSuffix(line, "wrote:") {
			return spell.Clip(line, 100)
		}
	}
	return ""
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
	v := newThreadView(t, body.Links{Indexed: indexed, Offline: s.ix.Invented})
	v.ask(strings.TrimSpace(r.FormValue("jdk")))
	// The thread can be read while the full-text index cannot.
	if v.Similar, err = s.ix.Similar(r.Context(), index.SimilarRequest{Ref: t.ID, Limit: 5}); err != nil {
		v.Similar = &index.Similarities{Note: s.ix.Explain(err).Message}
	}
	return page{template: "thread", Title: t.Title, View: v}, nil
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
	return &threadView{Thread: t, Replies: arrange(replies, t.Title)}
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

// HasCase reports whether there is anything to say above the posts.
func (v *threadView) HasCase() bool {
	return v.Class == "regression" || len(v.Causes)+len(v.Fixes)+len(v.Workarounds)+len(v.Chain)+len(v.Regressions)+len(v.Inferred()) > 0
}

// Inferred lists the links that likeness suggests and nobody wrote.
func (v *threadView) Inferred() []index.Link {
	return slices.DeleteFunc(slices.Clone(v.Links), func(l index.Link) bool { return !l.Inferred })
}

// OtherLinks lists the links that the case does not show.
func (v *threadView) OtherLinks() []index.Link {
	shown := map[string]bool{}
	for _, l := range slices.Concat(v.Causes, v.Chain, v.Siblings, v.Regressions) {
		shown[l.Target] = true
	}
	return slices.DeleteFunc(slices.Clone(v.Links), func(l index.Link) bool { return l.Inferred || shown[l.Target] })
}

// Name is what to call an event's or workaround's thread, and empty for this one.
func (v *threadView) Name(ref string) string {
	if ref == v.ID {
		return ""
	}
	return cmp.Or(key(ref), "another thread")
}
