package tools

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
)

// pageBytes is as much of a thread's text as one answer holds, to spare a model's context.
const pageBytes = 40_000

type showArgs struct {
	Ref    string `json:"ref" jsonschema:"a thread's id, a bug number, owner/repo#N, a Message-ID or a post's URL"`
	JDK    string `json:"jdk,omitempty" jsonschema:"a version such as 21.0.5, to learn whether it is fixed or affected"`
	Offset int    `json:"offset,omitempty" jsonschema:"posts to skip; pass next_offset to read on"`
}

type shownThread struct {
	index.Summary
	index.Case
	Answer     *index.Answer `json:"answer,omitempty"`
	Posts      []shownPost   `json:"posts" jsonschema:"without the bots' boilerplate"`
	NextOffset int           `json:"next_offset,omitempty" jsonschema:"set if more posts follow"`
}

// A shownPost leaves out the parsed artifacts, since its body has their text.
type shownPost struct {
	Author      string               `json:"author,omitempty"`
	Date        time.Time            `json:"date,omitzero"`
	URL         string               `json:"url,omitempty"`
	Body        string               `json:"body"`
	Cut         bool                 `json:"cut,omitempty" jsonschema:"set if the body was too long to give whole"`
	Comparisons []extract.Comparison `json:"comparisons,omitempty"`
}

func (t toolbox) show(ctx context.Context, in showArgs) (*shownThread, error) {
	if in.Offset < 0 {
		return nil, public.BadRequest("offset counts posts from 0")
	}
	thread, err := t.ix.Thread(ctx, in.Ref, in.JDK)
	if err != nil {
		return nil, err
	}
	out := &shownThread{Summary: thread.Summary, Case: thread.Case, Answer: thread.Answer, Posts: []shownPost{}}
	posts := slices.DeleteFunc(thread.Posts, func(p index.Post) bool { return p.Bot || strings.TrimSpace(p.Body) == "" })
	room := pageBytes
	for i := in.Offset; i < len(posts); i++ {
		p := posts[i]
		if len(p.Body) > room && i > in.Offset {
			out.NextOffset = i
			break
		}
		body := strings.ToValidUTF8(p.Body[:min(len(p.Body), room)], "")
		out.Posts = append(out.Posts, shownPost{p.Author, p.Date, p.URL, body, len(body) < len(p.Body), slices.Concat(p.Comparisons, p.CounterComparisons)})
		room -= len(body)
	}
	return out, nil
}
