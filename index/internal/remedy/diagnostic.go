package remedy

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/thread"
)

// diagnosticNames are how the flags begin that show, check or provoke a problem.
var diagnosticNames = strings.Fields(`Print Trace Log Verify Stress Unlock Show Dump HeapDump CITime CIPrint Check
	Assert Abort Crash NativeMemoryTracking FlightRecorder StartFlightRecording DebugNonSafepoints PreserveFramePointer
	CreateCoredump ErrorFile CompileOnly DeoptimizeALot SafepointALot SafepointTimeout UseNewCode WhiteBoxAPI
	IgnoreUnrecognized Verbose WizardMode Replay RepeatCompilation SuppressErrorAt ZVerify ZStress G1Verify
	ShenandoahVerify CICount`)

var diagnosticCommands = []string{"print", "log", "quiet", "compileonly", "break", "trace", "memstat", "blackhole"}

var diagnosticOptions = []string{
	"-Xlog", "-Xcheck", "-Xdiag", "-Xdebug", "-Xprof", "-Xrunjdwp", "-XshowSettings",
	"-Xinternalversion", "-Xbatch", "-Xcomp", "-Djmh.",
	"-Xverify:all", "-Djdk.test.", "-Dtest.",
}

// isDiagnostic reports whether a flag serves to look into a problem, and so is never a workaround.
func isDiagnostic(flag string) bool {
	name, isHotSpot := strings.CutPrefix(flag, "-XX:")
	if !isHotSpot {
		property, _, _ := strings.Cut(strings.ToLower(flag), "=")
		return hasAnyPrefix(flag, diagnosticOptions) || strings.Contains(property, "debug") ||
			strings.Contains(property, "trace")
	}
	if command, ok := strings.CutPrefix(name, "CompileCommand="); ok {
		command = strings.ToLower(strings.Trim(command, `"'`))
		return hasAnyPrefix(command, diagnosticCommands) ||
			strings.HasPrefix(command, "option") && strings.Contains(command, ",print")
	}
	return hasAnyPrefix(strings.TrimLeft(name, "+-"), diagnosticNames)
}

func hasAnyPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// Diagnostics lists the diagnostic flags that people name in a thread.
func Diagnostics(t *thread.Thread) (flags []string) {
	for _, p := range t.Posts {
		for _, m := range p.Report.Mentions {
			if m.Kind == extract.FlagMention && !p.Bot && isDiagnostic(m.Value) {
				flags = append(flags, m.Value)
			}
		}
	}
	slices.Sort(flags)
	return slices.Compact(flags)
}
