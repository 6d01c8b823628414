package artifact

import (
	"fmt"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
)

// An InlineFailure is what one of HotSpot's refusals to inline means.
type InlineFailure struct {
	Meaning string
	Flag    string // what governs it, if anything does
}

// InlineFailures is keyed by the message, as JDK 8 to 25 print it. The list is
// open: an unknown message is kept, and taken for a failure.
var InlineFailures = map[string]InlineFailure{
	"too big": {"The callee has too much bytecode for a call site that is not hot",
		"MaxInlineSize"},
	"hot method too big": {"The call site is hot, but the callee has too much bytecode even so",
		"FreqInlineSize"},
	"already compiled into a big method":    {"The callee was compiled on its own first, and its machine code is too large to copy here", "InlineSmallCode"},
	"already compiled into a medium method": {"The call site is not hot, and the callee's machine code is over a quarter of the limit for compiled callees", "InlineSmallCode"},
	"inlining too deep": {"The chain of inlined calls is already as deep as allowed",
		"MaxInlineLevel"},
	"recursive inlining is too deep": {"The method is already inlined into itself as often as allowed",
		"MaxRecursiveInlineLevel"},
	"size > DesiredMethodLimit": {"The compilation has already inlined 8000 bytes of bytecode, a limit fixed in release builds", "ClipInlining"},
	"NodeCountInliningCutoff": {"The compiler has already made too many nodes while parsing",
		"NodeCountInliningCutoff"},
	"live nodes > LiveNodeCountInliningCutoff": {"The compiler's graph already has too many live nodes",
		"LiveNodeCountInliningCutoff"},
	"executed < MinInliningThreshold times": {"The callee had run too few times when its caller was compiled",
		"MinInliningThreshold"},
	"low call site frequency": {"The call is made in too small a share of the caller's runs",
		"MinInlineFrequencyRatio"},
	"never executed": {"The callee had never run when its caller was compiled, and only trivial methods are inlined unseen", "MaxTrivialSize"},
	"call site not reached": {"The profile never saw this call made, and only trivial methods are inlined unseen",
		"MaxTrivialSize"},
	"too cold to inline": {"The profile shows this call too rarely", ""},
	"virtual call": {"The profile shows no receiver class that dominates, so the call stays virtual",
		"TypeProfileMajorReceiverPercent"},
	"not an accessor": {"Inlining is switched off for all but accessors", "Inline"},
	"callee is too large": {"The callee has too much bytecode for C1, whose limit shrinks with depth",
		"C1MaxInlineSize"},
	"recursive inlining too deep": {"C1 has already inlined the method into itself as often as allowed",
		"C1MaxRecursiveInlineLevel"},
	"callee uses too much stack": {"The callee needs too many stack and local slots for C1",
		"C1InlineStackLimit"},
	"total inlining greater than DesiredMethodLimit": {"C1 has already inlined 8000 bytes of bytecode, a limit fixed in release builds", ""},
	"callee is synchronized":                         {"The callee is synchronized, and C1 was told to leave such methods alone", "InlineSynchronizedMethods"},
	"intrinsic method inlining disabled": {"The callee has an intrinsic, but those are switched off",
		"InlineNatives"},
	"MaxForceInlineLevel": {"Even forced inlining stops at this depth, which is fixed in release builds", ""},
	"disallowed by CompileCommand": {"A compile command forbids inlining the callee",
		"CompileCommand=dontinline"},
	"disallowed by CompilerOracle": {"A compile command forbids inlining the callee",
		"CompileCommand=dontinline"},
	"excluded by CompileCommand": {"A compile command keeps the callee from being compiled at all",
		"CompileCommand=exclude"},
	"excluded by CompilerOracle": {"A compile command keeps the callee from being compiled at all",
		"CompileCommand=exclude"},
	"don't inline by annotation": {"The callee is marked never to be inlined", "@DontInline"},

	"native method":                            {Meaning: "The callee is native, so it has no bytecode to inline"},
	"native call":                              {Meaning: "The call goes to native code"},
	"abstract method":                          {Meaning: "The callee is abstract, and the compiler could not tell which implementation runs"},
	"receiver not constant":                    {Meaning: "The method handle is not a constant to the compiler, as one in a static final field would be"},
	"receiver is always null":                  {Meaning: "The receiver is always null here, so the call can only throw"},
	"signatures mismatch":                      {Meaning: "The method handle's target does not match the signature of the call"},
	"argument types mismatch":                  {Meaning: "The arguments do not match the types that the method handle's target takes"},
	"MemberName not constant":                  {Meaning: "The method handle's target is not a constant to the compiler"},
	"member_name not constant":                 {Meaning: "The method handle's target is not a constant to the compiler"},
	"NativeEntryPoint not constant":            {Meaning: "The downcall's target is not a constant to the compiler"},
	"no static binding":                        {Meaning: "C1 could not prove that the call has a single target"},
	"not static or statically bindable":        {Meaning: "C1 could not prove that the method handle has a single target"},
	"not inlineable":                           {Meaning: "C1 found the callee not yet loaded, initialized or bound to a single target"},
	"inlining prohibited by policy":            {Meaning: "C1 leaves the call in place because the callee is already, or soon will be, compiled by C2"},
	"callee's klass not initialized yet":       {Meaning: "The callee's class had not been initialized when the caller was compiled"},
	"callee's klass not linked yet":            {Meaning: "The callee's class had not been linked when the caller was compiled"},
	"method holder not initialized":            {Meaning: "The callee's class had not been initialized when the caller was compiled"},
	"unloaded signature classes":               {Meaning: "A class in the callee's signature had not been loaded when the caller was compiled"},
	"callee's monitors do not match":           {Meaning: "The compiler cannot pair the callee's locks with its unlocks"},
	"not compilable (unbalanced monitors)":     {Meaning: "The compiler cannot pair the callee's locks with its unlocks"},
	"not compilable (flow analysis failed)":    {Meaning: "The compiler's analysis of the callee's control flow failed"},
	"not compilable (disabled)":                {Meaning: "The callee has been marked as not to be compiled"},
	"cannot be parsed":                         {Meaning: "An earlier attempt to compile the callee failed"},
	"callee has exception handlers":            {Meaning: "The callee has exception handlers, which this debug build was told not to inline"},
	"jsrs not handled properly by inliner yet": {Meaning: "The callee uses the old jsr bytecode, which C1 does not inline"},
	"mdo allocation failed":                    {Meaning: "The VM could not allocate the callee's profile"},
	"don't inline Throwable constructors":      {Meaning: "C1 does not inline the constructors of exceptions"},
	"exception method":                         {Meaning: "C2 does not inline an exception's methods into ordinary code"},
	"failed initial checks":                    {Meaning: "The callee's class had not been loaded or initialized when the caller was compiled"},
	"method changes current thread":            {Meaning: "The callee switches the current thread, and the caller does not expect that"},
	"disallowed by ciReplay":                   {Meaning: "The compilation being replayed did not inline this call"},
	"reason unknown":                           {Meaning: "C1 gave up on the call and recorded no reason"},

	"caller and callee have different strict fp requirements":  {Meaning: "Only one of caller and callee is strictfp"},
	"failed to generate predicate for intrinsic":               {Meaning: "The compiler could not build the check that guards the callee's intrinsic"},
	"late call devirtualization failed (interface call)":       {Meaning: "Even after optimization the interface call has no single target"},
	"late call devirtualization failed (receiver may be null)": {Meaning: "The call has a single target, but its receiver may be null"},
	"failed to inline intrinsic":                               intrinsicFailure,
	"failed to inline intrinsic, method not annotated":         intrinsicFailure,
	"failed to inline (intrinsic)":                             intrinsicFailure,
	"failed to inline (intrinsic), method not annotated":       intrinsicFailure,
	"failed to inline (intrinsic, virtual)":                    intrinsicFailure,

	"failed to inline (intrinsic, virtual), method not annotated": intrinsicFailure,
}

