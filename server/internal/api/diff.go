package api

import (
	"context"

	"github.com/perflore/perflore/extract"
)

type diffParams struct {
	A      string `query:"a" required:"true" doc:"the baseline's id"`
	B      string `query:"b" doc:"the candidate's id; without it, a is a table that has both sides"`
	Method string `query:"method" doc:"compare only trees with this in the name of their method"`
}

func (a *api) diff(ctx context.Context, in *diffParams) (*extract.Difference, error) {
	return a.ix.DiffStored(ctx, in.A, in.B, extract.DiffOptions{Method: in.Method})
}

type twoTexts struct {
	A string `json:"a" doc:"the baseline's text"`
	B string `json:"b,omitempty" doc:"the candidate's text; without it, the labels in a say which side is which"`
}

type diffTextsParams struct {
	Body    twoTexts
	Method  string `query:"method" doc:"compare only trees with this in the name of their method"`
	Package string `query:"package" doc:"list only the calls from or to this package or class"`
}

func (a *api) diffTexts(_ context.Context, in *diffTextsParams) (*extract.Difference, error) {
	return a.ix.DiffTexts(in.Body.A, in.Body.B, extract.DiffOptions{Method: in.Method, Package: in.Package})
}
