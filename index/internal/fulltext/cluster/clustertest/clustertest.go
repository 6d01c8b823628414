// Package clustertest gives tests an index of their own on a real OpenSearch.
package clustertest

import (
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index/internal/fulltext/cluster"
)

const urlEnv = "PERFLORE_TEST_OPENSEARCH"

// Options names a new index, which is deleted after the test. Without a node to use, it skips the test.
func Options(t *testing.T) cluster.Options {
	t.Helper()
	if os.Getenv(urlEnv) == "" {
		stop := t.Skip
		if os.Getenv("PERFLORE_TEST_ALL") == "1" {
			stop = t.Fatal
		}
		stop(urlEnv + " is not set; .ci/opensearch starts a node and prints its address")
	}
	name := "test-" + strings.ToLower(rand.Text())
	t.Cleanup(func() { Call(t, http.MethodDelete, "/"+name+"*", "") })
	return cluster.Options{
		URLs: os.Getenv(urlEnv), Name: name, Shards: 2, Receipts: filepath.Join(t.TempDir(), "receipts"),
		Timeout: time.Minute, Backoff: time.Microsecond,
	}
}

// Call sends the node a request that must succeed, and returns the answer.
func Call(t *testing.T, method, path, body string) string {
	t.Helper()
	req, err := http.NewRequestWithContext(context.Background(), method, os.Getenv(urlEnv)+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	answer, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != http.StatusOK {
		t.Fatalf("%s %s: %s %s %v", method, path, resp.Status, answer, err)
	}
	return string(answer)
}
