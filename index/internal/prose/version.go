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
		if w.opensUpgrade(i) {
			w[i].Stem, w[i+2].Stem = JDK, JDK
		} else if release := w.releaseAt(i); release != "" {
			w[i].Stem, w[i].Value = JDK, release
		} else if strings.Contains(w[i].Value, ".") && w.namesVersionAt(i) {
			w[i].Stem = Version
		}
	}
	return w
}

var (
	beforeVersion = Compile("in|since|version|release|than|compared|between|upgrade|bump")
	// "Tomcat 11.0.2" is no JDK, but "since 21.0.3" is.
	beforeUpdate   = Compile("in|on|since|than|version|from|to|with|between|and")
	beforeFeature  = Compile("in|on|since|version")
	afterFeature   = Compile(",|:|;|?|than|and|or|but|with|when|compared|vs|it|the")
	comparedTo     = Compile("compared|relative to|with", "slower|slow than")
	movedToVersion = Compile("to|from version")
	joinsVersions  = Compile("to|and|vs")
)

var movedFrom = Compile("move|upgrade|migrate|switch from #number to #number")

// opensUpgrade reports whether w[i] is the 17 of "we moved from 17 to 21", with no noun that they could count.
func (w Words) opensUpgrade(i int) bool {
	return i >= 2 && movedFrom.Opens(w[i-2:]) && IsLTS(w[i].Value) && IsLTS(w[i+2].Value) &&
		(i+3 == len(w) || afterFeature.Opens(w[i+3:])) && (i == 2 || mover.Opens(w[i-3:]))
}

var mover = Compile("we|i|after|since|when")

// IsLTS reports whether a number is that of a long-term release, which people name without "JDK".
func IsLTS(number string) bool { return slices.Contains([]string{"8", "11", "17", "21", "25"}, number) }

// namesVersionAt reports whether the decimal number w[i] is a version: "since 3.2", "Gantry 5.4 and 5.6".
func (w Words) namesVersionAt(i int) bool {
	before := w[max(0, i-2):i]
	return beforeVersion.In(before) || i > 1 && isName(w[i-1]) || before[0].Stem == Version && joinsVersions.In(before)
}

// isName reports whether a word inside a sentence is written as a product's name is.
func isName(w Word) bool { return w.Value == "" && w.Text != "" && isUpper(w.Text[0]) }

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
	case i+1 < len(w) && !afterFeature.In(w[i+1:i+2]) && w[i-1].Stem != "version": // "in 20 places"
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
