package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
)

// A post is a row of perflore's view of that name.
type post struct {
	Thread      string `json:"thread_id"`
	MessageID   string `json:"message_id"`
	Title, Body string
}

// The ends of their ids shuffle the posts, in the same way in every run.
const sampleSQL = `SELECT thread_id, message_id, title, body FROM posts WHERE id IN (
    SELECT id FROM posts WHERE NOT bot
    ORDER BY (unicode(substr(id, -1)) * 7919 + unicode(substr(id, -2)) * 104729 + unicode(substr(id, -3)) * 611953) % 1009, id
    LIMIT 4000
) ORDER BY id`

func sampleFile(data string) string { return data + "-sample.json" }

// sample returns posts from the folder that a step imported. It is kept, so
// that the queries stay the same when later steps add posts.
func (h *harness) sample(ctx context.Context, step, data string) (posts []post, err error) {
	if saved[importFigures](h, step) == nil {
		return nil, fmt.Errorf("take the step %s first", step)
	}
	rows, err := os.ReadFile(sampleFile(data))
	if err != nil {
		if rows, err = output(h.perflore(ctx, data, "sql", "--format", "jsonl", sampleSQL)); err != nil {
			return nil, err
		}
		if err := writeFile(sampleFile(data), rows); err != nil {
			return nil, err
		}
	}
	for row := range bytes.Lines(rows) {
		var p post
		if err := json.Unmarshal(row, &p); err != nil {
			return nil, fmt.Errorf("%s: %w", sampleFile(data), err)
		}
		posts = append(posts, p)
	}
	return posts, nil
}

// unquoted leaves out quotes, as perflore does when it has their originals.
func unquoted(body string) string {
	var own strings.Builder
	for line := range strings.Lines(body) {
		if !strings.HasPrefix(strings.TrimLeft(line, " "), ">") {
			own.WriteString(line)
		}
	}
	return own.String()
}
