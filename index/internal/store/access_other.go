//go:build !unix

package store

import "os"

// writable goes by a file's read-only attribute, which on a folder means nothing.
func writable(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.IsDir() || info.Mode()&0o200 != 0
}
