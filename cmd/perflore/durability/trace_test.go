package durability

import (
	"bytes"
	"io/fs"
	"os"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// traces returns the files of the folder that hold word, in any case: as it is, or inside
// a zstd frame at any offset, whether a row still owns that frame or its page is free.
func (f folder) traces(word string) (files []string) {
	must(f.t, fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && holds([]byte(f.read(name)), []byte(strings.ToLower(word))) {
			files = append(files, name)
		}
		return err
	}))
	return files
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
