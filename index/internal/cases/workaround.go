package cases

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
)

// A Workaround is a flag that somebody says to add or, among a case's DropFlags, to remove.
type Workaround struct {
	Flag  string `json:"flag"`
	Needs string `json:"needs,omitempty"` // the option that unlocks it
	// Options are all that a command line needs, given where a JDK was named and starts with them.
	Options  []string `json:"options,omitempty"`
	Caveat   string   `json:"caveat,omitempty"`  // why it may not work, on the JDK that was named if any
	Warning  string   `json:"warning,omitempty"` // what the thread says against it
	Evidence string   `json:"evidence"`
	Thread   string   `json:"thread"` // where it was said
}

// addFlags gathers the chain's flags to add and to remove, and those that were only used to look into the problem.
func (f *Findings) addFlags(c *chain) {
	for _, n := range c.byAuthority() {
		for _, flag := range n.Facts.Workarounds {
			if f.isNew(flag) {
				w := said(flag, n)
				w.Needs, w.Caveat = needs(w), jdk.Doubt(w.Flag)
				f.Workarounds = append(f.Workarounds, w)
			}
		}
		for _, flag := range n.Facts.DropFlags {
			if f.isNew(flag) {
				f.DropFlags = append(f.DropFlags, said(flag, n))
			}
		}
		f.Diagnostics = append(f.Diagnostics, n.Facts.Diagnostics...)
	}
	slices.Sort(f.Diagnostics)
	f.Diagnostics = slices.DeleteFunc(slices.Compact(f.Diagnostics), jdk.IsUnlock)
}

// needs gives the option that unlocks a flag. Of one that no probed JDK has, only the post can tell.
func needs(w Workaround) string {
	if _, _, known := jdk.Switch(jdk.FlagName(w.Flag)); known || !strings.HasPrefix(w.Flag, "-XX:") {
		return jdk.Unlock(w.Flag)
	}
	return unlockRE.FindString(w.Evidence)
}

var unlockRE = regexp.MustCompile(`-XX:\+Unlock(?:Diagnostic|Experimental)VMOptions`)

func said(flag fact.Flag, n *node) Workaround {
	return Workaround{Flag: flag.Flag, Warning: flag.Warning, Evidence: flag.Evidence, Thread: n.Ref}
}

// isNew reports whether no thread of more authority has spoken of the flag.
func (f *Findings) isNew(flag fact.Flag) bool {
	same := func(have Workaround) bool { return have.Flag == flag.Flag }
	return !slices.ContainsFunc(f.Workarounds, same) && !slices.ContainsFunc(f.DropFlags, same)
}

// FitTo gives each workaround its options or caveat for one JDK. Where the target names
// no platform, that to which the problem is confined stands in.
func (f *Findings) FitTo(target jdk.Target) {
	target.Arch, target.OS = cmp.Or(target.Arch, only(f.ConfinedTo.Arch)), cmp.Or(target.OS, only(f.ConfinedTo.OS))
	f.Workarounds = fitted(f.Workarounds, target)
}

func only(values []string) string {
	if len(values) == 1 {
		return values[0]
	}
	return ""
}

func fitted(workarounds []Workaround, target jdk.Target) []Workaround {
	workarounds = slices.Clone(workarounds)
	for i := range workarounds {
		w := &workarounds[i]
		usage := target.Use(w.Flag)
		w.Options, w.Caveat = usage.Options, usage.Caveat
		if len(w.Options) == 1 {
			w.Needs = ""
		} else if len(w.Options) > 1 {
			w.Needs = w.Options[0]
		}
	}
	return workarounds
}
