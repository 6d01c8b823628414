package tools

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/perflore/perflore/index"
)

// answerBytes is about 10,000 tokens, past which assistants begin to cut answers for themselves.
const answerBytes = 32_000

// compact is the JSON that a model reads. The SDK's own would spell each quote's ">" in six bytes.
func compact[T any](v T) string {
	var out strings.Builder
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(v) // the SDK encodes the same value, and reports what cannot be
	return strings.TrimSuffix(out.String(), "\n")
}

// fit returns what build makes of the longest lists, from most down, that take no more than room.
func fit[T any](room, most int, build func(n int) T) T {
	for n := most; ; n = n * 2 / 3 {
		if v := build(n); n == 0 || len(compact(v)) <= room {
			return v
		}
	}
}

// notes are sentences for the model.
type notes []string

func (n *notes) add(format string, args ...any) { *n = append(*n, fmt.Sprintf(format, args...)) }

// first returns up to n items, and notes how many there were.
func first[T any](items []T, n int, name string, told *notes) []T {
	if len(items) <= n {
		return items
	}
	told.add("%s has %d of %d.", name, n, len(items))
	return items[:n]
}

func clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return strings.ToValidUTF8(s[:n], "") + "…"
}

func brief(s index.Summary) index.Summary {
	s.Title, s.Author = clip(s.Title, 300), clip(s.Author, 100)
	return s
}
