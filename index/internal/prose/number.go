package prose

import (
	"regexp"
	"strconv"
	"strings"
)

// units turn the number before them into another placeholder.
var units = func() map[string]string {
	m := map[string]string{"%": Percent, "percent": Percent, "x": Times, "×": Times, "times": Times, "fold": Times, "-fold": Times}
	for unit := range strings.FieldsSeq(`ns us µs ms s sec secs second seconds min mins minute minutes hour hours
		milliseconds microseconds nanoseconds ns/op us/op ms/op ops/s kb mb gb kib mib gib`) {
		m[unit] = Quantity
	}
	return m
}()

var numerals = map[string]Word{
	"twice": {Times, "2"}, "two": {Number, "2"}, "three": {Number, "3"}, "four": {Number, "4"},
	"five": {Number, "5"}, "six": {Number, "6"}, "ten": {Number, "10"},
}

// 24-ea, 24-ea+20
var earlyBuildRE = regexp.MustCompile(`^(\d\d)-ea\b`)

// addNumber adds a field that opens with a digit. Of a range it keeps the upper end.
func (w Words) addNumber(field string) Words {
	if isBugNumber(field) {
		return append(w, Word{Bug, "JDK-" + field})
	}
	if m := earlyBuildRE.FindStringSubmatch(field); m != nil {
		return append(w, Word{JDK, m[1]})
	}
	end := len(field) - len(strings.TrimLeft(field, "0123456789.,"))
	value, rest := field[:end], strings.ToLower(field[end:])
	if upper := strings.TrimLeft(rest, "%x-–~"); upper != "" && isDigit(upper[0]) && strings.ContainsAny(rest, "-–") {
		return w.addNumber(strings.ReplaceAll(upper, "-", " "))
	}
	switch {
	case strings.Count(value, ".") >= 2, strings.HasSuffix(value, ".") && rest == "x":
		return append(w, Word{Version, value})
	case rest == "":
		return append(w, Word{Number, value})
	case units[rest] != "":
		return append(w, Word{units[rest], value})
	}
	return append(w, Word{Stem: Code})
}

var (
	beforeRelease = Compile("in|on|since|than|java|version")
	beforeVersion = Compile("in|since|version|than|compared")
	// "Tomcat 11.0.2" is no JDK, but "since 21.0.3" is.
	beforeUpdate = Compile("in|on|since|than|java|version|from|to|with|between|and")
	updateRE     = regexp.MustCompile(`^(1[1-9]|[23]\d)\.0\.\d+$`)
	comparedTo   = Compile("compared|relative to|with")
	afterRelease = Compile(",|:|;|?|than|and|but|with|when|compared|vs|it|the")
)

// withBareVersions finds the releases in "slower on 21 than on 17".
func (w Words) withBareVersions() Words {
	const oldest, newest = 6, 40
	for i := 1; i < len(w); i++ {
		if w[i].Stem == Number && strings.Contains(w[i].Value, ".") && beforeVersion.In(w[max(0, i-2):i]) {
			w[i].Stem = Version
		}
		if w[i].Stem == Version && updateRE.MatchString(w[i].Value) && beforeUpdate.In(w[i-1:i]) {
			w[i].Stem = JDK
		}
		if w[i].Stem != Number || !beforeRelease.In(w[i-1:i]) && !comparedTo.In(w[max(0, i-2):i]) || i+1 < len(w) && !afterRelease.In(w[i+1:i+2]) && w[i-1].Stem != "version" {
			continue
		}
		// "More than 20" counts something.
		if n, _ := strconv.Atoi(w[i].Value); n >= oldest && n <= newest && (w[i-1].Stem != "than" || i > 1 && w[i-2].Stem == "slower") {
			w[i].Stem = JDK
		}
	}
	return w
}

// isProductVersion recognises "lucene-9.12.0".
func isProductVersion(field string) bool {
	number := strings.TrimPrefix(strings.TrimLeft(field, "abcdefghijklmnopqrstuvwxyz"), "-")
	return strings.Contains(number, ".") && strings.Trim(number, "0123456789.") == ""
}

func isCommit(field string) bool {
	return len(field) >= 7 && len(field) <= 40 && strings.Trim(field, "0123456789abcdef") == "" &&
		strings.ContainsAny(field, "abcdef") && strings.ContainsAny(field, "0123456789")
}

// isIssueKey recognises "LUCENE-10662", and not "AVX-512" or "SHA-256".
func isIssueKey(field string) bool {
	project, number, _ := strings.Cut(field, "-")
	return len(project) >= 4 && project == strings.ToUpper(project) && len(number) >= 3 && digits(number) == len(number)
}
