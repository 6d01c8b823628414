package upgrade

import (
	"slices"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/cases"
)

// A Flag is one of the user's options, with the cases of the report that it bears on.
type Flag struct {
	jdk.FlagCheck
	// Triggers are the cases, in or perhaps in the target, that say to remove it or are confined to its collector.
	Triggers    []string `json:"triggers,omitempty"`
	WorksAround []string `json:"works_around,omitempty"`
	// NotNeededFor are the cases that it works around and that the upgrade fixes.
	NotNeededFor []string `json:"not_needed_for,omitempty"`
}

func (r *Report) target() jdk.Target {
	return jdk.Target{Version: r.To.Version, Arch: r.Platform.Arch, OS: r.Platform.OS}
}

// CheckFlags adds what becomes of the user's options.
func (r *Report) CheckFlags(options []jdk.Option) {
	for _, check := range jdk.CheckOptions(options, r.From.Version, r.target()) {
		f := Flag{FlagCheck: check}
		if check.InEffect() {
			f.tieTo(r.New, r.Remaining, r.Unknown)
		}
		for i := range r.Fixed {
			if c := &r.Fixed[i]; f.isAmong(c.Workarounds) {
				f.NotNeededFor = append(f.NotNeededFor, c.ID)
			}
		}
		r.Flags = append(r.Flags, f)
	}
}

func (f *Flag) tieTo(groups ...[]Case) {
	collector := collectorOf(f.Flag)
	for _, group := range groups {
		for i := range group {
			switch c := &group[i]; {
			case f.isAmong(c.Workarounds):
				f.WorksAround = append(f.WorksAround, c.ID)
			case f.isAmong(c.DropFlags), slices.Contains(c.ConfinedTo.GC, collector):
				f.Triggers = append(f.Triggers, c.ID)
			}
		}
	}
}

func (f *Flag) isAmong(flags []cases.Workaround) bool {
	return slices.ContainsFunc(flags, func(w cases.Workaround) bool { return jdk.SameSetting(w.Flag, f.Flag) })
}

// collectorOf gives the collector that an option chooses, in the facet's spelling, or "".
func collectorOf(option string) string {
	if jdk.ChoosesCollector(option) {
		for _, m := range extract.Mentions(option) {
			if m.Kind == extract.GCMention {
				return m.Value
			}
		}
	}
	return ""
}
