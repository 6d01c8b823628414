package classify

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/perflore/perflore/index/internal/prose"
)

// settleVersions decides, with the whole thread in view, which numbers are a JDK's.
// "acme-21.0.3" is one if the thread runs its bin/java. A bare "22.0.1" is none
// if the thread gives such a number to another product.
func (r *reading) settleVersions() {
	homes := sync.OnceValue(r.javaHomes)
	rivalled := false
	for w := range r.wordsOf(prose.Version) {
		switch release := prose.ReleaseOf(strings.TrimLeftFunc(w.Value, isNoDigit)); {
		case release == "":
		case slices.ContainsFunc(homes(), func(home string) bool { return strings.HasSuffix(home, w.Value) }):
			w.Stem, w.Value = prose.JDK, release
		default:
			rivalled = rivalled || len(homes()) == 0
		}
	}
	if !rivalled {
		return
	}
	for w := range r.wordsOf(prose.JDK) {
		if w.Text == w.Value && prose.ReleaseOf(w.Value) != "" && strings.Contains(w.Value, ".") {
			w.Stem = prose.Version
		}
	}
}

func (r *reading) wordsOf(placeholder string) iter.Seq[*prose.Word] {
	return func(yield func(*prose.Word) bool) {
		for _, s := range r.statements {
			for i := range s.words {
				if s.words[i].Stem == placeholder && !yield(&s.words[i]) {
					return
				}
			}
		}
	}
}

var javaHomeRE = regexp.MustCompile(`([\w.+-]+)/bin/java\b`)

// javaHomes lists the first folders whose bin/java the thread runs.
func (r *reading) javaHomes() []string {
	const most = 50
	var homes []string
	for _, p := range r.Posts {
		for _, m := range javaHomeRE.FindAllStringSubmatch(p.Body, most-len(homes)) {
			homes = append(homes, m[1])
		}
	}
	return homes
}

func isNoDigit(r rune) bool { return r < '0' || r > '9' }
