package classify

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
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
	defer r.adoptVendors()
	defer r.disownVersions()
	var unowned []*prose.Word
	rivalled := false
	for w, before := range r.wordsOf(prose.Version) {
		isHome := func(home string) bool { return strings.HasSuffix(home, w.Value) }
		switch release := prose.ReleaseOf(strings.TrimLeftFunc(w.Value, isNoDigit)); {
		case release == "":
		case spelt[release] && strings.HasPrefix(w.Value, release), slices.ContainsFunc(r.homes(), isHome):
			w.Stem, w.Value = prose.JDK, release
		case release == w.Value && (len(before) == 0 || namesNoProduct.Opens(before[len(before)-1:])):
			unowned = append(unowned, w)
		default:
			rivalled = rivalled || len(r.homes()) == 0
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

// isOfJDK reports whether the thread is in one of the JDK's own trackers.
func (r *reading) isOfJDK() bool {
	return fact.IsJDKBug(r.ID) || strings.HasPrefix(r.ID, "openjdk/")
}

// isOtherProject reports whether it is in another project's, where a bare number is that project's own.
func (r *reading) isOtherProject() bool { return r.Issue != nil && !r.isOfJDK() }

// speltLine reports whether the report names a release of the same line as a JDK.
func (r *reading) speltLine(release string) bool {
	return r.spelt[strconv.Itoa(number(release).Feature)]
}

var (
	upgradesProduct = prose.Compile(upgrade + " ~2 from #jdk|#version|#number to #jdk|#version|#number")
	javaTalk        = prose.Compile("jdk|java|jvm|jre|openjdk|runtime|hotspot")
)

// disownVersions takes from the JDK the bare numbers that the thread gives to another product: "Gatehouse 21",
// "upgraded Gatehouse from 20 to 21". In another project's tracker, it also takes those with no word of Java to go by.
func (r *reading) disownVersions() {
	if r.isOfJDK() {
		return
	}
	r.foreign = map[string]bool{}
	speaksOfJava := len(r.spelt) > 0
	for _, s := range r.statements {
		w := s.words
		speaksOfJava = speaksOfJava || javaTalk.In(w) || slices.ContainsFunc(w, isSpeltJDK)
		for i := 2; i < len(w); i++ {
			if isProduct(w[i-1]) && prose.ReleaseOf(w[i].Value) != "" && !isSpeltJDK(w[i]) &&
				(isVersion(w[i]) || w[i].Stem == prose.Number) {
				r.foreign[w[i].Value] = true
			}
		}
		for start, end := range upgradesProduct.All(w) {
			if slices.ContainsFunc(w[start+1:end], isProduct) && !slices.ContainsFunc(w[start:end], isSpeltJDK) &&
				!javaTalk.In(w[start:end]) && (r.isOtherProject() || !prose.IsLTS(w[end-1].Value)) {
				r.foreign[w[end-3].Value], r.foreign[w[end-1].Value] = true, true
			}
		}
	}
	for w, before := range r.wordsOf(prose.JDK) {
		isNamed := isSpeltJDK(*w) || len(before) > 0 && jdk.IsName(before[len(before)-1].Text) || r.spelt[w.Value]
		if !isNamed && (r.foreign[w.Value] || r.isOtherProject() && !speaksOfJava) {
			w.Stem = prose.Version
		}
	}
}

func isSpeltJDK(w prose.Word) bool { return isJDK(w) && w.Text != w.Value }

// isProduct reports whether a word inside a sentence is written as a name, and is not a JDK's.
func isProduct(w prose.Word) bool {
	return w.IsName() && !jdk.IsName(w.Text) && !javaTalk.Opens(prose.Words{w}) && !namesNoProduct.Opens(prose.Words{w})
}

var sameJDK = prose.Compile("same jdk|java|jvm|#jdk !flag|option|args|argument|setting|parameter|vendor|code|program|"+
	"application|app|process|instance|heap|config|configuration|source|class",
	"#jdk ~1 in|for both|either case|run|test", "#jdk in the #number case", "#jdk on|for both !#os|#arch|#gc",
	"both ~1 on|with|use #jdk !and", "jdk|java|jvm ~1 unchanged", "jdk|java|jvm ~1 not change")

// keepsItsJDK reports whether the report says that both sides ran on one JDK, and names no second.
func (r *reading) keepsItsJDK() bool {
	said, named := false, map[string]bool{}
	for _, s := range r.statements {
		said = said || s.place != inReply && asserts(sameJDK, s.words) && !qualified.In(s.words)
		for _, release := range s.words.Values(prose.JDK) {
			named[release] = true
		}
	}
	return said && len(named) <= 1 && !r.isOfJDK()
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
		if isSpeltJDK(w) {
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
