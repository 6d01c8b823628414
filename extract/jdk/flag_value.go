package jdk

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

var accepted = finding{status: FlagAccepted}

// checkValue judges the form and value of an option that the JDK has.
func (l launch) checkValue(s setting, e flagtable.Entry, column int) finding {
	switch {
	case !s.hotSpot:
		return checkLauncherValue(s, column)
	case e.Type == flagtable.Bool && (!s.signed || s.valued):
		return found(FlagBadValue, "it is a switch: write -XX:+%s or -XX:-%[1]s", s.name)
	case e.Type != flagtable.Bool && (s.signed || !s.valued):
		return found(FlagBadValue, "it takes a value: write -XX:%s=VALUE", s.name)
	case e.Type == flagtable.String, e.Type == flagtable.List:
		return checkText(s, e, column)
	case e.Type != flagtable.Bool:
		return checkNumber(s, e, column)
	case e.IsSure(s.value), l.collector && s.value == "false" && collectors[s.name] != "":
		return accepted
	}
	return found(FlagUnchecked, "alone it stopped the JDK that was probed; it needs other flags or other hardware")
}

var decimalRE = regexp.MustCompile(`^-?\d{1,30}\.\d{1,30}$`)

func checkNumber(s setting, e flagtable.Entry, column int) finding {
	n, isInteger := parseInteger(s.value)
	value := plainValue(s.value)
	switch {
	case hasVariable(s.value):
		return found(FlagUnchecked, "the variable's value is not known")
	case e.Type == flagtable.Double && !decimalRE.MatchString(value):
		// JDK 8 refuses MaxRAMPercentage=75, and later ones differ over 1e3 and .5.
		return checkOddDouble(s, e, column)
	case e.Type != flagtable.Double && !isInteger:
		return found(FlagBadValue, "%q is no whole number; k, m, g or t may follow one", s.value)
	case e.Type == flagtable.Uint && n.Sign() < 0:
		return found(FlagBadValue, "it cannot be negative")
	case !e.Range.Holds(value):
		return found(FlagBadValue, "%s is outside its range, %s", s.value, spanInWords(e.Range))
	case isInteger && n.BitLen() > 62, isInteger && e.Type == flagtable.Int && e.Range == "" && n.BitLen() > 31:
		return found(FlagUnchecked, "the value may be too large")
	case s.name == "ReservedCodeCacheSize" && n.Cmp(big.NewInt(2<<30)) > 0: // above the probes, and in no range
		return found(FlagBadValue, "the code cache is at most 2g")
	case probed()[column].Feature < firstModern && nearsLaterLimit(s.name, value):
		return found(FlagUnchecked, "this JDK declares no range, and the value is at or past the end of a later one's")
	case !e.IsSure(value):
		return found(FlagUnchecked, "some values in its range stop the JVM, and this one is not among those seen to work")
	}
	return accepted
}

// nearsLaterLimit is for JDK 8, which has limits but lists none: its MaxTenuringThreshold ends at 15, and JDK 11's at 16.
func nearsLaterLimit(name, value string) bool {
	later := flagtable.Lookup(name)[columnsOf(11)[0]].Range
	return later != "" && (!later.Holds(value) || strings.HasSuffix(string(later), ".."+value))
}

func checkOddDouble(s setting, e flagtable.Entry, column int) finding {
	switch _, isInteger := parseInteger(s.value); {
	case isInteger && e.Range != "" && strings.Trim(s.value, "0123456789") == "": // ranges came with JDK 9
		s.value += ".0"
		return checkNumber(s, e, column)
	case isInteger:
		return found(FlagUnchecked, "some JDKs need a decimal point here: write %s.0", s.value)
	}
	return found(FlagUnchecked, "that way to write a number was not probed")
}

func spanInWords(span flagtable.Span) string {
	switch low, high, _ := strings.Cut(string(span), ".."); {
	case high == "":
		return low + " or more"
	case low == "":
		return "up to " + high
	default:
		return low + " to " + high
	}
}

// choices are values of the string flags that refuse others, as every JDK with the flag takes them.
var choices = map[string][]string{
	"NativeMemoryTracking":   {"off", "summary", "detail"},
	"CompilationMode":        {"default", "quick-only", "high-only"},
	"ShenandoahGCMode":       {"satb"},
	"ShenandoahGCHeuristics": {"adaptive", "static", "compact"},
}

func checkText(s setting, e flagtable.Entry, column int) finding {
	switch value := plainValue(s.value); {
	case s.name == "CompileCommand":
		return checkCompileCommand(value, column)
	case s.name == "DisableIntrinsic", s.name == "ControlIntrinsic":
		return checkIntrinsics(s, column)
	case e.Sure == "" && choices[s.name] == nil, slices.Contains(choices[s.name], value):
		return accepted
	}
	return found(FlagUnchecked, "the JVM checks its value, and this one was not probed")
}

