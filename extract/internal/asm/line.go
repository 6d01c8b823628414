// Package asm reads single lines of disassembly, in the layouts of hsdis, C2's
// OptoAssembly, objdump, gdb, lldb, perf annotate and JMH's perfasm.
package asm

import (
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// A Layout is how a line says where its instruction is.
type Layout int

// The layouts.
const (
	Bare     Layout = iota // mov 0xc(%rsi),%r8d
	Absolute               // 0x00007f61d4a1c340: mov ...
	Debugger               // 0x00007f61d4a1c340 <+12>: mov ...
	Offset                 // 5c: 48 8b 48 08  mov ...
	Opto                   // 01a     movl    RAX, RDX
)

// A Line is one line of a listing.
type Line struct {
	Layout     Layout
	Percent    float64
	HasPercent bool
	Annotated  bool // it has perf annotate's bar
	Address    string
	Symbol     string // "vadd+12", in the Debugger layout
	Encoded    bool   // the instruction's bytes are shown
	Prefix     string
	Mnemonic   string // empty for an address with no instruction
	Operands   string
	Comment    string // from its mark on
	// Sure is set if the line could be nothing but assembly. Any other is an
	// instruction only among sure ones.
	Sure bool
}

// longestLine is far more than any disassembler writes.
const longestLine = 4096

// Parse reads text as an instruction, or as an address with only bytes, a
// comment or a block header after it.
func Parse(text string) (l Line, ok bool) {
	if len(text) > longestLine {
		return l, false
	}
	rest, marked := l.margin(text)
	margin := text[:len(text)-len(rest)]
	if rest = l.address(rest); l.Layout == Bare {
		if margin = strings.TrimSpace(margin); marked && !l.Annotated && !l.HasPercent && margin != "+" &&
			margin != "-" {
			return l, false // a comment in source code
		}
		if word, after := lex.CutWord(rest); strings.HasSuffix(word, ":") { // "loop:  ldr x0, [x1]"
			return l, l.instruction(after) && l.Sure
		}
	}
	if l.Layout != Bare && l.Layout != Opto {
		rest = skipJumpLines(l.skipBytes(rest))
	}
	if l.Annotated {
		rest = rest[skip(rest, 0, func(c byte) bool { return c >= 0x80 || lex.IsBlank(c) }):] // jump arrows
	}
	if !l.instruction(rest) {
		l.Prefix, l.Mnemonic, l.Operands, l.Comment = "", "", "", rest
		return l, l.Layout != Bare &&
			(rest == "" || l.Encoded || rest[0] == ';' || l.Layout == Opto && isOptoNote(rest))
	}
	return l, true
}

// skipJumpLines consumes what objdump --visualize-jumps draws: "|  /--|-> ".
func skipJumpLines(s string) string {
	if s == "" || s[0] != '|' && s[0] != '/' && s[0] != '\\' && s[0] != '+' {
		return s
	}
	rest := strings.TrimLeft(s, `|/\+->X `)
	if drawn := s[:len(s)-len(rest)]; !strings.HasSuffix(drawn, " ") || strings.Contains(drawn, "//") {
		return s
	}
	return rest
}

// ParsePair reads a line that has an instruction of each of two listings.
func ParsePair(text string) (left, right Line, ok bool) {
	const widest, mostGaps = 240, 8
	if len(text) > widest {
		return left, right, false
	}
	for i, gaps := len(text)-len(Margin(text))+1, 0; i < len(text)-1 && gaps < mostGaps; i++ {
		if text[i] == ';' || text[i] == '#' && lex.IsBlank(text[i+1]) || text[i] == '/' && text[i+1] == '/' {
			break // a comment may quote an instruction
		}
		gap := lex.IsBlank(text[i]) && !lex.IsBlank(text[i+1]) &&
			(lex.IsBlank(text[i-1]) || text[i] == '\t' || text[i+1] == '|')
		if !gap {
			continue
		}
		if gaps++; text[i+1] == '%' || text[i+1] == '$' || text[i+1] == ';' ||
			strings.HasSuffix(strings.TrimRight(text[:i], " \t"), ":") {
			continue // before the operands, a comment or the first mnemonic
		}
		if left, ok = Parse(text[:i]); !ok || left.Mnemonic == "" || left.Operands == "" && !isExact(left.Mnemonic) {
			continue
		}
		right, ok = Parse(strings.TrimLeft(text[i:], " \t|"))
		if ok && right.Layout == left.Layout && right.Mnemonic != "" &&
			(right.Sure || isExact(right.Mnemonic) && left.Operands != "") {
			return left, right, true
		}
	}
	return left, right, false
}

// Margin returns text without its percentages and jump arrows.
func Margin(text string) string {
	l := Line{HasPercent: true} // so that none is parsed
	rest, _ := l.margin(text)
	return rest
}

// margin consumes what stands left of the address: percentages, of which it
// keeps the first, perfasm's jump arrows, and marks such as "=>" and "+".
func (l *Line) margin(s string) (rest string, marked bool) {
	for i := skip(s, 0, lex.IsBlank); i < len(s); i = skip(s, i, lex.IsBlank) {
		switch c := s[i]; {
		case c >= 0x80 || c == '|' || c == '?' || c == ':':
			l.Annotated = l.Annotated || l.HasPercent && c == ':' ||
				!l.HasPercent && c >= 0x80 && lex.HasAnyPrefix(s[i:], "│", "↓", "↑", "→", "←")
			marked = true
			i++
		case c == '+' || c == '-' || c == '=' || c == '>' || c == '*' || c == '\\' || c == '^' || c == '!' ||
			c == '/' && !strings.HasPrefix(s[i:], "//"):
			marked = true
			i++
		case figure.IsDigit(c):
			n := l.percent(s[i:])
			if end := skip(s, i, figure.IsDigit); n == 0 && lex.HasAnyPrefix(s[end:], " :  ", " │") {
				// perf annotate's count of samples
				n, l.Annotated = end-i, true
			}
			if n == 0 {
				return s[i:], marked
			}
			i += n
		default:
			return s[i:], marked
		}
	}
	return "", marked
}

// percent consumes "41.27%", or the "3.18" of perf annotate, and returns its length.
func (l *Line) percent(s string) int {
	point := skip(s, 0, figure.IsDigit)
	if point > 3 || point == len(s) || s[point] != '.' && s[point] != ',' {
		return 0
	}
	end := skip(s, point+1, figure.IsDigit)
	signed := strings.HasPrefix(s[end:], "%")
	if end == point+1 || !signed && (end != point+3 || !barFollows(s[end:])) {
		return 0
	}
	if !l.HasPercent {
		l.Percent, _ = strconv.ParseFloat(strings.Replace(s[:end], ",", ".", 1), 64)
		l.HasPercent = true
	}
	if signed {
		return end + 1
	}
	l.Annotated = true
	return end
}

// barFollows reports whether s, after any further columns, goes on as perf
// annotate does: with a bar, or in --stdio2 with a wide gap.
func barFollows(s string) bool {
	const columns = 40
	rest := strings.TrimLeft(s[:min(len(s), columns)], " 0123456789.,")
	return strings.HasPrefix(s, "  ") ||
		rest != "" && (rest[0] >= 0x80 || rest[0] == ':' || rest[0] == '|' || rest[0] == '?')
}

// address consumes the address, and any line number before it.
func (l *Line) address(s string) string {
	word, rest := lex.CutWord(s)
	if n := strings.TrimSuffix(word, ":"); n != "" && skip(n, 0, figure.IsDigit) == len(n) {
		next, after := lex.CutWord(rest)
		if len(next) > 8 && strings.HasPrefix(next, "0x") || n == word && isOptoOffset(next, after) {
			s, word, rest = rest, next, after
		}
	}
	digits := strings.TrimPrefix(word, "0x")
	end := skip(digits, 0, func(c byte) bool { return isHex(c) || c == '`' })
	address := word[:len(word)-len(digits)+end]
	colon, long := strings.HasPrefix(digits[end:], ":"), end >= 8 && figure.HasDigit(digits) ||
		end >= 4 && digits != word
	switch {
	case end == 0 || end > 17 || word == "C1:" || word == "C2:": // hs_err names the compiler so
		return s
	case colon && digits != word && long:
		l.Layout, rest = Absolute, lex.TrimBlanks(s[len(address)+1:])
	case colon && (end+1 == len(digits) || l.Annotated && digits[end+1] >= 0x80):
		l.Layout, rest = Offset, lex.TrimBlanks(s[len(address)+1:])
	case end < len(digits):
		return s
	case long && strings.HasPrefix(rest, "<"):
		symbol, after, closed := cutSymbol(rest[1:])
		if !closed {
			return s
		}
		if l.Layout = Debugger; !strings.HasSuffix(rest[:len(rest)-len(after)], ":") {
			l.Layout = Offset
		}
		l.Symbol, rest = symbol, lex.TrimBlanks(after)
	case long:
		l.Layout = Offset
	case isOptoOffset(word, rest):
		l.Layout, rest = Opto, lex.TrimBlanks(strings.TrimPrefix(rest, "+ ")) // "+" marks a bundle
	default:
		return s
	}
	l.Address = address
	return rest
}

// cutSymbol splits s at the ">:" that closes a symbol, which may be a template's.
// objdump --prefix-addresses writes no colon.
func cutSymbol(s string) (symbol, rest string, ok bool) {
	for i := range len(s) {
		if strings.HasPrefix(s[i:], ">:") && !strings.HasPrefix(s[i:], ">::") {
			return s[:i], s[i+len(">:"):], true
		}
	}
	symbol, rest, ok = strings.Cut(s, "> ")
	return symbol, rest, ok && !strings.Contains(symbol, " ")
}

// isOptoOffset tells the offset "adc" from the instruction by what follows it.
func isOptoOffset(word, rest string) bool {
	if len(word) < 3 || len(word) > 4 || skip(word, 0, isHex) < len(word) {
		return false
	}
	next, _ := lex.CutWord(rest)
	return figure.HasDigit(word) || next == "+" || isKnown(next) && !isRegister(strings.TrimSuffix(next, ","))
}

// isOptoNote recognises "# stack bang" and "B2: #  out( B3 ) <- in( B1 )".
func isOptoNote(s string) bool {
	return s[0] == '#' || IsBlockHeader(s) || strings.HasPrefix(s, "-")
}

// IsBlockHeader reports whether s opens one of C2's basic blocks.
func IsBlockHeader(s string) bool {
	if s == "" || s[0] != 'B' && s[0] != 'N' {
		return false
	}
	end := skip(s, 1, figure.IsDigit)
	return end > 1 && strings.HasPrefix(s[end:], ": #")
}

// hexMnemonics read as bytes, until an operand follows.
var hexMnemonics = lex.Set("fadd addb adcb decb dcbf dcba bc ba db dd")

// skipBytes consumes the encoding: "48 8b 47 20", "a9be7bfd" or "0xf280b39f".
func (l *Line) skipBytes(s string) string {
	for {
		word, rest := lex.CutWord(s)
		digits := strings.TrimPrefix(word, "0x")
		if l.Encoded && word == "unknown" { // lldb's column for the kind of control flow
			return rest
		}
		if digits == "" || len(digits)%2 == 1 || digits != word && len(digits) > 8 ||
			skip(digits, 0, isHex) < len(digits) {
			return s
		}
		if next, _ := lex.CutWord(rest); hexMnemonics[word] &&
			(strings.ContainsAny(next, ",%$(") || strings.HasPrefix(next, "0x") || sizeWords[strings.ToLower(next)]) {
			return s
		}
		s, l.Encoded = rest, true
	}
}

// skip returns the offset of the first byte from i on that is not of a class.
func skip(s string, i int, class func(byte) bool) int {
	for i < len(s) && class(s[i]) {
		i++
	}
	return i
}

func isHex(c byte) bool      { return figure.IsDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }
func isWordByte(c byte) bool { return figure.IsLetter(c) || figure.IsDigit(c) || c == '_' }
