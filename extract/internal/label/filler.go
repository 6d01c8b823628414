package label

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/perflore/perflore/extract/internal/asm"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// toolLines open what a tool prints around its results.
var toolLines = []string{
	// the JVM
	"WARNING:", "CompileCommand:", "CompilerOracle:", "OpenJDK 64-Bit Server VM warning",
	// JMH and jtreg
	"# Run complete", "Benchmark result is saved", "Finished running test", "Test results: ", "Report written to ",
	"Results written to ", "Passed: ",
	// perf report
	"# Samples: ", "# Event count ", "# Total Lost Samples", "# To display the perf.data", "# (Tip: ",
	// disassemblers
	"Decoding RuntimeStub", "Decoding VtableStub", "Decoding CodeBlob", "Decoding compiled method", "# {method}",
	"Dump of assembler code ", "End of assembler dump", "Disassembly of section ", "(gdb) ", "(lldb) ",
}

// IsFiller reports whether a line says nothing of the author's: a rule, a tag,
// a tool's own heading.
func IsFiller(s string) bool {
	s = lex.TrimBlanks(s)
	return s == "" || !figure.IsLetter(s[0]) && strings.Trim(s, " -=*_~#+.…[]|") == "" ||
		s[0] == '<' && strings.HasSuffix(s, ">") ||
		lex.HasAnyPrefix(s, toolLines...) || isListingPreamble(s) ||
		strings.Contains(s, "::") && compilationRE.MatchString(s)
}

// compilationRE matches a line of PrintCompilation.
var compilationRE = regexp.MustCompile(`^(?:\[[^]]*\] *)*\d+ [\d %s!bn]*\S+::\S+ (?:@ \d+ )?\((?:\d+ bytes|native)\)`)

var (
	frameLayoutRE = regexp.MustCompile(`^# +(?:this: |parm\d+: |\[sp\+0x)`)
	symbolLineRE  = regexp.MustCompile(`^[0-9a-f]{8,16} <.*>:$`)
)

// isListingPreamble recognises "[Stub Code]", "# parm0: rdx = int" and objdump's "00000000 <f>:".
func isListingPreamble(s string) bool {
	switch s[0] {
	case '[':
		return asm.IsSection(s)
	case '#':
		return frameLayoutRE.MatchString(s)
	}
	return strings.HasSuffix(s, ">:") && symbolLineRE.MatchString(s) || strings.Contains(s, ":     file format ") ||
		s == "disass" || s == "disassemble"
}

var registerValueRE = regexp.MustCompile(`^\w{2,4} ?= ?0x[0-9a-f]{8}`)

// isDebris recognises a short line that is left over from other pasted text:
// source code, a register's value, a line number.
func isDebris(label string) bool {
	const longestNumber = 3 // "512" may well be a vector's width
	if !strings.ContainsFunc(label, unicode.IsLetter) {
		return len(label) > longestNumber && strings.Trim(label, "0123456789") == "" ||
			!strings.ContainsAny(label, "0123456789")
	}
	return strings.HasSuffix(label, "{") || strings.HasSuffix(label, ");") || strings.Contains(label, "#@") ||
		strings.Contains(label, "0x") && registerValueRE.MatchString(label)
}
