//go:build unix

package store

import (
	"errors"
	"io/fs"
	"syscall"
)

// writable asks the system rather than trying: closing any descriptor of a database drops SQLite's locks on it.
func writable(path string) bool {
	const write = 2 // W_OK
	err := syscall.Access(path, write)
	return !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS)
}
