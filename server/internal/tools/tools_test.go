package tools_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/extract/extracttest"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/servertest"
	"github.com/perflore/perflore/server/internal/tools"
)

type client struct {
	*mcp.ClientSession
	t *testing.T
}

func connect(t *testing.T, mbox string, paths ...string) client {
	near, far := mcp.NewInMemoryTransports()
	ix := public.New(servertest.Index(t, mbox, paths...), slog.New(slog.NewTextHandler(t.Output(), nil)), false)
	if _, err := tools.New(ix).Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return client{session, t}
}

// An answer has the fields of every tool's that the tests look at.
type answer struct {
	Text       string `json:"-"`
	Failed     bool   `json:"-"`
	Notes      []string
	Hits       []struct{ ID string }
	NextOffset int `json:"next_offset"`
	Pages      int
	Posts      []struct{ Body string }

	TreeDifference string `json:"tree_difference"`
	Methods        []extract.MethodDiff
	Comparisons    []extract.Comparison
	Artifacts      []struct {
		extract.Artifact
		Omitted int
	}
}

// call also checks what holds for every answer: its size, and that it shows no address.
func (c client) call(tool, format string, args ...any) (a answer) {
	c.t.Helper()
	res, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(fmt.Sprintf(format, args...))})
	if err != nil {
		c.t.Fatal(err)
	}
	a.Text, a.Failed = res.Content[0].(*mcp.TextContent).Text, res.IsError
	if len(a.Text) > 32_000 || strings.Contains(a.Text, "private.example.org") {
		c.t.Errorf("%s gave %d bytes: %.500s", tool, len(a.Text), a.Text)
	}
	if err := json.Unmarshal([]byte(a.Text), &a); err != nil && !a.Failed {
		c.t.Fatal(err)
	}
	return a
}

func TestSearchPagesThroughEveryThreadAndEachCanBeShown(t *testing.T) {
	c := connect(t, "", "../../../cmd/perflore/sample")
	seen := map[string]bool{}
	for page := (answer{}); len(seen) == 0 || page.NextOffset > 0; {
		if page = c.call("search", `{"query": "", "limit": 7, "facets": true, "offset": %d}`, page.NextOffset); len(page.Hits) == 0 {
			t.Fatal(page.Text)
		}
		for _, hit := range page.Hits {
			if shown := c.call("show", `{"ref": %q, "jdk": "25"}`, hit.ID); len(shown.Posts) == 0 || seen[hit.ID] {
				t.Errorf("%s: %s", hit.ID, shown.Text)
			}
			seen[hit.ID] = true
		}
	}
	if all := c.call("search", `{"query": "", "limit": 1000}`); !strings.HasPrefix(all.Text, fmt.Sprintf(`{"total":%d,`, len(seen))) || len(all.Hits) > 25 {
		t.Errorf("%d were seen, of %.100s", len(seen), all.Text)
	}
	if like := c.call("similar", `{"ref": "JDK-9900140", "filter": "source:mail", "limit": 1}`); len(like.Hits) != 1 || !strings.Contains(like.Text, "asSlice") {
		t.Error(like.Text)
	}
}

func TestMistakesAreToldToTheModel(t *testing.T) {
	c := connect(t, "")
	for _, m := range []struct {
		failed           bool
		tool, args, want string
	}{
		{false, "search", `{"query": "wombat"}`, "The index is empty"},
		{false, "similar", `{"text": "wombat"}`, "The index is empty"},
		{false, "extract", `{"text": "It is slow."}`, "use similar"},
		{true, "search", `{"q": "wombat"}`, `"q"`},
		{true, "search", `{"query": "a", "limit": -1}`, "1 to 25"},
		{true, "search", `{"query": "` + strings.Repeat("x", 5000) + `"}`, "give long text to similar"},
		{true, "show", `{"ref": "JDK-1"}`, "no indexed thread"},
		{true, "show", `{"ref": "` + strings.Repeat("x", 50_000) + `"}`, "no indexed thread"},
		{true, "similar", `{}`, "either a ref or a text"},
		{true, "extract", `{"text": "` + strings.Repeat("x", public.MaxText+1) + `"}`, "limit of 4 MB"},
	} {
		if a := c.call(m.tool, "%s", m.args); a.Failed != m.failed || !strings.Contains(a.Text, m.want) {
			t.Errorf("%s %.50s: %.300s", m.tool, m.args, a.Text)
		}
	}
}

