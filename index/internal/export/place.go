package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// DraftPrefix starts the name of the hidden folder in which files are written. A kill leaves it behind.
const DraftPrefix = ".perflore-draft-"

// PlaceFile has write make a file beside path, and gives it that name only once it is whole.
func PlaceFile(path string, overwrite bool, write func(draft string) error) error {
	dir, name := filepath.Split(path)
	if name == "" {
		return fmt.Errorf("%s names a folder, and this format is one file", path)
	}
	return PlaceFiles(filepath.Clean(dir), []string{name}, overwrite, func(drafts string) error {
		return write(filepath.Join(drafts, name))
	})
}

// PlaceFiles has write make the named files in a hidden folder, and moves them
// into dir, which need not exist, once all are whole. Other files in dir are left alone.
func PlaceFiles(dir string, names []string, overwrite bool, write func(drafts string) error) error {
	if err := checkFree(dir, names, overwrite); err != nil {
		return err
	}
	home := nearestExisting(dir)
	drafts, err := os.MkdirTemp(home, DraftPrefix)
	if err != nil {
		return fmt.Errorf("write into %s: %w", home, errors.Unwrap(err))
	}
	defer os.RemoveAll(drafts)
	if err := write(drafts); err != nil {
		return err
	}
	for _, name := range names {
		if err := syncFile(filepath.Join(drafts, name)); err != nil {
			return err
		}
	}
	// The writing may have taken minutes.
	if err := checkFree(dir, names, overwrite); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	for _, name := range names {
		if err := os.Rename(filepath.Join(drafts, name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	if folder, err := os.Open(dir); err == nil {
		_ = errors.Join(folder.Sync(), folder.Close()) // makes the new names durable, where the system can
	}
	return nil
}

func checkFree(dir string, names []string, overwrite bool) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, where a folder is needed", dir)
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		info, err := os.Lstat(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return err
		case info.IsDir():
			return fmt.Errorf("%s is a folder, where a file is needed", path)
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is a link or a device, and is never replaced", path)
		case !overwrite:
			return fmt.Errorf("%s: %w", path, fs.ErrExist)
		}
	}
	return nil
}

// nearestExisting finds a folder on dir's file system, since a rename cannot cross them.
func nearestExisting(dir string) string {
	for dir = filepath.Clean(dir); ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(dir); err == nil || dir == filepath.Dir(dir) {
			return dir
		}
	}
}

func syncFile(path string) error {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
