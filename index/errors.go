package index

import (
	"errors"
	"fmt"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// Errors that callers tell apart with [errors.Is].
var (
	// ErrNotFound says that no thread or artifact has a reference.
	ErrNotFound = errors.New("not found")
	// ErrBadRequest says that a request is malformed or past a limit.
	ErrBadRequest = errors.New("bad request")
	// ErrUnavailable says to ask again later: the search cluster gave no complete answer, or the index is being built.
	ErrUnavailable = fulltext.ErrUnavailable
)

// A requestError is one of the errors above, with a message of its own.
type requestError struct {
	kind error
	msg  string
}

func (e requestError) Error() string { return e.msg }
func (e requestError) Unwrap() error { return e.kind }

func notFound(format string, args ...any) error {
	return requestError{ErrNotFound, fmt.Sprintf(format, args...)}
}

func badRequest(format string, args ...any) error {
	return requestError{ErrBadRequest, fmt.Sprintf(format, args...)}
}
