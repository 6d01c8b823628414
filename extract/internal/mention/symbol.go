package mention

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

var (
	// C++ scopes in lower case. Any other is more likely an R or Rust package.
	lowerScopes = lex.Set("os std frame nmethod metaspace vframe")
	// What follows the dot in a file or host name.
	extensions = lex.Set(`java class jar cpp hpp inline ad c h cc s o so dll dylib exe txt log md html xml json jfr
		properties gmk sh py zip gz tar png jpg svg pdf patch diff csv com org net io edu jtr jasm jcod out conf`)
)

// symbol reads a qualified name whose first word is line[start:end]:
// "Ticks::now", "java.util.HashMap", "HashMap#get", "String.indexOf".
// A member is always spelt with "::".
func (s *Scanner) symbol(start, end int) int {
	if start < s.plainUntil || !isJoiner(s.at(end)) {
		return 0
	}
	owner := start // the last word before the member
	for s.at(end) == '.' && class[s.at(end+1)]&(letter|connector) != 0 && class[s.line[owner]] != upper {
		owner, end = end+1, span(s.line, end+1, wordByte)
	}
	s.plainUntil = end
	if s.at(start-1) == '@' || s.at(end) == '@' && owner == start {
		return 0
	}
	name := s.line[owner:end]
	if strings.HasPrefix(s.line[end:], "::") {
		if !lowerScopes[name] && span(name, 0, lower|digit|connector) == len(name) {
			return 0
		}
		return s.scopedName(start, end)
	}
	if !isClassName(name) {
		return 0
	}
	packaged := strings.Count(s.line[start:owner], ".") >= 2
	if name == "Sys" && !packaged { // R's and OCaml's Sys.time()
		return 0
	}
	inPath := s.at(start-1) == '/' || s.at(start-1) == '\\'
	if stop := s.memberEnd(end, packaged || hasHump(name) && !inPath); stop > 0 {
		return s.add(Symbol, s.line[start:end]+"::"+s.line[end+1:stop], start, stop)
	}
	if packaged {
		return s.add(Symbol, s.line[start:end], start, end)
	}
	return 0
}

// scopedName reads each "::name" from end on.
func (s *Scanner) scopedName(start, end int) int {
	scope := end
	for strings.HasPrefix(s.line[end:], "::") {
		next := s.nameEnd(end + len("::"))
		if next == 0 {
			break
		}
		end = next
	}
	if end == scope {
		return 0
	}
	return s.add(Symbol, s.line[start:end], start, end)
}

// nameEnd returns the end of the member name at i, or 0.
func (s *Scanner) nameEnd(i int) int {
	for _, special := range [...]string{"<init>", "<clinit>"} {
		if strings.HasPrefix(s.line[i:], special) {
			return i + len(special)
		}
	}
	if s.at(i) == '~' {
		i++
	}
	if class[s.at(i)]&(letter|connector) == 0 {
		return 0
	}
	return span(s.line, i, wordByte)
}

// memberEnd returns the end of the ".method" or "#method" at i, or 0. A
// missing blank after a full stop looks the same, so unless the class is sure
// to be one, the method must look like code.
func (s *Scanner) memberEnd(i int, sureOfClass bool) int {
	mark := s.at(i)
	if mark != '.' && mark != '#' || class[s.at(i+1)] == upper {
		return 0
	}
	end := s.nameEnd(i + 1)
	if end == 0 || s.at(end) == '@' {
		return 0
	}
	name := s.line[i+1 : end]
	if s.at(end) == '(' || !extensions[name] && len(name) > 1 && (sureOfClass || mark == '#' || hasHump(name)) {
		return end
	}
	return 0
}

func isClassName(word string) bool {
	return len(word) > 2 && class[word[0]] == upper && span(word, 0, upper|digit|connector) < len(word)
}

// hasHump reports whether a capital follows a small letter, as in camelCase.
func hasHump(word string) bool {
	for i := 1; i < len(word); i++ {
		if class[word[i]] == upper && class[word[i-1]] == lower {
			return true
		}
	}
	return false
}
