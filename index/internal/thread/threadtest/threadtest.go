// Package threadtest builds small invented threads for tests.
package threadtest

import (
	"fmt"
	"strings"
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

// Ordinary returns a thread such as most of an archive is: three posts of 2 kB
// that have nothing to do with the JVM, each reply quoting at length.
func Ordinary() *thread.Thread {
	const own = `Hello all,

The package builds on my machine (version 4.2.1, 2 March), but the manual
lacks an index, and I cannot see which option would add one. I have been through
chapter 7 and tried the following, e.g. with another table of contents:

    manual <- build(path = "doc/manual", index = TRUE)
    print(manual$pages[1:10])

Has anybody met this? A fresh checkout is enough to see it.

`
	quote := "> " + strings.ReplaceAll(own, "\n", "\n> ")
	reply := "On Monday, Ada wrote:\n" + strings.Repeat(quote, 4) + "\n" + own
	return Mail("[demo] Building the manual of 4.2.1", strings.Repeat(own, 5)+"The old option is no longer there.", reply, reply)
}
