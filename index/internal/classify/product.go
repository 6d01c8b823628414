package classify

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
)

// settleVersions decides, with the whole thread in view, which numbers are a JDK's.
// "acme-21.0.3" is one if the thread runs its bin/java, and "17" if the thread speaks of JDKs.
// A bare "22.0.1" is none if the thread gives such a number to another product.
func (r *reading) settleVersions() {
	r.spelt = r.speltReleases()
	spelt := r.spelt
	if len(spelt) > 0 {
		for _, s := range r.statements {
			s.words.MarkReleases(func(n string) bool { return isNear(n, spelt) })
		}
	}
	homes := sync.OnceValue(r.javaHomes)
	var unowned []*prose.Word
	rivalled := false
	for w, before := range r.wordsOf(prose.Version) {
		isHome := func(home string) bool { return strings.HasSuffix(home, w.Value) }
		switch release := prose.ReleaseOf(strings.TrimLeftFunc(w.Value, isNoDigit)); {
		case release == "":
		case spelt[w.Value], slices.ContainsFunc(homes(), isHome):
			w.Stem, w.Value = prose.JDK, release
		case release == w.Value && (len(before) == 0 || namesNoProduct.Opens(before[len(before)-1:])):
			unowned = append(unowned, w)
		default:
			rivalled = rivalled || len(homes()) == 0
		}
	}
	var bare []*prose.Word
	for w := range r.wordsOf(prose.JDK) {
		if w.Text == w.Value && prose.ReleaseOf(w.Value) != "" && strings.Contains(w.Value, ".") && !spelt[w.Value] {
			bare = append(bare, w)
		}
	}
	if rivalled {
		restem(bare, prose.Version)
	} else if len(bare)+len(spelt) > 0 {
		restem(unowned, prose.JDK)
	}
}

var namesNoProduct = prose.Compile("that|the|but|is|was|of|for|while|whereas|because|so|after|before|under|as|vs|or|,|;")

func restem(words []*prose.Word, placeholder string) {
	for _, w := range words {
		w.Stem = placeholder
	}
}

// speltReleases returns the JDKs that the report names as such, each also by its feature release.
func (r *reading) speltReleases() map[string]bool {
	var spelt map[string]bool
	add := func(release string) {
		if spelt == nil {
			spelt = map[string]bool{}
		}
		spelt[withoutBuild(release)], spelt[strconv.Itoa(number(release).Feature)] = true, true
	}
	for _, w := range r.headline().words {
		if isJDK(w) && w.Text != w.Value {
			add(w.Value)
		}
	}
	for _, m := range r.Lead().Report.Mentions {
		if m.Kind == extract.JDKMention && m.Text != m.Value {
			add(m.Value)
		}
	}
	return spelt
}

// isNear reports whether a bare number is a long-term release, one that is spelt out, or a recent one before that.
// An 8 counts threads and cores too often.
func isNear(bare string, spelt map[string]bool) bool {
	const oldestRecent, widestGap = 17, 4
	n, err := strconv.Atoi(bare)
	if err != nil || n <= 8 {
		return err == nil && spelt[bare]
	}
	for later := n; later <= n+widestGap && (later <= n+1 || n >= oldestRecent); later++ {
		if spelt[strconv.Itoa(later)] {
			return true
		}
	}
	return prose.IsLTS(bare)
}

// wordsOf yields each placeholder of one kind, with the words before it.
func (r *reading) wordsOf(placeholder string) iter.Seq2[*prose.Word, prose.Words] {
	return func(yield func(*prose.Word, prose.Words) bool) {
		for _, s := range r.statements {
			for i := range s.words {
				if s.words[i].Stem == placeholder && !yield(&s.words[i], s.words[:i]) {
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
