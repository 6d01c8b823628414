// Package archive reads files and folders into records.
package archive

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// FileOptions are the options of [ReadFiles].
type FileOptions struct {
	// List names the mailing list of all mail and text. Without it, a message's
	// list is the one that it names, or else the one that its folder is named for.
	List string
	// Progress, if set, is told how many bytes of the files on disk have been read.
	Progress func(done, total int64)
}

// An Item is one outcome of reading files: a skipped file if Skipped is set,
// a failure if Err is set, and otherwise a record.
type Item struct {
	Record  ingest.Record
	Place   string // "archive.tar.gz: 2026-March.txt:120": the file, any member, and any line
	Private string // why its folder or file name marks a mail as not public: "draft"
	Skipped string // why: "index page", "not an archive"
	Err     error  // the cause, without the place
}

// ReadFiles yields the records in files and folders, each known by its content,
// through gzip and tar. Paths are read in the order given, and a folder in order
// of name. Reading goes on after every error. A file that holds no posts is
// skipped if it was found in a folder or a tar, and an error if it was named.
func ReadFiles(paths []string, opt FileOptions) iter.Seq[Item] {
	return func(yield func(Item) bool) {
		r := fileReader{opt: opt, yield: yield}
		var files []diskFile
		for _, path := range paths {
			top := topOf(path)
			for _, f := range findFiles(path) {
				f.top = top
				files = append(files, f)
			}
		}
		for _, f := range files {
			r.total += f.size
		}
		r.report()
		for _, f := range files {
			if r.readDiskFile(f); r.stopped {
				return
			}
		}
	}
}

// A diskFile is a file to read, or the reason not to.
type diskFile struct {
	path    string
	top     string
	size    int64
	named   bool
	skipped string
	err     error
}

func findFiles(path string) []diskFile {
	info, err := os.Stat(path)
	if err != nil {
		return []diskFile{{path: path, err: err}}
	}
	if !info.IsDir() {
		return []diskFile{{path: path, size: info.Size(), named: true}}
	}
	if files := appendFolder(nil, path, []fs.FileInfo{info}); len(files) > 0 {
		return files
	}
	return []diskFile{{path: path, skipped: "empty folder"}}
}

// appendFolder follows links, but never back into a folder above.
func appendFolder(files []diskFile, folder string, above []fs.FileInfo) []diskFile {
	entries, err := os.ReadDir(folder)
	if err != nil {
		files = append(files, diskFile{path: folder, err: err})
	}
	for _, entry := range entries {
		f := diskFile{path: filepath.Join(folder, entry.Name())}
		info, err := os.Stat(f.path)
		switch {
		case strings.HasPrefix(entry.Name(), ".") && !isMaildir(f.path):
			f.skipped = "hidden file"
		case err != nil:
			f.err = err
		case entry.Name() == "tmp" && isMaildir(folder):
			continue // deliveries that are not finished
		case slices.ContainsFunc(above, func(a fs.FileInfo) bool { return os.SameFile(a, info) }):
			f.skipped = "link to a folder above"
		case info.IsDir():
			files = appendFolder(files, f.path, append(above, info))
			continue
		case !info.Mode().IsRegular():
			f.skipped = "not a regular file"
		default:
			f.size = info.Size()
		}
		files = append(files, f)
	}
	return files
}

func isMaildir(folder string) bool {
	info, err := os.Stat(filepath.Join(folder, "cur"))
	return err == nil && info.IsDir()
}

func (r *fileReader) readDiskFile(f diskFile) {
	end := r.done + f.size
	if f.err == nil && f.skipped == "" {
		f.err = r.open(f, end)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](f.err); ok {
		f.err = pathErr.Err // the place has the path
	}
	if f.err != nil || f.skipped != "" {
		r.emit(Item{Place: f.path, Skipped: f.skipped, Err: f.err})
	}
	r.done = end
	r.report()
}

func (r *fileReader) open(f diskFile, end int64) error {
	file, err := os.Open(f.path)
	if err != nil {
		return err
	}
	defer file.Close()
	abs, err := filepath.Abs(f.path) // for the name of its folder
	if err != nil {
		return err
	}
	r.packed, r.unpacked, r.reported = 0, 0, nil
	in := input{place: f.path, path: filepath.ToSlash(abs), top: f.top, named: f.named}
	r.read(in, &meter{r: file, count: func(n int64) error {
		r.packed += n
		r.done = min(r.done+n, end)
		r.report()
		return nil
	}})
	return nil
}

func (r *fileReader) report() {
	if r.opt.Progress != nil && !r.stopped {
		r.opt.Progress(r.done, r.total)
	}
}
