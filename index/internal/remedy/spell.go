package remedy

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/perflore/perflore/extract/jdk"
)

// People name flags without -XX:, and give a value apart from its flag.
const (
	flagName = `([A-Z][a-z0-9]*(?:[A-Z][a-z0-9]*)+)`
	property = `((?:jdk|sun|java|com\.sun)\.[\w.]*\w)`
	toValue  = "[`\"']?(?: (?:flag|option|property|system property))?(?: back)?(?: from \\S+)?(?: up| down| back)? to [`\"']?" +
		`(\d+(?:\.\d+)?[kKmMgG]?|true|false)\b`
	setProperty = property + `(?:` + toValue + `|=(true|false|\d+)\b)`
	notInWord   = "(^|[ (`\"'])"
)

var (
	// "raising -XX:MaxInlineLevel from 9 to 15", "MaxInlineLevel=15"
	valuedRE = regexp.MustCompile(notInWord + `(-XX:)?` + flagName + `(?:` + toValue + `|=(\w+))`)
	// "setting jdk.foo to false", "jdk.foo=false"
	propertyRE      = regexp.MustCompile(notInWord + `(?:-D)?` + setProperty)
	opensPropertyRE = regexp.MustCompile(`^` + setProperty)
	// "-OptimizeFill"
	signedRE = regexp.MustCompile(notInWord + `([+-])` + flagName + `\b`)
	// "disabling UseSuperWord", "turn off -XX:+UseFoo"
	switchedRE = regexp.MustCompile(`\b(?i:(disabl(?:e|es|ed|ing)|(?:turn|switch)(?:s|ed|ing)? off)|` +
		`(?:re-?)?enabl(?:e|es|ed|ing)|(?:turn|switch)(?:s|ed|ing)? on)` +
		" (?:the )?(?:flag |option )?[`\"']?" + `(-XX:\+?)?` + flagName + `\b=?`)
)

// namesBareFlag reports whether text has the name of one of HotSpot's flags.
func namesBareFlag(text string) bool {
	partsWords := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	for word := range strings.FieldsFuncSeq(text, partsWords) {
		if word[0] <= 'Z' && strings.ContainsFunc(word[1:], unicode.IsUpper) {
			if _, _, known := jdk.Switch(word); known {
				return true
			}
		}
	}
	return false
}

// setsProperty reports whether text gives a value to one of the JDK's system properties.
// Most names that open as theirs do are classes.
func setsProperty(text string) bool {
	const longest = 200
	for _, opening := range []string{"jdk.", "sun.", "java."} {
		for rest := text; strings.Contains(rest, opening); rest = rest[len(opening):] {
			rest = rest[strings.Index(rest, opening):]
			setting := strings.ReplaceAll(rest[:min(len(rest), longest)], "\n", " ")
			if opensPropertyRE.MatchString(setting) {
				return true
			}
		}
	}
	return false
}

// spellOut rewrites such flags as a command line has them. Only names that the JDK has count.
func (r *reader) spellOut(text string) string {
	if setsProperty(text) {
		text = propertyRE.ReplaceAllString(text, "${1}-D${2}=${3}${4}")
	}
	if !namesBareFlag(text) && !strings.Contains(text, "-XX:") {
		return text
	}
	text = replace(valuedRE, text, func(m []string) string {
		isSwitch, _, known := jdk.Switch(m[3])
		switch value := m[4] + m[5]; {
		case !known || m[2] != "" && m[5] != "":
			return m[0]
		case isSwitch && (value == "true" || value == "false"):
			return m[1] + signed(m[3], value == "true")
		case isSwitch:
			return m[0]
		default:
			return m[1] + "-XX:" + m[3] + "=" + value
		}
	})
	text = replace(signedRE, text, func(m []string) string {
		if isSwitch, _, _ := jdk.Switch(m[3]); isSwitch {
			return m[1] + "-XX:" + m[2] + m[3]
		}
		return m[0]
	})
	return replace(switchedRE, text, r.spellSwitch)
}

// spellSwitch turns "disable Foo" into adding -XX:-Foo or, where the thread's own -XX:+Foo is all
// that switches it on, into removing that.
func (r *reader) spellSwitch(m []string) string {
	name, on := m[3], m[1] == ""
	isSwitch, byDefault, _ := jdk.Switch(name)
	spelt := m[2] == "-XX:+"
	switch {
	case strings.HasSuffix(m[0], "="), !isSwitch && !spelt, on && spelt:
		return m[0]
	case on && byDefault == jdk.Yes && r.named[signed(name, false)]:
		return "removing " + signed(name, false)
	case !on && byDefault != jdk.Yes && (spelt || r.named[signed(name, true)]):
		return "removing " + signed(name, true)
	}
	return "setting " + signed(name, on)
}

func signed(name string, on bool) string {
	if on {
		return "-XX:+" + name
	}
	return "-XX:-" + name
}

func replace(re *regexp.Regexp, text string, with func(m []string) string) string {
	return re.ReplaceAllStringFunc(text, func(match string) string {
		if m := re.FindStringSubmatch(match); m != nil {
			return with(m)
		}
		return match
	})
}
