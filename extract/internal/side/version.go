package side

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/jdk"
)

// A version is a release of the JDK or of something else, or a level of an
// instruction set. Only those of one product are ordered.
type version struct {
	product string
	parts   [4]int
	build   int
}

const jdkProduct = "jdk"

func jdkVersion(v jdk.Version) version {
	return version{jdkProduct, [4]int{v.Feature, 0, v.Update, v.Patch}, v.Build}
}

var (
	levelRE = regexp.MustCompile(`(?i)(avx|sse|\bbuild|\bb|\bv|\bversion)[ =-]?(\d+(?:\.\d+)*)\b`)
	// "Netty 4.1.42", "Netty, 4.1.42", or a label that ends in "3.2".
	dottedRE = regexp.MustCompile(`(?i)(?:^|\b([a-z]+)[ -])(\d+(?:\.\d+){2,}|[1-9]\d*\.\d+$)` +
		`|(?:\b([a-z]+)|\d), (\d+(?:\.\d+){2,})`)
	releaseRE = regexp.MustCompile(`\d+(?:\.\d+){2,}`)
	openingRE = regexp.MustCompile(`(?i)^(?:(?:and|but) )?(?:with|using|on|in|under) (?:[a-z]+[ -])?v?\d+(?:\.\d+){2,}`)
	tagRE     = regexp.MustCompile(`\b(?:tag|release|out|on|at|with) (v(\d+(?:\.\d+){2,}))\b`)
	dateRE    = regexp.MustCompile(`^\d\d?\.\d\d?\.(?:19|20)\d\d$`)
	featureRE = regexp.MustCompile(`(?i)^(?:(?:on|in|with|under) )?([89]|[123]\d)$`)
	generalRE = regexp.MustCompile(`(?:^|, )(([89]|[123]\d)[ -](?:GA|EA))\b`)
	againstRE = regexp.MustCompile(`(?i)\b(?:than|against|over|unlike|since|(?:compared|relative) (?:to|with))` +
		`(?: on| in| with)? $`)

	linkWords = lex.Set("on in with under using for of and vs at version")
)

// version finds the one version that the label names, and its text.
func (r *reading) version() (v version, phrase string) {
	if !figure.HasDigit(r.label) {
		return v, ""
	}
	v, phrase, several := r.jdk()
	if several {
		return version{}, ""
	}
	if phrase != "" {
		return v, phrase
	}
	if !r.terse { // "With 2.3.1, on my laptop I get"
		if opening := openingRE.FindString(r.label); opening != "" && len(releaseRE.FindAllString(r.label, 2)) == 1 {
			short := newReading(opening)
			return short.version()
		}
		if tags := tagRE.FindAllStringSubmatch(r.label, 2); len(tags) == 1 &&
			len(releaseRE.FindAllString(r.label, 2)) == 1 {
			return dottedVersion("v", tags[0][2]), tags[0][1]
		}
		return v, ""
	}
	if m := levelRE.FindStringSubmatch(r.label); m != nil {
		return dottedVersion(strings.ToLower(m[1]), m[2]), m[0]
	}
	if m := generalRE.FindStringSubmatch(r.label); m != nil {
		return unnamedVersion(m[2]), m[1]
	}
	if m := dottedRE.FindStringSubmatch(r.label); m != nil && !dateRE.MatchString(m[2]+m[4]) {
		if product := strings.ToLower(m[1] + m[3]); product != "" && !linkWords[product] {
			return dottedVersion(product, m[2]+m[4]), m[0]
		}
		return unnamedVersion(m[2] + m[4]), m[0]
	}
	if m := featureRE.FindStringSubmatch(r.label); m != nil {
		return unnamedVersion(m[1]), m[0]
	}
	return v, ""
}

// jdk finds a release of the JDK. "from JDK 17 to JDK 21" has several, and so labels neither.
func (r *reading) jdk() (v version, phrase string, several bool) {
	const lookBack = 24
	end := 0
	for _, span := range r.spans {
		if span[0] < end {
			continue
		}
		found, start, n := jdkAt(r.label, span[0], span[1])
		if n == 0 {
			continue
		}
		if end = start + n; againstRE.MatchString(r.label[max(0, span[0]-lookBack):span[0]]) {
			continue
		}
		if phrase != "" && found.Feature != v.parts[0] {
			return v, phrase, true
		}
		v, phrase = jdkVersion(found), r.label[start:end]
	}
	for _, number := range releaseRE.FindAllString(r.label, -1) { // "JDK 17 is fine, and so is 21.0.4"
		if other, n := jdk.Scan(number); n > 0 && !r.terse && other.Feature > 10 && other.Feature != v.parts[0] {
			return v, phrase, phrase != ""
		}
	}
	return v, phrase, false
}

// jdkAt reads the version that opens with the word label[from:to], and returns its place and length.
func jdkAt(label string, from, to int) (v jdk.Version, start, n int) {
	word := label[from:to]
	if figure.IsDigit(word[0]) {
		// With no name, it takes a spelling that little else has: "8u271", "1.8.0_271", "23+37", "24-ea", "17u-dev".
		v, n = jdk.Scan(label[from:])
		legacy := v.Update > 0 && strings.ContainsAny(label[from:from+n], "u_")
		built := v.Feature >= 10 && (lex.ContainsAny(label[from:from+n], "+", "-b", "-ea") ||
			strings.HasPrefix(label[from+max(n, 1)-1:], "u-dev"))
		if from > 0 && figure.IsLetter(label[from-1]) || !legacy && !built {
			n = 0
		}
		return v, from, n
	}
	if !jdk.IsName(word) && strings.HasSuffix(strings.ToLower(word), "jdk") { // "myjdk17"
		from = to - len("jdk")
	}
	if v, n = jdk.ScanNamed(label[from:]); strings.HasPrefix(label[from+n:], "%") {
		n = 0
	}
	return v, from, n
}

// unnamedVersion reads a number that stands alone. It is filed with the JDK's, so that
// "1.8" comes before "11", but not "1.9" after the "1.10" of some library.
func unnamedVersion(text string) version {
	if v, n := jdk.Scan(text); n == len(text) && v.Feature >= 5 && v.Feature <= 8 && strings.HasPrefix(text, "1.") {
		return jdkVersion(v)
	}
	return dottedVersion(jdkProduct, text)
}

func dottedVersion(product, text string) version {
	v := version{product: product}
	for i, part := range strings.SplitN(text, ".", len(v.parts)) {
		v.parts[i], _ = strconv.Atoi(part)
	}
	return v
}

// compare orders two versions, and returns 0 where it cannot.
func (v version) compare(w version) int {
	if v.product == "" || v.product != w.product {
		return 0
	}
	if c := slices.Compare(v.parts[:], w.parts[:]); c != 0 || v.build == 0 || w.build == 0 {
		return c
	}
	return cmp.Compare(v.build, w.build)
}
