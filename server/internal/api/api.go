// Package api is the JSON API, and the OpenAPI document that its types make.
package api

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/public"
)

const prefix = "/api/v1"

// An Operation describes one route, for people.
type Operation struct {
	Method, Path, Summary string
	Params                []Param
}

// A Param is a parameter of an [Operation], or a field of its body.
type Param struct{ Name, Help string }

type api struct {
	ix         *public.Index
	huma       huma.API
	operations []Operation
}

// Register adds the API's routes to mux, and lists them.
func Register(mux *http.ServeMux, ix *public.Index) []Operation {
	a := &api{ix: ix, huma: humago.New(routes{mux}, config(ix))}
	get, post := http.MethodGet, http.MethodPost
	handle(a, get, "/search", "search",
		"Find threads, with facets. The answer is that of `perflore search --json`.", a.search)
	handle(a, get, "/complete", "complete", "Suggest ways to finish a query's last word.", a.complete)
	handle(a, get, "/threads/{ref}", "thread", "Show a thread: its case, posts and artifacts.", a.thread)
	handle(a, get, "/upgrade", "upgrade", "Report what a move between two JDKs does to the known regressions.", a.upgrade)
	handle(a, get, "/similar", "similar", "Find threads like an indexed one.", a.similar)
	handle(a, post, "/similar", "similar-to-text", "Find threads like a text, which is not stored.", a.similarToText)
	handle(a, get, "/artifacts", "artifacts", "List artifacts, newest first.", a.artifacts)
	handle(a, get, "/artifacts/{id}", "artifact",
		"Show an artifact, with its original text and every place that shows it.", a.artifact)
	register(a, get, "/artifacts/{id}/{format}", "download", "Download an artifact as a file.", a.download)
	handle(a, post, "/extract", "extract",
		"Parse the benchmarks, trees, assembly, counters and profiles in a text.", a.extract)
	handle(a, get, "/diff", "diff", "Compare two stored artifacts, or the two sides within one.", a.diff)
	handle(a, post, "/diff", "diff-texts", "Compare the artifacts in two texts, or the two sides within one.", a.diffTexts)
	handle(a, get, "/stats", "stats", "Count what the index holds, by source.", a.stats)
	return a.operations
}

// routes adapts huma's patterns and handlers to the server's mux.
type routes struct{ *http.ServeMux }

func (m routes) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	if path, ok := strings.CutPrefix(pattern, "POST "); ok {
		handler = takingPlainText(textField(path), handler)
	}
	// A reference keeps its slash, as in /threads/openjdk/jdk%2316083.
	m.ServeMux.HandleFunc(strings.Replace(pattern, "{ref}", "{ref...}", 1), handler)
}

func config(ix *public.Index) huma.Config {
	c := huma.DefaultConfig("perflore", "1")
	c.Info.Description = fmt.Sprintf("Search what is known about JVM performance regressions. Every route only reads. "+
		"Mail addresses lose their domains. A text may have %d MB, and a request %s.", public.MaxText>>20, public.Timeout)
	if ix.Invented {
		c.Info.Description += " This is the demo: all of its content is invented."
	}
	c.Components.Schemas = huma.NewMapRegistry("#/components/schemas/", schemaName)
	// The stock docs page loads scripts from elsewhere, and the stock hook adds "$schema" to every answer.
	c.OpenAPIPath, c.DocsPath, c.SchemasPath, c.CreateHooks = prefix+"/openapi", "", "", nil
	// A misspelt parameter would otherwise get the answer to another question.
	c.RejectUnknownQueryParameters, c.Transformers = true, []huma.Transformer{explainInvalid}
	format := huma.Format{Marshal: writeJSON[any], Unmarshal: json.Unmarshal}
	c.Formats = map[string]huma.Format{"application/json": format, "json": format}
	return c
}

// schemaName tells apart the types of different packages that share a name.
func schemaName(t reflect.Type, hint string) string {
	if t == reflect.TypeFor[extract.Artifact]() {
		return "ExtractedArtifact"
	}
	if strings.HasSuffix(t.PkgPath(), "/upgrade") {
		return "Upgrade" + t.Name()
	}
	return huma.DefaultSchemaNamer(t, hint)
}

// writeJSON writes the same bytes as the command line.
func writeJSON[T any](w io.Writer, v T) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}

type reply[T any] struct{ Body *T }

// handle registers an operation whose answer is a JSON body.
func handle[In, Out any](a *api, method, path, id, summary string, answer func(context.Context, *In) (*Out, error)) {
	register(a, method, path, id, summary, func(ctx context.Context, in *In) (*reply[Out], error) {
		out, err := answer(ctx, in)
		return &reply[Out]{out}, err
	})
}

func register[In, Out any](a *api, method, path, id, summary string, answer func(context.Context, *In) (*Out, error)) {
	op := huma.Operation{
		OperationID: id, Method: method, Path: prefix + path, Summary: summary,
		MaxBodyBytes: public.MaxBody, BodyReadTimeout: public.Timeout,
	}
	huma.Register(a.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := answer(ctx, in)
		if err != nil {
			refusal := a.ix.Explain(err)
			return nil, huma.NewError(refusal.Status, refusal.Message)
		}
		return out, nil
	})
	if method == http.MethodPost {
		documentPlainText(a.huma.OpenAPI().Paths[op.Path].Post)
	}
	a.operations = append(a.operations, Operation{method, op.Path, summary, params(reflect.TypeFor[In]())})
}

func params(t reflect.Type) (all []Param) {
	for f := range t.Fields() {
		if f.Name == "Body" {
			all = append(all, params(f.Type)...)
			continue
		}
		name, _, _ := strings.Cut(f.Tag.Get("query")+f.Tag.Get("path")+f.Tag.Get("json"), ",")
		all = append(all, Param{name, f.Tag.Get("doc")})
	}
	return all
}
