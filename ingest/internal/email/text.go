package email

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text returns data as valid UTF-8 with "\n" line endings and no NUL.
func Text(data []byte) string {
	if !utf8.Valid(data) || bytes.HasPrefix(data, []byte("\ufeff")) {
		data, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // replaces, never fails
	}
	s := string(data)
	if strings.IndexByte(s, '\r') >= 0 || strings.IndexByte(s, 0) >= 0 {
		s = controls.Replace(s)
	}
	return s
}

var controls = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\x00", "")

// Trim removes blank lines from both ends, and keeps the first line's indent.
func Trim(s string) string {
	s = strings.TrimRight(s, " \t\n")
	blank := len(s) - len(strings.TrimLeft(s, " \t\n"))
	return s[strings.LastIndexByte(s[:blank], '\n')+1:]
}

// IsBinary reports whether data starts with more control bytes than text has.
func IsBinary(data []byte) bool {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return false
	}
	data = data[:min(len(data), 1024)]
	n := 0
	for _, c := range data {
		if c < '\b' || c > '\r' && c < ' ' && c != '\x1b' {
			n++
		}
	}
	return n*50 > len(data) || bytes.HasPrefix(data, []byte("%PDF-"))
}
