package public

import (
	"reflect"

	"github.com/perflore/perflore/index/redact"
)

// scrubbed hides the addresses in an answer, which it changes in place.
func scrubbed[T any](ix *Index, answer *T, err error) (*T, error) {
	if err != nil {
		return nil, err
	}
	redact.Fields(answer, redact.Text, ix.spare)
	return answer, nil
}

// spare says which fields keep what looks like an address. It also empties the demo's URLs.
func (ix *Index) spare(name string, field reflect.Value) bool {
	switch name {
	case "MessageID": // a reference
		return true
	case "Toggle", "Filters": // the reader's own query
		return true
	case "URL", "URLs", "SourceURL":
		if ix.Invented {
			field.SetZero()
		}
	}
	return false
}
