package filter

import (
	"maps"
	"slices"

	"github.com/perflore/perflore/index/internal/store"
)

// CaseField holds the id of a thread's case.
const CaseField = "case"

// WithCase adds to a thread's own values those that come from its case, so that a report is found by its bug's fix.
func WithCase(own map[string][]string, c store.Brief) map[string][]string {
	if c.ID == "" {
		return own
	}
	values := map[string][]string{CaseField: {c.ID}}
	maps.Copy(values, own)
	has := slices.Clone(own["has"])
	for finding, found := range map[string]bool{"cause": c.HasCause, "fix": len(c.FixedIn) > 0, "workaround": c.HasWorkaround} {
		if found {
			has = append(has, finding)
		}
	}
	for name, list := range map[string][]string{"has": has, "fixed": slices.Clone(c.FixedIn)} {
		if len(list) > 0 {
			values[name] = distinct(list)
		}
	}
	return values
}
