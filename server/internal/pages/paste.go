package pages

import (
	"errors"
	"html/template"
	"net/http"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/index/redact"
	"github.com/perflore/perflore/server/internal/body"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
)

type pasteView struct {
	Text, Baseline string
	Problem        string
	Parsed         int
	Figures        template.HTML
	Note           string
	Names          []choice
	Similar        *similar
}

func pastePage(v *pasteView) page {
	return page{template: "paste", Title: "Paste", Section: "paste", View: v}
}

func (s *Site) pasteForm(*http.Request) (page, error) { return pastePage(&pasteView{}), nil }

func (s *Site) paste(r *http.Request) (page, error) {
	// ParseForm takes no multipart body, which could spill into a file.
	if err := r.ParseForm(); errors.As(err, new(*http.MaxBytesError)) {
		return page{}, public.ErrTooLong
	} else if err != nil {
		return page{}, public.BadRequest("the form could not be read: %v", err)
	}
	field := func(name string) string { return strings.ReplaceAll(r.PostForm.Get(name), "\r\n", "\n") }
	v := &pasteView{Text: field("text"), Baseline: field("baseline")}
	p := pastePage(v)
	// The form comes back with the refusal, so that the text is not lost.
	if err := s.analyse(r, v); err != nil {
		refusal := s.ix.Explain(err)
		v.Problem, p.status = refusal.Message, refusal.Status
	}
	return p, nil
}

func (s *Site) analyse(r *http.Request, v *pasteView) error {
	if strings.TrimSpace(v.Text) == "" {
		return public.BadRequest("paste some text first")
	}
	found, err := s.ix.Extract(v.Text)
	if err != nil {
		return err
	}
	like, err := s.ix.Similar(r.Context(), index.SimilarRequest{Text: v.Text, Limit: 8})
	if err != nil {
		return err
	}
	const best = 3 // shown however faint, so that the reader sees why nothing is close
	for len(like.Hits) > best && like.Hits[len(like.Hits)-1].Confidence < faint {
		like.Hits = like.Hits[:len(like.Hits)-1]
	}
	v.Similar = &similar{like, best}
	v.Parsed, v.Names, v.Figures = len(found.Artifacts), names(found.Mentions), body.New(body.Links{}).Artifacts(redact.Text(v.Text), found)
	if strings.TrimSpace(v.Baseline) == "" {
		return nil
	}
	baseline, err := s.ix.Extract(v.Baseline)
	if err != nil {
		return err
	}
	d, err := public.Diff(baseline.Artifacts, found.Artifacts)
	if err == nil {
		v.Figures, v.Note = drawDifference(d)+v.Figures, d.Note
	}
	return err
}

var mentionFilters = map[extract.MentionKind]string{
	extract.BugMention: "bug", extract.JDKMention: "jdk", extract.FlagMention: "flag", extract.ArchMention: "arch", extract.GCMention: "gc",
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
