package prose

import (
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
)

// withVersions finds the versions that only their place in a sentence shows
// to be such: "slower on 21 than on 17", "since 3.2".
func (w Words) withVersions() Words {
	for i := 1; i < len(w); i++ {
		if w[i].Stem != Number && w[i].Stem != Version {
			continue
		}
		if i+2 < len(w) && movedToJDK.Opens(w[i-1:]) && isRecent(w[i].Value) && jdk.Compare(w[i].Value, w[i+2].Value) < 0 {
			w[i].Stem = JDK
		} else if first := w.pairedWith(i); first >= 0 {
			w[first].Stem, w[i].Stem = JDK, JDK
		} else if release := w.releaseAt(i); release != "" {
			w[i].Stem, w[i].Value = JDK, release
		} else if strings.Contains(w[i].Value, ".") && w.namesVersionAt(i) || w.isMajorVersion(i) {
			w[i].Stem = Version
		}
	}
	return w
}

var (
	beforeVersion = Compile("in|since|version|release|than|compared|between|upgrade|bump")
	// "Tomcat 11.0.2" is no JDK, but "since 21.0.3" is.
	beforeUpdate   = Compile("in|into|on|since|than|version|from|to|with|between|and")
	beforeFeature  = Compile("in|on|since|version")
	comparedTo     = Compile("compared|relative to|with", "slower|slow than")
	movedToVersion = Compile("to|from version")
	movedToJDK     = Compile("from #number to #jdk")
	joinsVersions  = Compile("to|and|vs")
)

var (
	// notCounted are words that a number before them cannot count.
	notCounted = Compile(",|:|;|?|than|and|or|but|with|when|compared|vs|it|the|we|i|you|they|our|my|this|that|there|" +
		"is|was|has|had|does|did|too|as|so|because|which|where|while|now|again|last|instead|yesterday|everything|" +
		"slower|faster|made|takes|took|needs|uses")
	movedFrom     = Compile("move|upgrade|migrate|switch|going|went from #number to #number")
	movedShort    = Compile("we|i|after|since move|upgrade|migrate|switch|going|went #number to #number")
	mover         = Compile("we|i|after|since|when")
	jdkMoved      = Compile("jdk|java|jvm|jre ~2 from #number to #number")
	slowerBetween = Compile("slower|slowdown|regression|regressed between #number and #number")
	slowerOne     = Compile("#number ~2 slower|faster than #number")
)

var (
	movedObject = Compile("we|i|after|since move|migrate|upgrade ~3 from #number to #number")
	counted     = Compile("thread|pool|size|count|core|worker|limit|partition|shard")
)

// movesSomething reports whether w[i] ends "after moving one cell from 17 to 21".
func (w Words) movesSomething(i int) bool {
	start, end, ok := movedObject.Find(w[:i+1])
	return ok && end == i+1 && !counted.In(w[start:end]) && !slices.ContainsFunc(w[start+1:end], Word.IsName)
}

// countsNothing reports whether no noun follows the number w[i].
func (w Words) countsNothing(i int) bool { return i+1 == len(w) || notCounted.Opens(w[i+1:]) }

// pairedWith returns the place of the 17 if w[i] is the 21 of "we moved from 17 to 21"
// or of "17 is faster than 21", and else -1.
func (w Words) pairedWith(i int) int {
	endsHere := func(p *Phrases) bool {
		if !isRecent(w[i-2].Value) || !isRecent(w[i].Value) {
			return false
		}
		_, end, ok := p.Find(w[:i+1])
		return ok && end == i+1
	}
	switch {
	case w[i].Stem != Number || i < 2:
		return -1
	case endsHere(jdkMoved):
		return i - 2
	case !w.countsNothing(i):
		return -1
	case endsHere(slowerBetween):
		return i - 2
	}
	if verb := i - 4; verb >= 0 && movedFrom.Opens(w[verb:]) && IsLTS(w[i-2].Value) && IsLTS(w[i].Value) &&
		(verb == 0 || mover.Opens(w[verb-1:])) {
		return i - 2
	}
	if i >= 4 && IsLTS(w[i-2].Value) && IsLTS(w[i].Value) && (movedShort.Opens(w[i-4:]) || w.movesSomething(i)) {
		return i - 2
	}
	start, end, ok := slowerOne.Find(w[:i+1])
	if ok && end == i+1 && (start == 0 || w[start-1].Stem == ":") && isRecent(w[start].Value) && isRecent(w[i].Value) {
		return start
	}
	return -1
}

func isRecent(number string) bool {
	const oldest, newest = 17, 29
	n, _ := strconv.Atoi(number)
	return IsLTS(number) || n >= oldest && n <= newest
}

