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

// withFolder names the data folder, and puts the verb's progress and notices on stderr.
func (a *app) withFolder(cmd *cobra.Command, verb func(dir string, opt index.Options, m *meter) error) error {
	dir, err := a.dataDir()
	if err != nil {
		return err
	}
	m := newMeter(cmd.ErrOrStderr())
	defer m.clear()
	opt := index.Options{IfMissing: ifMissing(cmd.Name(), dir), Log: m.logger(), Progress: m.show}
	if cmd.Name() != "search" && cmd.Name() != "similar" { // whose answers have it
		opt.Behind = func(why string) { m.notice("%s", why) }
	}
	err = verb(dir, opt, m)
	if errors.Is(err, index.ErrBadRequest) {
		return usageError{err}
	}
	return err
}

// ifMissing keeps a mistyped path from becoming a store, which would pass every check and make empty backups.
func ifMissing(verb, dir string) index.IfMissing {
	switch verb {
	case "import", "sync":
		return index.Create
	case "mcp": // an assistant shows no error of a server that fails to start
		return index.AnswerEmpty
	case "search", "similar", "show", "stats", "sql":
		if _, err := os.Stat(dir); err == nil {
			return index.AnswerEmpty
		}
	}
	return index.Refuse
}

// withIndex opens the data folder for the length of a verb.
func (a *app) withIndex(cmd *cobra.Command, verb func(*index.Index, *meter) error) error {
	return a.withFolder(cmd, func(dir string, opt index.Options, m *meter) error {
		ix, err := index.Open(cmd.Context(), dir, opt)
		if err != nil {
			return err
		}
		return errors.Join(verb(ix, m), ix.Close())
	})
}

// How far the heap may grow between collections, in percent. Deriving and indexing make much short-lived garbage.
const (
	usualGCPercent  = 400
	importGCPercent = 2000
)

// tuneCollector trades memory for time, unless the user has tuned it.
func tuneCollector(percent int) {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(percent)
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