func has(name string, column int) bool {
	h := flagtable.Lookup(name)
	return h != nil && h[column].State == flagtable.Live
}

func checkIntrinsics(s setting, column int) finding {
	if !has("_hashCode", column) { // the table has no names for this build
		const firstChecking = 17 // earlier JDKs take any name
		if latest := len(probed()) - 1; probed()[column].Feature >= firstChecking && column != latest && checkIntrinsics(s, latest) != accepted {
			return found(FlagUnchecked, "the JVM refuses an unknown intrinsic, and this one was not probed")
		}
		return accepted
	}
	for name := range strings.FieldsFuncSeq(plainValue(s.value), func(r rune) bool { return r == ',' || r == ' ' }) {
		bare := name
		if s.name == "ControlIntrinsic" {
			bare = strings.TrimLeft(name, "+-")
		}
		if !strings.HasPrefix(bare, "_") || !has(bare, column) || s.name == "ControlIntrinsic" && bare == name {
			return found(FlagBadValue, "it has no intrinsic named %s", name)
		}
	}
	return accepted
}

// plainCommandRE matches a command on one method, in either spelling: "exclude,a/B.c" or "exclude,a.B::c".
var plainCommandRE = regexp.MustCompile(`^(?i:exclude|inline|dontinline|compileonly|print|log|blackhole)[, ]` +
	`\*?(?:[\w$/]*\*?\.|[\w$.]*\*?::)(?:<init>|\*?[\w$]+\*?|\*)$|^quiet$`)

func checkCompileCommand(value string, column int) finding {
	const firstStrict = 22 // earlier JDKs complain of a bad command, and start
	command, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(value, " ", ",")), ",")
	known := has(flagtable.CommandPrefix+command, column) || slices.Contains([]string{"quiet", "help", "option"}, command)
	switch strict := probed()[column].Feature >= firstStrict; {
	case plainCommandRE.MatchString(value):
		return accepted
	case strict && !known && flagtable.Lookup(flagtable.CommandPrefix+command) != nil:
		return found(FlagBadValue, "it has no compile command %q", command)
	}
	return found(FlagUnchecked, "that compile command was not probed")
}

var (
	// plainLogRE matches -Xlog with tags that every JDK has.
	plainLogRE = regexp.MustCompile(`^(?:(?:gc|age|heap|ergo|phases|ref|cpu|task|start|region|humongous|promotion|` +
		`metaspace|safepoint|class|load|unload|os|container|thread|pagesize|jni|all)` +
		`(?:\*?(?:=(?:off|trace|debug|info|warning|error))?(?:,|$|:.*)|\+))+$|^disable$`)
	anyModules = []string{"ALL-DEFAULT", "ALL-SYSTEM", "ALL-MODULE-PATH", "java.se", "java.sql", "jdk.unsupported"}
)

func checkLauncherValue(s setting, column int) finding {
	switch {
	case sizeOptions[s.name] != "":
		return checkSize(s)
	case s.name == "-Xlog:*" && !plainLogRE.MatchString(s.value):
		return found(FlagUnchecked, "log tags come and go, and these were not probed")
	case s.name == "--add-modules=*":
		return checkModules(s.value, column)
	}
	return accepted
}

func checkSize(s setting) finding {
	const smallestStack, smallestHeap = 256 << 10, 8 << 20 // the true limits vary with system and collector
	smallest := int64(smallestHeap)
	if sizeOptions[s.name] == "-Xss" {
		smallest = smallestStack
	}
	switch n, ok := parseInteger(s.value); {
	case hasVariable(s.value):
		return found(FlagUnchecked, "the variable's value is not known")
	case !ok || n.Sign() < 0:
		return found(FlagBadValue, "%q is no size; write it like 512m or 4g", s.value)
	case n.Cmp(big.NewInt(smallest)) < 0:
		return found(FlagUnchecked, "the size may be too small")
	case sizeOptions[s.name] == "-Xss" && n.Cmp(big.NewInt(1<<30)) > 0:
		return found(FlagBadValue, "a stack is at most 1g")
	}
	return accepted
}

func checkModules(list string, column int) finding {
	f := accepted
	for module := range strings.SplitSeq(list, ",") {
		switch name := "--add-modules=" + module; {
		case has(name, column), slices.Contains(anyModules, module):
		case flagtable.Lookup(name) != nil:
			return found(FlagUnavailable, "it has no module %s", module)
		default:
			f = found(FlagUnchecked, "the module %s was not probed", module)
		}
	}
	return f
}
