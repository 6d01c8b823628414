package cluster_test

import (
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index/internal/fulltext/cluster"
)

const user, password = "duke", "open-sesame"

// contact makes one request of a stand-in, to which "{}" is a cluster without indexes.
func contact(t *testing.T, urls string, timeout time.Duration) error {
	t.Setenv("PERFLORE_OPENSEARCH_USER", user)
	t.Setenv("PERFLORE_OPENSEARCH_PASSWORD", password)
	ix, err := cluster.Open(cluster.Options{URLs: urls, Name: "perflore", Timeout: timeout})
	if err == nil {
		defer ix.Close()
		_, err = ix.Checkpoint(t.Context())
	}
	for _, secret := range []string{password, base64.StdEncoding.EncodeToString([]byte(user + ":" + password))} {
		if err != nil && strings.Contains(err.Error(), secret) {
			t.Errorf("the password is in %q", err)
		}
	}
	return err
}

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s
}

func TestLoginAndCAComeFromTheEnvironment(t *testing.T) {
	s := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if u, p, _ := r.BasicAuth(); u != user || p != password {
			w.WriteHeader(http.StatusUnauthorized)
		}
		fmt.Fprint(w, "{}")
	}))
	defer s.Close()
	t.Setenv("PERFLORE_OPENSEARCH_CA", "")
	wantError(t, contact(t, s.URL, time.Minute), "certificate")

	ca := filepath.Join(t.TempDir(), "ca.pem")
	t.Setenv("PERFLORE_OPENSEARCH_CA", ca)
	wantError(t, contact(t, s.URL, time.Minute), "PERFLORE_OPENSEARCH_CA: open")
	must(t, os.WriteFile(ca, s.Certificate().Raw, 0o600))
	wantError(t, contact(t, s.URL, time.Minute), "must name a file of PEM certificates")
	must(t, os.WriteFile(ca, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw}), 0o600))
	must(t, contact(t, s.URL, time.Minute))
}

func TestErrorsHoldNoPassword(t *testing.T) {
	for status, want := range map[int]string{401: "check PERFLORE_OPENSEARCH_USER", 403: "permissions", 500: "Basic *** and ***"} {
		s := serve(t, func(w http.ResponseWriter, r *http.Request) {
			answer(status, fmt.Sprintf(`{"error": {"reason": "%s and %s"}}`, r.Header.Get("Authorization"), password))(w, r)
		})
		wantError(t, contact(t, s.URL, time.Minute), want)
		wantError(t, contact(t, strings.Replace(s.URL, "//", "//duke:"+password+"@", 1), time.Minute), "put credentials in")
	}
}

func TestAnyNodeWillDo(t *testing.T) {
	dead, live := serve(t, hangUp), serve(t, answer(http.StatusOK, "{}"))
	wantError(t, contact(t, dead.URL, time.Minute), "OpenSearch at "+dead.URL+" cannot be reached")
	for range 5 {
		must(t, contact(t, dead.URL+", "+live.URL, time.Minute))
		must(t, contact(t, live.URL+","+dead.URL, time.Minute))
	}
}

func TestSilentNode(t *testing.T) {
	s := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	wantError(t, contact(t, s.URL, 20*time.Millisecond), "did not answer within 20ms")
}
