package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/perflore/perflore/extract"
)

// readInput gives read a file, or standard input for "-". Text comes as UTF-8.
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
	return read(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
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
