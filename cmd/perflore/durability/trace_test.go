package durability

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"strings"

	zap "github.com/blevesearch/zapx/v17"
	"github.com/klauspost/compress/zstd"
)

// traces returns the files of the folder that hold word, in any case: as it is, as a term of a segment,
// or inside a zstd frame at any offset, whether a row still owns that frame or its page is free.
func (f folder) traces(word string) (files []string) {
	must(f.t, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(f.path(name))
		if errors.Is(err, fs.ErrNotExist) { // a running server has merged it away
			return nil
		}
		if holds(append(data, f.terms(name, data)...), []byte(strings.ToLower(word))) {
			files = append(files, name)
		}
		return err
	}))
	return files
}

// terms spells out a segment's dictionaries, which also have the terms of deleted documents.
// A segment that is still being written, which its checksum shows, cannot be opened.
func (f folder) terms(name string, data []byte) (all []byte) {
	end := len(data) - crc32.Size
	if !strings.HasSuffix(name, ".zap") || end <= 0 || fmt.Sprintf("%08x", crc32.ChecksumIEEE(data[:end])) != fmt.Sprintf("%x", data[end:]) {
		return nil
	}
	segment, err := new(zap.ZapPlugin).Open(newFolder(f.t).write("copy.zap", string(data)))
	must(f.t, err)
	defer segment.Close()
	for _, field := range segment.Fields() {
		dictionary, err := segment.Dictionary(field)
		must(f.t, err)
		terms := dictionary.AutomatonIterator(nil, nil, nil)
		for term, _ := terms.Next(); term != nil; term, _ = terms.Next() {
			all = append(append(all, ' '), term.Term...)
		}
	}
	return all
}

func holds(data, word []byte) bool {
	if bytes.Contains(bytes.ToLower(data), word) {
		return true
	}
	const magic = "\x28\xb5\x2f\xfd"
	for _, rest := range bytes.Split(data, []byte(magic))[1:] {
		// What follows the frame is an error, and what came before that is the frame.
		if frame, _ := zstd.DecodeTo(nil, append([]byte(magic), rest...)); bytes.Contains(bytes.ToLower(frame), word) {
			return true
		}
	}
	return false
}

func (f folder) wantNoTrace(words ...string) {
	f.t.Helper()
	for _, word := range words {
		if files := f.traces(word); files != nil {
			f.t.Fatalf("%s is still in %v", word, files)
		}
	}
}

// wantFound also shows that the search of the files' bytes can see the words.
func (f folder) wantFound(words ...string) {
	f.t.Helper()
	for _, word := range words {
		if !strings.Contains(f.run("search", "--json", word).stdout, `"snippet"`) || f.traces(word) == nil {
			f.t.Fatalf("%s is not found; it is in %v", word, f.traces(word))
		}
	}
}
