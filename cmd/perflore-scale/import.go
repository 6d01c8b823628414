package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

type importFigures struct {
	Posts, Threads, Artifacts int
	Cost                      cost
	Fulltext, Folder          int64 // bytes
}

func (h *harness) importArchives(ctx context.Context) (importFigures, error) {
	return h.importAfresh(ctx, h.path("peers", "data"), h.archives...)
}

func (h *harness) importTenth(ctx context.Context) (importFigures, error) {
	return h.importCorpus(ctx, "tenth", partName(0))
}

func (h *harness) importWhole(ctx context.Context) (importFigures, error) {
	return h.importCorpus(ctx, "whole", ".")
}

func (h *harness) importCorpus(ctx context.Context, step, part string) (importFigures, error) {
	if _, err := os.Stat(h.path("corpus")); err != nil {
		return importFigures{}, fmt.Errorf("%w; run grow first", err)
	}
	return h.importAfresh(ctx, h.path("load", step), h.path("corpus", part))
}

func (h *harness) importAfresh(ctx context.Context, data string, paths ...string) (f importFigures, err error) {
	if err := errors.Join(os.RemoveAll(data), os.RemoveAll(sampleFile(data))); err != nil {
		return f, err
	}
	if f.Cost, err = measure(h.perflore(ctx, data, append([]string{"import", "--"}, paths...)...)); err != nil {
		return f, err
	}
	if f.Fulltext, err = folderSize(filepath.Join(data, "fulltext")); err != nil {
		return f, err
	}
	if f.Folder, err = folderSize(data); err != nil {
		return f, err
	}
	stats, err := output(h.perflore(ctx, data, "stats", "--json"))
	if err != nil {
		return f, err
	}
	return f, json.Unmarshal(stats, &f)
}
