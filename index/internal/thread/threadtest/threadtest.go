// Package threadtest builds small invented threads for tests.
package threadtest

import (
	"fmt"
	"time"

	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// Mail returns an extracted thread in which two people write by turns.
func Mail(title string, bodies ...string) *thread.Thread {
	t := &thread.Thread{ID: "mail:TEST", Title: title}
	for i, body := range bodies {
		t.Posts = append(t.Posts, &thread.Post{Post: ingest.Post{
			Key: fmt.Sprint("post-", i), Source: "mail", Title: title, Body: body,
			Author: [...]string{"Ada", "Ben"}[i%2], Date: time.Date(2025, 3, 1+i, 0, 0, 0, 0, time.UTC),
		}})
	}
	t.Extract()
	return t
}

// Issue returns an extracted bug or pull request. Its key defaults to JDK-9900500.
func Issue(issue ingest.Issue, title string, bodies ...string) *thread.Thread {
	t := Mail(title, bodies...)
	source, list := "jira", "JDK"
	if issue.Key == "" {
		issue.Key = "JDK-9900500"
	} else if issue.Type == "Issue" || issue.Type == "Pull request" {
		source, list = "github", "example/app"
	}
	t.ID, t.Issue = issue.Key, &issue
	for _, p := range t.Posts {
		p.Source, p.List = source, list
	}
	return t
}
