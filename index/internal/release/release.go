// Package release orders JDK releases, and says whether one has a bug.
package release

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Version is a JDK release, or an early build of one.
type Version struct {
	Feature int
	Update  int // the 5 of 21.0.5, the 271 of 8u271
	Patch   int // the 1 of 17.0.8.1
	Build   int // 0 stands for the release itself
	// Line is empty for OpenJDK, and else names updates that are kept apart
	// from it: "oracle" in 21.0.5-oracle.
	Line string
}

var (
	productRE = regexp.MustCompile(`^(?:openjdk|jdk|java)?[ -]?`)
	// 21, 21.0.5-oracle, 21.0.2+13-LTS, 24-ea+25, 24-b25, 21.0.4.0.1-oracle
	modernRE = regexp.MustCompile(`^(\d\d?)(?:\.0(?:\.(\d{1,3})(?:\.0)?(?:\.(\d\d?))?)?)?(?:-ea)?(?:(?:\+|[- ]b)(\d{1,3})(?:-\d+)?)?(?:-lts(?:-\d+)?)?(?:-([a-z]+))?$`)
	// 8u271, 1.8.0_271-b09, 8u461-perf
	legacyRE = regexp.MustCompile(`^(?:1\.)?([2-8])(?:\.\d)?(?:[u_](\d{1,3}))?()(?:-b(\d{1,3}))?(?:-([a-z]+))?$`)
)

// openBuilds are how SDKMAN! and `java -version` mark builds of OpenJDK's own updates.
var openBuilds = strings.Fields("open openjdk internal tem temurin zulu amzn corretto librca liberica ms sapmchn redhat")

// Parse reads a version as JBS, `java -version` or a person writes it. The
// placeholders of JBS, such as "tbd" and "17-pool", are no versions.
func Parse(text string) (v Version, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	bare := text[len(productRE.FindString(text)):]
	m := legacyRE.FindStringSubmatch(bare)
	if m == nil {
		m = modernRE.FindStringSubmatch(bare)
	}
	if m == nil || m[5] == "pool" {
		return v, false
	}
	for i, field := range []*int{&v.Feature, &v.Update, &v.Patch, &v.Build} {
		*field, _ = strconv.Atoi(m[i+1])
	}
	if !slices.Contains(openBuilds, m[5]) {
		v.Line = m[5]
	}
	// In JBS a bare 8u271 is Oracle's, and OpenJDK's is openjdk8u272. Until 8u202 they were one.
	const lastShared8 = 202
	if v.Feature == 8 && v.Update > lastShared8 && m[5] == "" && !strings.HasPrefix(text, "openjdk") {
		v.Line = "oracle"
	}
	return v, v.Feature > 1
}

// Compare orders versions by number, whatever their line. A release follows its builds.
func (v Version) Compare(o Version) int {
	const final = 1000
	return cmp.Or(v.Feature-o.Feature, v.Update-o.Update, v.Patch-o.Patch, cmp.Or(v.Build, final)-cmp.Or(o.Build, final))
}

// Contains reports whether every change made in o is known to be in v: o is a
// feature release no later than v, or an earlier update in the same line.
func (v Version) Contains(o Version) bool {
	return v.Compare(o) >= 0 && (o.Update == 0 || v.sameLine(o))
}

// sameLine reports whether v and o are on one line of updates. Every line starts from the feature release.
func (v Version) sameLine(o Version) bool {
	return v.Feature == o.Feature && (v.Line == o.Line || v.Update == 0 || o.Update == 0)
}

// Compare orders versions as text, with what is no version last.
func Compare(a, b string) int {
	va, okA := Parse(a)
	vb, okB := Parse(b)
	switch {
	case okA && okB:
		return va.Compare(vb)
	case okA:
		return -1
	case okB:
		return 1
	}
	return 0
}

// NewestFirst is the order in which versions are shown, with what is no version last.
func NewestFirst(a, b string) int {
	va, _ := Parse(a)
	vb, _ := Parse(b)
	return cmp.Or(vb.Compare(va), strings.Compare(a, b))
}

// buildNumber reads "b14", and gives 0 for anything else.
func buildNumber(build string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(build, "b"))
	return n
}
