package jdk

import "time"

// ParseRelease reads a release as JBS names it, with its build ("b14") if
// there is one. Placeholders such as "tbd", "17-pool" and "repo-loom" are none.
func ParseRelease(name, build string) (v Version, ok bool) {
	c := cursor{text: name}
	open := c.skip("openjdk")
	if !c.version(&v) || v.Floating {
		return Version{}, false
	}
	if n, ok := (&cursor{text: build}).number(3, "b"); ok {
		v.Build = n
	}
	switch {
	case c.skip("-perf"):
		v.Line = PerformancePack
	case c.skip("-oracle"), !open && v.numberedByOracle():
		v.Line = v.oracleLine()
	}
	if c.rest() != "" {
		return Version{}, false
	}
	return v, true
}

// numberedByOracle goes by the habit that JDK 8's updates have had since the
// lines parted: Oracle's is 8u401, and OpenJDK's of the same day is 8u402.
func (v Version) numberedByOracle() bool {
	const usedByBoth = 212
	last := v.Update % 10
	return v.Feature < firstModern && !v.Shared() && (v.Feature < 8 || last != 2 && last != 5 || v.Update == usedByBoth)
}

// oracleLine tells Oracle's patches from its updates, as Skara does.
func (v Version) oracleLine() Line {
	const firstPatchBuild, lastPatchBuild = 30, 59
	if v.Bundle > 0 || v.Feature < firstModern && v.Update > 0 && v.Build >= firstPatchBuild && v.Build <= lastPatchBuild {
		return OraclePatch
	}
	return Oracle
}

// Shared reports whether v is in both Oracle's line and OpenJDK's: a feature release, or one of its first updates.
func (v Version) Shared() bool {
	last := 2
	switch {
	case v.Line == OraclePatch || v.Line == PerformancePack:
		return false
	case v.Feature == 8:
		last = 202
	case v.Feature < 8:
		last = 80
	}
	return v.Update <= last
}

// SameLine reports whether one of the two releases is made from the other by updates.
func (v Version) SameLine(o Version) bool {
	if v.CompareRelease(o) < 0 {
		v, o = o, v
	}
	return v.Feature == o.Feature && (o.Shared() || v.Line == o.Line || v.Line == OraclePatch && o.Line == Oracle)
}

// A Certainty is an answer that may be open. The values are ordered, so min is "and" and max is "or".
type Certainty int

// The certainties.
const (
	No Certainty = iota
	Maybe
	Yes
)

// Not turns Yes and No into each other.
func (c Certainty) Not() Certainty { return Yes - c }

// Contains reports whether v has a change that was pushed to the release and build o.
// A change in an update is in the later updates of that line, and in no other feature release.
func (v Version) Contains(o Version) Certainty {
	order := v.CompareRelease(o)
	switch {
	case order < 0, o.Update > 0 && !v.SameLine(o):
		return No
	case o.Line == OraclePatch && v.Update != o.Update:
		return Maybe // a patch is applied anew to each update
	case order > 0 && v.Feature == o.Feature+1 && v.IsPreview() && o.Build >= firstForkedBuild:
		return Maybe
	case order > 0:
		return Yes
	case v.Build > 0 && o.Build > 0 && v.Build < o.Build:
		return No
	case v.Early && (v.Build == 0 || o.Build == 0):
		return Maybe
	}
	return Yes
}

// The next release begins when this one branches for stabilisation, which is
// at one of these builds. Later changes reach the next release by a push of their own.
const firstForkedBuild, lastForkBuild = 27, 28

// IsPreview reports whether v is a build of a feature release that was still in the making.
func (v Version) IsPreview() bool {
	return v.Update == 0 && (v.Early || v.Build > 0 && v.Build <= lastForkBuild)
}

// Stabilising reports whether v is a build from after its release had branched from the mainline.
func (v Version) Stabilising() bool {
	return v.Feature >= firstTimed && v.Update == 0 && v.Build > lastForkBuild
}

// firstTimed is the first release of the six-month cadence.
const firstTimed = 10

// Due returns the middle of the month in which v is due by the release calendar: a feature release every March
// and September, and an update every January, April, July and October. It is zero for releases before that calendar.
func (v Version) Due() time.Time {
	const midMonth, quarter = 17, 3
	month := func(year int, m time.Month, later int) time.Time {
		return time.Date(year, m+time.Month(later), midMonth, 0, 0, 0, 0, time.UTC)
	}
	switch {
	case v.Feature >= firstTimed && v.Update == 0:
		return month(2018, time.March, 6*(v.Feature-firstTimed))
	case v.Feature >= firstTimed:
		return month(2018, time.April, 6*(v.Feature-firstTimed)+quarter*(v.Update-1))
	case v.Feature == 8 && v.Update > 200: // 8u201 came in January 2019, and each quarter adds ten
		return month(2019, time.January, quarter*((v.Update-200)/10))
	}
	return time.Time{}
}

// UpdatesUntil returns the later updates on v's line that were due by a date. Only long-term releases get more than two.
func (v Version) UpdatesUntil(date time.Time) (updates []Version) {
	const firstWithFourYears, sharedUpdates = 17, 2
	longTerm := v.Feature == 8 || v.Feature == 11 || v.Feature >= firstWithFourYears && (v.Feature-firstWithFourYears)%4 == 0
	for v = v.nextUpdate(); !v.Due().IsZero() && !v.Due().After(date) && (longTerm || v.Update <= sharedUpdates); v = v.nextUpdate() {
		updates = append(updates, v)
	}
	return updates
}

func (v Version) nextUpdate() Version {
	next := Version{Feature: v.Feature, Update: v.Update + 1, Line: min(v.Line, Oracle), Vendor: v.Vendor}
	if v.Feature == 8 { // Oracle's end in 1, and OpenJDK's in 2
		next.Update = max(v.Update/10+1, 21)*10 + 2
		if next.Line == Oracle {
			next.Update--
		}
	}
	return next
}
