package jdk

import (
	"slices"
	"sync"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// probed gives the version of each column of the table.
var probed = sync.OnceValue(func() []Version {
	var versions []Version
	for _, name := range flagtable.JDKs() {
		v, _ := ParseRelease(name, "")
		versions = append(versions, v)
	}
	return versions
})

// probes are the JDKs whose behaviour stands for one version's.
type probes struct {
	columns []int
	// unprobed is set where the version's feature release is none of theirs.
	unprobed bool
	// beyond is set where it is also older or newer than all.
	beyond bool
}

// probesFor takes the version itself, or else the probed ones around it.
func probesFor(v Version) probes {
	all := probed()
	first := slices.IndexFunc(all, func(p Version) bool { return p.Feature >= v.Feature })
	switch {
	case first < 0:
		return probes{columns: []int{len(all) - 1}, unprobed: true, beyond: true}
	case first == 0 && all[0].Feature > v.Feature:
		return probes{columns: []int{0}, unprobed: true, beyond: true}
	case first > 0 && (all[first].Feature > v.Feature || v.Early && v.Update == 0):
		// Late updates of the release before have backports that this one may lack, so all count.
		return probes{columns: append(columnsOf(all[first-1].Feature), first), unprobed: true}
	}
	own := columnsOf(v.Feature)
	after := slices.IndexFunc(own, func(column int) bool { return all[column].Update >= v.Update })
	switch {
	case after < 0 || v.Floating:
		return probes{columns: own[len(own)-1:]}
	case after == 0 || all[own[after]].Update == v.Update:
		return probes{columns: own[after : after+1]}
	}
	return probes{columns: own[after-1 : after+1]}
}

func columnsOf(feature int) []int {
	var columns []int
	for i, v := range probed() {
		if v.Feature == feature {
			columns = append(columns, i)
		}
	}
	return columns
}

// settle makes one finding of each column's. It claims only what they agree on.
func (p probes) settle(findings []finding) finding {
	last := len(findings) - 1
	f, name := findings[last], flagtable.JDKs()[p.columns[last]]
	switch {
	case p.beyond && f.status == FlagRemoved && p.columns[0] > 0: // flags do not come back
		return f
	case p.beyond:
		return found(FlagUnchecked, "that release was not probed; JDK %s %s with it", name, startsOrNot(f))
	}
	for i, other := range slices.Backward(findings) {
		if other.status.Starts() != f.status.Starts() || other.needs != f.needs && f.status.Starts() == Yes && other.needs != "" {
			before := flagtable.JDKs()[p.columns[i]]
			return found(FlagUnchecked, "it changed between JDK %s, which %s with it, and %s, which %s",
				before, startsOrNot(other), name, startsOrNot(f))
		}
	}
	if p.unprobed {
		return f.also("judged by JDK %d and %s, as that release was not probed", probed()[p.columns[0]].Feature, name)
	}
	return f
}

func startsOrNot(f finding) string {
	switch {
	case f.status.Starts() == No:
		return "does not start"
	case f.status.Starts() == Maybe:
		return "may start"
	case f.needs != "":
		return "starts once unlocked"
	}
	return "starts"
}

// agreedDefault gives a flag's default in a version, or "" if the probes differ or the machine decides.
func agreedDefault(h flagtable.History, v Version) string {
	p := probesFor(v)
	if h == nil || p.beyond || v.OtherVM {
		return ""
	}
	value := h[p.columns[0]].Default
	if value == flagtable.Ergonomic || slices.ContainsFunc(p.columns, func(i int) bool { return h[i].Default != value }) {
		return ""
	}
	return value
}
