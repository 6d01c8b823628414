package jitlog

import "github.com/perflore/perflore/extract/internal/lex"

// How likely a refusal to inline is to cost time, by what its reason says of the call.
const (
	byRule     = 1.0  // a limit or a command refused it, and will in every run
	byHistory  = 0.5  // it may be hot, but what ran or was compiled earlier decided
	incidental = 0.05 // it is cold, was compiled too early, or can never be inlined
)

var reasonWeights = map[string]float64{
	"already compiled into a big method": byHistory,
	"virtual call":                       byHistory,
	"no static binding":                  byHistory,
	"recursive inlining is too deep":     byHistory,
	"NodeCountInliningCutoff":            byHistory,
	"size > DesiredMethodLimit":          byHistory,

	"too big":                               incidental,
	"already compiled into a medium method": incidental,
	"executed < MinInliningThreshold times": incidental,
	"low call site frequency":               incidental,
	"never executed":                        incidental,
	"call site not reached":                 incidental,
	"too cold to inline":                    incidental,
	"not inlineable":                        incidental,
	"inlining prohibited by policy":         incidental,
	"callee uses too much stack":            incidental,
	"callee's klass not initialized yet":    incidental,
	"callee's klass not linked yet":         incidental,
	"method holder not initialized":         incidental,
	"unloaded signature classes":            incidental,
	"native method":                         incidental,
	"exception method":                      incidental,
	"don't inline Throwable constructors":   incidental,
}

// ReasonWeight weighs a refusal to inline, from near 0 to 1.
func ReasonWeight(reason string) float64 {
	if w, listed := reasonWeights[reason]; listed {
		return w
	}
	return byRule
}

// IsIncidental reports whether two runs of one build are apt to differ in a refusal for this reason.
func IsIncidental(reason string) bool { return ReasonWeight(reason) == incidental }

// ownCode multiplies the weight of a call for either end that is not the JDK's.
// Most of what the JDK compiles of its own serves start-up.
const ownCode = 4

// CodeWeight weighs a call by whose code the compiled method and the callee are.
func CodeWeight(method, callee string) float64 {
	weight := 1.0
	for _, name := range [...]string{method, callee} {
		if !InJDK(name) {
			weight *= ownCode
		}
	}
	return weight
}

// InJDK reports whether a method is in one of the JDK's packages.
func InJDK(method string) bool {
	return lex.HasAnyPrefix(method, "java.", "java/", "javax.", "jdk.", "jdk/", "sun.", "sun/", "com.sun.")
}
