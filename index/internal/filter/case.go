package filter

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/store"
)

// Affects names the filter whose values are not indexed:
// any version can be asked about, so the cases are judged at each search.
const Affects = "affects"

// CaseField holds the id of a thread's case.
const CaseField = "case"

// Normal gives a filter's value in the spelling that is indexed.
func Normal(name, typed string) string { return Named(name).normalize(typed) }

// WithCase adds to a thread's own values those that come from its case, so that a report is found by its bug's fix.
func WithCase(own map[string][]string, c store.Brief) map[string][]string {
	if c.ID == "" {
		return own
	}
	values := map[string][]string{CaseField: {c.ID}}
	maps.Copy(values, own)
	if c.Changed.After(LastChange(own)) {
		values["updated"] = []string{c.Changed.Format(time.RFC3339)}
	}
	has := slices.Clone(own["has"])
	findings := map[string]bool{"cause": c.HasCause, "fix": len(c.FixedIn) > 0, "workaround": c.HasWorkaround}
	for finding, found := range findings {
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

// affectedJDK gives a node for [OfCases] to replace.
func affectedJDK(typed string) (fulltext.Node, error) {
	v, err := jdk.Parse(unquote(typed))
	if isRange(typed) || err == nil && (v.Floating || v.OtherVM) {
		err = errors.New("needs one update of a HotSpot JDK, such as 21.0.5")
	}
	if err != nil {
		return fulltext.Node{}, fmt.Errorf("%s: %w", Affects, err)
	}
	return fulltext.HasKeyword(Affects, v.Spelling()), nil
}

// OfCases matches the threads of the cases with the given ids.
func OfCases(ids []string) fulltext.Node {
	const mostTerms = 50_000 // OpenSearch takes 65,536 in one clause
	all := fulltext.Node{Op: fulltext.Or}
	for some := range slices.Chunk(ids, mostTerms) {
		all.Kids = append(all.Kids, fulltext.Node{Op: fulltext.Keyword, Field: CaseField, Terms: some})
	}
	return all
}
