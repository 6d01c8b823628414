package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/klauspost/compress/gzip"
)

const (
	mailsPerMonth = 500
	memorySamples = 60
)

// syncConfig lists one source, so that sync knows of no other host.
const syncConfig = `[[mail]]
list = %q
archive = "hyperkitty"
url = "%s/archives/list/scale-dev@example.org/"

[sync]
requests_per_second = 2
citations = 0
`

type crowdFigures struct {
	Clients   int
	Duration  time.Duration
	Latencies latencies
	Errors    []string
	Synced    int      // new posts
	Memory    []memory // the server's, at even intervals
}

func (h *harness) runCrowd(ctx context.Context) (f crowdFigures, err error) {
	data := h.path("load", "whole")
	w, err := h.workload(ctx, "whole", data)
	if err != nil {
		return f, err
	}
	err = h.serving(ctx, data, func(s *server) (err error) {
		if _, err := s.search(ctx, w.mixed[0]); err != nil {
			return err
		}
		end := time.Now().Add(h.duration)
		var synced int
		var syncing sync.WaitGroup
		syncing.Go(func() { synced, err = h.syncUntil(ctx, end, data, w.sample) })
		f = h.crowd(ctx, end, s, w)
		syncing.Wait()
		f.Synced = synced
		return err
	})
	return f, err
}

// crowd has each client ask again as soon as it is answered: eight times in ten
// for words, once for a phrase, and once for similar threads.
func (h *harness) crowd(ctx context.Context, end time.Time, s *server, w workload) crowdFigures {
	f := crowdFigures{Clients: h.clients, Duration: h.duration}
	var timings []timing
	var mu sync.Mutex
	var clients sync.WaitGroup
	for client := range h.clients {
		rng := rand.New(rand.NewPCG(h.seed, uint64(client)))
		clients.Go(func() {
			for time.Now().Before(end) && ctx.Err() == nil {
				ask, queries := asker(s.search), w.mixed
				switch rng.IntN(10) {
				case 0:
					queries = w.phrases
				case 1:
					ask, queries = s.similar, w.threads
				}
				t, err := ask.time(ctx, pick(rng, queries))
				mu.Lock()
				if timings = append(timings, t); err != nil {
					f.Errors = append(f.Errors, err.Error())
				}
				mu.Unlock()
			}
		})
	}
	for i := 0; i < memorySamples && ctx.Err() == nil; i++ {
		time.Sleep(time.Until(end) / time.Duration(memorySamples-i))
		f.Memory = append(f.Memory, memoryOf(s.cmd.Process))
	}
	clients.Wait()
	f.Latencies = summarize(timings)
	return f
}

// syncUntil syncs a list that has mail in whichever month is asked for before
// end, and none after that. It returns the number of new posts.
func (h *harness) syncUntil(ctx context.Context, end time.Time, data string, sample []post) (int, error) {
	marker := newMarker()
	var sent atomic.Int64
	hyperKitty := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		month, err := time.Parse(time.DateOnly, r.FormValue("start"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/gzip")
		z, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
		defer z.Close()
		if time.Now().Before(end) {
			_, _ = z.Write(newMail(sample, int(sent.Add(mailsPerMonth)), mailsPerMonth, marker, month)) // sync reports a broken answer
		}
	}))
	defer hyperKitty.Close()
	config := filepath.Join(data, "perflore.toml")
	if err := os.WriteFile(config, fmt.Appendf(nil, syncConfig, marker, hyperKitty.URL), 0o644); err != nil {
		return 0, err
	}
	out, err := output(h.perflore(ctx, data, "sync", "--json", marker))
	if err != nil {
		return 0, err
	}
	var result struct{ Sources []struct{ New int } }
	if err := json.Unmarshal(out, &result); err != nil || len(result.Sources) == 0 {
		return 0, fmt.Errorf("sync printed %.200q", out)
	}
	return result.Sources[0].New, nil
}
