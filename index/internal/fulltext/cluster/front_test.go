package cluster_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/fulltext/cluster"
)

// A front stands before the real node, to add faults that the node will not make on demand.
type front struct {
	*httptest.Server
	node  http.Handler
	fault atomic.Pointer[fault]
}

type fault struct {
	endpoint string
	serve    http.HandlerFunc
}

func newFront(t *testing.T, opt *cluster.Options) *front {
	node, err := url.Parse(opt.URLs)
	must(t, err)
	f := &front{node: httputil.NewSingleHostReverseProxy(node)}
	f.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := f.fault.Load(); fault != nil && strings.HasSuffix(r.URL.Path, fault.endpoint) {
			fault.serve(w, r)
		} else {
			f.node.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(f.Close)
	opt.URLs = f.URL
	return f
}

func (f *front) fail(endpoint string, serve http.HandlerFunc) { f.fault.Store(&fault{endpoint, serve}) }
func (f *front) mend()                                        { f.fault.Store(nil) }

func hangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func answer(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("error = %v, want %q", err, want)
	}
}

// A writer is an engine, used as the index uses it.
type writer struct {
	*cluster.Index
	t *testing.T
}

func open(t *testing.T, opt cluster.Options) writer {
	ix, err := cluster.Open(opt)
	must(t, err)
	t.Cleanup(func() { must(t, ix.Close()) })
	return writer{ix, t}
}

// build makes and publishes an index, whose checkpoint is at 1.
func build(t *testing.T, opt cluster.Options, ids ...string) writer {
	w := open(t, opt)
	must(t, w.Rebuild(t.Context()))
	must(t, w.apply(1, ids...))
	must(t, w.Publish(t.Context()))
	return w
}

func (w writer) apply(seq int64, ids ...string) error {
	docs := make([]fulltext.Doc, len(ids))
	for i, id := range ids {
		docs[i] = fulltext.Doc{ID: id, Text: [fulltext.TextFields]fulltext.Terms{fulltext.NewTerms("slow")}, Keywords: map[string][]string{"id": {id}}}
	}
	return w.Apply(w.t.Context(), docs, fulltext.Checkpoint{Generation: "g", Seq: seq})
}

func (w writer) search() (ids string, err error) {
	slow := fulltext.Node{Op: fulltext.Text, Terms: []string{"slow"}}
	res, err := w.Search(w.t.Context(), fulltext.Request{Match: slow, Rank: []fulltext.Node{slow}, Limit: fulltext.Everything})
	var all strings.Builder
	for _, h := range res.Hits {
		all.WriteString(h.ID)
	}
	return all.String(), err
}

// want checks the checkpoint, and the ids that a search finds, run together.
func (w writer) want(seq int64, ids string) {
	w.t.Helper()
	at, err := w.Checkpoint(w.t.Context())
	must(w.t, err)
	got, err := w.search()
	must(w.t, err)
	if at.Seq != seq || got != ids {
		w.t.Fatalf("the index is at %d with %.100q, want %d with %.100q", at.Seq, got, seq, ids)
	}
}
