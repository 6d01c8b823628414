package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server"
)

const defaultAddr = "127.0.0.1:8080"

func (a *app) serveCommand() *cobra.Command {
	var addr string
	var every time.Duration
	var hosts []string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web pages, the JSON API and feeds",
		Long: `Serve offers the index to a browser, and as JSON under /api/v1. Every route only
reads. Other verbs, import and sync included, work while it runs.`,
		Example: `  perflore serve --sync 15m
  perflore serve --addr 0.0.0.0:8080`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cmd.Flags().Changed("sync") && every <= 0 {
				return usagef("--sync takes a wait such as 15m or 2h")
			}
			l, err := listen(addr)
			if err != nil {
				return err
			}
			defer l.Close()
			return a.withFollowingIndex(cmd, func(ix *index.Index, log *slog.Logger) error {
				announce(cmd, "the index", l)
				g, ctx := errgroup.WithContext(cmd.Context())
				if every > 0 {
					g.Go(func() error { return ix.SyncEvery(ctx, every) })
				}
				opt := server.Options{Hosts: hosts, DataDir: a.chosenDataDir(), Log: log}
				g.Go(func() error { return server.Serve(ctx, l, ix, opt) })
				return g.Wait()
			})
		},
	}
	addrFlag(cmd, &addr)
	cmd.Flags().DurationVar(&every, "sync", 0, "sync in the background, now and `every` so often, such as 15m")
	cmd.Flags().StringSliceVar(&hosts, "allow-host", nil, "on loopback, also answer to this `name`: that of a proxy in front")
	return cmd
}

// chosenDataDir is the data folder as another terminal could name it, or "" for the default one.
func (a *app) chosenDataDir() string {
	dir := cmp.Or(a.dataFlag, os.Getenv("PERFLORE_DATA"))
	if whole, err := filepath.Abs(dir); err == nil && dir != "" {
		return whole
	}
	return dir
}

func addrFlag(cmd *cobra.Command, addr *string) {
	cmd.Flags().StringVar(addr, "addr", defaultAddr, "the `host:port` to listen on; port 0 takes any that is free")
}

func listen(addr string) (net.Listener, error) {
	l, err := net.Listen("tcp", addr)
	if errors.As(err, new(*net.AddrError)) {
		return nil, usagef("--addr takes HOST:PORT, such as %s: %v", defaultAddr, err)
	} else if err != nil {
		return nil, fmt.Errorf("%w; choose another with --addr", err)
	}
	return l, nil
}

func announce(cmd *cobra.Command, what string, l net.Listener) {
	fmt.Fprintf(cmd.OutOrStdout(), "Serving %s at http://%s/ (Ctrl-C stops it)\n", what, l.Addr())
}

// withFollowingIndex opens the data folder for a long-lived verb, which logs to stderr.
func (a *app) withFollowingIndex(cmd *cobra.Command, verb func(*index.Index, *slog.Logger) error) error {
	dir, err := a.dataDir()
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	ix, err := index.Open(cmd.Context(), dir, index.Options{Follow: true, Log: log})
	if err != nil {
		return err
	}
	return errors.Join(verb(ix, log), ix.Close())
}
