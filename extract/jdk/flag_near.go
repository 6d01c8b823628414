package jdk

import (
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// nearFlag respells an unknown flag as the known one that it is a slip for, or returns "".
func nearFlag(s setting) string {
	const shortest, longest = 10, 80 // short names differ by a letter on purpose: UseSVE, UseSSE
	if len(s.name) > longest {
		return ""
	}
	typed, best, least := strings.ToLower(s.name), "", 2
	for name := range flagtable.Names() {
		lower, slips := strings.ToLower(name), least+1
		switch {
		case name[0] < 'A' || name[0] > 'Z':
		case lower == typed, withoutVerb(lower) == withoutVerb(typed) && len(typed) >= shortest:
			slips = 0
		case len(typed) >= shortest && max(len(lower)-len(typed), len(typed)-len(lower)) <= least:
			slips = distance(typed, lower)
		}
		if (slips < least || slips == least && (best == "" || name < best)) && fits(s, name) {
			best, least = name, slips
		}
	}
	if best == "" {
		return ""
	}
	return strings.Replace(s.text, s.name, best, 1)
}

// fits reports whether name is a flag of release builds that is set as s is.
func fits(s setting, name string) bool {
	e := latest(flagtable.Lookup(name))
	return e.State == flagtable.Live && (e.Type == flagtable.Bool) == s.signed
}

// withoutVerb drops what people forget of DoEscapeAnalysis and UseSuperWord.
func withoutVerb(lower string) string {
	return strings.TrimPrefix(strings.TrimPrefix(lower, "use"), "do")
}

// distance counts the letters to add, drop or change to make b of a.
func distance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			change := diagonal
			if a[i] != b[j] {
				change++
			}
			diagonal, row[j+1] = row[j+1], min(change, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// successors says what took the place of the departed flags that old command lines most often have.
var successors = []struct{ names, advice string }{
	{`PrintGCDateStamps PrintGCTimeStamps PrintGCCause PrintHeapAtGC PrintTenuringDistribution PrintReferenceGC
		PrintAdaptiveSizePolicy PrintGCApplicationStoppedTime PrintGCApplicationConcurrentTime PrintPromotionFailure
		UseGCLogFileRotation NumberOfGCLogFiles GCLogFileSize`, "-Xlog:gc* does the logging now"},
	{"TraceClassLoading TraceClassUnloading", "use -Xlog:class+load or -Xlog:class+unload"},
	{"PermSize MaxPermSize", "-XX:MaxMetaspaceSize limits class metadata now"},
	{"UseConcMarkSweepGC UseParNewGC", "without it the JVM uses G1"},
	{"UseParallelOldGC", "-XX:+UseParallelGC includes it"},
	{"MaxRAMFraction MinRAMFraction InitialRAMFraction DefaultMaxRAMFraction", "use -XX:MaxRAMPercentage and its kin"},
	{"UseCGroupMemoryLimitForHeap", "the JVM sees a container's limits by itself"},
	{"ZGenerational", "ZGC is always generational now"},
	{"--illegal-access=*", "open each package with --add-opens"},
}

func successor(name string) string {
	for _, s := range successors {
		for candidate := range strings.FieldsSeq(s.names) {
			if candidate == name {
				return s.advice
			}
		}
	}
	return ""
}
