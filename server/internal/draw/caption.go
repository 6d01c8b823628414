package draw

import (
	"slices"
	"strings"
)

var clauseWords = strings.Fields(`i we you they it is are was were be will would can like here follows example
	get got gives prints takes`)

// IsLeadIn reports whether a label is a piece of a sentence, such as "it was" or "we get code like".
// That can tell which side a run is on, but it reads well only where the author put it.
func IsLeadIn(label string) bool {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(label, ",", " ")))
	return len(words) > 1 && slices.ContainsFunc(words, func(w string) bool { return slices.Contains(clauseWords, w) })
}
