package store

import (
	"errors"
	"fmt"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// errDamaged marks an error that comes of damage to the file.
var errDamaged = errors.New("the store is damaged")

// explain puts the errors that a user can act on into a user's words.
func explain(err error) error {
	e, ok := err.(*sqlite.Error) //nolint:errorlint // a wrapped one is explained already
	if !ok {
		return err
	}
	switch e.Code() & 0xff {
	case sqlite3.SQLITE_BUSY:
		return fmt.Errorf("another perflore kept writing to the store for %v; "+
			"try again when it ends: %w", busyTimeout, err)
	case sqlite3.SQLITE_FULL:
		return fmt.Errorf("the disk is full; free some space and run the same command again: %w", err)
	case sqlite3.SQLITE_IOERR:
		return fmt.Errorf("the store could not be read or written; is the disk full? %w", err)
	case sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("%w; 'perflore check' says what can be saved, "+
			"and if that fails too, restore a backup: %w", errDamaged, err)
	}
	return err
}
