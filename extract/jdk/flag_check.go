package jdk

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// A Target is a JDK on a platform. Arch ("x86-64", "aarch64") and OS ("linux", "macos") may be empty.
type Target struct {
	Version
	Arch, OS string
}

// A FlagStatus is what a JDK does with an option.
type FlagStatus string

// The JVM starts with an option of these statuses.
const (
	FlagAccepted   FlagStatus = "accepted"
	FlagDeprecated FlagStatus = "deprecated"
	FlagIgnored    FlagStatus = "ignored"
	FlagNotApplied FlagStatus = "not applied" // jvm.options keeps it for other releases
)

// It does not start with one of these.
const (
	FlagRemoved     FlagStatus = "removed"
	FlagUnavailable FlagStatus = "unavailable" // of a later JDK, another vendor or platform, or misspelt
	FlagDebugOnly   FlagStatus = "debug only"
	FlagLocked      FlagStatus = "locked"
	FlagBadValue    FlagStatus = "bad value"
	FlagConflict    FlagStatus = "conflict"
)

// FlagUnchecked is the status where the probes do not tell.
const FlagUnchecked FlagStatus = "unchecked"

// Starts says whether the JVM starts.
func (s FlagStatus) Starts() Certainty {
	switch s {
	case FlagAccepted, FlagDeprecated, FlagIgnored, FlagNotApplied:
		return Yes
	case FlagUnchecked:
		return Maybe
	}
	return No
}

// A finding is a status with its reason.
type finding struct {
	status FlagStatus
	why    string // a clause
	needs  string // the unlock option
}

func found(status FlagStatus, format string, args ...any) finding {
	return finding{status: status, why: fmt.Sprintf(format, args...)}
}

// also adds a remark.
func (f finding) also(format string, args ...any) finding {
	f.why = strings.TrimPrefix(f.why+"; "+fmt.Sprintf(format, args...), "; ")
	return f
}

// A launch is what the rest of a command line means for one option.
type launch struct {
	Target
	unlocked []string // the unlock options before it
	lenient  bool     // -XX:+IgnoreUnrecognizedVMOptions
	// collector is set if some option chooses one, after which the others may be switched off.
	collector bool
}

// check judges one option.
func (l launch) check(s setting) finding {
	if f, ok := l.checkBuild(s); ok {
		return l.excuse(s, f)
	}
	if s.history == nil {
		return l.excuse(s, l.checkUnlisted(s))
	}
	p := probesFor(l.Version)
	findings := make([]finding, len(p.columns))
	for i, column := range p.columns {
		findings[i] = l.excuse(s, l.checkIn(s, column))
	}
	return l.notePlatform(s, p, p.settle(findings))
}

// checkIn judges an option by what one probed JDK did.
func (l launch) checkIn(s setting, column int) finding {
	switch e := s.history[column]; e.State {
	case flagtable.Absent:
		return l.checkAbsent(s, column)
	case flagtable.Debug:
		return found(FlagDebugOnly, "only debug builds have it")
	case flagtable.Ignored:
		return found(FlagIgnored, "it is ignored, with a warning")
	default:
		return l.checkLive(s, e, column)
	}
}

func (l launch) checkLive(s setting, e flagtable.Entry, column int) finding {
	f := l.checkValue(s, e, column)
	if f.needs = unlockOption(e.Unlock); f.needs != "" && !slices.Contains(l.unlocked, f.needs) {
		f.status, f.why = FlagLocked, fmt.Sprintf("it is %s, and needs %s before it", e.Unlock, f.needs)
	}
	if f.status == FlagAccepted && e.Deprecated {
		f.status, f.why = FlagDeprecated, "it is deprecated, and works with a warning"
	}
	return f
}

func (l launch) checkAbsent(s setting, column int) finding {
	isLive := func(e flagtable.Entry) bool { return e.State == flagtable.Live }
	next := slices.IndexFunc(s.history[column:], isLive)
	last := column - 1
	for last >= 0 && !isLive(s.history[last]) {
		last--
	}
	switch names := flagtable.JDKs(); {
	case next >= 0 && l.mayBackport(column):
		return found(FlagUnchecked, "JDK %s lacks it, but this build may have a backport", names[column])
	case next >= 0 && last >= 0:
		return found(FlagUnavailable, "JDK %s lacks it, though %s and %s have it", names[column], names[last], names[column+next])
	case next >= 0:
		return found(FlagUnavailable, "it was first seen in JDK %s", names[column+next])
	case last >= 0:
		return found(FlagRemoved, "it was removed after JDK %d", probed()[last].Feature)
	}
	if slices.ContainsFunc(s.history, func(e flagtable.Entry) bool { return e.State == flagtable.Debug }) {
		return found(FlagUnavailable, "only debug builds of other releases have it")
	}
	return found(FlagRemoved, "it is no longer supported")
}

