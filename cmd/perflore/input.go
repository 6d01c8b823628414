package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxTextSize = 64 << 20

// readText reads a file, or standard input for "-".
func readText(cmd *cobra.Command, path string) (string, error) {
	in := cmd.InOrStdin()
	if path != "-" {
		f, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer f.Close()
		in = f
	}
	decoded := transform.NewReader(in, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, maxTextSize+1))
	if err != nil {
		return "", err
	}
	if len(text) > maxTextSize {
		return "", fmt.Errorf("%s is over the limit of %d MB of text", path, maxTextSize>>20)
	}
	return string(text), nil
}
