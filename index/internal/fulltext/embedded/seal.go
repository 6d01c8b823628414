package embedded

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	zap "github.com/blevesearch/scorch_segment_api/v2"
)

const (
	rootFile = "root.bolt" // bleve's list of segments, and the only file that it changes in place
	sealFile = "seal.json"
	// rereadBytes is how much an opening reads of files that look unchanged.
	// All of a large index would take longer than the search.
	rereadBytes = 32 << 20
)

// A seal describes the files of a closed index. bleve reads them unchecked, and
// one wrong bit can give a wrong answer, a loop or a fatal allocation.
type seal map[string]stamp

type stamp struct {
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
	CRC      uint32 `json:"crc"`
}

func (s stamp) fits(info fs.FileInfo) bool {
	return s.Size == info.Size() && s.Modified == info.ModTime().UnixNano()
}

// readSeal returns nil if the index is new or was not closed.
func readSeal(dir string) (s seal) {
	text, err := os.ReadFile(filepath.Join(dir, sealFile))
	if err != nil || json.Unmarshal(text, &s) != nil {
		return nil
	}
	return s
}

func (s seal) verify(dir string) error {
	budget := int64(rereadBytes)
	for _, name := range slices.Sorted(maps.Keys(s)) {
		want, path := s[name], filepath.Join(dir, name)
		info, err := os.Stat(path)
		if errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s is missing", name)
		} else if err != nil {
			return err
		}
		if name != rootFile && want.fits(info) && want.Size > budget {
			continue
		}
		budget -= want.Size
		if sum, _, err := checksum(path, 0); err != nil {
			return err
		} else if sum != want.CRC || info.Size() != want.Size {
			return fmt.Errorf("%s has changed since it was written", name)
		}
	}
	return nil
}

// renew seals dir as it is now, reading only the files that s does not cover.
func (s seal) renew(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	next := seal{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil {
			return err
		}
		name := entry.Name()
		st := s[name]
		if name == rootFile || !st.fits(info) {
			st = stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}
			if st.CRC, _, err = checksum(filepath.Join(dir, name), 0); err != nil {
				return err
			}
		}
		next[name] = st
	}
	text, err := json.Marshal(next)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, sealFile), text, 0o600)
}

// verifySegments holds each segment to the CRC-32 that ends its file.
func (s *snapshot) verifySegments() error {
	for _, seg := range s.segments {
		file, ok := seg.Segment().(zap.PersistedSegment)
		if !ok {
			continue
		}
		sum, tail, err := checksum(file.Path(), crc32.Size)
		if errors.Is(err, fs.ErrNotExist) {
			continue // merged away since the snapshot
		} else if err != nil {
			return err
		}
		if sum != binary.BigEndian.Uint32(tail) {
			return fmt.Errorf("%s does not match its checksum", filepath.Base(file.Path()))
		}
	}
	return nil
}

// checksum returns the CRC-32 of a file but for its last n bytes, and those.
func checksum(path string, n int64) (sum uint32, tail []byte, err error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return 0, nil, err
	}
	h, tail := crc32.NewIEEE(), make([]byte, n)
	if _, err = io.CopyN(h, f, info.Size()-n); err == nil {
		_, err = io.ReadFull(f, tail)
	}
	return h.Sum32(), tail, err
}
