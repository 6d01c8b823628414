// Package limit has the limits that files, sources and parsers share.
// docs/limits.md lists them, with those of the other packages.
package limit

import (
	"bytes"
	"errors"
	"fmt"
)

// RecordSize bounds one message, page, issue or text post.
const RecordSize = 64 << 20

// Err marks input that is refused for its size: asking again will not help.
var Err = errors.New("over the limit")

// SizeError says that what is larger than most bytes.
func SizeError(what string, most int) error {
	return fmt.Errorf("%s is %w of %d MiB", what, Err, most>>20)
}

// CheckValues counts the values in JSON or XML by the mark between them, "," or "<".
// Each takes far more memory than its few bytes.
func CheckValues(data []byte, mark string, most int) error {
	if len(data) > most && bytes.Count(data, []byte(mark)) > most {
		return fmt.Errorf("it is %w of %d values", Err, most)
	}
	return nil
}
