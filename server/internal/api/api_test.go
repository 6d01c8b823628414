package api_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/servertest"
)

const asJSON, asText = "Content-Type: application/json", "Content-Type: text/plain"

var (
	before, after = servertest.Table(10), servertest.Table(25)
	both          = "Before:\n" + before + "\nAfter:\n" + after
	mbox          = servertest.Mail("root", "", "Wombat copies, says bob@private.example.org", "Write to bob@private.example.org. It is Copy::small@23.\n\n"+both)
)

func id(table string) string { return extract.All(table).Artifacts[0].Fingerprint() }

func object(fields map[string]string) string {
	text, _ := json.Marshal(fields)
	return string(text)
}

// A document is what the tests read of the OpenAPI document.
type document struct {
	Paths map[string]map[string]struct {
		ID        string `json:"operationId"`
		Responses map[string]struct {
			Content map[string]struct{ Schema json.RawMessage }
		}
	}
	Components struct{ Schemas json.RawMessage }
}

// answerSchemas returns the schema of each operation's JSON answer, by its id.
func answerSchemas(t *testing.T, s servertest.Server) map[string]*jsonschema.Resolved {
	var doc document
	text := strings.ReplaceAll(s.Ask(t, "GET /api/v1/openapi.json", "").Body, "#/components/schemas/", "#/$defs/")
	if err := json.Unmarshal([]byte(text), &doc); err != nil {
		t.Fatal(err)
	}
	schemas := map[string]*jsonschema.Resolved{}
	for _, methods := range doc.Paths {
		for _, op := range methods {
			answer := op.Responses["200"].Content["application/json"].Schema
			if op.ID == "download" {
				continue
			}
			var schema jsonschema.Schema
			err := json.Unmarshal([]byte(`{"allOf": [`+string(answer)+`], "$defs": `+string(doc.Components.Schemas)+`}`), &schema)
			if err == nil {
				schemas[op.ID], err = schema.Resolve(nil)
			}
			if err != nil {
				t.Fatalf("%s: %v", op.ID, err)
			}
		}
	}
	return schemas
}

func TestEveryOperationAnswersAsDocumented(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, mbox, "../../../cmd/perflore/sample"))
	schemas, untried := answerSchemas(t, s), map[string]bool{}
	for op := range schemas {
		untried[op] = true
	}
	for _, c := range []struct{ op, request, header, body, want string }{
		{op: "search", request: "GET search?q=wombat", want: `"total": 1,`},
		{op: "search", request: "GET search?limit=100", want: `"JDK-9900140"`},
		{op: "search", request: "GET search?q=zzyzx", want: `"hits": []`},
		{op: "complete", request: "GET complete?q=has:inl", want: "has:inlining"},
		{op: "thread", request: "GET threads/9900140?jdk=25.0.2", want: `"verdict": "fixed"`},
		{op: "thread", request: "GET threads/openjdk/jdk%2399140", want: `"id": "openjdk/jdk#99140"`},
		{op: "thread", request: "GET threads/" + url.PathEscape("https://bugs.openjdk.org/browse/JDK-9900021"), want: `"id": "JDK-9900021"`},
		{op: "thread", request: "GET threads/root@example.org", want: "Write to bob@…. It is Copy::small@23."},
		{op: "similar", request: "GET similar?ref=9900140&limit=1", want: "asSlice"},
		{"similar-to-text", "POST similar?filter=source:mail", asJSON, object(map[string]string{"text": "Wombat copies"}), "Wombat copies, says"},
		{"similar-to-text", "POST similar", asText, "Wombat copies", "Wombat copies, says"},
		{op: "artifacts", request: "GET artifacts?limit=1000", want: `"kind": "assembly"`},
		{op: "artifacts", request: "GET artifacts?kind=benchmark&benchmark=copy.sm", want: id(after)},
		{op: "artifact", request: "GET artifacts/" + id(before), want: "10.000 ± 0.100"},
		{"extract", "POST extract", asJSON, object(map[string]string{"text": both}), `"slowdown": 2.5`},
		{"extract", "POST extract", asText + "; charset=utf-8", "\ufeff" + strings.ReplaceAll(both, "\n", "\r\n"), `"slowdown": 2.5`},
		{"extract", "POST extract", asText, "", `"artifacts": []`},
		{op: "diff", request: "GET diff?a=" + id(after) + "&b=" + id(before), want: `"slowdown": 0.4`},
		{"diff-texts", "POST diff", asJSON, object(map[string]string{"a": before, "b": after}), `"slowdown": 2.5`},
		{"diff-texts", "POST diff", asText, both, `"baseline_label": "Before"`},
		{"diff-texts", "POST diff?method=get", asJSON, object(map[string]string{
			"a": "@ 4   a.Box::get (9 bytes)   inline (hot)", "b": "@ 4   a.Box::get (400 bytes)   hot method too big"}), `"status": "changed"`},
		{op: "upgrade", request: "GET upgrade?from=17.0.9&to=21.0.1&gc=g1", want: `"fixed_by": "21.0.2"`},
		{op: "stats", request: "GET stats", want: `"panama-dev"`},
	} {
		var headers []string
		if c.header != "" {
			headers = append(headers, c.header)
		}
		r := s.Ask(t, strings.Replace(c.request, " ", " /api/v1/", 1), c.body, headers...)
		if r.Status != http.StatusOK || r.Header.Get("Content-Type") != "application/json" || !strings.Contains(r.Body, c.want) {
			t.Errorf("%s lacks %s: %d %.500s", c.request, c.want, r.Status, r.Body)
			continue
		}
		if strings.Contains(r.Body, "private.example.org") {
			t.Errorf("%s shows an address", c.request)
		}
		var answer any
		if err := json.Unmarshal([]byte(r.Body), &answer); err != nil {
			t.Fatal(err)
		}
		if err := schemas[c.op].Validate(answer); err != nil {
			t.Errorf("%s: %.500v", c.request, err)
		}
		delete(untried, c.op)
	}
	if len(untried) > 0 || len(schemas) == 0 {
		t.Errorf("of %d operations, untried: %v", len(schemas), untried)
	}
}

