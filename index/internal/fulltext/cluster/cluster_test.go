package cluster_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/fulltext/cluster/clustertest"
)

const rejected = `{"index": {"status": 429, "error": {"type": "rejected_execution_exception", "reason": "the queue is full"}}}`

func TestBulkRetriesWhatWasRejected(t *testing.T) {
	opt := clustertest.Options(t)
	f := newFront(t, &opt)
	w := build(t, opt)
	var requests, sent atomic.Int64
	// Every other request is turned away whole. Of the rest, only the first item gets in.
	f.fail("/_bulk", func(w http.ResponseWriter, r *http.Request) {
		if requests.Add(1)%2 == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		body, _ := io.ReadAll(r.Body)
		lines := slices.Collect(bytes.Lines(body))
		sent.Add(int64(len(lines) / 2))
		first := slices.Concat(lines[:2]...)
		r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(first)), int64(len(first))
		f.node.ServeHTTP(httptest.NewRecorder(), r)
		fmt.Fprintf(w, `{"items": [{"index": {"status": 201}}%s]}`, strings.Repeat(","+rejected, len(lines)/2-1))
	})
	must(t, w.apply(2, strings.Split("abcdefghijkl", "")...))
	must(t, w.Publish(t.Context()))
	w.want(2, "abcdefghijkl")
	if sent.Load() != 12*13/2 {
		t.Errorf("%d items were sent, want 12 + 11 + ... + 1", sent.Load())
	}
}

func TestCheckpointStaysBeforeAFailure(t *testing.T) {
	opt := clustertest.Options(t)
	f := newFront(t, &opt)
	w := build(t, opt, "a")
	for want, fault := range map[string]http.HandlerFunc{
		"the queue is full":   answer(http.StatusOK, `{"items": [`+rejected+`]}`),
		"answered for 0 of 1": answer(http.StatusOK, `{}`),
		"cannot be read":      answer(http.StatusOK, `<html>Sign in`),
		"502 Bad Gateway":     answer(http.StatusBadGateway, `<html>`),
		"cannot be reached":   hangUp,
	} {
		f.fail("/_bulk", fault)
		wantError(t, w.apply(2, "b"), want)
		w.want(1, "a")
	}
	f.mend()
	// The node itself refuses one item of two.
	wantError(t, w.apply(2, "a", strings.Repeat("x", 40_000)), "400 Bad Request")
	w.want(1, "a")
}

func TestShortResultsAreErrors(t *testing.T) {
	opt := clustertest.Options(t)
	f := newFront(t, &opt)
	w := build(t, opt, "a")
	for want, reply := range map[string]string{
		"timed out":                  `{"timed_out": true, "_shards": {"total": 2, "successful": 2}}`,
		"failed on 1 of 2 shards":    `{"_shards": {"total": 2, "successful": 1}}`,
		"circuit_breaking_exception": `{"_shards": {"total": 2, "successful": 1, "failed": 1, "failures": [{"reason": {"type": "circuit_breaking_exception"}}]}}`,
	} {
		f.fail("/_msearch", answer(http.StatusOK, `{"responses": [`+reply+`,`+reply+`]}`))
		_, err := w.search()
		wantError(t, err, want)
		f.fail("/_search", answer(http.StatusOK, reply))
		_, err = w.search()
		wantError(t, err, want)
		_, err = w.Frequencies(t.Context(), []string{"slow"})
		wantError(t, err, want)
		_, err = w.Terms(t.Context(), "id", "", 10)
		wantError(t, err, want)
	}
}

func TestRebuildSwapsTheAlias(t *testing.T) {
	opt := clustertest.Options(t)
	w := build(t, opt, "a")
	for range 2 { // the first attempt is given up
		must(t, w.Rebuild(t.Context()))
		must(t, w.apply(5, "b"))
	}
	w = open(t, opt) // as after a crash
	w.want(5, "a")
	must(t, w.apply(6, "c"))
	must(t, w.Publish(t.Context()))
	w.want(6, "bc")
	if got := clustertest.Call(t, http.MethodGet, "/_cat/indices/"+opt.Name+"*?h=index", ""); got != opt.Name+"-3\n" {
		t.Errorf("indexes = %q, want the newest alone", got)
	}
}

func TestChangedSettings(t *testing.T) {
	opt := clustertest.Options(t)
	build(t, opt, "a")
	opt.Replicas = 1
	w := open(t, opt)
	w.want(1, "a")
	must(t, w.Publish(t.Context()))
	if got := clustertest.Call(t, http.MethodGet, "/_cat/indices/"+opt.Name+"?h=pri,rep", ""); got != "2 1\n" {
		t.Errorf("shards and replicas = %q, want 2 and 1", got)
	}
	opt.Shards = 3
	open(t, opt).want(0, "a") // asks for a rebuild, and answers until then
}

func TestDeletedIndexIsNotWrittenTo(t *testing.T) {
	opt := clustertest.Options(t)
	w := build(t, opt, "a")
	clustertest.Call(t, http.MethodDelete, "/"+opt.Name+"-1", "")
	_, err := w.search()
	for _, err := range []error{err, w.apply(2, "b")} {
		if !errors.Is(err, fulltext.ErrMissing) {
			t.Errorf("error = %v, want ErrMissing", err)
		}
	}
	if at, err := w.Checkpoint(t.Context()); err != nil || at != (fulltext.Checkpoint{}) {
		t.Errorf("checkpoint = %v, %v; want none", at, err)
	}
}

func TestOthersIndexesAreLeftAlone(t *testing.T) {
	opt := clustertest.Options(t)
	w := build(t, opt, "a")
	opt.Receipts = filepath.Join(t.TempDir(), "receipts")
	wantError(t, open(t, opt).Rebuild(t.Context()), "from another data folder")
	_, err := open(t, opt).search()
	wantError(t, err, "from another data folder")

	opt.Name += "-logs"
	clustertest.Call(t, http.MethodPut, "/"+opt.Name, "")
	wantError(t, open(t, opt).Rebuild(t.Context()), "perflore did not make")
	w.want(1, "a")
}

func TestMoreHitsThanOneAnswerHolds(t *testing.T) {
	ids := make([]string, 10_050)
	for i := range ids {
		ids[i] = fmt.Sprintf("%05d", i)
	}
	build(t, clustertest.Options(t), ids...).want(1, strings.Join(ids, ""))
}
