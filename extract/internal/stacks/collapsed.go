package stacks

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// IsCollapsed recognises collapsed stacks by their first lines, of which all but a heading or two must fit:
//
//	org/example/Shop.main;org/example/Cart.total_[j] 412
func IsCollapsed(head string) bool {
	fit, nested, other := 0, false, 0
	for line := range strings.Lines(head) {
		line = strings.TrimSpace(line)
		if stack, _, ok := cutCount(line); ok {
			fit, nested = fit+1, nested || strings.Contains(stack, ";")
		} else if line != "" && line[0] != '#' && !strings.HasPrefix(line, "```") {
			other++
		}
	}
	const headings = 2
	return nested && other <= min(fit, headings+fit/10)
}

// cutCount refuses a blank beside a semicolon, which prose, source code and assembly have, and stacks do not.
func cutCount(line string) (stack string, count int64, ok bool) {
	at := strings.LastIndexAny(line, " \t")
	count, err := strconv.ParseInt(line[at+1:], 10, 64)
	stack = strings.TrimSpace(line[:max(0, at)])
	return stack, count, err == nil && count >= 0 && stack != "" && !strings.HasSuffix(stack, ";") &&
		!strings.Contains(stack, "; ") && !strings.Contains(stack, " ;")
}

// MaxProfiles limits the labelled profiles in one text.
const MaxProfiles = 100

// ReadCollapsed reads numbered lines. One for which labelOf gives a label starts another profile.
func ReadCollapsed(lines iter.Seq2[int, string], labelOf func(line string) string) ([]artifact.Artifact, error) {
	var r collapsedReader
	for no, line := range lines {
		line = strings.TrimSpace(line)
		stack, count, ok := cutCount(line)
		if !ok || !strings.ContainsAny(stack, ";.:_") { // "JDK 21" is no stack
			if label := labelOf(line); label != "" && len(r.profiles) < MaxProfiles {
				r.end()
				r.label = strings.Clone(label)
				continue
			}
		}
		if ok {
			r.add(stack, count, no)
		} else if line != "" && line[0] != '#' && !strings.HasPrefix(line, "```") {
			r.warn(no)
		}
		if err := r.Err(); err != nil {
			return nil, err
		}
	}
	r.end()
	return r.profiles, nil
}

type collapsedReader struct {
	Builder
	profiles []artifact.Artifact

	label       string
	first, last int
	warnings    []artifact.Warning
	stack       []int32
}

func (r *collapsedReader) add(stack string, count int64, line int) {
	if r.Empty() {
		r.first = line
	}
	r.last, r.stack = line, r.stack[:0]
	for name := range strings.SplitSeq(stack, ";") {
		r.stack = append(r.stack, r.Symbol(name))
	}
	slices.Reverse(r.stack)
	r.Add(r.stack, false, count)
}

func (r *collapsedReader) warn(line int) {
	const most = 20
	if len(r.warnings) < most && !r.Empty() {
		r.warnings = append(r.warnings, artifact.Warning{Line: line, Msg: "the line is not a stack and a whole number"})
	}
}

func (r *collapsedReader) end() {
	if !r.Empty() {
		a := r.Profile("collapsed")
		a.Label, a.FirstLine, a.LastLine, a.Warnings, r.warnings = r.label, r.first, r.last, r.warnings, nil
		r.profiles = append(r.profiles, a)
	}
}
