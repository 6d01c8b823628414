package analyze

import (
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
)

// JDKTerm is the term of a version's feature release, however it was spelled.
func JDKTerm(v jdk.Version) string { return "jdk" + strconv.Itoa(v.Feature) }

// startsWithJDKName reports whether a word is "Java" or "Temurin", or runs on into a number as "jdk23" does.
func startsWithJDKName(word string) bool {
	if at := strings.IndexAny(word, "0123456789_"); at >= 0 {
		word = word[:at]
	}
	return jdk.IsName(word)
}
