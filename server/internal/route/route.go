// Package route spells the addresses of the server's own pages.
package route

import (
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// With adds pairs of names and values to a path, leaving out the empty ones.
func With(path string, pairs ...string) string {
	separator := "?"
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			path += separator + pairs[i] + "=" + strings.ReplaceAll(url.QueryEscape(pairs[i+1]), "%3A", ":")
			separator = "&"
		}
	}
	return path
}

// Search is the page of a query's hits. The empty query lists every thread.
func Search(query string) string {
	if query == "" {
		return "/?q="
	}
	return With("/", "q", query)
}

// Filter is the search for one value of a field.
func Filter(field, value string) string {
	if strings.ContainsAny(value, " \t\"()") {
		value = `"` + strings.ReplaceAll(value, `"`, " ") + `"`
	}
	return Search(field + ":" + value)
}

// Thread is the page of the thread that ref names.
func Thread(ref string) string {
	path := url.PathEscape(ref)
	if ingest.Ref(ref).Kind() == ingest.GitHubIssue { // owner/repo#1 reads better with its slash
		path = strings.Replace(path, "%2F", "/", 1)
	}
	return "/thread/" + path
}

// Anchor is a post's id within its thread's page.
func Anchor(key string) string {
	sum := sha256.Sum256([]byte(key))
	return "p-" + hex.EncodeToString(sum[:5])
}

// Post is a post's place in its thread's page.
func Post(thread, key string) string { return Thread(thread) + "#" + Anchor(key) }

// Artifact is an artifact's permanent page.
func Artifact(id string) string { return "/artifact/" + url.PathEscape(id) }

// Download is an artifact as a file.
func Download(id, format string) string {
	return "/api/v1/artifacts/" + url.PathEscape(id) + "/" + format
}

// Diff is the comparison of two stored artifacts.
func Diff(baseline, candidate string) string { return With("/diff", "a", baseline, "b", candidate) }

// IsWeb reports whether a link from other people's text is safe to follow.
func IsWeb(link string) bool {
	u, err := url.Parse(link)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}
