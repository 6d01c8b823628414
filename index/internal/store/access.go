package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrOutdated says that a read-only store would have to be migrated or derived again.
var ErrOutdated = errors.New("it is read-only, and is a backup or from another release")

// ReadOnly reports whether the store at path, or its folder, cannot be written.
func ReadOnly(path string) bool { return !writable(path) || !writable(filepath.Dir(path)) }

// accessParams are what SQLite needs in order to open path. It reads a database
// through two files beside it, and where it cannot make them, it must be told that nobody writes.
func accessParams(path string) []string {
	if !ReadOnly(path) {
		return nil
	}
	log, logErr := os.Stat(path + "-wal")
	_, indexErr := os.Stat(path + "-shm")
	if logErr == nil && (log.Size() > 0 || indexErr == nil) {
		return []string{"mode=ro"}
	}
	return []string{"mode=ro", "immutable=1"}
}

// createPrivate makes an empty file for its owner alone, unless there is one.
// SQLite would make it for all to read, and gives its log the same mode.
func createPrivate(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return f.Close()
}
