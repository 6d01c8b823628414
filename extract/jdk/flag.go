package jdk

import (
	"math/big"
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// A setting is an option, taken apart.
type setting struct {
	text    string
	name    string // as the table has it: "UseZGC", "-Xmx*"; the text itself if the table lacks it
	hotSpot bool   // it opens with -XX:
	signed  bool   // -XX:+Name or -XX:-Name, whose value is "true" or "false"
	valued  bool
	value   string
	history flagtable.History
}

// JFR's two flags also take a colon for the equals sign, or no value at all.
var (
	xxRE  = regexp.MustCompile(`(?s)^-XX:([+-]?)(\w*)(:?=)?(.*)$`)
	jfrRE = regexp.MustCompile(`(?s)^-XX:(StartFlightRecording|FlightRecorderOptions)(?:[:=](.*))?$`)
)

func parseSetting(text string) setting {
	s := setting{text: text, name: text}
	if m := jfrRE.FindStringSubmatch(text); m != nil {
		s.hotSpot, s.name, s.valued, s.value = true, m[1], true, m[2]
	} else if m := xxRE.FindStringSubmatch(text); m != nil {
		s.hotSpot, s.name, s.signed, s.valued, s.value = true, m[2], m[1] != "", m[3]+m[4] != "", m[4]
		if s.signed {
			s.value = map[string]string{"+": "true", "-": "false"}[m[1]]
		} else if m[3] == "" {
			s.valued = false
		}
	} else if strings.HasPrefix(text, "-") {
		s.name, s.value = launcherName(text)
	} else {
		return s
	}
	if !s.hotSpot || !strings.HasPrefix(s.name, "_") { // those are intrinsics
		s.history = flagtable.Lookup(s.name)
	}
	return s
}

// launcherName finds the table's name for an option such as -Xmx4g: "-Xmx*", with the value "4g".
func launcherName(text string) (name, value string) {
	const longestName = 40
	if flagtable.Lookup(text) != nil {
		return text, ""
	}
	for end := min(len(text), longestName); end > 1; end-- {
		// Without this, the old -ms and -ss would claim every word that starts like them.
		isWord := end == len("-ms") && end < len(text) && !isDigit(text[end])
		if name := text[:end] + "*"; !isWord && flagtable.Lookup(name) != nil {
			return name, text[end:]
		}
	}
	if property, value, _ := strings.Cut(text, "="); strings.HasPrefix(text, "-D") {
		return property, value
	}
	return text, ""
}

// FlagName gives what an option sets, which options that override each other share:
// "UseZGC" for -XX:-UseZGC, "MaxHeapSize" for -Xmx4g, "-Dkey" for -Dkey=value.
func FlagName(option string) string {
	s := parseSetting(option)
	if name, ok := sizeOptions[s.name]; ok {
		return name
	}
	if strings.HasPrefix(option, "-D") {
		property, _, _ := strings.Cut(option, "=")
		return property
	}
	return s.name
}

// SameSetting reports whether two options set one thing to one value, as -Xmx1g and -XX:MaxHeapSize=1024m do.
func SameSetting(a, b string) bool {
	return FlagName(a) == FlagName(b) && plainValue(parseSetting(a).value) == plainValue(parseSetting(b).value) &&
		(a == b || !strings.HasPrefix(a, "-D"))
}

// sizeOptions are the launcher's short names for sizes.
var sizeOptions = map[string]string{
	"-Xms*": "InitialHeapSize", "-ms*": "InitialHeapSize", "-Xmx*": "MaxHeapSize", "-mx*": "MaxHeapSize",
	"-Xmn*": "NewSize", "-Xss*": "-Xss", "-ss*": "-Xss", "-Xmaxjitcodesize*": "ReservedCodeCacheSize",
}

var integerRE = regexp.MustCompile(`^(-?)(?:(\d{1,30})|0[xX]([[:xdigit:]]{1,30}))([kKmMgGtT]?)$`)

// parseInteger reads a number as HotSpot does: "512m", "0x10".
func parseInteger(text string) (*big.Int, bool) {
	m := integerRE.FindStringSubmatch(text)
	if m == nil {
		return nil, false
	}
	n, isDecimal := new(big.Int).SetString(m[1]+m[2], 10)
	if !isDecimal {
		n, _ = new(big.Int).SetString(m[1]+m[3], 16)
	}
	if m[4] != "" {
		n.Lsh(n, uint(10*(1+strings.Index("kmgt", strings.ToLower(m[4])))))
	}
	return n, true
}

// plainValue spells a value as the table would.
func plainValue(value string) string {
	if n, ok := parseInteger(value); ok {
		return n.String()
	}
	return strings.Trim(value, `"'`)
}

func unlockOption(kind string) string {
	return map[string]string{
		"diagnostic": "-XX:+UnlockDiagnosticVMOptions", "experimental": "-XX:+UnlockExperimentalVMOptions",
	}[kind]
}

// IsUnlock reports whether an option only unlocks others.
func IsUnlock(option string) bool { return strings.HasPrefix(option, "-XX:+Unlock") }

// Unlock gives the option that must precede this one in the latest JDK that has it, or "".
func Unlock(option string) string { return unlockOption(latest(parseSetting(option).history).Unlock) }

// latest returns the last live entry, or the zero entry.
func latest(h flagtable.History) flagtable.Entry {
	for i := len(h) - 1; i >= 0; i-- {
		if h[i].State == flagtable.Live {
			return h[i]
		}
	}
	return flagtable.Entry{}
}

// overrides reports whether a later option of the same name replaces s, where others add up.
func overrides(s setting) bool {
	if s.hotSpot {
		return latest(s.history).Type != flagtable.List
	}
	return sizeOptions[s.name] != "" || strings.HasPrefix(s.text, "-D")
}

// Switch says whether the latest JDK that has a flag sets it with a sign, and whether it is on
// unless set. known is false if no release build has the name.
func Switch(name string) (isSwitch bool, on Certainty, known bool) {
	e := latest(flagtable.Lookup(name))
	on, ok := map[string]Certainty{"true": Yes, "false": No}[e.Default]
	if !ok {
		on = Maybe
	}
	return e.Type == flagtable.Bool, on, e.Type != ""
}

// ChoosesCollector reports whether an option is one such as -XX:+UseZGC.
func ChoosesCollector(option string) bool {
	name, ok := strings.CutPrefix(option, "-XX:+")
	return ok && collectors[name] != ""
}