var intrinsicFailure = InlineFailure{
	Meaning: "The callee has an intrinsic that does not apply to these arguments or this processor, so its Java code runs",
}

// Explain says in one sentence why the call was not inlined and what governs
// that, with the default. It returns "" for a call that was inlined.
func (c Call) Explain() string {
	if c.Inlined {
		return ""
	}
	failure, known := InlineFailures[c.Reason]
	flag := c.Flag
	if flag == "" {
		flag = failure.Flag
	}
	defaults := jdk.DescribeFlag(flag)
	if shared, ok := strings.CutPrefix(flag, "C1Max"); ok {
		defaults += ", where Max" + shared + " governs C1 too"
	}
	switch {
	case c.Reason == "":
		return "The call was not inlined, and the text does not say why."
	case !known:
		return fmt.Sprintf("The compiler gave %q as its reason, a message with no known flag.", c.Reason)
	case flag == "":
		return failure.Meaning + "; no flag governs this."
	case strings.HasPrefix(flag, "@"):
		return fmt.Sprintf("%s; the %s annotation governs this.", failure.Meaning, flag)
	case defaults == "":
		return fmt.Sprintf("%s; -XX:%s governs this.", failure.Meaning, flag)
	}
	return fmt.Sprintf("%s; -XX:%s governs this (%s).", failure.Meaning, flag, defaults)
}

// Intrinsic reports whether the compiler replaced the call with code of its own.
func (c Call) Intrinsic() bool {
	verdict := c.Reason
	for i := len(c.Earlier) - 1; i >= 0 && strings.HasPrefix(verdict, "late inline succeeded"); i-- {
		verdict = c.Earlier[i]
	}
	return c.Inlined && strings.HasPrefix(strings.TrimPrefix(verdict, "("), "intrinsic")
}
