package api

import (
	"context"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/public"
)

type diffParams struct {
	A      string `query:"a" required:"true" doc:"the baseline's id"`
	B      string `query:"b" doc:"the candidate's id; without it, a is a table that has both sides"`
	Method string `query:"method" doc:"compare only trees with this in the name of their method"`
}

func (a *api) diff(ctx context.Context, in *diffParams) (*extract.Difference, error) {
	return diffOf(in.A, in.B, in.Method, func(id string) (*extract.Report, error) {
		stored, err := a.ix.Artifact(ctx, id)
		if err != nil {
			return nil, err
		}
		return &extract.Report{Artifacts: []extract.Artifact{stored.Artifact}, Comparisons: extract.All(stored.Text).Comparisons}, nil
	})
}

type twoTexts struct {
	A string `json:"a" doc:"the baseline's text"`
	B string `json:"b,omitempty" doc:"the candidate's text; without it, the labels in a say which side is which"`
}

type diffTextsParams struct {
	Body   twoTexts
	Method string `query:"method" doc:"compare only trees with this in the name of their method"`
}

func (a *api) diffTexts(_ context.Context, in *diffTextsParams) (*extract.Difference, error) {
	return diffOf(in.Body.A, in.Body.B, in.Method, a.ix.Extract)
}

func diffOf(a, b, method string, read func(string) (*extract.Report, error)) (*extract.Difference, error) {
	baseline, err := read(a)
	if err != nil {
		return nil, err
	}
	var d *extract.Difference
	problem := "a holds no two trees or tables to compare; give b as well"
	if b == "" {
		d = extract.DiffWithin(*baseline, method)
	} else {
		candidate, err := read(b)
		if err != nil {
			return nil, err
		}
		d = extract.Diff(baseline.Artifacts, candidate.Artifacts, method)
		problem = "a and b have no tree, benchmark or counter in common"
	}
	switch {
	case d != nil:
		return d, nil
	case method != "":
		return nil, public.BadRequest("no two trees have %q in the name of their method", method)
	}
	return nil, public.BadRequest("%s", problem)
}
