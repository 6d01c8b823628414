// Package jdk knows the JDK's releases: how people write a version, which
// release holds a change that was made in another, and each release's flags.
//
// [Parse] reads a version as a user has it, [ParseRelease] as JBS records it,
// and [Scan] and [ScanNamed] as it stands in running text. All share one grammar of numbers.
package jdk

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// A Line is a series of updates whose changes JBS records apart from the others'.
type Line int

// The lines of updates. A feature release and its first updates are common to all of them.
const (
	OpenJDK         Line = iota // what nearly all vendors build: 21.0.5, openjdk8u402
	Oracle                      // 21.0.5-oracle, 8u401
	OraclePatch                 // Oracle's patches for customers: 21.0.7.0.1-oracle, 8u401 b32
	PerformancePack             // Oracle's JDK 8 with a later HotSpot: 8u401-perf
)

// A Version is a release of the JDK, or one build of it.
type Version struct {
	Feature int  // the 21 of 21.0.5, the 8 of 1.8.0_271
	Update  int  // the 5 of 21.0.5, the 271 of 8u271
	Patch   int  // the 1 of 17.0.8.1
	Bundle  int  // the 2 of Oracle's 21.0.8.0.2
	Build   int  // 0 if not given
	Early   bool // a build before the release: 24-ea, 24-b25
	Line    Line

	Vendor string // "Temurin"; empty if not given
	// Floating marks a name that stands for whichever update is the latest, such as the image tag 21-jdk.
	Floating bool
	// OtherVM marks a JDK whose virtual machine is not HotSpot, such as OpenJ9.
	OtherVM bool
}

// firstModern is the first release that is numbered 9.0.1 rather than 8u271.
const firstModern = 9

// Number gives the one spelling of the release's number: "21", "21.0.2", "8u271".
func (v Version) Number() string {
	name := strconv.Itoa(v.Feature)
	switch {
	case v.Feature < firstModern && v.Update > 0:
		return fmt.Sprintf("%su%d", name, v.Update)
	case v.Bundle > 0:
		return fmt.Sprintf("%s.0.%d.%d.%d", name, v.Update, v.Patch, v.Bundle)
	case v.Patch > 0:
		return fmt.Sprintf("%s.0.%d.%d", name, v.Update, v.Patch)
	case v.Update > 0:
		return fmt.Sprintf("%s.0.%d", name, v.Update)
	}
	return name
}

// String gives the number with its build: "21.0.2", "24-b25".
func (v Version) String() string {
	if v.Build > 0 {
		return fmt.Sprintf("%s-b%d", v.Number(), v.Build)
	}
	return v.Number()
}

// Name is the release as JBS calls it: "21.0.2", "21.0.5-oracle", "openjdk8u402".
func (v Version) Name() string {
	switch {
	case v.Line == PerformancePack:
		return v.Number() + "-perf"
	case v.Shared():
		return v.Number()
	case v.Feature < firstModern && v.Line == OpenJDK:
		return "openjdk" + v.Number()
	case v.Feature >= firstModern && v.Line != OpenJDK:
		return v.Number() + "-oracle"
	}
	return v.Number()
}

// Spelling is the shortest text that [Parse] reads as the same build on the same line.
func (v Version) Spelling() string {
	text := v.Number()
	if v.Early {
		text += "-ea"
	}
	if v.Build > 0 {
		text += fmt.Sprintf("+%d", v.Build)
	}
	switch {
	case v.Line == PerformancePack:
		return text + "-perf"
	case v.Line != OpenJDK:
		return text + "-oracle"
	case v.numberedByOracle():
		return "openjdk" + text
	}
	return text
}

// Describe says in words how v was understood, so that a user can tell a misreading.
func (v Version) Describe() string {
	if v.Floating {
		return fmt.Sprintf("an unnamed update of %s %d", cmp.Or(v.Vendor, "JDK"), v.Feature)
	}
	text := cmp.Or(v.Vendor, "JDK") + " " + v.Number()
	switch {
	case v.Early && v.Build > 0:
		text += fmt.Sprintf(", early build %d", v.Build)
	case v.Early:
		text += ", an early build"
	case v.Build > 0:
		text += fmt.Sprintf(", build %d", v.Build)
	}
	switch {
	case !v.Shared():
		return text + ", in " + v.Line.String()
	case v.Update > 0:
		return text + ", an update that OpenJDK and Oracle share"
	case v.Early:
		return text
	}
	return text + ", the first release, with no update"
}

func (l Line) String() string {
	return [...]string{
		OpenJDK: "OpenJDK's updates", Oracle: "Oracle's updates", OraclePatch: "Oracle's patch line",
		PerformancePack: "Oracle's Enterprise Performance Pack",
	}[l]
}

// Compare orders versions by number, whatever their line. A release follows its builds.
func (v Version) Compare(o Version) int {
	const afterAllBuilds = 1000
	return cmp.Or(v.CompareRelease(o), cmp.Or(v.Build, afterAllBuilds)-cmp.Or(o.Build, afterAllBuilds))
}

// CompareRelease is [Version.Compare] without regard to builds.
func (v Version) CompareRelease(o Version) int {
	return cmp.Or(v.Feature-o.Feature, v.Update-o.Update, v.Patch-o.Patch, v.Bundle-o.Bundle)
}

// Compare orders versions as [ParseRelease] reads them, with what is no version last.
func Compare(a, b string) int {
	va, okA := ParseRelease(a, "")
	vb, okB := ParseRelease(b, "")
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

// NewestFirst is the order in which releases are shown, with what is no version last.
func NewestFirst(a, b string) int {
	va, _ := ParseRelease(a, "")
	vb, _ := ParseRelease(b, "")
	return cmp.Or(vb.Compare(va), strings.Compare(a, b))
}
