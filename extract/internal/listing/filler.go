package listing

import (
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/asm"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

// readOther takes lines i to last, which hold no instruction.
func (r *listingReader) readOther(i, last int, text string) int {
	rest := asm.Margin(text)
	if end, ok := r.readHeading(i, rest); ok {
		return end
	}
	o := &r.open
	switch {
	case len(o.Instructions) == 0:
	case isListingComment(rest):
		if o.commented && !strings.HasPrefix(rest, ";;") && (rest[0] == ';' || strings.Contains(rest, "@ bci:")) {
			annotate(&o.Instructions[len(o.Instructions)-1], rest)
			o.LastLine = r.doc.Lines[last].No
		}
	case isJumpLabel(rest):
		if addressed := len(o.Instructions) > o.layouts[asm.Bare]; addressed && r.doc.Lines[i-1].Text == "" {
			r.endListing() // more likely the title of the next one
		}
	case isListingFiller(text, rest):
		o.commented = o.commented && rest == ""
	case o.annotated && strings.HasPrefix(text, "        "), r.isInterleavedSource(i):
	case r.doc.Wrapped(i-1) && repair.IsWrappedRest(rest):
	default:
		r.endListing()
	}
	return last
}

// isInterleavedSource reports whether line i is source code, as objdump -S and
// gdb's /s put it, after which the listing goes on at a later address.
func (r *listingReader) isInterleavedSource(i int) bool {
	const reach = 12
	from, err := strconv.ParseUint(strings.TrimPrefix(r.open.Instructions[len(r.open.Instructions)-1].Address, "0x"),
		16, 64)
	if err != nil || r.open.layouts[asm.Offset]+r.open.layouts[asm.Debugger] == 0 {
		return false
	}
	for j := i; j < min(i+reach, len(r.doc.Lines)) && !r.doc.Lines[j].Fence; j++ {
		text := r.doc.Lines[j].Text
		if in, ok := asm.Parse(text); ok && in.Layout != asm.Bare {
			to, _ := strconv.ParseUint(strings.TrimPrefix(in.Address, "0x"), 16, 64)
			return to > from && to-from <= longestInstruction
		}
		if !strings.ContainsAny(text, ";{}()=") && strings.Count(lex.TrimBlanks(text), " ") > 1 ||
			strings.HasSuffix(text, ":") && side.Read(text).Known() {
			return false
		}
	}
	return false
}

// longestInstruction is x86's limit, in bytes.
const longestInstruction = 15

func isListingComment(rest string) bool {
	return strings.HasPrefix(rest, ";") || strings.HasPrefix(rest, "#") && !strings.HasPrefix(rest, "##") ||
		strings.HasPrefix(rest, "//")
}

// isJumpLabel tells "L_loop:" and "DONE:" from "Before:" and "JDK21:".
func isJumpLabel(text string) bool {
	name, ok := strings.CutSuffix(text, ":")
	if !ok || name == "" || strings.Contains(name, " ") || strings.HasPrefix(name, "JDK") || side.IsWord(name) && name != "main" {
		return false
	}
	return strings.ContainsAny(name, "_.$") || name == strings.ToUpper(name) || name == "loop" || name == "done"
}

// isListingFiller recognises what stands between instructions without ending
// a listing: rules, elisions, section names and interleaved source.
func isListingFiller(text, rest string) bool {
	margin := strings.TrimSpace(text[:len(text)-len(rest)])
	return repair.IsElision(rest) || asm.IsBlockHeader(rest) || asm.IsSection(rest) || isDirective(rest) ||
		isSourcePosition(rest) ||
		margin == ":" || margin == "│" || strings.HasPrefix(rest, "Disassembly of section")
}

// isDirective recognises what a compiler's -S output has between instructions.
func isDirective(text string) bool {
	name, _ := lex.CutWord(text)
	return name == ".p2align" || name == ".align" || name == ".loc" || strings.HasPrefix(name, ".cfi_")
}

// isSourcePosition recognises "./stdlib/msort.c:39", which perf annotate and objdump -l interleave.
func isSourcePosition(text string) bool {
	file, line, _ := strings.Cut(text, ":")
	_, numbered := figure.SmallInteger(line)
	return numbered && strings.Contains(file, ".") && !strings.Contains(file, " ")
}
