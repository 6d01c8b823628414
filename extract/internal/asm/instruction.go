package asm

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

func isPrefix(word string) bool {
	switch word {
	case "lock", "lock;", "LOCK", "rep", "repe", "repz", "repne", "repnz", "REP", "data16", "data32", "addr32",
		"cs", "ds", "es", "fs", "gs", "ss", "notrack", "bnd", "xacquire", "xrelease", "{evex}", "{vex}", "{vex3}",
		"{nf}":
		return true
	}
	return word == "rex" || strings.HasPrefix(word, "rex.")
}

// instruction reads s as prefixes, a mnemonic, operands and a comment.
func (l *Line) instruction(s string) bool {
	word, rest := lex.CutWord(s)
	for isPrefix(word) && rest != "" && figure.IsLetter(rest[0]) {
		l.Prefix = strings.TrimRight(s[:len(s)-len(rest)], " \t;")
		word, rest = lex.CutWord(rest)
	}
	if word == "" || !figure.IsLetter(word[0]) && word[0] != '.' && word[0] != '(' {
		return false
	}
	if at := strings.IndexByte(word, ';'); at > 0 { // "ret;*ireturn"
		word, rest = word[:at], s[strings.IndexByte(s, ';'):]
	}
	if !isMnemonic(word, l.Layout == Opto) ||
		l.Layout == Bare && !isKnown(word) && !opensWithRegister(rest) && !strings.Contains(rest, "%") {
		return false
	}
	at := commentStart(rest, l.Layout == Opto)
	l.Mnemonic, l.Operands, l.Comment = word, strings.TrimRight(rest[:at], " \t"), rest[at:]
	return l.judge()
}

func opensWithRegister(operands string) bool {
	end := skip(operands, 0, isWordByte)
	return end > 1 && end < len(operands) && (operands[end] == ',' || operands[end] == '.') &&
		isRegister(operands[:end])
}

// isMnemonic checks the shape: "b.ne", "bge-", ".insn", and C2's "jl,s" and "MEMBAR-acquire".
func isMnemonic(word string, opto bool) bool {
	if word == "(bad)" {
		return true
	}
	name := strings.TrimRight(strings.TrimPrefix(word, "."), "+-")
	if name == "" || len(name) > 40 || !figure.IsLetter(name[0]) || strings.Contains(name, "..") {
		return false
	}
	return len(name) == skip(name, 0, func(c byte) bool {
		return isWordByte(c) || c == '.' || c == ',' || opto && (c == '-' || c == '/')
	}) &&
		!strings.HasSuffix(name, ",")
}

// commentStart finds the tool's or the author's remark after the operands. A
// "#" opens one only before a blank, since AArch64 and C2 write "#16".
func commentStart(s string, opto bool) int {
	for i := range len(s) {
		spaced, rest := i == 0 || lex.IsBlank(s[i-1]), s[i+1:]
		switch c := s[i]; {
		case c == ';' && (spaced || !opto && !strings.Contains(s[:i], "<")),
			c == '/' && spaced && (strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "*")),
			c == '#' && spaced && (rest == "" || lex.IsBlank(rest[0]) || rest[0] == '@'),
			c == '!' && spaced,
			c == '<' && spaced &&
				(strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, "<<") ||
					strings.HasPrefix(rest, "—")),
			c == 'P' && spaced && strings.HasPrefix(rest, "="), // a branch's probability
			strings.HasPrefix(s[i:], "←"):
			return i
		}
	}
	return len(s)
}

