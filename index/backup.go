package index

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/perflore/perflore/index/internal/export"
	"github.com/perflore/perflore/index/internal/store"
)

// A Copy is a file with all the truth of a store, verified.
type Copy struct {
	Path                 string
	Records, Corrections int
}

// Backup copies the truth of the data folder dir, as of one moment, while others go on
// reading and writing. It makes path, or perflore.db in it if path is a folder, and only
// once the copy is verified. If a file is in the way, the error is [io/fs.ErrExist].
// It does not migrate the store, so it is safe to run before an upgrade's first command.
func Backup(ctx context.Context, dir, path string, overwrite bool, opt Options) (Copy, error) {
	opt, path = opt.withDefaults(), backupPath(path)
	if err := errors.Join(needStore(dir), spareStore(dir, path)); err != nil {
		return Copy{}, err
	}
	keepPrivate(dir, opt.Log)
	shared, err := shareStore(ctx, dir)
	if err != nil {
		return Copy{}, err
	}
	defer shared.Close()
	var held store.Contents
	err = export.PlaceFile(path, overwrite, func(draft string) (err error) {
		if held, err = store.CopyTruth(ctx, filepath.Join(dir, storeFile), draft, opt.checking); err != nil {
			return fmt.Errorf("no backup was made of %s, and none was replaced: %w", dir, err)
		}
		if _, err := os.Stat(path); err == nil && !held.HasPosts && !held.Forgot {
			return fmt.Errorf("the store in %s is empty of posts, so %s was not replaced; check --data", dir, path)
		}
		return makeFolder(filepath.Dir(path))
	})
	if err == nil && filepath.Base(path) == storeFile {
		keepPrivate(filepath.Dir(path), opt.Log)
	}
	return Copy{path, held.Records, held.Corrections}, err
}

// backupPath lets a folder stand for the perflore.db in it. Under that name a backup is a whole data folder.
func backupPath(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() || path != "" && os.IsPathSeparator(path[len(path)-1]) {
		return filepath.Join(path, storeFile)
	}
	return path
}

// spareStore refuses a path that is a database in use, dir's or another. SQLite
// would apply its write-ahead log to whatever took its place.
func spareStore(dir, path string) error {
	if isStoreOf(dir, path) {
		return badRequest("%s is the store itself; choose another path", path)
	}
	if _, err := os.Stat(path + "-wal"); err == nil {
		return fmt.Errorf("%s-wal shows that a database of that name is in use or was not closed; "+
			"choose another path", path)
	}
	return nil
}

func isStoreOf(dir, path string) bool {
	target, err := os.Stat(path)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		own, ownErr := os.Stat(filepath.Join(dir, storeFile+suffix))
		if err == nil && ownErr == nil && os.SameFile(own, target) {
			return true
		}
	}
	return false
}
