package archive

import (
	"archive/tar"
	"bufio"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// A fileReader is the state of one pass of [ReadFiles].
type fileReader struct {
	opt         FileOptions
	yield       func(Item) bool
	stopped     bool
	done, total int64

	// Of the file on disk that is being read:
	packed, unpacked int64
	reported         error // its latest error, which every layer around the fault meets again

	buffers []*bufio.Reader // one for each depth, since a tar has thousands of members
}

// An input is a file on disk, or what is inside one.
type input struct {
	place    string
	path     string // with slashes, through any tar
	top      string // see [topOf]
	named    bool
	unzipped bool
	decoded  bool
	depth    int
}

func (r *fileReader) emit(item Item) bool {
	r.stopped = r.stopped || !r.yield(item)
	return !r.stopped
}

func (r *fileReader) fail(place string, err error) bool {
	if fault, ok := errors.AsType[*streamFault](err); ok {
		if errors.Is(fault, r.reported) {
			return !r.stopped
		}
		r.reported = fault
	}
	return r.emit(Item{Place: place, Err: err})
}

func (r *fileReader) read(in input, stream *meter) {
	if len(r.buffers) <= in.depth {
		r.buffers = append(r.buffers, bufio.NewReaderSize(nil, sniffSize))
	}
	buffer := r.buffers[in.depth]
	buffer.Reset(stream)
	head, err := buffer.Peek(sniffSize)
	kind, reason := sniff(head, in)
	switch {
	case kind == kindUnusable && err != nil && !errors.Is(err, io.EOF):
		r.fail(in.place, err)
	case kind == kindUnusable:
		r.reject(in, reason)
	case kind == kindGzip || kind == kindTar:
		r.unpack(in, kind, buffer)
	case kind == kindMarkedText:
		in.depth, in.decoded = in.depth+1, true
		r.read(in, &meter{r: transform.NewReader(buffer, unicode.BOMOverride(unicode.UTF8.NewDecoder()))})
	default:
		r.readRecords(in, kind, buffer)
	}
}

// reject skips a side file, and fails for one that was meant to hold posts.
func (r *fileReader) reject(in input, reason string) {
	emptyMonth := reason == reasonEmpty && (in.unzipped || !in.named)
	if emptyMonth || !in.named && !promisesMail(in.path) {
		r.emit(Item{Place: in.place, Skipped: reason})
		return
	}
	r.fail(in.place, fmt.Errorf("%s: expected an mbox, a message, a Pipermail message page, Jira XML, JSON or CSV, GitHub JSON, or a text post", reason))
}

func (r *fileReader) unpack(in input, kind fileKind, packed io.Reader) {
	if in.depth++; in.depth > maxPackNesting {
		r.fail(in.place, fmt.Errorf("gzip and tar are nested %w of %d layers", limit.Err, maxPackNesting))
	} else if kind == kindGzip {
		r.readGzip(in, packed)
	} else {
		r.readTar(in, packed)
	}
}

func (r *fileReader) readGzip(in input, packed io.Reader) {
	unzipped, err := gzip.NewReader(packed)
	if err != nil {
		r.fail(in.place, asStreamFault("gzip", err))
		return
	}
	in.unzipped = true
	r.read(in, &meter{r: unzipped, layer: "gzip", count: r.expand})
}

func (r *fileReader) readTar(in input, packed io.Reader) {
	members := tar.NewReader(packed)
	for !r.stopped {
		header, err := members.Next()
		if errors.Is(err, io.EOF) {
			// The checksum of a gzip around it comes after the tar's end.
			if _, err = io.Copy(io.Discard, packed); err == nil {
				return
			}
		}
		if err != nil {
			r.fail(in.place, asStreamFault("tar", err))
			return
		}
		if !header.FileInfo().Mode().IsRegular() || header.Typeflag == tar.TypeXGlobalHeader || header.Typeflag == tar.TypeLink {
			continue
		}
		member := input{place: in.place + ": " + header.Name, path: path.Dir(in.path) + "/" + header.Name,
			top: in.top, depth: in.depth}
		if strings.HasPrefix(path.Base(header.Name), ".") {
			r.emit(Item{Place: member.place, Skipped: "hidden file"})
			continue
		}
		// A sparse member expands without any gzip.
		stream := &meter{r: members, layer: "tar", count: r.expand}
		if r.read(member, stream); stream.failed() {
			r.fail(member.place, stream.err)
			return
		}
	}
}

func (r *fileReader) expand(n int64) error {
	if r.unpacked += n; r.unpacked > freeExpansion+maxExpansion*r.packed {
		return fmt.Errorf("its expansion is %w of %d times; if it is sound, unpack it first", limit.Err, maxExpansion)
	}
	return nil
}

func (r *fileReader) readRecords(in input, kind fileKind, content *bufio.Reader) {
	folderList, private := listFromPath(in.path), ""
	if kind == kindMbox || kind == kindMessage {
		private = privatePlace(in, kind)
	}
	yield := func(rec ingest.Record, line int, err error) bool {
		place := in.place
		if line > 0 {
			place += ":" + strconv.Itoa(line)
		}
		if err != nil {
			return r.fail(place, err)
		}
		rec.List = r.listOf(rec, folderList)
		return r.emit(Item{Record: rec, Place: place, Private: private})
	}
	switch kind {
	case kindMbox:
		splitMbox(content, yield)
	case kindJiraXML:
		splitJiraXML(content, yield)
	case kindJiraCSV:
		splitJiraCSV(content, yield)
	case kindJSON:
		splitJSON(content, yield)
	default:
		data, err := readRecordData(content, "the file")
		yield(ingest.Record{Format: wholeFileFormats[kind], Data: data}, 0, err)
	}
}

var wholeFileFormats = map[fileKind]ingest.Format{kindMessage: ingest.Mail, kindMailPage: ingest.MailPage, kindText: ingest.Text}

// listOf returns the list that a record cannot know by itself.
func (r *fileReader) listOf(rec ingest.Record, folderList string) string {
	switch rec.Format {
	case ingest.Mail, ingest.MailPage, ingest.Text:
		if r.opt.List != "" || rec.Format != ingest.Mail || folderList == "" {
			return r.opt.List
		}
		if !rec.NamesItsList() {
			return folderList
		}
	}
	return ""
}

// A meter counts the bytes of a stream, and repeats its first error.
type meter struct {
	r     io.Reader
	layer string // "gzip" or "tar", if that is what can fail
	count func(n int64) error
	err   error
}

func (m *meter) Read(p []byte) (int, error) {
	if m.err != nil {
		return 0, m.err
	}
	n, err := m.r.Read(p)
	if m.count != nil {
		if over := m.count(int64(n)); over != nil {
			err = over
		}
	}
	if m.err = err; m.failed() {
		m.err = asStreamFault(m.layer, err)
	}
	return n, m.err
}

func (m *meter) failed() bool { return m.err != nil && !errors.Is(m.err, io.EOF) }

// A streamFault is an error of the disk, a gzip or a tar, after which no more can be read.
type streamFault struct {
	layer string
	cause error
}

func asStreamFault(layer string, err error) error {
	if fault, ok := errors.AsType[*streamFault](err); ok {
		return fault
	}
	return &streamFault{layer, err}
}

func (f *streamFault) Unwrap() error { return f.cause }

func (f *streamFault) Error() string {
	switch {
	case f.layer == "" || errors.Is(f.cause, limit.Err):
		return f.cause.Error()
	case errors.Is(f.cause, io.ErrUnexpectedEOF):
		return "the " + f.layer + " is cut off"
	}
	return "the " + f.layer + " is damaged: " + f.cause.Error()
}