func TestLongThreadIsReadWholeInPages(t *testing.T) {
	var log strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&log, "step %d of the \"log\" took µs\n", i)
	}
	line := strings.Repeat("é", 20_000)
	c := connect(t, servertest.Mail("a", "", "Wombat "+line[:4000], log.String()+line+"\nWrite to bob@private.example.org")+
		servertest.Mail("b", "a", "Re: Wombat", "> "+strings.ReplaceAll(log.String(), "\n", "\n> ")+"Only here.\n\nThe diagnosis."))
	var text strings.Builder
	page := 1
	for pages := 1; page <= pages; page++ {
		a := c.call("show", `{"ref": "a@example.org", "page": %d}`, page)
		for _, p := range a.Posts {
			text.WriteString(p.Body)
		}
		if pages = a.Pages; strings.Contains(a.Text, fmt.Sprint("call show with page ", page+1)) != (page < pages) {
			t.Errorf("page %d of %d: notes = %q", page, pages, a.Notes)
		}
	}
	for _, want := range []string{log.String() + line, "> [1498 lines quoted from above]\n> step 1498", "> Only here.\n\nThe diagnosis."} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("the pages lack %.60q", want)
		}
	}
	if a := c.call("show", `{"ref": "a@example.org", "page": %d}`, page); !a.Failed || !strings.Contains(a.Text, "are 1 to") {
		t.Errorf("past the end: %.200s", a.Text)
	}
}

func TestLongTreeKeepsItsFailureAndDifference(t *testing.T) {
	var tree strings.Builder
	for i := range 600 {
		fmt.Fprintf(&tree, "@ %d   a.Box::get%d (9 bytes)   inline (hot)\n", i, i)
	}
	tree.WriteString("@ 700   a.Box::scan (9 bytes)   inline (hot)\n  @ 1   a.Box::slice (400 bytes)   ")
	a := connect(t, "").call("extract", `{"text": %q}`, "JDK 22:\n"+tree.String()+"inline (hot)\n\nJDK 23:\n"+tree.String()+"hot method too big\n")
	if len(a.Artifacts) != 2 || !strings.Contains(a.TreeDifference, "slice") || len(a.Notes) == 0 {
		t.Fatalf("%.500s", a.Text)
	}
	calls := a.Artifacts[1].Calls
	if last := calls[len(calls)-1]; len(calls)+a.Artifacts[1].Omitted != 602 || !strings.Contains(last.Flag, "FreqInlineSize") || calls[last.Parent].Method != "a.Box::scan" {
		t.Errorf("%d calls, %d omitted, and last %+v", len(calls), a.Artifacts[1].Omitted, last)
	}
}

func TestLongTableKeepsItsLargestChange(t *testing.T) {
	var rows strings.Builder
	for i := range 500 {
		fmt.Fprintf(&rows, "Copy.size%d  avgt  30  10.000 ± 0.100  ns/op\n", i)
	}
	table := func(last int) string {
		return fmt.Sprintf("%sCopy.last  avgt  30  %d.000 ± 0.100  ns/op\n", &rows, last)
	}
	a := connect(t, "").call("extract", `{"text": %q}`, "Before:\n"+table(10)+"\nAfter:\n"+table(30))
	if !slices.ContainsFunc(a.Comparisons, func(c extract.Comparison) bool { return c.Slowdown == 3 }) || !strings.Contains(a.Text, "largest changes of 501") {
		t.Errorf("%.500s", a.Text)
	}
}

func TestDiffOfLongLogsFits(t *testing.T) {
	good, bad := extracttest.LongLog(1<<20, "inline (hot)"), extracttest.LongLog(1<<20, "hot method too big")
	a := connect(t, "").call("diff", `{"baseline": %q, "candidate": %q}`, good, bad)
	if len(a.Methods) != 40 || a.Methods[0].Changes[0].Flag != "FreqInlineSize" || !strings.HasPrefix(a.Notes[0], "methods has 40 of") {
		t.Errorf("%d methods, with the notes %q", len(a.Methods), a.Notes)
	}
}
