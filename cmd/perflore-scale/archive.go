package main

import (
	"errors"
	"log"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/archive"
)

// An original is a distinct message or Jira XML issue from the user's archives.
type original struct {
	ingest.Record
	key   string
	posts int
}

func readOriginals(paths []string) (all []original, err error) {
	seen := map[string]bool{}
	for item := range archive.ReadFiles(paths, archive.FileOptions{}) {
		if item.Err != nil {
			log.Printf("%s: %v", item.Place, item.Err)
		}
		if f := item.Record.Format; f != ingest.Mail && f != ingest.JiraXML {
			continue
		}
		posts, err := ingest.Parse(item.Record)
		if err != nil || len(posts) == 0 || seen[posts[0].Key] {
			continue
		}
		seen[posts[0].Key] = true
		all = append(all, original{item.Record, posts[0].Key, len(posts)})
	}
	if len(all) == 0 {
		return nil, errors.New("the archives hold no mail and no Jira XML")
	}
	return all, nil
}
