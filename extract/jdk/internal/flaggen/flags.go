package main

import (
	"log"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

var (
	//  intx InlineSmallCode   = 2500    {C2 pd product} {default}
	flagRE = regexp.MustCompile(`(?m)^ *(\w+) (\w+) +:?= (.*?) *\{([^}]*)\}`)
	//  intx UseAVX   [ 0   ...   99 ]    {ARCH product} {default}
	rangeRE = regexp.MustCompile(`(?m)^ *\w+ (\w+) +\[ *(\S+) +\.\.\. +(\S+) *\]`)
)

var types = map[string]string{
	"bool": flagtable.Bool, "int": flagtable.Int, "intx": flagtable.Int, "double": flagtable.Double,
	"uint": flagtable.Uint, "uintx": flagtable.Uint, "uint64_t": flagtable.Uint, "size_t": flagtable.Uint,
	"ccstr": flagtable.String, "ccstrlist": flagtable.List,
}

// machines have the JVM size itself for other hardware. A default is one that all agree on.
var machines = [][]string{
	{"-XX:ActiveProcessorCount=1", "-XX:MaxRAM=512m", "-XX:UseAVX=0", "-XX:UseSSE=2"},
	{"-XX:ActiveProcessorCount=64", "-XX:MaxRAM=256g"},
}

// cpuTuned matches flags that follow the processor's make, which no option can pretend.
var cpuTuned = regexp.MustCompile(`Prefetch|Alignment|Padding|Intrinsic|^Use(AES|SHA|FMA)`)

func (j *jvm) printFlags(option string, more ...string) survey {
	output, _ := j.startUnlocked(append([]string{"-XX:+IgnoreUnrecognizedVMOptions", option}, more...)...)
	s := survey{}
	for _, m := range flagRE.FindAllStringSubmatch(output, -1) {
		e := flagtable.Entry{State: flagtable.Live, Type: types[m[1]], Default: m[3], X86: strings.Contains(m[4], "ARCH")}
		if e.Type == flagtable.Double {
			e.Default = trimZeros(e.Default)
		}
		for _, kind := range []string{"diagnostic", "experimental"} {
			if strings.Contains(m[4], kind) {
				e.Unlock = kind
			}
		}
		s[m[2]] = e
	}
	if len(s) == 0 {
		log.Fatalf("%s printed no flags with %s %s: %s", j.version, option, more, output)
	}
	return s
}

// liveFlags reads the flags that the JVM lists.
func (j *jvm) liveFlags() survey {
	s, initial := j.printFlags("-XX:+PrintFlagsFinal"), j.printFlags("-XX:+PrintFlagsInitial")
	var others []survey
	for _, machine := range machines {
		others = append(others, j.printFlags("-XX:+PrintFlagsFinal", machine...))
	}
	for name, e := range s {
		varies := slices.ContainsFunc(others, func(other survey) bool { return other[name].Default != e.Default })
		chosen := e.Default != initial[name].Default // or locked, and so not among the initial ones
		switch {
		case strings.HasPrefix(name, "Unlock"), name == "PrintFlagsFinal", name == "IgnoreUnrecognizedVMOptions":
			e.Default = "false" // the probe's own options
		case varies, chosen && (e.X86 || e.Type == flagtable.Bool && e.Unlock == "" || cpuTuned.MatchString(name)):
			e.Default = flagtable.Ergonomic
		case strings.ContainsAny(e.Default, " |/"): // a path, or text that the table cannot hold
			e.Default = ""
		}
		if strings.HasPrefix(name, "Unlock") {
			e.Unlock = ""
		}
		s[name] = e
	}
	j.addRanges(s)
	return s
}

func (j *jvm) addRanges(s survey) {
	output, _ := j.startUnlocked("-XX:+PrintFlagsRanges") // since JDK 9
	for _, m := range rangeRE.FindAllStringSubmatch(output, -1) {
		e, low, high := s[m[1]], trimZeros(m[2]), trimZeros(m[3])
		const unbounded = 17 // digits: the limit of the type, or near it
		if len(low) > unbounded || low == "0" && e.Type == flagtable.Uint {
			low = ""
		}
		if len(high) > unbounded {
			high = ""
		}
		if low+high != "" {
			e.Range = flagtable.Span(low + ".." + high)
			s[m[1]] = e
		}
	}
}

func trimZeros(number string) string {
	if !strings.Contains(number, ".") {
		return number
	}
	return strings.TrimSuffix(strings.TrimRight(number, "0"), ".")
}

var (
	nameRE       = regexp.MustCompile(`^[A-Z]\w*[a-z]\w*$`)
	specialRE    = regexp.MustCompile(`^-XX:([+-]?)(\w+)=?$`)
	debugRE      = regexp.MustCompile(`VM option '(\w+)' is (?:develop|notproduct)`)
	obsoleteRE   = regexp.MustCompile(`(?i)ignoring option (\w+)`)
	deprecatedRE = regexp.MustCompile(`Option (\w+) was deprecated`)
	ignoringRE   = regexp.MustCompile(`(?i)\bignor(?:ing|ed)\b|no longer supported`)
)

// addHiddenFlags finds the flags that the JVM knows but does not list. Their names are among the
// strings of libjvm, and the JVM comments on every line of a settings file before it gives up.
func (j *jvm) addHiddenFlags(s survey) {
	names := []string{"+UnlockDiagnosticVMOptions", "+UnlockExperimentalVMOptions"}
	for _, name := range s.names() { // to hear which are deprecated
		names = append(names, strings.TrimPrefix(anySetting(name, s[name]), "-XX:"))
	}
	for _, text := range j.strings() {
		if nameRE.MatchString(text) && s[text].State == "" {
			names = append(names, text)
		} else if m := specialRE.FindStringSubmatch(text); m != nil && m[1] != "" && s[m[2]].State == "" {
			j.addIfAccepted(s, m[2], flagtable.Entry{Type: flagtable.Bool})
		}
	}
	j.askAbout(s, names)
}

// askAbout records what the JVM says of the lines of a settings file.
func (j *jvm) askAbout(s survey, lines []string) {
	output, _ := j.startWith(strings.Join(lines, "\n")+"\n", "-XX:Flags="+settingsFile)
	for _, m := range debugRE.FindAllStringSubmatch(output, -1) {
		s[m[1]] = flagtable.Entry{State: flagtable.Debug}
	}
	for _, m := range obsoleteRE.FindAllStringSubmatch(output, -1) {
		s[m[1]] = flagtable.Entry{State: flagtable.Ignored}
	}
	for _, m := range deprecatedRE.FindAllStringSubmatch(output, -1) {
		if e := s[m[1]]; e.State == flagtable.Live {
			e.Deprecated = true
			s[m[1]] = e
		}
	}
}

// addDeparted tries each flag of the JDK before that this one does not list, since the command
// line takes aliases and special cases that a settings file does not.
func (j *jvm) addDeparted(s, before survey) {
	for name, e := range before {
		if e.State != flagtable.Debug && nameRE.MatchString(name) && s[name].State == "" {
			j.addIfAccepted(s, name, e)
		}
	}
}

func anySetting(name string, e flagtable.Entry) string {
	if e.Type == flagtable.Bool || e.Type == "" {
		return "-XX:+" + name
	}
	return "-XX:" + name + "=4"
}

func (j *jvm) addIfAccepted(s survey, name string, like flagtable.Entry) {
	option := anySetting(name, like)
	switch output, ok := j.startUnlocked(option); {
	case debugRE.MatchString(output):
		s[name] = flagtable.Entry{State: flagtable.Debug}
	case ok && ignoringRE.MatchString(output):
		s[name] = flagtable.Entry{State: flagtable.Ignored}
	case ok:
		e := flagtable.Entry{State: flagtable.Live, Type: like.Type, Deprecated: strings.Contains(output, "deprecated")}
		if _, plain := j.start(option); !plain {
			e.Unlock = "experimental"
		}
		s[name] = e
	}
}
