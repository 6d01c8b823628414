package filter

import (
	"slices"
	"strings"

	"github.com/blevesearch/bleve/v2/search"
)

// otherNames are what trackers and other search boxes call the filters. They
// are too ambiguous to be aliases, and only make suggestions.
var otherNames = map[string]string{
	"version": "jdk", "java": "jdk", "release": "jdk", "fixversion": "fixed", "fixedin": "fixed", "fix": "fixed",
	"cpu": "arch", "platform": "arch", "collector": "gc", "type": "class", "is": "status", "state": "status",
	"resolution": "status", "reporter": "author", "assignee": "author", "by": "author", "user": "author",
	"subcomponent": "component", "tag": "label", "option": "flag", "id": "bug", "key": "bug", "issue": "bug",
	"created": "date", "until": "before", "changed": "updated", "summary": "title", "order": "sort",
}

// Nearest returns the filter that an unknown name:value is most like, and whether it is likely to be the one meant.
func Nearest(name, value string) (nearest string, likely bool) {
	name = strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(name))
	for _, f := range All {
		if slices.Contains(f.Choices, Fold(value)) {
			return f.Name, true
		}
	}
	if other, ok := otherNames[name]; ok {
		return other, true
	}
	least := len(name) + maxValue
	for _, f := range All {
		d := search.LevenshteinDistance(name, f.Name)
		if len(name) > 2 && len(f.Name) > 2 && (strings.HasPrefix(name, f.Name) || strings.HasPrefix(f.Name, name)) {
			d = min(d, 1) // "benchmark", "comp"
		}
		if d < least {
			nearest, least = f.Name, d
		}
	}
	const lettersPerSlip = 3
	return nearest, least <= len(name)/lettersPerSlip
}
