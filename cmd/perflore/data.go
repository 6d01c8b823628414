package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
)

func (a *app) dataDir() (string, error) {
	if dir := cmp.Or(a.dataFlag, os.Getenv("PERFLORE_DATA")); dir != "" {
		return dir, nil
	}
	base, err := userDataDir()
	if err != nil {
		return "", fmt.Errorf("no data folder: %w; give one with --data", err)
	}
	return filepath.Join(base, "perflore"), nil
}

func userDataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		return os.UserConfigDir()
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// withIndex opens the data folder for the length of a verb, with its progress and notices on stderr.
func (a *app) withIndex(cmd *cobra.Command, verb func(*index.Index, *meter) error) error {
	dir, err := a.dataDir()
	if err != nil {
		return err
	}
	m := newMeter(cmd.ErrOrStderr())
	defer m.clear()
	ix, err := index.Open(cmd.Context(), dir, index.Options{Log: m.logger(), Progress: m.show})
	if err != nil {
		return err
	}
	err = verb(ix, m)
	if errors.Is(err, index.ErrBadRequest) {
		err = usageError{err}
	}
	return errors.Join(err, ix.Close())
}

// tuneCollector trades memory for time, since indexing makes much short-lived garbage.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(600 << 20)
	}
}

// report runs a reading verb: one question, printed as JSON or by show.
func report[T any](a *app, cmd *cobra.Command, ask func(*index.Index) (T, error), show func(io.Writer, T)) error {
	return a.withIndex(cmd, func(ix *index.Index, m *meter) error {
		answer, err := ask(ix)
		if err != nil {
			return err
		}
		m.clear()
		if a.json {
			return writeJSON(cmd.OutOrStdout(), answer)
		}
		show(cmd.OutOrStdout(), answer)
		return nil
	})
}
