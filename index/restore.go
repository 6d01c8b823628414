package index

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/perflore/perflore/index/internal/export"
	"github.com/perflore/perflore/index/internal/store"
)

// restoreWait lets a passing command end, and gives up on a server.
const restoreWait = 3 * time.Second

// Restore makes the store of the data folder dir from a backup, or from the folder that has one, and
// returns once it can be searched. Nothing in dir is replaced until the backup is verified.
// If a store is in the way, the error is [io/fs.ErrExist].
func Restore(ctx context.Context, dir, path string, overwrite bool, opt Options) (Copy, error) {
	opt, path = opt.withDefaults(), backupPath(path)
	if err := checkRestore(dir, path); err != nil {
		return Copy{}, err
	}
	turn := flock.New(filepath.Join(dir, restoreLock))
	if _, err := turn.TryLockContext(ctx, lockRetry); err != nil {
		return Copy{}, err
	}
	defer turn.Close()
	if !overwrite && needStore(dir) == nil {
		return Copy{}, requestError{fs.ErrExist, dir + " has a store already"}
	}
	held, err := replaceStore(ctx, dir, path, opt)
	if err != nil {
		return Copy{}, fmt.Errorf("%s was not restored: %w", path, err)
	}
	ix, err := Open(ctx, dir, opt)
	if err == nil {
		err = errors.Join(ix.finish(ctx), ix.Close())
	}
	if err != nil {
		return Copy{}, fmt.Errorf("the records are restored, and the next command will derive the rest: %w", err)
	}
	return Copy{path, held.Records, held.Corrections}, nil
}

func checkRestore(dir, path string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("no backup to restore: %w", err)
	}
	if isStoreOf(dir, path) {
		return badRequest("%s is the store itself; name another data folder with --data", path)
	}
	if store.ReadOnly(filepath.Join(dir, storeFile)) {
		return errReadOnly
	}
	return makeFolder(dir)
}

func replaceStore(ctx context.Context, dir, path string, opt Options) (held store.Contents, err error) {
	alone, err := ownStore(ctx, dir)
	if err != nil {
		return held, err
	}
	defer alone.Close()
	if err := removeDrafts(dir); err != nil {
		return held, err
	}
	old := filepath.Join(dir, storeFile)
	err = export.PlaceFile(old, true, func(draft string) (err error) {
		if held, err = store.CopyTruth(ctx, path, draft, opt.checking); err != nil {
			return err
		}
		if needStore(dir) == nil {
			if err := keepForgetting(ctx, old, draft, opt); err != nil {
				return err
			}
		}
		// SQLite would apply the old store's log to the new one.
		return errors.Join(os.RemoveAll(old+"-wal"), os.RemoveAll(old+"-shm"))
	})
	return held, err
}

// ownStore keeps every other perflore out until the lock is closed.
func ownStore(ctx context.Context, dir string) (*flock.Flock, error) {
	waiting, cancel := context.WithTimeout(ctx, restoreWait)
	defer cancel()
	lock := flock.New(filepath.Join(dir, openLock))
	_, err := lock.TryLockContext(waiting, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another perflore is using %s; stop it first", dir)
	}
	return lock, err
}
