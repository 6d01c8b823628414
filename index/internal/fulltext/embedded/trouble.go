package embedded

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/blevesearch/bleve/v2/index/scorch"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// bleve reports its goroutines' errors to a callback that is looked up by name, with the folder.
const troubleCallback = "perflore"

var troubles sync.Map // folder to context.CancelCauseFunc

func init() { scorch.RegistryAsyncErrorCallbacks[troubleCallback] = hearTrouble }

func hearTrouble(err error, dir string) {
	if !errors.Is(err, scorch.ErrAsyncPanic) {
		// bleve tries a failed write again at once, which on a full disk takes a whole core.
		time.Sleep(100 * time.Millisecond)
	} else if fail, ok := troubles.Load(dir); ok {
		fail.(context.CancelCauseFunc)(fmt.Errorf("%w: %w", fulltext.ErrCorrupt, err))
	}
}

// watch returns a context that ends when one of bleve's goroutines for dir has
// died. A batch would wait for it for ever.
func watch(dir string) context.Context {
	alive, fail := context.WithCancelCause(context.Background())
	troubles.Store(dir, fail)
	return alive
}

// damage marks err as one that a rebuild mends, unless the system refused a
// file: a full disk is no reason to throw an index away.
func damage(err error) error {
	if _, refused := errors.AsType[*fs.PathError](err); refused || err == nil || errors.Is(err, fulltext.ErrCorrupt) {
		return err
	}
	return fmt.Errorf("%w: %w", fulltext.ErrCorrupt, err)
}
