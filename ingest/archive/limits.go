package archive

import (
	"io"

	"github.com/perflore/perflore/ingest/internal/limit"
)

// The limits on files. docs/limits.md lists them.
const (
	maxJSONPageSize = 256 << 20 // one JSON object, which may be a search page of many issues
	maxCSVSize      = 256 << 20
	maxPageValues   = 10_000_000
	maxPageIssues   = 100_000
	maxPackNesting  = 5 // layers of gzip and tar around a file

	// Archives of text shrink about tenfold, and a gzip bomb a thousandfold.
	maxExpansion  = 200
	freeExpansion = 256 << 20 // unpacked bytes that any file may give
)

// readRecordData reads all of r, which holds one record.
func readRecordData(r io.Reader, what string) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit.RecordSize+1))
	if len(data) > limit.RecordSize {
		return nil, limit.SizeError(what, limit.RecordSize)
	}
	return data, err
}
