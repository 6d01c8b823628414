package mention

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

// flag reads a JVM option whose first word, after the sign, is line[start:end].
func (s *Scanner) flag(start, end int) int {
	sign, word := s.at(start-1), s.line[start:end]
	if sign != '-' && sign != '+' || class[s.at(start-2)] != 0 && s.at(start-2) != 'J' {
		return 0
	}
	switch {
	case isBareSwitch(word):
		return s.addFlag("-XX:"+s.line[start-1:end], word, start-1, end)
	case sign == '+':
		return 0
	case word == "XX" && s.at(end) == ':':
		return s.hotSpotFlag(start-1, end+1)
	case word[0] == 'X' && isLauncherOption(word[1:]):
		if s.at(end) == ':' {
			end = s.valueEnd(end)
		}
		return s.add(Flag, s.line[start-1:end], start-1, end)
	case word[0] == 'D' && class[s.at(start+1)] == lower:
		end = s.valueEnd(end)
		if text := s.line[start-1 : end]; s.isProperty(text, start) {
			s.add(Flag, text, start-1, end)
		}
		return end
	}
	return 0
}

// isProperty tells "-Dkey.name=value" from a C compiler's "-Dmain=start". A key
// with no dot needs a Java command or another option before it.
func (s *Scanner) isProperty(text string, start int) bool {
	const command = 200
	key, _, hasValue := strings.Cut(text, "=")
	if strings.Contains(text, "@") {
		return false
	}
	before := s.line[max(0, start-command):start]
	return strings.Contains(key, ".") ||
		hasValue && (strings.Contains(before, "java") || strings.Contains(before, "mvn") ||
			strings.Contains(before, "-X"))
}

// hotSpotFlag reads the option at start, whose "-XX:" ends at i.
func (s *Scanner) hotSpotFlag(start, i int) int {
	if s.at(i) == '+' || s.at(i) == '-' {
		i++
	}
	if class[s.at(i)]&letter == 0 {
		return 0
	}
	end := span(s.line, i, wordByte)
	name := s.line[i:end]
	if s.at(end) == '=' {
		end = s.valueEnd(end)
	}
	return s.addFlag(s.line[start:end], name, start, end)
}

// addFlag records a flag and the collector that it selects, if any.
func (s *Scanner) addFlag(value, name string, start, end int) int {
	s.add(Flag, value, start, end)
	if gc, ok := collectorFlags[name]; ok && strings.HasPrefix(value, "-XX:+") {
		s.add(GC, gc, start, end)
	}
	return end
}

var collectorFlags = map[string]string{
	"UseG1GC": "g1", "UseZGC": "zgc", "UseShenandoahGC": "shenandoah", "UseParallelGC": "parallel",
	"UseParallelOldGC": "parallel", "UseSerialGC": "serial", "UseConcMarkSweepGC": "cms", "UseEpsilonGC": "epsilon",
}

// isBareSwitch recognises the shorthand "+UseZGC" and "-TieredCompilation".
func isBareSwitch(word string) bool {
	name, ok := strings.CutPrefix(word, "Use")
	return ok && len(name) > 2 && class[name[0]] == upper || word == "TieredCompilation"
}

var launcherOptions = lex.Set(`int comp mixed batch share log loggc verify check bootclasspath noclassgc rs debug diag
	future internalversion showSettings runjdwp prof`)

// isLauncherOption reports whether "-X" + name is an option of java.
func isLauncherOption(name string) bool {
	if len(name) >= 2 && (len(name) == 2 || isDigit(name[2])) {
		switch name[:2] {
		case "mx", "ms", "mn", "ss":
			return true
		}
	}
	return launcherOptions[name]
}

// valueEnd returns the end of the option that continues at i, without the
// punctuation of the sentence around it.
func (s *Scanner) valueEnd(i int) int {
	end, open := i, 0
	if q := s.at(i + 1); s.at(i) == '=' && (q == '"' || q == '\'') {
		const longestValue = 400
		if n := strings.IndexByte(s.line[i+2:min(len(s.line), i+longestValue)], q); n >= 0 {
			return i + 2 + n + 1
		}
	}
	for ; s.at(end) > ' ' && s.at(end) < 0x7f && !strings.ContainsRune("\"'`|}", rune(s.line[end])); end++ {
		if c := s.line[end]; c == '(' || c == '[' || c == '<' {
			open++
		} else if c == ')' || c == ']' || c == '>' {
			if open--; open < 0 {
				break
			}
		}
	}
	return i + len(strings.TrimRight(s.line[i:end], ".,;:!?="))
}
