package extract

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/inlining"
	"github.com/perflore/perflore/extract/internal/jitlog"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

// A Log sums up what the JIT compilers did in one run: its Compilations, the
// Failures to inline and the Deopts. Its Trees method yields each compilation as
// an [Artifact]. See [jitlog.Log].
type Log = jitlog.Log

// A Failure is a Callee that C2 did not inline, with the Reason and its Flag. See [jitlog.Failure].
type Failure = jitlog.Failure

// A Deopt tells how often a Method's C2 code was made NotEntrant, and the Reasons of its traps.
type Deopt = jitlog.Deopt

// A Refusal is a Method that the JVM made not compilable, with its Reason. See [jitlog.Refusal].
type Refusal = jitlog.Refusal

// Failures lists what the C2 trees of a report do not inline, the likeliest to matter first.
func (r Report) Failures() []Failure { return jitlog.Failures(packedTrees(r)) }

func packedTrees(r Report) []*jitlog.Tree {
	trees := jitlog.Packed(r.Logs)
	for i := range r.Artifacts {
		if a := &r.Artifacts[i]; a.Kind == Inlining {
			trees = append(trees, jitlog.Of(a))
		}
	}
	return trees
}

// A logSplitter parts the compilers' lines from all else that a JVM printed.
type logSplitter struct {
	logs      inlining.LogReader
	rest      repair.Text
	restBytes int
}

func (r *logSplitter) read(l repair.Line) error {
	const lineCost = 32 // besides its text
	if r.logs.Read(l) {
		return r.logs.Err()
	}
	if name := labelOf(l.Text); side.Read(name).Known() {
		if r.logs.Labelled() && strings.HasSuffix(l.Text, ":") {
			r.logs.EndRun()
		}
		r.logs.Label = name
	} else if r.logs.Label == "" {
		r.logs.Label = name
	}
	l.Text = strings.Clone(l.Text)
	r.rest.Lines = append(r.rest.Lines, l)
	if r.restBytes += len(l.Text) + lineCost; r.restBytes > MaxText {
		return errTooMuchText
	}
	return nil
}

// labelOf returns the name that a line above a whole log gives it: "Before:", "### JDK 21". Else it returns "".
func labelOf(line string) string {
	if line = strings.TrimSpace(line); len(line) > label.Longest || label.IsFiller(line) {
		return ""
	}
	name := label.Clean(line)
	if strings.HasSuffix(line, ":") || side.Read(name).Whole() {
		return name
	}
	return ""
}
