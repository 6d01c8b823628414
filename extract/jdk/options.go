package jdk

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Limits on what [ReadOptions] takes. A class path can be long; real command lines have under 200 options.
const (
	MaxOptionsBytes = 1 << 20
	maxOptions      = 2000
)

// An Option is one option of a user's.
type Option struct {
	Text string
	// First and Last are the feature releases to which a line of jvm.options applies, or 0 for no limit.
	First, Last int
}

// appliesTo reports whether a JDK is given the option.
func (o Option) appliesTo(v Version) bool {
	return v.Feature >= o.First && (o.Last == 0 || v.Feature <= o.Last)
}

// ReadOptions reads JVM options as people have them:
//
//   - a string, with a shell's quotes, or assignments such as JAVA_OPTS="-Xmx4g -XX:+UseZGC";
//   - a whole java command, of which the class path and the program's arguments are left out;
//   - jvm.options, with Elasticsearch's ranges such as 8-13:-XX:+UseConcMarkSweepGC;
//   - an argument file.
//
// It opens no file, and expands no variable.
func ReadOptions(text string) ([]Option, error) {
	if len(text) > MaxOptionsBytes {
		return nil, fmt.Errorf("the options are over the limit of %d MiB", MaxOptionsBytes>>20)
	}
	lines, err := splitWords(text)
	if err != nil {
		return nil, err
	}
	var r optionReader
	for _, line := range lines {
		if err := r.readLine(line.words); err != nil {
			return nil, fmt.Errorf("line %d: %w", line.number, err)
		}
	}
	if len(r.options) == 0 && len(lines) > 0 && !r.inCommand {
		return nil, errors.New("found no JVM option; one opens with a hyphen, as -Xmx4g and -XX:+UseZGC do")
	}
	return r.options, nil
}

type optionReader struct {
	options   []Option
	awaited   string // an option whose value is the next word
	inCommand bool   // java itself was named
	program   string // the word after which the options are the program's own
}

var (
	launcherRE   = regexp.MustCompile(`(?i)^(?:[^-].*[/\\])?javaw?(?:\.exe)?$|^\$\{?(?:java|javacmd|java_cmd|java_bin)\}?$`)
	assignmentRE = regexp.MustCompile(`(?s)^[A-Za-z_][\w.]*\+?=(.*)$`)
	rangeRE      = regexp.MustCompile(`^(\d{1,3})(-(\d{0,3}))?:(-.*)$`)
	jvmOptionRE  = regexp.MustCompile(`^(?:[\d-]+:)?-(?:X|D\w)`)
	// mangledRE matches an option whose hyphen was lost, or turned into a dash by a word processor.
	mangledRE = regexp.MustCompile(`^[‐‑‒–—−]|^XX:|^X(?:m[sxn]|ss)\d`)
)

func (r *optionReader) readLine(words []string) error {
	if at := slices.IndexFunc(words, launcherRE.MatchString); at >= 0 && r.awaited == "" &&
		!slices.ContainsFunc(words[:at], jvmOptionRE.MatchString) {
		// Before java stand exec, a path or another program's options, and perhaps JAVA_TOOL_OPTIONS=...
		for _, word := range words[:at] {
			if err := r.readAssignment(word); err != nil {
				return err
			}
		}
		r.inCommand, r.program, words = true, "", words[at+1:]
	}
	for _, word := range withoutLabel(words, len(r.options) == 0 && r.awaited == "" && !r.inCommand) {
		if err := r.readWord(word); err != nil {
			return err
		}
	}
	return nil
}

// withoutLabel drops what introduces options: "export", "Command Line:", or a title above the first.
func withoutLabel(words []string, first bool) []string {
	at := slices.IndexFunc(words, func(word string) bool {
		return hasAnyPrefix(word, "-", "@", "$") || assignmentRE.MatchString(word) || rangeRE.MatchString(word) ||
			mangledRE.MatchString(word)
	})
	switch {
	case at < 0 && first:
		return nil
	case at > 0 && (first || strings.HasSuffix(words[at-1], ":") || assignmentRE.MatchString(words[at])):
		return words[at:]
	}
	return words
}

// Options whose value is the next word: those that are checked, and those that only say where the code is.
var (
	valued = strings.Fields(`--add-opens --add-exports --add-reads --add-modules --limit-modules --patch-module
		--enable-native-access --upgrade-module-path`)
	paths    = strings.Fields(`-cp -classpath --class-path -p --module-path --source`)
	programs = strings.Fields(`-jar -m --module -version --version`)
)

func (r *optionReader) readWord(word string) error {
	const shown = 60
	if strings.HasPrefix(word, "-J-") { // as javac and other tools pass options on
		word = word[len("-J"):]
	}
	name, _, _ := strings.Cut(word, "=")
	awaited := r.awaited
	r.awaited = ""
	switch {
	case slices.Contains(paths, awaited), word == "-": // a lone hyphen marks an item of a list
	case awaited != "":
		return r.add(awaited + "=" + word)
	case r.program != "" && !r.inCommand && !slices.Contains(programs, r.program) && jvmOptionRE.MatchString(word):
		return fmt.Errorf("%.*q stands before %.*q but is no option; quote a value that has spaces", shown, r.program, shown, word)
	case r.program != "":
	case mangledRE.MatchString(word):
		return fmt.Errorf("%.*q does not open with a plain hyphen", shown, word)
	case slices.Contains(valued, word), slices.Contains(paths, word):
		r.awaited = word
	case slices.Contains(paths, name):
	case slices.Contains(programs, name):
		r.program = name
	case assignmentRE.MatchString(word):
		return r.readAssignment(word)
	case hasAnyPrefix(word, "-", "@", "$"), rangeRE.MatchString(word):
		return r.add(word)
	default:
		r.program = word
	}
	return nil
}

// readAssignment reads the options in JAVA_OPTS="$JAVA_OPTS -Xmx4g", and passes over other variables.
func (r *optionReader) readAssignment(word string) error {
	const deepest = 2 // systemd's Environment="JAVA_OPTS=..."
	value := word
	for range deepest {
		if m := assignmentRE.FindStringSubmatch(value); m != nil {
			value = m[1]
		}
	}
	if value == word {
		return nil
	}
	lines, err := splitWords(value)
	for _, line := range lines {
		for _, word := range line.words {
			if err == nil && (strings.HasPrefix(word, "-") || r.awaited != "") {
				err = r.readWord(word)
			}
		}
	}
	return err
}

func (r *optionReader) add(word string) error {
	if len(r.options) == maxOptions {
		return fmt.Errorf("there are more than %d options", maxOptions)
	}
	o := Option{Text: word}
	if m := rangeRE.FindStringSubmatch(word); m != nil {
		o.Text = m[4]
		o.First, _ = strconv.Atoi(m[1])
		if o.Last, _ = strconv.Atoi(m[3]); m[2] == "" {
			o.Last = o.First
		}
		if o.Last != 0 && o.Last < o.First {
			return fmt.Errorf("the range %d-%d ends before it begins", o.First, o.Last)
		}
	}
	r.options = append(r.options, o)
	return nil
}
