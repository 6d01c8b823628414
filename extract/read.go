package extract

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/inlining"
	"github.com/perflore/perflore/extract/internal/jfr"
	"github.com/perflore/perflore/extract/internal/logcomp"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/stacks"
)

// The limits of [Read] that hold for every format. Each streamed format has limits of its own.
const (
	MaxText = 64 << 20 // bytes that are no part of a streamed format
	MaxLine = 4 << 20  // bytes of a line in one
)

// headBytes is how much of an input tells its format.
const headBytes = 256 << 10

// Read is [All] for what a JVM or a profiler wrote, unedited and of any size.
// It streams a whole log of PrintInlining or LogCompilation into the report's
// Logs, and a JFR recording, the output of "jfr print" or collapsed stacks into
// a profile with its stacks. Text must be UTF-8. The error tells of a limit that
// was passed, or of a recording that cannot be read.
func Read(r io.Reader) (Report, error) {
	source := &stickyReader{Reader: r}
	in := bufio.NewReaderSize(source, headBytes)
	peeked, _ := in.Peek(headBytes) // source keeps the error
	head, lines := string(peeked), &lineReader{in: in}
	report := All("")
	var err error
	switch {
	case jfr.Is(head):
		report.Artifacts, err = jfr.Read(in)
	case logcomp.Is(head):
		report.Logs, err = logcomp.Read(lines.all, labelOf)
	case stacks.IsJSON(head):
		report.Artifacts, err = stacks.ReadJSON(in)
	case stacks.IsPrinted(head):
		report.Artifacts, err = stacks.ReadPrinted(lines.all)
	case stacks.IsCollapsed(head):
		report.Artifacts, err = stacks.ReadCollapsed(lines.all, labelOf)
	default:
		report, err = readText(in)
	}
	return report, cmp.Or(source.err, lines.err, err)
}

// IsRecording reports whether data opens as a JFR recording does, which is the one input that is no text.
func IsRecording(data []byte) bool { return jfr.Is(string(data[:min(len(data), 8)])) }

// A stickyReader remembers a failure, so that it is not taken for the end of the input.
type stickyReader struct {
	io.Reader
	err error
}

func (r *stickyReader) Read(p []byte) (n int, err error) {
	if r.err != nil {
		return 0, r.err
	}
	if n, err = r.Reader.Read(p); !errors.Is(err, io.EOF) {
		r.err = err
	}
	return n, err
}

type lineReader struct {
	in  io.Reader
	err error
}

// all yields the lines with their numbers.
func (r *lineReader) all(yield func(int, string) bool) {
	lines := bufio.NewScanner(r.in)
	lines.Buffer(nil, MaxLine)
	no := 1
	for lines.Scan() && yield(no, lines.Text()) {
		no++
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		r.err = fmt.Errorf("line %d is over the limit of %d MB", no, MaxLine>>20)
	}
}

var errTooMuchText = fmt.Errorf("the text is over the limit of %d MB; only logs, recordings and stacks may be longer",
	MaxText>>20)

// readText reads until the text ends, or shows itself to be a whole log.
func readText(in *bufio.Reader) (Report, error) {
	var text strings.Builder
	var signs inlining.LogSigns
	for !signs.Enough() {
		piece := nextPiece(in, MaxText)
		if piece == "" {
			report := All(text.String())
			report.Prose, report.Unread = proseOf(text.String(), report.Artifacts)
			return report, nil
		}
		if text.Len()+len(piece) > MaxText {
			return Report{}, errTooMuchText
		}
		text.WriteString(piece)
		signs.Count(piece)
	}
	return readLog(bufio.NewReaderSize(io.MultiReader(strings.NewReader(text.String()), in), headBytes))
}

// nextPiece returns some whole lines, or "" at the end. A line that passes longest is cut soon after.
func nextPiece(in *bufio.Reader, longest int) string {
	var piece strings.Builder
	for piece.Len() <= longest {
		part, err := in.ReadSlice('\n')
		piece.Write(part)
		if !errors.Is(err, bufio.ErrBufferFull) && (err != nil || piece.Len() >= headBytes) {
			break
		}
	}
	return strings.ToValidUTF8(piece.String(), "\uFFFD")
}

// readLog takes the compilers' lines out of a text, and reads the rest as [All] does.
func readLog(in *bufio.Reader) (Report, error) {
	var r logSplitter
	for before := 0; ; {
		piece := nextPiece(in, MaxLine+headBytes)
		if piece == "" {
			break
		} else if len(piece) > MaxLine+headBytes {
			return Report{}, fmt.Errorf("a line after line %d is over the limit of %d MB", before, MaxLine>>20)
		}
		for _, l := range repair.New(piece).Lines {
			l.No += before
			if err := r.read(l); err != nil {
				return Report{}, err
			}
		}
		before += strings.Count(piece, "\n")
	}
	report := inRepaired(&r.rest)
	// What is left of torn lines is no tree.
	report.Artifacts = slices.DeleteFunc(report.Artifacts, func(a Artifact) bool { return a.Kind == Inlining })
	report.Logs = r.logs.Logs()
	return report, r.logs.Err()
}
