package source

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
)

var (
	jiraIssueKeyRE = regexp.MustCompile(`^([A-Z][A-Z0-9_]*)-\d+$`)
	commitKeyRE    = regexp.MustCompile(`^commit:([0-9a-f]{7,8})[0-9a-f]*$`)
	projectWordRE  = regexp.MustCompile(`(?i)\bproject\b`)
)

// Serves says no only where the query is confined to other projects.
// JBS also knows the JDK's commits, by its bot's comments.
func (j *jiraSite) Serves(key string) bool {
	if m := jiraIssueKeyRE.FindStringSubmatch(key); m != nil {
		return !projectWordRE.MatchString(j.JQL) || j.names(m[1])
	}
	return commitKeyRE.MatchString(key) && j.isJBS()
}

func (j *jiraSite) names(project string) bool {
	return regexp.MustCompile(`(?i)\b` + project + `\b`).MatchString(j.JQL)
}

var jdkProjectRE = regexp.MustCompile(`(?i)\bproject\s*(?:=|in\s*\([^)]*)\s*"?\bJDK\b`)

func (j *jiraSite) isJBS() bool {
	return strings.HasPrefix(j.http.Base.Host, "bugs.openjdk.") || jdkProjectRE.MatchString(j.JQL)
}

func (j *jiraSite) BatchSize() int { return jiraPageSize }

func (j *jiraSite) FetchIssues(ctx context.Context, keys []string) ([]ingest.Record, error) {
	var issues []string
	for _, key := range keys {
		if m := commitKeyRE.FindStringSubmatch(key); m != nil {
			fixed, err := j.fixedByCommit(ctx, m[1])
			if err != nil {
				return nil, fmt.Errorf("%s: %w", key, err)
			}
			issues = append(issues, fixed...)
		} else if jiraIssueKeyRE.MatchString(key) {
			issues = append(issues, key)
		} else {
			return nil, fmt.Errorf("%q is not a Jira key", key)
		}
	}
	return j.families(ctx, nil, issues, map[string]time.Time{})
}

// fixedByCommit relies on the bot's comment, which opens "Changeset: " and eight digits of the hash.
func (j *jiraSite) fixedByCommit(ctx context.Context, hash string) ([]string, error) {
	const mostBugs = "20" // one commit can fix several
	query := url.Values{"jql": {`project = JDK AND comment ~ "` + hash + `*"`}, "maxResults": {mostBugs}}
	page, err := j.search(ctx, "updated", query)
	return keysOf(page.Issues), err
}

// families returns records of the hits, of the wanted issues, and of all their
// relatives at any remove. Saved together, they leave no case half read.
// It skips the relatives that are in read, and adds to it all that it asks for.
func (j *jiraSite) families(ctx context.Context, hits []jiraHit, wanted []string, read map[string]time.Time) ([]ingest.Record, error) {
	var records []ingest.Record
	for len(hits)+len(wanted) > 0 {
		for _, hit := range hits {
			data, err := j.withAllComments(ctx, hit)
			if err != nil {
				return nil, fmt.Errorf("comments of %s: %w", hit.Key, err)
			}
			record := ingest.Record{Format: ingest.JiraJSON, URL: j.site, Data: data}
			records, read[hit.Key] = append(records, record), hit.updated
			wanted = append(append(wanted, hit.relatives()...), j.blamedBugs(record)...)
		}
		var err error
		if hits, err = j.issues(ctx, jiraFieldList, takeUnread(&wanted, read)); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// blamedBugs returns the causes that no link of the tracker's names. They decide a verdict as much as those that one does.
func (j *jiraSite) blamedBugs(issue ingest.Record) []string {
	if j.Stored == nil {
		return nil
	}
	return slices.DeleteFunc(j.Stored.Blamed(issue), func(key string) bool { return !isJDKKey(key) || !j.Serves(key) })
}

// takeUnread takes a batch of keys from the queue, and marks them as read, since some will be absent.
func takeUnread(queue *[]string, read map[string]time.Time) (keys []string) {
	for ; len(*queue) > 0 && len(keys) < jiraPageSize; *queue = (*queue)[1:] {
		key := (*queue)[0]
		if _, ok := read[key]; !ok {
			keys, read[key] = append(keys, key), time.Time{}
		}
	}
	return keys
}
