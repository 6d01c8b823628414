package asm

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// An Arch is an instruction set.
type Arch string

// The instruction sets.
const (
	X64     Arch = "x86-64"
	X86     Arch = "x86"
	AArch64 Arch = "aarch64"
	RISCV   Arch = "riscv"
	PPC     Arch = "ppc"
	S390    Arch = "s390"
)

// arches are those that are voted on; X86 is X64 with no wide register.
var arches = [...]Arch{X64, AArch64, RISCV, PPC, S390}

// telltales are mnemonics that one architecture alone has. C2 names registers
// R0 to R31 on all but x86, so there these are the only evidence.
var telltales = func() map[string]Arch {
	byName := map[string]Arch{}
	for arch, names := range map[Arch]string{
		X64: `movl movq movslq movzbl movabs cmpl cmpq addl addq subq testl leaq lea pushq popq jmp jne je jl
			jge jle callq retq vzeroupper`,
		AArch64: `ldp stp ldrw strw adrp movk movz cbz cbnz cbzw cbnzw tbz tbnz csel ldar stlr ldur stur ubfx sxtw
			ptrue whilelo b.ne b.eq b.lt b.ge`,
		RISCV: `auipc lui jalr jal addiw slli srli srai mv sd sw lw lwu beqz bnez bgeu bltu sext.w zext.h vsetvli
			vsetivli fence fsd`,
		PPC: `lwz stw std stdu lbz lhz ldx mflr mtlr mtctr mr lis addis rldicr rldicl rlwinm cmplw cmpwi cmpdi
			cmpld extsw lwsync isync bctrl bdnz`,
		S390: "lg stg lgr lgf lghi llgf aghi agr cgr cghi stmg lmg larl brc brcl brasl basr",
	} {
		for name := range strings.FieldsSeq(names) {
			byName[name] = arch
		}
	}
	return byName
}()

// A Target works out, from the instructions of a listing, what it was compiled
// for. The zero value has seen none.
type Target struct {
	VectorBits int  // the widest vector of a fixed size
	Scalable   bool // SVE or RVV, whose width the code does not tell

	votes      [len(arches)]int
	wide, slim bool // 64-bit registers; 32-bit addresses
}

// Add takes one instruction into account.
func (t *Target) Add(mnemonic, operands string) {
	name := strings.ToLower(baseName(mnemonic))
	t.vote(telltales[name], 4)
	if strings.HasPrefix(name, "vset") || name[0] == 'v' && strings.Contains(name, ".v") {
		t.Scalable = true
		t.vote(RISCV, 4)
	}
	if (name == "ldr" || name == "str") && strings.HasPrefix(operands, "R") {
		t.vote(AArch64, 1)
	}
	operands, _, _ = strings.Cut(operands, " <")
	for i := 0; i < len(operands); i++ {
		end := skip(operands, i, isWordByte)
		if end == i || figure.IsDigit(operands[i]) {
			i = end
			continue
		}
		word := strings.ToLower(operands[i:end])
		if arch, ok := registerArch(word); ok {
			t.vote(arch, 1)
			t.wide, t.slim = t.wide || word[0] == 'r', t.slim || word == "esp" ||
				word[0] == 'e' && isAddressed(operands[:i])
			t.addVector(name, word[:skip(word, 0, figure.IsLetter)], operands[end:])
		}
		i = end
	}
}

// isAddressed reports whether the register after these operands holds an address.
func isAddressed(before string) bool {
	return strings.HasSuffix(before, "[") || strings.HasSuffix(before, "(%")
}

func (t *Target) vote(arch Arch, weight int) {
	if i := slices.Index(arches[:], arch); i >= 0 {
		t.votes[i] += weight
	}
}

// addVector notes the width of a register of the given file, which rest follows.
func (t *Target) addVector(mnemonic, file, rest string) {
	bits := 0
	switch file {
	case "zmm":
		bits = 512
	case "ymm":
		bits = 256
	case "xmm":
		if isPacked(mnemonic) {
			bits = 128
		}
	case "z":
		t.Scalable = true
	case "q":
		bits = 128
	case "v", "vs":
		if bits = arrangementBits(rest); bits > 0 {
			t.vote(AArch64, 1)
		}
		if rest != "" && rest[0] == ',' && !strings.Contains(mnemonic, ".") &&
			lex.HasAnyPrefix(mnemonic, "lxv", "stxv", "lvx", "stvx", "xv") {
			bits = 128
		}
	}
	t.VectorBits = max(t.VectorBits, bits)
}

// arrangementBits reads the ".4s" of a NEON register.
func arrangementBits(s string) int {
	switch s = strings.ToLower(s[:min(len(s), len(".16b"))]); {
	case lex.HasAnyPrefix(s, ".16b", ".8h", ".4s", ".2d"):
		return 128
	case lex.HasAnyPrefix(s, ".8b", ".4h", ".2s"):
		return 64
	}
	return 0
}

// isPacked tells vector work from scalar floating point, which uses the same
// XMM registers, and copies and clears them with packed instructions.
func isPacked(mnemonic string) bool {
	name := strings.TrimPrefix(mnemonic, "v")
	if lex.HasAnyPrefix(name, "movap", "xorp", "andp", "pxor", "push", "pop") {
		return false
	}
	return lex.HasAnyPrefix(name, "p", "movdq", "aes") || strings.HasSuffix(name, "ps") || strings.HasSuffix(name, "pd")
}

// Arch returns the architecture with the most evidence, or "" if none leads.
func (t *Target) Arch() Arch {
	var best Arch
	most := 0
	for i, arch := range arches {
		if n := t.votes[i]; n > most {
			best, most = arch, n
		} else if n == most {
			best = ""
		}
	}
	if best == X64 && t.slim && !t.wide {
		return X86
	}
	return best
}
