package artifact

// A Compiler is one of HotSpot's two. The zero value says that it is not known which.
type Compiler int

// The compilers.
const (
	C1 Compiler = iota + 1
	C2
)

// CompilerOfTier returns the compiler of a tier; a log without tiers has tier 0.
func CompilerOfTier(tier int) Compiler {
	switch {
	case tier >= 4:
		return C2
	case tier >= 1:
		return C1
	}
	return 0
}

// compilerOfReason has the common messages that only one compiler prints.
var compilerOfReason = map[string]Compiler{
	"inline": C1, "intrinsic": C1, "callee is too large": C1, "no static binding": C1, "not inlineable": C1,
	"callee uses too much stack": C1, "inlining prohibited by policy": C1, "recursive inlining too deep": C1,
	"callee's klass not initialized yet": C1, "callee's klass not linked yet": C1, "MemberName not constant": C1,
	"don't inline Throwable constructors": C1, "total inlining greater than DesiredMethodLimit": C1,

	"inline (hot)": C2, "accessor": C2, "(intrinsic)": C2, "(intrinsic, virtual)": C2, "virtual call": C2,
	"too big": C2, "hot method too big": C2, "already compiled into a big method": C2,
	"already compiled into a medium method": C2, "recursive inlining is too deep": C2, "never executed": C2,
	"low call site frequency": C2, "call site not reached": C2, "executed < MinInliningThreshold times": C2,
	"too cold to inline": C2, "size > DesiredMethodLimit": C2, "NodeCountInliningCutoff": C2,
	"member_name not constant": C2, "unloaded signature classes": C2, "exception method": C2,
}

// CompilerOfCall tells by its wording which compiler printed a call.
func CompilerOfCall(c *Call) Compiler {
	if len(c.Receivers) > 0 || len(c.Earlier) > 0 {
		return C2
	}
	return compilerOfReason[c.Reason]
}

// CompilerOf returns the compiler that printed calls, if their wording is that of just one.
func CompilerOf(calls []Call) (by Compiler) {
	for i := range calls {
		if c := CompilerOfCall(&calls[i]); by == 0 {
			by = c
		} else if c != 0 && c != by {
			return 0
		}
	}
	return by
}

// NameFlag sets the Flag of a call that the given compiler did not inline.
func (c *Call) NameFlag(by Compiler) {
	if c.Inlined {
		return
	}
	if c.Flag = InlineFailures[c.Reason].Flag; c.Flag == "MaxInlineLevel" && by == C1 {
		c.Flag = "C1MaxInlineLevel"
	}
}
