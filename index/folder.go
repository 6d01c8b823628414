package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/perflore/perflore/index/internal/config"
	"github.com/perflore/perflore/index/internal/export"
	"github.com/perflore/perflore/index/internal/fulltext/holder"
	"github.com/perflore/perflore/index/internal/store"
)

// Names in the data folder.
const (
	storeFile    = "perflore.db"
	fulltextDir  = "fulltext"
	receiptsFile = "opensearch.receipts"
	workLock     = "work.lock"    // shared by the writers
	openLock     = "open.lock"    // shared by all who have the store open; restore takes it alone
	restoreLock  = "restore.lock" // held from the start of a restore to its end
)

// privateNames are the files that perflore writes into a data folder.
var privateNames = []string{
	storeFile, storeFile + "-wal", storeFile + "-shm", storeFile + ".lock", fulltextDir, receiptsFile,
	workLock, openLock, restoreLock, holder.LockFile, holder.AddressFile,
}

const lockRetry = 5 * time.Millisecond

// errNoStore says that a folder is missing or has no store, which mostly means a mistyped path.
var errNoStore = errors.New("there is no store")

func needStore(dir string) error {
	info, err := os.Stat(filepath.Join(dir, storeFile))
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return fmt.Errorf("%w in %s; check --data, or make one with "+
			"'perflore sync', 'perflore import PATH' or 'perflore restore FILE'",
			errNoStore, dir)
	}
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; a data folder is its owner's alone, so run perflore as that user", err)
	}
	return err
}

func makeFolder(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("data folder: %w", err)
	}
	return nil
}

// shareStore keeps a restore from replacing the store until the lock is closed.
func shareStore(ctx context.Context, dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, openLock))
	_, err := lock.TryRLockContext(ctx, lockRetry)
	if ctx.Err() == nil && store.ReadOnly(filepath.Join(dir, storeFile)) {
		return lock, nil // the lock's file may be missing, and cannot be made
	}
	return lock, err
}

// keepPrivate takes perflore's files in dir away from all but their owner. It does so with
// dir itself unless other things are in it, since --data may name a home folder.
func keepPrivate(dir string, log *slog.Logger) {
	entries, err := os.ReadDir(dir)
	if err != nil || runtime.GOOS == "windows" { // where a user's own folders are private already
		return
	}
	dedicated := true
	for _, entry := range entries {
		if name := entry.Name(); slices.Contains(privateNames, name) {
			restrict(filepath.Join(dir, name), log)
		} else if name != config.File && name != "lost+found" && !strings.HasPrefix(name, export.DraftPrefix) {
			dedicated = false
		}
	}
	if dedicated {
		restrict(dir, log)
	}
}

func restrict(path string, log *slog.Logger) {
	const others = 0o077
	info, err := os.Stat(path)
	if err != nil || info.Mode()&others == 0 || info.Mode()&fs.ModeSticky != 0 { // such as /tmp, which is everybody's
		return
	}
	err = os.Chmod(path, info.Mode()&^others)
	if err != nil && filepath.Base(path) == storeFile && !store.ReadOnly(path) {
		log.Warn("other users can read the store, and that could not be changed", "error", err)
	}
}

// removeDrafts clears away what a killed restore left in dir.
func removeDrafts(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), export.DraftPrefix) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}