func TestDownloads(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, mbox))
	for format, want := range map[string]string{"json": `"score": 10`, "csv": "Copy.small,", "jmh": `"primaryMetric"`, "text": "10.000 ± 0.100"} {
		r := s.Ask(t, "GET /api/v1/artifacts/"+id(before)+"/"+format, "")
		if !strings.Contains(r.Body, want) || !strings.HasPrefix(r.Header.Get("Content-Disposition"), "attachment;") {
			t.Errorf("%s: %+v", format, r)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t, mbox))
	long := strings.Repeat("x", public.MaxText+1)
	for _, c := range []struct {
		status                      int
		request, header, body, want string
	}{
		{400, "GET search?q=" + long[:5000], asJSON, "", "limit is 4096"},
		{400, "GET search?q=" + strings.Repeat("a+", 300), asJSON, "", "limit is 200"},
		{400, "GET search?limit=1001", asJSON, "", "1 to 1000"},
		{400, "GET search?offset=9999", asJSON, "", "10000"},
		{400, "GET search?offset=9223372036854775807", asJSON, "", "10000"},
		{400, "GET search?sort=up", asJSON, "", "have relevance"},
		{400, "GET search?q=100%", asJSON, "", "percent-encoded"},
		{422, "GET search?limit=many", asJSON, "", "query.limit: invalid integer"},
		{422, "GET search?query=x", asJSON, "", "query.query: unknown query parameter (have q, sort, facet, limit, offset)"},
		{404, "GET threads/JDK-1", asJSON, "", "no indexed thread"},
		{400, "GET threads/root@example.org?jdk=new", asJSON, "", "no JDK version"},
		{422, "GET similar", asJSON, "", "query.ref: required"},
		{400, "GET similar?ref=root@example.org&limit=201", asJSON, "", "1 to 200"},
		{400, "POST similar", asText, " \n", "text"},
		{400, "GET artifacts?kind=jhm", asJSON, "", "have benchmark"},
		{404, "GET artifacts/0123", asJSON, "", "no artifact"},
		{422, "GET artifacts/" + id(before) + "/pdf", asJSON, "", "json, csv"},
		{400, "GET artifacts/" + id(before) + "/gobench", asJSON, "", "no form in gobench"},
		{400, "GET diff?a=" + id(before), asJSON, "", "give the other side as well"},
		{400, "POST diff", asJSON, `{"a": "x", "b": "y"}`, "in common"},
		{413, "POST extract", asText, long, "limit of 4 MB"},
		{413, "POST extract", asJSON, object(map[string]string{"text": long}), "limit of 4 MB"},
		{415, "POST extract", "Content-Type: application/x-www-form-urlencoded", "text=x", "text/plain"},
		{400, "POST extract", asJSON, `{"text": "` + long[:5000], "unexpected end"},
		{400, "POST extract", asJSON, "", "body is required"},
		{422, "POST extract", asJSON, object(map[string]string{"txt": long[:5000]}), "body.txt: unexpected property"},
		{405, "DELETE threads/JDK-1", asJSON, "", "takes GET"},
		{404, "GET serach", asJSON, "", "nothing at"},
	} {
		r := s.Ask(t, strings.Replace(c.request, " ", " /api/v1/", 1), c.body, c.header)
		var problem struct{ Detail string }
		err := json.Unmarshal([]byte(r.Body), &problem)
		if err != nil || r.Status != c.status || !strings.Contains(problem.Detail, c.want) || len(r.Body) > 500 || r.Header.Get("Content-Type") != "application/problem+json" {
			t.Errorf("%.60s: got %d %s %.600s, want %d %q", c.request, r.Status, r.Header.Get("Content-Type"), r.Body, c.status, c.want)
		}
	}
}

func TestHealthFollowsTheIndex(t *testing.T) {
	ix := servertest.Index(t, "")
	s := servertest.Serve(t, ix)
	if r := s.Ask(t, "GET /healthz", ""); r.Status != http.StatusOK || r.Body != "ok\n" {
		t.Errorf("with an empty index: %+v", r)
	}
	if err := ix.Close(); err != nil {
		t.Fatal(err)
	}
	if r := s.Ask(t, "GET /healthz", ""); r.Status != http.StatusServiceUnavailable {
		t.Errorf("with a closed index: %+v", r)
	}
}