// judge decides whether the line is sure, possible or no instruction at all.
// The less its address proves, the more its words must.
func (l *Line) judge() bool {
	known, ops := isKnown(l.Mnemonic), surveyOperands(l.Operands)
	clean := ops.words == 0 || ops.words <= 2 && !ops.prose
	switch l.Layout {
	case Absolute, Debugger:
		l.Sure = known && (ops.registers > 0 || !ops.prose && (l.Operands != "" || isExact(l.Mnemonic))) ||
			ops.registers > 0 && clean || l.Mnemonic[0] == '.'
		return l.Sure || !ops.prose && l.Mnemonic == strings.ToLower(l.Mnemonic)
	case Offset:
		// nm's "0096c010 b b1.4181" has an address, a branch and a register.
		l.Sure = clean &&
			(known && l.Encoded || ops.att || known && ops.registers > 0 && ops.commas > 0 && !ops.foreign)
		return l.Sure || known && clean ||
			!ops.prose && (l.Encoded || !ops.foreign && (ops.registers > 0 || l.Operands == ""))
	case Opto:
		l.Sure = known && ops.registers > 0 && ops.commas > 0 && clean && !ops.foreign ||
			strings.Contains(l.Comment, "#@")
		return !strings.HasPrefix(l.Operands, "=") && (known || !ops.prose || ops.registers > 0)
	}
	if ops.foreign || l.Comment == ";" || strings.HasSuffix(l.Operands, ":") {
		return false
	}
	if !known && !ops.att { // no list holds every mnemonic, but "real x1, x2" is Fortran
		possible := ops.registers > 0 && ops.commas > 0 && ops.words == 0 && l.Mnemonic[0] >= 'a'
		l.Sure = possible && ops.lanes
		return possible
	}
	l.Sure = ops.registers > 0 && ops.words == 0 && (ops.commas > 0 || ops.att && known)
	if l.Sure || !known || ops.prose {
		return l.Sure
	}
	return ops.registers > 0 || l.HasPercent ||
		isExact(l.Mnemonic) && (ops.words == 0 || ops.commas > 0 || takesLabel(l.Mnemonic, l.Operands))
}

// takesLabel tells "jle DONE" and "jmp loop" from "test passed" and "call me".
func takesLabel(mnemonic, operand string) bool {
	if strings.HasPrefix(mnemonic, "call") {
		return strings.Trim(operand, "abcdefghijklmnopqrstuvwxyz.!") != ""
	}
	return mnemonic[0]|0x20 == 'j' || mnemonic[0]|0x20 == 'b'
}

// An operandSurvey counts what operands are made of.
type operandSurvey struct {
	registers, commas int
	words             int  // neither register, number nor keyword: a label, or English
	att               bool // a register has its "%"
	lanes             bool // a register has an element size, as in "z17.h"
	prose             bool // two such words stand side by side
	foreign           bool // it holds what only source code would
}

var sizeWords = lex.Set("byte word dword qword tbyte fword oword xmmword ymmword zmmword ptr bcst")

var operandKeywords = lex.Set(`lsl lsr asr ror msl sxtb sxth sxtw sxtx uxtb uxth uxtw uxtx mul vl all pow2
	eq ne lt le gt ge hi hs lo ls mi pl cc cs vs vc ish ishld ishst sy osh rw iorw w r z m s d h b
	tu ta mu ma e8 e16 e32 e64 m1 m2 m4 m8 mf2 mf4 mf8 rne rtz rdn rup dyn offset rel short
	vl1 vl2 vl4 vl8 vl16 vl32 vl64 vl128 vl256 t pldl1keep pldl1strm pstl1keep pldl2keep`)

func surveyOperands(s string) (o operandSurvey) {
	wordEnd := -2
	for i := 0; i < len(s); {
		c := s[i]
		if c == '<' && i > 0 && lex.IsBlank(s[i-1]) && strings.HasSuffix(s, ">") { // "2c <vadd+0x2c>"
			break
		}
		if !isWordByte(c) {
			o.foreign = o.foreign || c == '=' || c == '"' || c == '|' || c == '?' || c == '&' || c == '\'' || c == '\\'
			if c == ',' {
				o.commas++
			}
			i++
			continue
		}
		end := skip(s, i, isWordByte)
		if figure.IsDigit(c) {
			i = end
			continue
		}
		word := strings.ToLower(s[i:end])
		switch _, register := registerArch(word); {
		case register:
			o.registers++
			o.lanes = o.lanes ||
				(word[0] == 'z' || word[0] == 'v') && end+1 < len(s) && s[end] == '.' && isWordByte(s[end+1])
			o.att = o.att || i > 0 && s[i-1] == '%' && len(word) > 1
		case sizeWords[word], operandKeywords[word], len(word) > 3 && skip(word, 0, isHex) == len(word):
		default:
			o.words++
			o.prose = o.prose || wordEnd == i-1 && lex.IsBlank(s[wordEnd])
			wordEnd = end
		}
		i = end
	}
	return o
}
