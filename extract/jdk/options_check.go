package jdk

import (
	"maps"
	"math/big"
	"slices"
	"strings"
)

// A FlagCheck is what becomes of one option in an upgrade.
type FlagCheck struct {
	Flag string `json:"flag"`
	// Starts says whether the target starts with it, and is nil where that is not known.
	Starts *bool      `json:"starts"`
	Status FlagStatus `json:"status"`
	Why    string     `json:"why,omitempty"`
	Needs  string     `json:"needs,omitempty"` // the unlock option that is missing
	// Default is set if the flag's default differs between the two JDKs.
	Default *DefaultChange `json:"default,omitempty"`
	// Overridden is set if a later option sets the same flag.
	Overridden bool `json:"overridden,omitempty"`
}

// A DefaultChange is a flag's default in two JDKs.
type DefaultChange struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// InEffect reports whether the option changes, or may change, what the target does.
func (c FlagCheck) InEffect() bool {
	return !c.Overridden && (c.Status == FlagAccepted || c.Status == FlagDeprecated || c.Status == FlagUnchecked)
}

// CheckOptions says what the target does with each option of a command line that was written for from.
// An option is judged as if the fatal ones around it were mended.
func CheckOptions(options []Option, from Version, to Target) []FlagCheck {
	settings, last := make([]setting, len(options)), map[string]int{}
	for i, o := range options {
		if o.appliesTo(to.Version) {
			settings[i] = parseSetting(o.Text)
			last[FlagName(o.Text)] = i
		}
	}
	line := commandLine{settings, last}
	findings := line.check(to)
	checks := make([]FlagCheck, len(options))
	for i, o := range options {
		if !o.appliesTo(to.Version) {
			findings[i] = found(FlagNotApplied, "its line is for other releases")
		}
		checks[i] = report(o.Text, findings[i])
		checks[i].Default = defaultChange(settings[i], from, to.Version)
		checks[i].Overridden = overrides(settings[i]) && last[FlagName(o.Text)] != i
	}
	return checks
}

func report(option string, f finding) FlagCheck {
	if advice := successor(FlagName(option)); advice != "" && (f.status == FlagRemoved || f.status == FlagIgnored) {
		f = f.also("%s", advice)
	}
	c := FlagCheck{Flag: option, Status: f.status, Why: f.why}
	if starts := f.status.Starts(); starts != Maybe {
		c.Starts = new(starts == Yes)
	}
	if f.status == FlagLocked {
		c.Needs = f.needs
	}
	return c
}

func defaultChange(s setting, from, to Version) *DefaultChange {
	before, after := agreedDefault(s.history, from), agreedDefault(s.history, to)
	if before == "" || after == "" || before == after {
		return nil
	}
	return &DefaultChange{before, after}
}

// A commandLine has the zero setting for an option that does not apply.
type commandLine struct {
	settings []setting
	last     map[string]int // where each flag is set for the last time
}

// final returns the setting of a flag that counts.
func (c commandLine) final(name string) (s setting, at int) {
	if at, ok := c.last[name]; ok {
		return c.settings[at], at
	}
	return setting{}, -1
}

func (c commandLine) isOn(name string) bool {
	s, _ := c.final(name)
	return s.value == "true"
}

func (c commandLine) check(to Target) []finding {
	l := launch{Target: to, lenient: c.isOn("IgnoreUnrecognizedVMOptions")}
	l.collector = slices.ContainsFunc(slices.Collect(maps.Keys(collectors)), c.isOn)
	findings := make([]finding, len(c.settings))
	for i, s := range c.settings {
		if s.text == "" {
			continue
		}
		findings[i] = l.check(s)
		if on := "-XX:+" + s.name; IsUnlock(on) {
			l.unlocked = slices.DeleteFunc(l.unlocked, func(option string) bool { return option == on })
			if s.text == on {
				l.unlocked = append(l.unlocked, on)
			}
		}
		if findings[i].status == FlagLocked && strings.Contains(s.name, "JVMCI") && c.isOn("EnableJVMCIProduct") {
			findings[i] = found(FlagUnchecked, "-XX:+EnableJVMCIProduct unlocks some flags of JVMCI")
		}
	}
	c.markCollectors(findings)
	for _, pair := range orderedPairs {
		c.markDisorder(findings, pair[0], pair[1])
	}
	return findings
}

// collectors gives the collector that each flag chooses.
var collectors = map[string]string{
	"UseSerialGC": "Serial", "UseParallelGC": "Parallel", "UseParallelOldGC": "Parallel", "UseConcMarkSweepGC": "CMS",
	"UseParNewGC": "CMS", "UseG1GC": "G1", "UseZGC": "ZGC", "UseShenandoahGC": "Shenandoah", "UseEpsilonGC": "Epsilon",
}

func works(f finding) bool { return f.status == FlagAccepted || f.status == FlagDeprecated }

func (c commandLine) markCollectors(findings []finding) {
	var places []int
	var chosen []string
	for name, collector := range collectors {
		if s, at := c.final(name); s.value == "true" && works(findings[at]) {
			places, chosen = append(places, at), append(chosen, collector)
		}
	}
	slices.Sort(chosen)
	if chosen = slices.Compact(chosen); len(chosen) > 1 {
		for _, at := range places {
			findings[at] = found(FlagConflict, "only one collector may be chosen, not %s", strings.Join(chosen, " and "))
		}
	}
}

// orderedPairs are flags of which the first may not exceed the second.
var orderedPairs = [][2]string{
	{"InitialHeapSize", "MaxHeapSize"}, {"MinHeapSize", "MaxHeapSize"}, {"SoftMaxHeapSize", "MaxHeapSize"},
	{"MinHeapFreeRatio", "MaxHeapFreeRatio"},
}

func (c commandLine) markDisorder(findings []finding, lowName, highName string) {
	number := func(name string) (n *big.Int, at int) {
		s, at := c.final(name)
		if n, ok := parseInteger(s.value); ok && n.Sign() > 0 && findings[at].status.Starts() != No {
			return n, at
		}
		return nil, at
	}
	low, lowAt := number(lowName)
	high, highAt := number(highName)
	if low != nil && high != nil && low.Cmp(high) > 0 {
		f := found(FlagConflict, "%s is more than %s", c.settings[lowAt].text, c.settings[highAt].text)
		findings[lowAt], findings[highAt] = f, f
	}
}