// excuse applies -XX:+IgnoreUnrecognizedVMOptions. Since JDK 9 it leaves bad values and locked flags fatal.
func (l launch) excuse(s setting, f finding) finding {
	unknown := f.status == FlagRemoved || f.status == FlagUnavailable || f.status == FlagDebugOnly
	misused := s.hotSpot && (f.status == FlagLocked || f.status == FlagBadValue) && l.Feature < firstModern
	// The JVM knows these by name, and refuses them itself.
	refused := hasAnyPrefix(s.text, "-D", "-Xbootclasspath", "-Xrun", "-agent", "--add-modules") ||
		s.text == "-XX:+UseShenandoahGC" && l.Feature > lastWithoutShenandoah
	if l.lenient && (unknown || misused) && !refused {
		f.status = FlagIgnored
		return f.also("-XX:+IgnoreUnrecognizedVMOptions drops it without a word")
	}
	return f
}

// checkUnlisted judges an option that no probed JDK knew.
func (l launch) checkUnlisted(s setting) finding {
	switch {
	case strings.HasPrefix(s.text, "-D"), strings.HasPrefix(s.text, "-agentlib:jdwp"):
		return finding{status: FlagAccepted}
	case hasAnyPrefix(s.text, "-javaagent:", "-agentlib:", "-agentpath:"):
		return found(FlagUnchecked, "that depends on the agent")
	case hasAnyPrefix(s.text, "@", "-XX:Flags=", "-XX:VMOptionsFile="):
		return found(FlagUnchecked, "the options in that file were not read")
	case hasVariable(s.text) && (!s.hotSpot || s.name == ""):
		return found(FlagUnchecked, "the variable's value is not known")
	case !s.hotSpot:
		return found(FlagUnchecked, "it is not among the options that were probed")
	}
	if near := nearFlag(s); near != "" {
		return found(FlagUnavailable, "there is no such flag; the near one is %s", near)
	}
	const why = "no JDK that was probed has it; it may be of another CPU, system, vendor or release"
	return l.excuseDoubt(found(FlagUnchecked, why))
}

func hasVariable(text string) bool { return strings.ContainsAny(text, "$%{") }

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// A Usage says how to give one option to a JDK.
type Usage struct {
	Options []string // all that the command line needs; none unless the JDK starts with them
	Caveat  string
}

var quotedRE = regexp.MustCompile(`^(?:".*"|'.*')$`)

// Use says how to give the target an option, or why that may not work.
func (t Target) Use(option string) Usage {
	l := launch{Target: t, unlocked: []string{unlockOption("diagnostic"), unlockOption("experimental")}}
	if name, value, _ := strings.Cut(option, "="); quotedRE.MatchString(value) { // the quotes are a shell's
		option = name + "=" + value[1:len(value)-1]
	}
	f := l.check(parseSetting(option))
	u := Usage{Caveat: f.why}
	switch {
	case f.status.Starts() == No:
		u.Caveat = fmt.Sprintf("JDK %s does not start with it: %s", t.Number(), f.why)
	case f.status.Starts() == Maybe:
		u.Caveat = fmt.Sprintf("not checked for JDK %s: %s", t.Number(), f.why)
	case f.needs != "":
		u.Options = []string{f.needs, option}
	default:
		u.Options = []string{option}
	}
	return u
}

// Doubt gives what is wrong with an option whatever the JDK: that it is misspelt, of debug builds or
// of one platform, or that the latest JDK has dropped it. It is "" for most.
func Doubt(option string) string {
	s := parseSetting(option)
	l := launch{Target: Target{Version: probed()[len(probed())-1]}, unlocked: []string{Unlock(option)}}
	switch f := l.check(s); {
	case f.status == FlagIgnored:
		return fmt.Sprintf("JDK %d ignores it", l.Feature)
	case f.status == FlagDebugOnly && latest(s.history).State == flagtable.Live:
		return fmt.Sprintf("in JDK %d %s", l.Feature, f.why)
	case f.status == FlagBadValue, f.status == FlagDeprecated, f.status == FlagUnchecked && s.history != nil:
		return "" // these vary with the release
	default:
		return f.why
	}
}
