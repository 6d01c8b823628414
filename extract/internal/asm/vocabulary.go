package asm

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// exactMnemonics can do without a register, so nothing else would give them
// away, or are too short to serve as stems.
var exactMnemonics = lex.Set(`ret retq retl leave leaveq nop nopl nopw hlt int3 ud2 pause cltq cltd cqto cdq
	cdqe cqo cwtl cpuid rdtsc syscall mfence lfence sfence vzeroupper endbr64 call callq push pushq pop popq jmp
	jmpq mov cmp test ja jae jb jbe jc je jg jge jl jle jna jnb jnc jne jng jnl jno jnp jns jnz jo jp js jz
	jrcxz b bl br blr dmb dsb isb brk udf svc yield wfe paciasp autiasp bti j jr jal jalr fence fence.i ecall
	ebreak unimp beq bne blt ble bgt bge bhi bls blo bhs bcs bcc bmi bpl bdnz bctr bctrl sync lwsync isync
	hwsync`)

// shortMnemonics are known only as whole words, since English words start so.
var shortMnemonics = lex.Set(`or orl orq orb orw ori oris orr orn or. not notl notq inc incl incq incw incb
	dec decl decq lea leal leaq li lis la lb lh lw lbu lhu lwu lui lha sb sh sw sd mv mr st str stp stur stw std
	stb sth stdu stwu stdx stwx stbx sthx strb strh strw strd strs strq stnp sturb sturh stos stosb stosq bt bts
	btr btc ins ext dup rev sel tbl bic eon cas casa casl casal bc bx sete setne setl setle setg setge seta
	setae setb setbe setp setnp sets setz setnz spill testl testq testb testw pushl popl sal sall salq sar sarl
	sarq rol roll rolq ror rorl rorq rori rorx por loadv storev`)

// stems open the names of whole families of instructions, on any architecture.
const stems = `adc add adr aes and asr auipc bclr beq bext bfi bfx bge blend bls blt bmi bne bnez bset bsf
	bsl bsr bswap cbnz cbz ccm cinc clrl clz cmeq cmge cmgt cmhi cmhs cmle cmlt cmn cmov cmp cmtst cneg cnt
	comis cpop crc32 csel cset csin csneg csr ctz cvt czero dcb div eor exts fabs fadd fccmp fcm fcsel fcvt fdiv
	feq fld fle flt flw fmadd fmax fmin fml fmov fmr fmsub fmul fmv fneg fnm frint fsd fsgn fcom fild fist fucom
	fxch fsqrt fst fsub fsw idiv imul isel kand kmov knot kor kshift ktest kxnor kxor lbz ld lfd lfs lhz lr. lsl
	lsr lvx lwa lwz lxv lzcnt madd maxp maxs mfc mflr mfv minp mins mla mls mneg mov msub mtc mtf mtlr mtv mul
	mvn neg nop padd pand pcmp pdep pext pinsr pmadd pmax pmin pmov pmul popcnt prefetch prfm pshuf psll psra
	psrl psub ptest ptrue punpck pxor rbit rem rev1 rev3 rev6 rev8 rld rlw rotl sadd sarx sbb sbc sbf sc. scvtf
	sdiv sdot seqz sext sh1 sh2 sh3 sha1 sha2 sha5 shl shr shuf sld sll slt slw smax smin sml smov smul snez
	sqrt sra srd srl srw sshl sshr st1 st2 st3 st4 stf stl stv stx sub swp sxt tbnz tbz trn tst tzcnt uadd ubf
	ucomis ucvtf udiv udot umax umin uml umov umul unpck ushl ushr uxt uzp vadd vand vblend vbroadcast vcmp
	vcomi vcompress vcpop vcvt vdiv vextract vf vgather vid. vinsert vl vm vor vp vr vs vu vw vx vz vn whilel
	xadd xchg xor xs xtn xv xx zext zip1 zip2 b. c. amo membar`

var stemsByInitial = func() (t [26][]string) {
	for stem := range strings.FieldsSeq(stems) {
		t[stem[0]-'a'] = append(t[stem[0]-'a'], stem)
	}
	return t
}()

// baseName drops a branch hint and C2's suffix: "bge-", "jne,us".
func baseName(mnemonic string) string {
	name, _, _ := strings.Cut(mnemonic, ",")
	return strings.TrimRight(name, "+-")
}

func isExact(mnemonic string) bool {
	name := strings.ToLower(baseName(mnemonic))
	return exactMnemonics[name] || strings.HasPrefix(name, "b.")
}

// isKnown reports whether mnemonic is, or starts like, a real one. It errs on
// the side of yes: the operands decide.
func isKnown(mnemonic string) bool {
	if mnemonic == "" || !figure.IsLetter(mnemonic[0]) {
		return false
	}
	if len(mnemonic) > 1 && mnemonic[0] < 'a' && mnemonic[1] >= 'a' {
		return false // the first word of a sentence
	}
	name := strings.ToLower(baseName(mnemonic))
	for _, stem := range stemsByInitial[name[0]-'a'] {
		if strings.HasPrefix(name, stem) {
			return true
		}
	}
	return exactMnemonics[name] || shortMnemonics[name]
}

var namedRegisters = map[string]Arch{
	"rax": X64, "rbx": X64, "rcx": X64, "rdx": X64, "rsi": X64, "rdi": X64, "rbp": X64, "rsp": X64, "rip": X64,
	"eax": X64, "ebx": X64, "ecx": X64, "edx": X64, "esi": X64, "edi": X64, "ebp": X64, "esp": X64,
	"ax": X64, "bx": X64, "cx": X64, "dx": X64, "si": "", "di": "", "bp": "", "al": "", "bl": "", "cl": "", "dl": "",
	"ah": "", "st": "", "sil": X64, "dil": X64, "bpl": "",
	"xzr": AArch64, "wzr": AArch64, "zr": "", "sp": "", "lr": "", "fp": "", "ip": "", "pc": "",
	"rfp": AArch64, "rthread": AArch64,
	"zero": RISCV, "ra": RISCV, "gp": RISCV, "tp": RISCV,
}

// registerFiles are keyed by what stands before the number. Where architectures
// share a name, it tells nothing.
var registerFiles = map[string]Arch{
	"xmm": X64, "ymm": X64, "zmm": X64, "k": "", "mm": "",
	"x": AArch64, "w": AArch64, "z": AArch64, "p": "", "q": "", "d": "", "h": "", "b": "",
	"a": RISCV, "t": RISCV, "fa": RISCV, "ft": RISCV, "fs": RISCV,
	"cr": PPC, "ccr": PPC, "vs": PPC, "vsr": PPC,
	"r": "", "s": "", "v": "", "f": "",
}

func isRegister(word string) bool {
	_, ok := registerArch(strings.ToLower(word))
	return ok
}

// registerArch looks up a register's name, in lower case.
func registerArch(word string) (Arch, bool) {
	start := skip(word, 0, figure.IsLetter)
	if start == len(word) {
		arch, ok := namedRegisters[word]
		return arch, ok
	}
	end := skip(word, start, figure.IsDigit)
	switch suffix := word[end:]; {
	case start == 0 || end == start || end-start > 2:
		return "", false
	case word[:start] == "r" && (suffix == "d" || suffix == "w" || suffix == "b" || suffix == "l"):
		return X64, true
	case word[:start] == "rscratch":
		return "", true
	case suffix != "":
		return "", false
	}
	arch, ok := registerFiles[word[:start]]
	return arch, ok
}
