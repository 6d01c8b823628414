package pages

import (
	"cmp"
	"math"
	"slices"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest"
)

// place says where a thread is: its key, or else its list.
func place(s index.Summary) string { return cmp.Or(key(s.ID), s.List, s.Source) }

// key is the reference of a bug or pull request, and empty for a hash.
func key(ref string) string {
	if kind := ingest.Ref(ref).Kind(); kind == ingest.MailMessage || kind == ingest.FilePost {
		return ""
	}
	return ref
}

// evidence lists the kinds of artifact in a thread, and whether it has a workaround.
func evidence(s index.Summary) []string {
	return slices.DeleteFunc(slices.Clone(s.Has), func(has string) bool {
		return has == "comparison" || has == "cause" || has == "fix"
	})
}

const faint = index.CloseEnough

// A similar is a list of like threads.
type similar struct {
	*index.Similarities
	Unfolded int // how many show all their reasons
}

// likeness is a confidence in percent.
func likeness(confidence float64) int { return int(math.Round(100 * confidence)) }
