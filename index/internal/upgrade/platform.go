package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/filter"
)

// A Platform is where a user runs. An empty field stands for any.
type Platform struct {
	Arch string `json:"arch,omitempty"`
	OS   string `json:"os,omitempty"`
	GC   string `json:"gc,omitempty"`
}

// Choices lists the values of a [Platform], in the facets' spellings.
var Choices = fact.Platform{
	Arch: []string{"x86-64", "aarch64", "x86", "arm", "ppc", "riscv", "s390"},
	OS:   []string{"linux", "macos", "windows", "aix"},
	GC:   []string{"g1", "parallel", "serial", "zgc", "shenandoah", "epsilon", "cms"},
}

// Normal gives p in the facets' spellings. It refuses an unknown value, which would hide every case that is confined to anything.
func (p Platform) Normal() (_ Platform, err error) {
	for _, field := range []struct {
		name    string
		value   *string
		choices []string
	}{{"arch", &p.Arch, Choices.Arch}, {"os", &p.OS, Choices.OS}, {"gc", &p.GC, Choices.GC}} {
		if *field.value, err = choose(field.name, *field.value, field.choices); err != nil {
			return p, err
		}
	}
	return p, nil
}

func choose(name, typed string, choices []string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	spellings := []string{filter.Fold(typed), filter.Normal(name, typed)}
	for _, m := range extract.Mentions(typed) {
		spellings = append(spellings, m.Value)
	}
	if i := slices.IndexFunc(spellings, func(s string) bool { return slices.Contains(choices, s) }); i >= 0 {
		return spellings[i], nil
	}
	return "", fmt.Errorf("unknown %s %q (have %s)", name, typed, strings.Join(choices, ", "))
}

// isIn reports whether a problem that is confined so can hit p.
func (p Platform) isIn(confined fact.Platform) bool {
	allows := func(only []string, value string) bool {
		return len(only) == 0 || value == "" || slices.Contains(only, value)
	}
	// People say "x86" and "arm" of the 64-bit kinds too.
	family := map[string]string{"x86-64": "x86", "aarch64": "arm"}[p.Arch]
	return (allows(confined.Arch, p.Arch) || slices.Contains(confined.Arch, family)) && allows(confined.OS, p.OS) && allows(confined.GC, p.GC)
}
