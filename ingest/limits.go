package ingest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The limits on input. docs/limits.md lists them, with those of package email.
const (
	maxRecordSize   = 64 << 20  // one message, page, issue or text post
	maxJSONPageSize = 256 << 20 // one JSON object, which may be a search page of many issues
	maxPackNesting  = 5         // layers of gzip and tar around a file

	// Analysis takes many times a text's size, and a stored post meets it again at every reindex.
	maxPostText = 8 << 20
	// An issue's key, title, site and people are repeated in each of its comments.
	maxNameSize = 1000

	// Each JSON value or XML element takes far more memory than its few bytes.
	maxRecordValues = 1_000_000
	maxPageValues   = 10_000_000
	maxPageIssues   = 100_000
	maxComments     = 20_000 // of one Jira issue

	// Archives of text shrink about tenfold, and a gzip bomb a thousandfold.
	maxExpansion  = 200
	freeExpansion = 256 << 20 // unpacked bytes that any file may give
)

// errLimit marks input that is refused for its size: asking again will not help.
var errLimit = errors.New("over the limit")

func sizeError(what string, limit int) error {
	return fmt.Errorf("%s is %w of %d MiB", what, errLimit, limit>>20)
}

// cutText keeps the start of a long text, in whole lines where it can, and says so at its end.
func cutText(text string) string {
	if len(text) <= maxPostText {
		return text
	}
	text = clip(text, maxPostText)
	if end := strings.LastIndexByte(text, '\n'); end > maxPostText/2 {
		text = text[:end]
	}
	return fmt.Sprintf("%s\n\n(the rest is not read: over the limit of %d MiB)", text, maxPostText>>20)
}

// clip returns at most n bytes, without splitting a character.
func clip(text string, n int) string {
	if len(text) <= n {
		return text
	}
	return strings.ToValidUTF8(text[:n], "")
}

// checkValues counts the values in JSON or XML by the mark between them, "," or "<".
func checkValues(data []byte, mark string, limit int) error {
	if len(data) > limit && bytes.Count(data, []byte(mark)) > limit {
		return fmt.Errorf("it is %w of %d values", errLimit, limit)
	}
	return nil
}

// readRecordData reads all of r, which holds one record.
func readRecordData(r io.Reader, what string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxRecordSize+1))
	if len(data) > maxRecordSize {
		return nil, sizeError(what, maxRecordSize)
	}
	return data, err
}
