package classify

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
)

// JBS has one subcomponent for all collectors, and tells them apart by label.
var collectorLabels = map[string]string{
	"gc-g1": "g1", "gc-parallel": "parallel", "gc-serial": "serial", "gc-shenandoah": "shenandoah",
	"gc-epsilon": "epsilon", "zgc": "zgc", "genzgc": "zgc",
}

// Collector returns the collector that a tracker's label stands for, or "".
func Collector(label string) string { return collectorLabels[label] }

// trackedPlatform returns the tracker's fields, as far as somebody chose them to confine the problem.
// Mostly they name the reporter's machine.
func (r *reading) trackedPlatform() fact.Platform {
	var p fact.Platform
	if r.Issue == nil {
		return p
	}
	for _, label := range r.Issue.Labels {
		if gc := Collector(label); gc != "" {
			p.GC = append(p.GC, gc)
		}
	}
	// The form for outside reports fills in the machine.
	if slices.Contains(r.Issue.Labels, "webbug") {
		return p
	}
	// Only the VM has code for each CPU.
	if slices.Contains(r.Issue.Components, "hotspot") {
		p.Arch = fieldValues(r.Issue.CPU, prose.Arch)
	}
	// Whoever sets the CPU to "generic" and names a system is not describing a machine.
	if slices.Equal(r.Issue.CPU, []string{"generic"}) {
		p.OS = fieldValues(r.Issue.OS, prose.OS)
	}
	return p
}

// fieldValues returns a field in the facets' spellings, or nothing if a value is "generic" or unknown.
func fieldValues(field []string, kind string) []string {
	var values []string
	for _, value := range field {
		if kind == prose.OS { // "os_x", "windows_10"
			value, _, _ = strings.Cut(strings.Replace(value, "os_x", "macos", 1), "_")
		}
		named := prose.Split("on "+value, nil).Values(kind)
		if len(named) == 0 {
			return nil
		}
		values = append(values, named...)
	}
	return values
}

// withApprovalRequests adds the requests for a backport that Skara's bot posts for
// their authors. They weigh the risk of a fix, and so say which platforms it touches.
func (r *reading) withApprovalRequests() *reading {
	more := *r
	more.statements = slices.Clone(r.statements)
	for _, p := range r.Posts {
		if p.Bot && strings.Contains(p.Body, "Approval Request from") {
			more.readPost(p, func(string) bool { return true })
		}
	}
	return &more
}
