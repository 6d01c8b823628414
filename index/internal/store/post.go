package store

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// Limits on what is read of one thread. Later posts stay stored, and are
// counted in [thread.Thread.Omitted].
const (
	MaxThreadPosts = 10_000
	MaxThreadBytes = 128 << 20
)

// Packed is a thread's posts as stored, so that unpacking can run in parallel.
type Packed struct {
	posts []packedPost
}

type packedPost struct {
	*thread.Post
	body []byte
}

// Posts reads the posts of the given threads.
func (s *Store) Posts(ctx context.Context, threads []int64) (map[int64]Packed, error) {
	packed, _, err := s.postsWithin(ctx, threads, math.MaxInt)
	return packed, err
}

// postsWithin reads the first n threads, which have about maxBytes of compressed text. n is at least 1, if there are any.
func (s *Store) postsWithin(ctx context.Context, threads []int64, maxBytes int) (packed map[int64]Packed, n int, err error) {
	packed, n = make(map[int64]Packed, len(threads)), len(threads)
	var id int64
	var at int
	var p thread.Post
	var lists, urls string
	var body []byte
	err = s.while(context.WithoutCancel(ctx), `SELECT j.key, p.thread, p.key, p.kind = 'attachment',
		p.source, p.site, p.date, p.lists, p.urls, p.list, p.url, p.parent, p.topic,
			p.message_id, p.title, p.author, p.address, p.markdown, p.bot, p.footer, p.issue, p.body
		FROM json_each(?) j CROSS JOIN post p ON p.thread = j.value`, list(asJSON(&threads)),
		list(&at, &id, &p.Key, &p.Attachment, &p.Source, &p.Site, unixTime{&p.Date}, &lists, &urls, &p.List, &p.URL, &p.Parent, &p.Topic,
			&p.MessageID, &p.Title, &p.Author, &p.Address, &p.Markdown, &p.Bot, &p.Footer, asJSON(&p.Issue), &body),
		func() bool {
			if maxBytes <= 0 && packed[id].posts == nil {
				n = at
				return false
			}
			maxBytes -= len(body)
			post := p
			post.Lists, post.URLs = lines(lists), lines(urls)
			if post.List == "" && lists != "" {
				post.List = post.Lists[0]
			}
			if post.URL == "" && urls != "" {
				post.URL = post.URLs[0]
			}
			packed[id] = Packed{append(packed[id].posts, packedPost{&post, body})}
			return true
		})
	return packed, n, cmp.Or(err, ctx.Err())
}

// Thread unpacks and assembles the posts, once. It returns nil if there are none.
func (p Packed) Thread() (*thread.Thread, error) {
	slices.SortFunc(p.posts, func(a, b packedPost) int {
		return cmp.Or(a.Date.Compare(b.Date), strings.Compare(a.Key, b.Key))
	})
	posts := make([]*thread.Post, 0, len(p.posts))
	for size := 0; len(posts) < min(len(p.posts), MaxThreadPosts) && size < MaxThreadBytes; {
		next := p.posts[len(posts)]
		body, err := unpackBody(next.body)
		if err != nil {
			return nil, err
		}
		next.Body = body
		posts, size = append(posts, next.Post), size+len(body)
	}
	omitted := len(p.posts) - len(posts)
	t := thread.Assemble(posts)
	if t != nil {
		t.Omitted = omitted
	}
	return t, nil
}

// EachPost yields a thread's posts in order, unpacking only those that are
// asked for. It is for readers that mostly stop early.
func (s *Store) EachPost(ctx context.Context, id int64, failure *error) iter.Seq[*thread.Post] {
	return func(yield func(*thread.Post) bool) {
		all, err := s.Posts(ctx, []int64{id})
		if err != nil {
			*failure = err
			return
		}
		p := all[id]
		posts, bodies := make([]*thread.Post, len(p.posts)), make(map[*thread.Post][]byte, len(p.posts))
		for i, post := range p.posts {
			posts[i], bodies[post.Post] = post.Post, post.body
		}
		var t *thread.Thread
		// An attachment joins its message by their text.
		if slices.ContainsFunc(posts, func(post *thread.Post) bool { return post.Attachment }) {
			t, *failure = p.Thread()
			clear(bodies)
		} else {
			t = thread.Assemble(posts)
		}
		for i := 0; t != nil && i < len(t.Posts); i++ {
			post := t.Posts[i]
			if body, packed := bodies[post]; packed {
				post.Body, *failure = unpackBody(body)
			}
			if *failure != nil || !yield(post) {
				return
			}
		}
	}
}

// Bodies is [Store.EachPost] for a reader of keys and bodies alone, which the
// opening post mostly satisfies. The store is then not asked again.
func (s *Store) Bodies(ctx context.Context, t Summary, failure *error) iter.Seq[*thread.Post] {
	return func(yield func(*thread.Post) bool) {
		opening := &thread.Post{Post: ingest.Post{Key: t.Ref}}
		if opening.Body, *failure = unpackBody(t.opening); *failure != nil || opening.Body != "" && !yield(opening) {
			return
		}
		for p := range s.EachPost(ctx, t.ID, failure) {
			// With an attachment folded in, the opening post has more to read.
			if seen := p.Key == opening.Key && p.Body == opening.Body && p.Body != ""; !seen && !yield(p) {
				return
			}
		}
	}
}

// Thread reads one thread's posts. It returns nil if there are none.
func (s *Store) Thread(ctx context.Context, id int64) (*thread.Thread, error) {
	packed, err := s.Posts(ctx, []int64{id})
	if err != nil {
		return nil, err
	}
	return packed[id].Thread()
}
