package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"
)

const (
	parts     = 10
	fileBytes = 16 << 20
)

func partName(part int) string { return fmt.Sprintf("part-%d", part) }

func (h *harness) growCommand() *cobra.Command {
	var posts int
	var plain bool
	cmd := &cobra.Command{
		Use:   "grow ARCHIVE...",
		Short: "Multiply mail and Jira XML into a corpus for load",
		Long: `Grow copies the distinct messages and issues of the archives, again and again, into
the folder corpus, in ten equal parts. Each copy has new Message-IDs and issue numbers
and a list of its own. Rare words are respelled, so that n copies have n^0.7 times the
vocabulary (Heaps' law). One mail in 30 gains an invented benchmark table, inlining
tree, listing or perf stat. The same archives and seed give the same corpus.

It replaces an earlier corpus, and forgets what load measured on that.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, archives []string) error {
			h.archives = archives
			return h.grow(cmd.Context(), posts, plain)
		},
	}
	cmd.Flags().IntVar(&posts, "posts", 1_000_000, "the size of the corpus")
	cmd.Flags().BoolVar(&plain, "plain", false, "do not gzip the files")
	return cmd
}

func (h *harness) grow(ctx context.Context, posts int, plain bool) error {
	if posts < parts {
		return fmt.Errorf("--posts must be at least %d", parts)
	}
	originals, err := readOriginals(h.archives)
	if err != nil {
		return err
	}
	m, err := newMultiplier(originals, h.seed)
	if err != nil {
		return err
	}
	log.Printf("copying %d messages and issues, with %d distinct words", len(m.templates), m.words)
	// The corpus gets its name last, so that load never takes half of one.
	corpus, draft := h.path("corpus"), h.path("corpus.draft")
	stale := []string{corpus, draft}
	for _, s := range h.loadSteps() {
		stale = append(stale, h.figuresFile(s.name))
	}
	for _, path := range stale {
		if err := os.RemoveAll(path); err != nil {
			return err
		}
	}
	if err := writeCorpus(ctx, draft, m, posts, plain); err != nil {
		return err
	}
	return os.Rename(draft, corpus)
}

func writeCorpus(ctx context.Context, dir string, m *multiplier, posts int, plain bool) error {
	mail := &series{extension: ".mbox", plain: plain}
	issues := &series{extension: ".xml", plain: plain, head: "<rss version=\"0.92\">\n<channel>\n", tail: "</channel>\n</rss>\n"}
	written, part := 0, 0
	for t, text := range m.copies() {
		folder, s := filepath.Join(dir, partName(part)), issues
		if t.mail {
			s = mail
		}
		s.pending = append(s.pending, text...)
		written += t.posts
		if full := written*parts >= (part+1)*posts; full || len(s.pending) > fileBytes {
			if err := errors.Join(mail.flush(folder), issues.flush(folder), ctx.Err()); err != nil {
				return err
			}
			if full {
				log.Printf("%s: %d posts so far", partName(part), written)
				part++
			}
		}
		if part == parts {
			break
		}
	}
	return nil
}

// A series is numbered files of one format.
type series struct {
	extension, head, tail string
	plain                 bool
	pending               []byte
	files                 int
}

func (s *series) flush(dir string) error {
	if len(s.pending) == 0 {
		return nil
	}
	s.files++
	name, data := fmt.Sprintf("%04d%s", s.files, s.extension), slices.Concat([]byte(s.head), s.pending, []byte(s.tail))
	s.pending = s.pending[:0]
	if !s.plain {
		var packed bytes.Buffer
		z, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
		_, err := z.Write(data)
		if err := errors.Join(err, z.Close()); err != nil {
			return err
		}
		name, data = name+".gz", packed.Bytes()
	}
	return writeFile(filepath.Join(dir, name), data)
}
