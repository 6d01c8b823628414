package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	freshPosts  = 100
	freshRounds = 5
)

// freshFigures has, for each round, the time from the start of import until the server finds every post.
type freshFigures struct{ Searchable []time.Duration }

func (h *harness) timeFreshPosts(ctx context.Context) (f freshFigures, err error) {
	data := h.path("load", "whole")
	sample, err := h.sample(ctx, "whole", data)
	if err != nil {
		return f, err
	}
	// One mail from each thread, so that 100 new posts are 100 hits.
	sample = slices.DeleteFunc(sample, func(p post) bool { return p.MessageID == "" })
	slices.SortStableFunc(sample, func(a, b post) int { return strings.Compare(a.Thread, b.Thread) })
	if sample = slices.CompactFunc(sample, func(a, b post) bool { return a.Thread == b.Thread }); len(sample) < freshPosts {
		return f, fmt.Errorf("the corpus has fewer than %d mail threads", freshPosts)
	}
	err = h.serving(ctx, data, func(s *server) error {
		for round := range freshRounds {
			took, err := h.timeImport(ctx, s, data, sample, round*freshPosts)
			if err != nil {
				return err
			}
			f.Searchable = append(f.Searchable, took)
		}
		return nil
	})
	return f, err
}

func (h *harness) timeImport(ctx context.Context, s *server, data string, sample []post, first int) (took time.Duration, err error) {
	marker, file := newMarker(), h.path("load", "fresh.mbox")
	if err := writeFile(file, newMail(sample, first, freshPosts, marker, time.Now())); err != nil {
		return 0, err
	}
	// The first query waits for the server to open its index, which is not what is timed.
	if _, err := s.search(ctx, marker); err != nil {
		return 0, err
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	start := time.Now()
	group.Go(func() error {
		_, err := output(h.perflore(ctx, data, "import", file))
		return err
	})
	group.Go(func() (err error) {
		for found := 0; found < freshPosts; took = time.Since(start) {
			time.Sleep(20 * time.Millisecond)
			if found, err = s.search(ctx, marker); err != nil {
				return fmt.Errorf("waiting for the new posts: %w", err)
			}
		}
		return nil
	})
	err = group.Wait()
	return took, err
}

// newMarker returns a word that no earlier run has used.
func newMarker() string { return "zq" + letters(int(time.Now().UnixMicro())) + "x" }

// newMail returns an mbox of n messages that each hold marker, and the text of
// a sampled post. Every other one answers that post, and so changes an old thread.
func newMail(sample []post, first, n int, marker string, date time.Time) (mbox []byte) {
	for i := first; i < first+n; i++ {
		p := sample[i%len(sample)]
		mbox = fmt.Appendf(mbox, "%sFrom: Ada Example <ada@example.org>\nDate: %s\nSubject: %s\nMessage-ID: <%d.%s@example.org>\n",
			separator(date), date.Format(time.RFC1123Z), p.Title, i, marker)
		if i%2 == 0 && p.MessageID != "" {
			mbox = fmt.Appendf(mbox, "In-Reply-To: <%s>\n", p.MessageID)
		}
		mbox = fmt.Appendf(mbox, "%s\n\n", escapeFrom([]byte("\n"+marker+"\n\n"+p.Body)))
	}
	return mbox
}
