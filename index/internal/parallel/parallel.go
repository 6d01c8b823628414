// Package parallel spreads a job over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Pipe runs produce beside consume, a batch ahead of it, so that computing overlaps with writing.
func Pipe[T any](ctx context.Context, produce func(ctx context.Context, send func(T) error) error, consume func(T) error) error {
	g, ctx := errgroup.WithContext(ctx)
	batches := make(chan T)
	g.Go(func() error {
		defer close(batches)
		return produce(ctx, func(batch T) error {
			select {
			case batches <- batch:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	g.Go(func() error {
		for batch := range batches {
			if err := consume(batch); err != nil {
				return err
			}
		}
		return nil
	})
	return g.Wait()
}

// ForEach calls work for 0 to n-1 on every core.
func ForEach(ctx context.Context, n int, work func(i int) error) error {
	g, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		g.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if err := work(i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return g.Wait()
}
