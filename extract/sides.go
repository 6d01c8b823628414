package extract

import (
	"fmt"
	"slices"
)

// runSides parts the trees, logs and profiles of one text by their labels. Failing
// that, of just two logs the first is the baseline, and the note says so.
func runSides(r Report) (baseline, candidate Report, note string) {
	var marks []Artifact // one for each log
	for _, l := range r.Logs {
		marks = append(marks, Artifact{Label: l.Label, FirstLine: l.FirstLine})
	}
	for _, things := range [][]Artifact{marks, ofKind(r.Artifacts, Inlining), ofKind(r.Artifacts, Profile)} {
		if base, next, ok := Sides(things); ok {
			return r.part(func(label string, _ int) bool { return label == base.Label }),
				r.part(func(label string, _ int) bool { return label == next.Label }), ""
		}
	}
	if len(r.Logs) != 2 {
		return baseline, candidate, ""
	}
	second := marks[1].FirstLine
	return r.part(func(_ string, line int) bool { return line < second }),
		r.part(func(_ string, line int) bool { return line >= second }), firstIsBaseline(marks[0].FirstLine)
}

func firstIsBaseline(line int) string {
	return fmt.Sprintf("The labels do not say which is the baseline, so the first (line %d) is taken for it.", line)
}

// part returns the artifacts and logs that have some label or first line.
func (r Report) part(keep func(label string, line int) bool) Report {
	artifacts, logs := slices.Clone(r.Artifacts), slices.Clone(r.Logs)
	return Report{
		Artifacts: slices.DeleteFunc(artifacts, func(a Artifact) bool { return !keep(a.Label, a.FirstLine) }),
		Logs:      slices.DeleteFunc(logs, func(l *Log) bool { return !keep(l.Label, l.FirstLine) }),
	}
}

// NameSides labels all that two reports hold with the given names, unless their own labels tell them apart.
func NameSides(baseline, candidate Report, baselineName, candidateName string) {
	if a, b := baseline.soleLabel(), candidate.soleLabel(); a != "" && b != "" && a != b {
		return
	}
	for _, label := range baseline.labels() {
		*label = baselineName
	}
	for _, label := range candidate.labels() {
		*label = candidateName
	}
}

func (r Report) labels() (all []*string) {
	for i := range r.Artifacts {
		all = append(all, &r.Artifacts[i].Label)
	}
	for _, l := range r.Logs {
		all = append(all, &l.Label)
	}
	return all
}

func (r Report) soleLabel() string {
	all := r.labels()
	if len(all) == 0 || slices.ContainsFunc(all, func(label *string) bool { return *label != *all[0] }) {
		return ""
	}
	return *all[0]
}
