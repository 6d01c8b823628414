package pages

import (
	"cmp"
	"html/template"
	"net/http"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/body"
	"github.com/perflore/perflore/server/internal/draw"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
)

type pasteView struct {
	pasteForm
	Problem    string
	Comparison template.HTML
	Similar    *similar
	Parsed     int
	Figures    template.HTML
	Names      []choice
}

func pastePage(v *pasteView) page {
	return page{template: "paste", Title: "Paste", Section: "paste", View: v}
}

func (s *Site) pasteForm(*http.Request) (page, error) { return pastePage(&pasteView{}), nil }

func (s *Site) paste(r *http.Request) (page, error) {
	form, err := readPasteForm(r)
	if err != nil {
		return page{}, err
	}
	v := &pasteView{pasteForm: form}
	p := pastePage(v)
	// The form comes back with the refusal, so that the text is not lost.
	if err := s.analyse(r, v); err != nil {
		refusal := s.ix.Explain(err)
		v.Problem, p.status = refusal.Message, refusal.Status
	}
	return p, nil
}

func (s *Site) analyse(r *http.Request, v *pasteView) error {
	if v.Candidate.empty() {
		return public.BadRequest("paste some text first, or choose a file")
	}
	found, text, err := s.ix.Read(v.Candidate.data())
	if err != nil {
		return err
	}
	v.Parsed, v.Names, v.Figures = len(found.Artifacts)+len(found.Logs), names(found.Mentions), figures(text, found)
	// Sides that do not compare are still looked up, and the reverse.
	return cmp.Or(s.compare(v, found), s.lookUp(r, v, found))
}

func (s *Site) compare(v *pasteView, candidate *extract.Report) error {
	opt := extract.DiffOptions{Package: v.Package}
	if v.Baseline.empty() {
		if d := extract.DiffSides(*candidate, opt); d != nil {
			v.Comparison = draw.Difference(d)
		}
		return nil
	}
	baseline, _, err := s.ix.Read(v.Baseline.data())
	if err != nil {
		return err
	}
	extract.NameSides(*baseline, *candidate, v.Baseline.name("the baseline"), v.Candidate.name("the candidate"))
	d, err := public.Diff(baseline, candidate, opt)
	if err == nil {
		v.Comparison = draw.Difference(d)
	}
	return err
}

func (s *Site) lookUp(r *http.Request, v *pasteView, found *extract.Report) error {
	like, err := s.ix.Similar(r.Context(), index.SimilarRequest{Report: found, JDK: v.JDK, Limit: 8})
	if err != nil {
		return err
	}
	const best = 3 // shown however faint, so that the reader sees why nothing is close
	for len(like.Hits) > best && like.Hits[len(like.Hits)-1].Confidence < faint {
		like.Hits = like.Hits[:len(like.Hits)-1]
	}
	v.Similar = &similar{like, best}
	return nil
}

// figures draws what was read. A whole log and a profile with stacks are summed up.
func figures(text string, found *extract.Report) (html template.HTML) {
	const mostLogs = 10 // JMH starts a JVM for each fork
	for _, l := range found.Logs[:min(len(found.Logs), mostLogs)] {
		html += draw.Log(l)
	}
	var written []extract.Artifact
	for _, a := range found.Artifacts {
		if a.Stacks != nil {
			html += draw.Sampled(&a)
		} else {
			written = append(written, a)
		}
	}
	return html + body.New(body.Links{}).Artifacts(text, written)
}

var mentionFilters = map[extract.MentionKind]string{
	extract.BugMention: "bug", extract.JDKMention: "jdk", extract.FlagMention: "flag",
	extract.ArchMention: "arch", extract.GCMention: "gc",
}

// names turns what a text mentions into searches.
func names(mentions []extract.Mention) (all []choice) {
	const most = 20
	seen := map[string]bool{}
	for _, m := range mentions {
		field := mentionFilters[m.Kind]
		if text := field + ":" + m.Value; field != "" && !seen[text] && len(all) < most {
			seen[text], all = true, append(all, choice{Text: text, Link: route.Filter(field, m.Value)})
		}
	}
	return all
}
