package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/perflore/perflore/extract"
)

// readInput gives read a file, or standard input for "-", unpacked if it is gzipped.
// Text comes as UTF-8. Anything else but a JFR recording is refused.
func readInput[T any](cmd *cobra.Command, path string, read func(io.Reader) (T, error)) (result T, err error) {
	in := cmd.InOrStdin()
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return result, err
		}
		defer f.Close()
		in = f
	}
	if in, err = gunzipped(in); err != nil {
		return result, fmt.Errorf("%s: %w", sideName(path), err)
	}
	text := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	head, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return result, fmt.Errorf("%s: %w", sideName(path), err)
	}
	if isBinary(head) && !extract.IsRecording(head) {
		return result, fmt.Errorf("%s is a binary file; give text, gzipped text or a JFR recording", sideName(path))
	}
	return read(text)
}

func gunzipped(in io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(in)
	magic, err := buffered.Peek(2)
	if string(magic) == "\x1f\x8b" {
		return gzip.NewReader(buffered)
	} else if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffered, err
}

// isBinary goes by control characters, of which a log has few and packed data a tenth.
func isBinary(head []byte) bool {
	const mostPercent = 2
	controls := 0
	for _, b := range head {
		if b < ' ' && !strings.ContainsRune("\t\n\r\f\b\x1b", rune(b)) {
			controls++
		}
	}
	return 100*controls > mostPercent*len(head) || bytes.IndexByte(head, 0) >= 0 ||
		bytes.HasPrefix(head, []byte("%PDF-"))
}

// readReport reads a text, a log or a recording.
func readReport(cmd *cobra.Command, path string) (extract.Report, error) {
	return readInput(cmd, path, func(in io.Reader) (extract.Report, error) {
		found, err := extract.Read(in)
		if err != nil {
			return found, fmt.Errorf("%s: %w", path, err)
		}
		return found, nil
	})
}

// readText reads a text that must fit in memory.
func readText(cmd *cobra.Command, path string) (string, error) {
	return readInput(cmd, path, func(in io.Reader) (string, error) {
		text, err := io.ReadAll(io.LimitReader(in, extract.MaxText+1))
		if len(text) > extract.MaxText {
			return "", fmt.Errorf("%s is over the limit of %d MB of text", path, extract.MaxText>>20)
		}
		return strings.ToValidUTF8(string(text), "\uFFFD"), err
	})
}