var (
	placesRelease = Compile("on|in|into|under|with|from|than|since|as|vs|behind|between|had|running|using")
	movesTo       = Compile("move|upgrade|update|migrate|switch|downgrade|back|revert to")
	listsRelease  = Compile("#jdk to|and|or|vs|for", "good|bad|fine|ok|fast|slow|affected|unaffected :")
	opensPair     = Compile("#number to|and|vs #number|#jdk")
	hasVerb       = Compile("#number is|was|has|had|does|did|takes|took|needs|uses")
)

// MarkReleases makes a JDK of each bare number that stands where a release would, and is a likely one.
// It is for a thread that is known to speak of JDKs: "ever since I switched from 17".
func (w Words) MarkReleases(isLikely func(number string) bool) {
	isBare := func(i int) bool {
		return w[i].Stem == JDK || w[i].Stem == Number && digits(w[i].Text) > 0 && isLikely(w[i].Value)
	}
	for i := range w {
		if w[i].Stem != Number || !isBare(i) {
			continue
		}
		stands := i > 0 && placesRelease.Opens(w[i-1:]) ||
			i > 1 && (movesTo.Opens(w[i-2:]) || listsRelease.Opens(w[i-2:])) ||
			(i == 0 || endsClause(w[i-1]) || w[i-1].Stem == ":") && hasVerb.Opens(w[i:])
		if opensPair.Opens(w[i:]) {
			stands = stands && isBare(i+2) && (w[i+2].Stem == JDK || w.countsNothing(i+2))
		} else {
			stands = stands && w.countsNothing(i)
		}
		if stands {
			w[i].Stem = JDK
		}
	}
}

// IsLTS reports whether a number is that of a long-term release, which people name without "JDK".
func IsLTS(number string) bool { return slices.Contains([]string{"8", "11", "17", "21", "25"}, number) }

// namesVersionAt reports whether the decimal number w[i] is a version: "since 3.2", "Gantry 5.4 and 5.6".
func (w Words) namesVersionAt(i int) bool {
	before := w[max(0, i-2):i]
	return beforeVersion.In(before) || movesTo.Opens(before) && w.countsNothing(i) ||
		i > 1 && w[i-1].IsName() || before[0].Stem == Version && joinsVersions.In(before)
}

// isMajorVersion reports whether the whole number w[i] is a product's version: "after the move to Gantry 6".
func (w Words) isMajorVersion(i int) bool {
	return i >= 3 && w[i].Stem == Number && w[i-1].IsName() && movesTo.Opens(w[i-3:]) && w.countsNothing(i)
}

// IsName reports whether a word inside a sentence is written as a product's name is.
func (w Word) IsName() bool { return w.Value == "" && w.Text != "" && isUpper(w.Text[0]) }

// The feature releases that a bare number can mean. Other products number
// theirs "9.0.1" too often for an update before 11 to count.
const (
	oldestFeature = 6
	oldestUpdated = 11
	newestFeature = 40
)

// releaseAt returns the JDK that the number w[i] means, or "".
func (w Words) releaseAt(i int) string {
	release := ReleaseOf(w[i].Value)
	if release == "" || digits(w[i].Text) == 0 {
		return ""
	}
	before := w[i-1 : i]
	switch {
	case jdk.IsName(w[i-1].Text): // a mailer wrapped the line after the name
	case w[i].Stem == Version && beforeUpdate.In(before):
	case w[i].Stem == Version:
		return ""
	case i > 1 && w[i-2].Stem == JDK && joinsVersions.In(before) && w[i].Value == release:
	case movedToVersion.In(w[max(0, i-2):i]): // which a project says of itself
		return ""
	case !beforeFeature.In(before) && !comparedTo.In(w[max(0, i-2):i]), w[i].Value != release:
		return ""
	case !w.countsNothing(i) && w[i-1].Stem != "version": // "in 20 places"
		return ""
	}
	return release
}

// ReleaseOf returns the JDK that a number would be if it were a JDK's, or "".
// It drops what a vendor appends: Corretto's 21.0.7.6.1 is 21.0.7.
func ReleaseOf(number string) string {
	if parts := strings.Split(number, "."); len(parts) > 3 {
		number = strings.Join(parts[:3], ".")
	}
	v, n := jdk.Scan(number)
	switch {
	case n == 0 || n < len(number) || v.Feature < oldestFeature || v.Feature > newestFeature:
		return ""
	case number == strconv.Itoa(v.Feature), v.Feature >= oldestUpdated && v.Update > 0:
		return number
	}
	return ""
}

// isProductVersion recognises "lucene-9.12.0".
func isProductVersion(lower string) bool {
	number := strings.TrimPrefix(strings.TrimLeft(lower, "abcdefghijklmnopqrstuvwxyz"), "-")
	return digits(number) > 0 && strings.Contains(number, ".") && strings.Trim(number, "0123456789.") == ""
}
