package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"github.com/perflore/perflore/ingest"
)

type notmuchFigures struct {
	Version        string
	Messages       int
	Cost           cost  // of notmuch new alone
	Index, Maildir int64 // bytes; the index is compacted
}

func (h *harness) indexWithNotmuch(ctx context.Context) (f notmuchFigures, err error) {
	maildir, config := h.path("peers", "maildir"), h.path("peers", "notmuch-config")
	notmuch := func(args ...string) *exec.Cmd {
		return exec.CommandContext(ctx, "notmuch", append([]string{"--config=" + config}, args...)...)
	}
	version, err := output(notmuch("--version"))
	if err != nil {
		return f, err
	}
	f.Version = string(version)
	if f.Maildir, err = h.writeMaildir(maildir); err != nil {
		return f, err
	}
	// Without tags to set or file names to keep in step, notmuch does the least work.
	settings := "[database]\npath=" + maildir + "\n[new]\ntags=\n[maildir]\nsynchronize_flags=false\n"
	if err := writeFile(config, []byte(settings)); err != nil {
		return f, err
	}
	if f.Cost, err = measure(notmuch("new", "--quiet")); err != nil {
		return f, err
	}
	if _, err := output(notmuch("compact", "--quiet")); err != nil {
		return f, err
	}
	if f.Index, err = folderSize(h.path("peers", "maildir", ".notmuch")); err != nil {
		return f, err
	}
	count, err := output(notmuch("count", "*"))
	if err != nil {
		return f, err
	}
	f.Messages, err = strconv.Atoi(string(count))
	return f, err
}

func (h *harness) writeMaildir(dir string) (size int64, err error) {
	originals, err := readOriginals(h.archives)
	if err != nil {
		return 0, err
	}
	if err := os.RemoveAll(dir); err != nil {
		return 0, err
	}
	for i, o := range originals {
		if o.Format != ingest.Mail {
			return 0, errors.New("the archives hold Jira issues, and notmuch reads only mail")
		}
		if err := writeFile(fmt.Sprintf("%s/cur/%07d:2,", dir, i), o.Data); err != nil {
			return 0, err
		}
		size += int64(len(o.Data))
	}
	return size, nil
}
