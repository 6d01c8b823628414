package pages

import (
	"cmp"
	"html/template"
	"net/http"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/draw"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
)

type browserView struct {
	*index.ArtifactPage
	index.ArtifactRequest
	Kinds   []extract.Kind
	Reasons []index.FacetValue // to suggest
	Pager   pager
}

func (s *Site) artifacts(r *http.Request) (page, error) {
	field := func(name string) string { return strings.TrimSpace(r.FormValue(name)) }
	v := browserView{
		Kinds: extract.Kinds(),
		ArtifactRequest: index.ArtifactRequest{
			Kind: extract.Kind(field("kind")), Benchmark: field("benchmark"), Method: field("method"),
			Reason: field("reason"), Limit: pageSize,
		},
	}
	pager, err := turnPage(r, func(offset int) (total int, err error) {
		v.Offset = offset
		if v.ArtifactPage, err = s.ix.Artifacts(r.Context(), v.ArtifactRequest); err != nil {
			return 0, err
		}
		return v.Total, nil
	})
	if err != nil {
		return page{}, err
	}
	trees, err := s.ix.Search(r.Context(), index.Request{Query: "has:inlining", Facet: "reason", Limit: 1})
	if err != nil {
		return page{}, err
	}
	v.Pager, v.Reasons = pager, trees.Facets["reason"]
	return page{template: "artifacts", Title: "Artifacts", Section: "artifacts", View: v}, nil
}

type artifactView struct {
	*index.Artifact
	Figure  template.HTML
	Formats []format
	Peers   []peer
}

// A peer is an artifact of the same thread, with the page that compares the two.
type peer struct {
	extract.Artifact
	Diff string
}

type format struct{ Name, Title string }

func (s *Site) artifact(r *http.Request) (page, error) {
	a, err := s.ix.Artifact(r.Context(), r.PathValue("id"))
	if err != nil {
		return page{}, err
	}
	v := newArtifactView(a)
	if v.Comparable() {
		v.Peers, err = s.peers(r, a)
	}
	return page{template: "artifact", Title: draw.Subject(&a.Artifact), Section: "artifacts", View: v}, err
}

func newArtifactView(a *index.Artifact) *artifactView {
	figure := draw.Figure{Artifact: &a.Artifact, Anchor: "a", Original: a.Text}
	v := &artifactView{
		Artifact: a, Figure: figure.HTML(),
		Formats: []format{{"json", "JSON"}, {"csv", "CSV"}, {"text", "Text"}},
	}
	if a.Kind == extract.Benchmark {
		v.Formats = append(v.Formats, format{"jmh", "JMH JSON"})
	}
	if slices.ContainsFunc(a.Rows, func(row extract.Row) bool { return len(row.Forks) > 0 }) {
		v.Formats = append(v.Formats, format{"gobench", "benchstat"})
	}
	return v
}

// Comparable reports whether there is a diff for the artifact's kind.
func (v *artifactView) Comparable() bool {
	return v.Kind != extract.Assembly && v.Format != "prose"
}

func (s *Site) peers(r *http.Request, a *index.Artifact) (peers []peer, _ error) {
	const most = 12
	t, err := s.ix.Thread(r.Context(), a.Thread, "")
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, p := range t.Posts {
		for i, other := range p.Artifacts {
			id := t.ArtifactIDs[p.Key][i]
			if !seen[id] && id != a.ID && len(peers) < most && other.Kind == a.Kind && diffOf(a.Artifact, other) != nil {
				link := route.Diff(id, a.ID)
				if isBaseline(a.Artifact, other, seen[a.ID]) {
					link = route.Diff(a.ID, id)
				}
				peers = append(peers, peer{other, link})
			}
			seen[id] = true
		}
	}
	return peers, nil
}

// isBaseline goes by the labels or, where they do not tell, by which the thread shows first.
func isBaseline(a, other extract.Artifact, first bool) bool {
	shown := []extract.Artifact{a, other} // in the thread's order, on which labels such as a flag depend
	if !first {
		slices.Reverse(shown)
	}
	if baseline, _, ok := extract.Sides(shown); ok {
		return baseline.Label == a.Label
	}
	return first
}

func diffOf(baseline, candidate extract.Artifact) *extract.Difference {
	return extract.Diff([]extract.Artifact{baseline}, []extract.Artifact{candidate}, "")
}

func (s *Site) diff(r *http.Request) (page, error) {
	idA, idB := artifactID(r.FormValue("a")), artifactID(r.FormValue("b"))
	if idA == "" || idB == "" {
		return page{}, public.BadRequest(
			"a diff needs two artifacts, as in /diff?a=ID&b=ID; to compare your own text, paste it")
	}
	a, errA := s.ix.Artifact(r.Context(), idA)
	b, errB := s.ix.Artifact(r.Context(), idB)
	if err := cmp.Or(errA, errB); err != nil {
		return page{}, err
	}
	d := diffOf(a.Artifact, b.Artifact)
	if d == nil {
		return page{}, public.BadRequest("the two artifacts have no tree, profile, benchmark or counter in common")
	}
	return page{template: "diff", Title: "Diff of " + draw.Subject(&b.Artifact), Section: "artifacts", View: struct {
		A, B    *index.Artifact
		Figures template.HTML
	}{a, b, draw.Difference(d)}}, nil
}

// artifactID takes an id or a permanent link.
func artifactID(text string) string {
	return strings.TrimSpace(text[strings.LastIndexByte(text, '/')+1:])
}
