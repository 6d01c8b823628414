package ingest

import (
	"fmt"
	"strings"
)

// The limits on one record. docs/limits.md lists them, with those of packages email and limit.
const (
	// Analysis takes many times a text's size, and a stored post meets it again at every reindex.
	maxPostText = 8 << 20
	// An issue's key, title, site and people are repeated in each of its comments.
	maxNameSize = 1000

	// Each JSON value or XML element takes far more memory than its few bytes.
	maxRecordValues = 1_000_000
	maxComments     = 20_000 // of one Jira issue
)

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
