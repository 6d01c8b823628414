package cases

import (
	"slices"
	"strings"
)

// A Workaround is a flag that somebody says helps.
type Workaround struct {
	Flag     string `json:"flag"`
	Needs    string `json:"needs,omitempty"` // the flag that unlocks it, where the post gives one
	Evidence string `json:"evidence"`
	Thread   string `json:"thread"` // where it was said
}

var unlockFlags = []string{"-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"}

// addFlags gathers the chain's workarounds, and the flags that were only used to look into the problem.
func (f *Findings) addFlags(c *chain) {
	for _, n := range c.byAuthority() {
		for _, w := range n.Facts.Workarounds {
			if slices.ContainsFunc(f.Workarounds, func(have Workaround) bool { return have.Flag == w.Flag }) {
				continue
			}
			needs := slices.DeleteFunc(slices.Clone(unlockFlags), func(flag string) bool { return !strings.Contains(w.Evidence, flag) })
			f.Workarounds = append(f.Workarounds, Workaround{w.Flag, strings.Join(needs, " "), w.Evidence, n.Ref})
		}
		f.Diagnostics = append(f.Diagnostics, n.Facts.Diagnostics...)
	}
	slices.Sort(f.Diagnostics)
	f.Diagnostics = slices.DeleteFunc(slices.Compact(f.Diagnostics), func(flag string) bool { return slices.Contains(unlockFlags, flag) })
}
