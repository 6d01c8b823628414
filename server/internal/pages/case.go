package pages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index"
)

// HasCase reports whether there is anything to say above the posts.
func (v *threadView) HasCase() bool {
	return v.Class == "regression" || len(v.Causes)+len(v.Fixes)+len(v.Workarounds)+len(v.Chain)+len(v.Regressions)+len(v.Inferred()) > 0
}

// Inferred lists the links that likeness suggests and nobody wrote.
func (v *threadView) Inferred() []index.Link {
	return slices.DeleteFunc(slices.Clone(v.Links), func(l index.Link) bool { return !l.Inferred })
}

// OtherLinks lists the links that the case does not show.
func (v *threadView) OtherLinks() []index.Link {
	shown := map[string]bool{}
	for _, l := range slices.Concat(v.Causes, v.Chain, v.Siblings, v.Regressions) {
		shown[l.Target] = true
	}
	for _, fix := range v.Fixes {
		shown[fix.Issue] = true
	}
	return slices.DeleteFunc(slices.Clone(v.Links), func(l index.Link) bool { return l.Inferred || shown[l.Target] })
}

// Name is what to call a workaround's thread, and empty for this one.
func (v *threadView) Name(ref string) string {
	if ref == v.ID {
		return ""
	}
	return cmp.Or(key(ref), "another thread")
}

// Quote is a workaround's evidence, unless that is little more than the flag.
func (*threadView) Quote(w index.Workaround) string {
	if len(strings.Fields(strings.Replace(w.Evidence, w.Flag, "", 1))) < 3 {
		return ""
	}
	return strings.ReplaceAll(w.Evidence, "`", "")
}
