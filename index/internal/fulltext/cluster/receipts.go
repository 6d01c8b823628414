package cluster

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
)

// receipts tell whether this data folder was the last to write to an index.
// Each write leaves a random word there, and first in a file here. A fixed id
// would go with a copy of the folder, and a path changes when the folder moves.
type receipts struct {
	path  string
	known atomic.Value // a string that is in the file
}

func (r *receipts) sign(m *meta) error {
	host, _ := os.Hostname() // both only help a person to find the folder
	dir, _ := filepath.Abs(filepath.Dir(r.path))
	m.Receipt, m.Writer = rand.Text(), host+":"+dir
	f, err := os.OpenFile(r.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(m.Receipt + "\n")
	return errors.Join(err, f.Sync(), f.Close())
}

func (r *receipts) has(receipt string) (bool, error) {
	if r.known.Load() == receipt {
		return true, nil
	}
	all, err := os.ReadFile(r.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	found := receipt != "" && bytes.Contains(all, []byte(receipt))
	if found {
		r.known.Store(receipt)
	}
	return found, nil
}
