package api

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
)

type searchParams struct {
	Query  string `query:"q" doc:"words and filters; empty lists every thread"`
	Sort   string `query:"sort" doc:"relevance, date, oldest or updated"`
	Facet  string `query:"facet" doc:"a facet of which to give up to 500 values, not 12"`
	Limit  int    `query:"limit" default:"10" doc:"hits to return: 10 by default, 1000 at most"`
	Offset int    `query:"offset" doc:"hits to skip"`
}

func (a *api) search(ctx context.Context, in *searchParams) (*index.Results, error) {
	return a.ix.Search(ctx, index.Request{
		Query: in.Query, Sort: in.Sort, Facet: in.Facet, Limit: in.Limit, Offset: in.Offset,
	})
}

type completeParams struct {
	Query string `query:"q" doc:"the query so far"`
}

type completions struct {
	Completions []index.Completion `json:"completions"`
}

func (a *api) complete(ctx context.Context, in *completeParams) (*completions, error) {
	all, err := a.ix.Complete(ctx, in.Query)
	return &completions{all}, err
}

type threadParams struct {
	Ref string `path:"ref" doc:"an id, bug number, Message-ID or post's URL, percent-encoded"`
	JDK string `query:"jdk" doc:"a version such as 21.0.5: adds whether it is fixed or affected"`
}

func (a *api) thread(ctx context.Context, in *threadParams) (*public.Thread, error) {
	return a.ix.Thread(ctx, in.Ref, in.JDK)
}

type similarParams struct {
	Ref    string `query:"ref" required:"true" doc:"the thread to find the like of"`
	Filter string `query:"filter" doc:"a query that hits must satisfy"`
	JDK    string `query:"jdk" doc:"a version such as 21.0.5: each hit then says whether it is affected"`
	Limit  int    `query:"limit" doc:"hits to return: 10 by default, 200 at most"`
}

func (a *api) similar(ctx context.Context, in *similarParams) (*index.Similarities, error) {
	return a.ix.Similar(ctx, index.SimilarRequest{Ref: in.Ref, JDK: in.JDK, Filter: in.Filter, Limit: in.Limit})
}

type pastedText struct {
	Text string `json:"text" doc:"a log, mail or description, however quoted or wrapped"`
}

type similarToTextParams struct {
	Body   pastedText
	Filter string `query:"filter" doc:"a query that hits must satisfy"`
	JDK    string `query:"jdk" doc:"a version such as 21.0.5: each hit then says whether it is affected"`
	Limit  int    `query:"limit" doc:"hits to return: 10 by default, 200 at most"`
}

func (a *api) similarToText(ctx context.Context, in *similarToTextParams) (*index.Similarities, error) {
	return a.ix.Similar(ctx, index.SimilarRequest{Text: in.Body.Text, JDK: in.JDK, Filter: in.Filter, Limit: in.Limit})
}

type artifactsParams struct {
	Kind      kindParam `query:"kind"`
	Benchmark string    `query:"benchmark" doc:"part of a benchmark's name"`
	Method    string    `query:"method" doc:"part of a method's name"`
	Reason    string    `query:"reason" doc:"part of the reason why a call was not inlined"`
	Limit     int       `query:"limit" doc:"artifacts to return: 20 by default, 1000 at most"`
	Offset    int       `query:"offset" doc:"artifacts to skip"`
}

func (a *api) artifacts(ctx context.Context, in *artifactsParams) (*index.ArtifactPage, error) {
	return a.ix.Artifacts(ctx, index.ArtifactRequest{
		Kind: extract.Kind(in.Kind), Benchmark: in.Benchmark, Method: in.Method, Reason: in.Reason,
		Limit: in.Limit, Offset: in.Offset,
	})
}

type artifactParams struct {
	ID string `path:"id" doc:"the artifact's id"`
}

func (a *api) artifact(ctx context.Context, in *artifactParams) (*index.Artifact, error) {
	return a.ix.Artifact(ctx, in.ID)
}

type downloadParams struct {
	ID     string `path:"id" doc:"the artifact's id"`
	Format string `path:"format" enum:"json,csv,jmh,gobench,text" doc:"json, csv or text; for a benchmark also jmh, and gobench if it has iterations"`
}

type file struct {
	Type        string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

var fileKinds = map[string]struct{ extension, mediaType string }{
	"json":    {"json", "application/json"},
	"jmh":     {"jmh.json", "application/json"},
	"csv":     {"csv", "text/csv; charset=utf-8"},
	"gobench": {"bench.txt", "text/plain; charset=utf-8"},
	"text":    {"txt", "text/plain; charset=utf-8"},
}

func (a *api) download(ctx context.Context, in *downloadParams) (*file, error) {
	stored, err := a.ix.Artifact(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	var body bytes.Buffer
	switch in.Format {
	case "json":
		err = writeJSON(&body, stored)
	case "text":
		body.WriteString(stored.Text + "\n")
	default:
		err = index.WriteArtifact(&body, stored.Artifact, in.Format)
	}
	if err != nil || body.Len() == 0 {
		return nil, public.BadRequest("this %s artifact has no form in %s; json, csv and text suit every kind",
			stored.Kind, in.Format)
	}
	kind := fileKinds[in.Format]
	disposition := fmt.Sprintf(`attachment; filename="%s-%s.%s"`, stored.Kind, stored.ID, kind.extension)
	return &file{kind.mediaType, disposition, body.Bytes()}, nil
}

func (a *api) extract(_ context.Context, in *struct{ Body pastedText }) (*extract.Report, error) {
	return a.ix.Extract(in.Body.Text)
}

func (a *api) stats(ctx context.Context, _ *struct{}) (*index.Stats, error) { return a.ix.Stats(ctx) }

type kindParam string

// TransformSchema lists the kinds in the OpenAPI description.
func (kindParam) TransformSchema(_ huma.Registry, s *huma.Schema) *huma.Schema {
	s.Description = "one of " + strings.Join(extract.KindNames(), ", ")
	return s
}
