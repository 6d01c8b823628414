package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
)

// A step is one measurement, which can be taken alone.
type step struct {
	name, help string
	run        func(context.Context) (figures []byte, err error)
}

func newStep[T any](name, help string, measure func(context.Context) (T, error)) step {
	return step{name, help, func(ctx context.Context) ([]byte, error) {
		figures, err := measure(ctx)
		if err != nil {
			return nil, err
		}
		return json.MarshalIndent(figures, "", "  ")
	}}
}

func (h *harness) stepsCommand(use, short string, steps ...step) *cobra.Command {
	var named []string
	cmd := &cobra.Command{
		Use:   use,
		Short: short,
		Long:  short + ". The steps:\n",
		RunE: func(cmd *cobra.Command, archives []string) error {
			if h.archives = archives; h.queries < 1 {
				return errors.New("--queries must be at least 1")
			}
			if err := h.runSteps(cmd.Context(), steps, named); err != nil {
				return err
			}
			return h.report(cmd.OutOrStdout())
		},
	}
	for _, s := range steps {
		cmd.Long += fmt.Sprintf("\n  %-8s %s", s.name, s.help)
	}
	cmd.Flags().StringSliceVar(&named, "steps", nil, "take these `steps`, again if need be (default: those without figures)")
	cmd.Flags().IntVar(&h.queries, "queries", 200, "how many queries of each kind to time")
	return cmd
}

func (h *harness) runSteps(ctx context.Context, steps []step, named []string) error {
	for _, name := range named {
		if !slices.ContainsFunc(steps, func(s step) bool { return s.name == name }) {
			return fmt.Errorf("unknown step %q; --help lists them", name)
		}
	}
	for _, s := range steps {
		file := h.figuresFile(s.name)
		if _, err := os.Stat(file); !slices.Contains(named, s.name) && (named != nil || err == nil) {
			continue
		}
		log.Printf("%s: %s", s.name, s.help)
		if err := os.RemoveAll(file); err != nil {
			return err
		}
		figures, err := s.run(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		if err := writeFile(file, figures); err != nil {
			return err
		}
	}
	return nil
}

func (h *harness) figuresFile(step string) string { return h.path("figures", step+".json") }

// saved returns a step's figures, or nil if it has not been taken.
func saved[T any](h *harness, step string) *T {
	figures := new(T)
	data, err := os.ReadFile(h.figuresFile(step))
	if err == nil {
		err = json.Unmarshal(data, figures)
	}
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			log.Printf("the figures of %s: %v", step, err)
		}
		return nil
	}
	return figures
}

func writeFile(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}

// folderSize adds up the lengths of files. Counting blocks would inflate a Maildir.
func folderSize(dir string) (size int64, err error) {
	err = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	})
	return size, err
}
