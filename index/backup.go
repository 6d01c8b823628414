package index

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/perflore/perflore/index/internal/export"
)

// Backup copies the raw records, sync cursors and corrections, as of one moment,
// while others go on reading and writing. It returns the file that it made:
// path, or perflore.db in it if path is a folder. Under that name the file is a
// whole data folder. If a file is in the way, the error is [io/fs.ErrExist].
func (ix *Index) Backup(ctx context.Context, path string, overwrite bool) (string, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() || path != "" && os.IsPathSeparator(path[len(path)-1]) {
		path = filepath.Join(path, storeFile)
	}
	if err := ix.spareStore(path); err != nil {
		return "", err
	}
	return path, export.PlaceFile(path, overwrite, func(draft string) error { return ix.store.Backup(ctx, draft) })
}

// spareStore refuses a path that is a database in use, ours or another. SQLite
// would apply its write-ahead log to whatever took its place.
func (ix *Index) spareStore(path string) error {
	target, err := os.Stat(path)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if own, ownErr := os.Stat(filepath.Join(ix.dir, storeFile+suffix)); err == nil && ownErr == nil && os.SameFile(own, target) {
			return badRequest("%s is the store itself; choose another path", path)
		}
	}
	if _, err := os.Stat(path + "-wal"); err == nil {
		return fmt.Errorf("%s-wal shows that a database of that name is in use or was not closed; choose another path", path)
	}
	return nil
}
