// Package listing reads assembly: PrintAssembly, OptoAssembly, perfasm, perf
// annotate, objdump, a debugger's, and instructions pasted with no addresses.
package listing

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/asm"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

// Parse finds the listings of a text.
func Parse(doc *repair.Text) []artifact.Found {
	if !slices.ContainsFunc(doc.Lines, provesListing) {
		return nil
	}
	r := listingReader{doc: doc}
	for i := 0; i < len(doc.Lines); i++ {
		i = r.readLine(i)
	}
	r.endListing()
	return r.found
}

// provesListing reports whether a listing could rest on this line. In a text with
// none, what looks like an instruction is prose or source code.
func provesListing(l repair.Line) bool {
	if !mayHaveAddress(l) && !l.Has("%") && !hasEarlyComma(l.Text) { // then its registers must show: "%eax", "eax, ebx"
		return false
	}
	in, ok := asm.Parse(l.Text)
	if ok && !in.Sure && in.Layout != asm.Absolute && in.Layout != asm.Debugger {
		_, _, paired := asm.ParsePair(l.Text)
		return paired || in.Encoded && in.Mnemonic != ""
	}
	return ok
}

// A listingReader gathers instructions into listings.
type listingReader struct {
	doc   *repair.Text
	found []artifact.Found

	open    listing
	beside  listing          // the right half of a side-by-side comparison
	inPatch bool             // instructions with no address are an assembler's source
	region  *artifact.Region // announced by a heading, and still without instructions
	// regionAt is the line number of that heading.
	regionAt int
}

// A listing is an artifact in the making, and the evidence that it is one.
type listing struct {
	artifact.Artifact
	layouts   [asm.Opto + 1]int
	sure      bool
	annotated bool
	encoded   bool
	perfasm   bool
	commented bool // comment lines belong to the last instruction
}

// readLine reads what starts on line i, and returns its last line.
func (r *listingReader) readLine(i int) int {
	l := &r.doc.Lines[i]
	if len(r.open.Instructions) > 0 && (l.Fence || l.Text != "" && l.Depth != r.open.QuoteDepth) {
		r.endListing()
	}
	r.inPatch = r.inPatch && !l.Fence || strings.HasPrefix(l.Text, "+++ ")
	if l.Text == "" {
		return i
	}
	text, last := l.Text, i
	in, ok := asm.Parse(text)
	if !ok && len(r.open.Instructions) == 0 {
		last, _ = r.readHeading(i, asm.Margin(text))
		return last
	}
	if ok && r.readColumns(l) {
		return i
	}
	if ok && in.Layout != asm.Bare || len(r.open.Instructions) > 0 && strings.HasPrefix(asm.Margin(text), ";") {
		if text, last = r.unwrap(i, in); last > i {
			in, ok = asm.Parse(text)
		}
	}
	switch {
	case ok && in.Mnemonic != "" && r.admits(in, l):
		r.startRegion(l.No)
		r.open.add(in, l)
		r.open.LastLine = r.doc.Lines[last].No
	case ok && in.Mnemonic == "":
		r.addNote(in, r.doc.Lines[last].No)
	default:
		return r.readOther(i, last, text)
	}
	return last
}

// admits keeps out a line with no address that is as likely to be prose.
func (r *listingReader) admits(in asm.Line, l *repair.Line) bool {
	if in.Layout == asm.Bare && r.inPatch {
		return false
	}
	if in.Layout != asm.Bare || in.Sure || in.Annotated || r.open.annotated && strings.Contains(in.Operands, "%") {
		return true
	}
	addressed := len(r.open.Instructions) > r.open.layouts[asm.Bare] && r.open.layouts[asm.Opto] == 0
	return !addressed && !strings.HasSuffix(l.Text, ".")
}

// readColumns reads a line on which two listings stand side by side.
func (r *listingReader) readColumns(l *repair.Line) bool {
	left, right, ok := asm.ParsePair(l.Text)
	if ok {
		r.open.add(left, l)
		r.beside.add(right, l)
	}
	return ok
}

func (o *listing) add(in asm.Line, l *repair.Line) {
	if o.FirstLine == 0 {
		o.FirstLine = l.No
	}
	o.LastLine, o.QuoteDepth = l.No, l.Depth
	instruction := artifact.Instruction{Address: in.Address, Prefix: in.Prefix, Mnemonic: in.Mnemonic,
		Operands: in.Operands, Line: l.No}
	if in.HasPercent {
		percent := in.Percent
		instruction.Percent = &percent
	}
	annotate(&instruction, in.Comment)
	o.Instructions = append(o.Instructions, instruction)
	o.layouts[in.Layout]++
	o.sure, o.commented = o.sure || in.Sure, true
	o.encoded = o.encoded || in.Encoded
	o.annotated = o.annotated || in.Annotated && (in.HasPercent || in.Layout == asm.Offset)
	o.perfasm = o.perfasm || in.HasPercent && !in.Annotated
}

// addNote takes a line that has an address and no instruction.
func (r *listingReader) addNote(in asm.Line, no int) {
	switch {
	case in.Layout == asm.Debugger && in.Comment == "" && !in.Encoded: // 0000000000000000 <vadd>:
		r.announce(artifact.Region{Method: in.Symbol}, no)
	case len(r.open.Instructions) == 0:
	case asm.IsBlockHeader(in.Comment):
		r.open.sure, r.open.commented = r.open.sure || r.open.layouts[asm.Opto] > 0, false
	case in.Layout == asm.Absolute && in.Comment == "" && !in.Encoded:
		r.open.Warnings = append(r.open.Warnings, artifact.Warning{Line: no, Msg: "address has no instruction"})
	}
}

func (r *listingReader) endListing() {
	if len(r.open.Instructions) == 0 {
		return
	}
	for _, o := range []*listing{&r.open, &r.beside} {
		if o.sure {
			r.found = append(r.found, artifact.Locate(r.doc, o.finish()))
		}
		*o = listing{}
	}
}

func (o *listing) finish() artifact.Artifact {
	var target asm.Target
	for _, in := range o.Instructions {
		target.Add(in.Mnemonic, in.Operands)
	}
	o.endRegion()
	o.Kind, o.Format = artifact.Assembly, o.format()
	o.Arch, o.VectorBits, o.ScalableVectors = string(target.Arch()), target.VectorBits, target.Scalable
	return o.Artifact
}

func (o *listing) format() string {
	switch {
	case o.perfasm:
		return "perfasm"
	case o.annotated:
		return "perf-annotate"
	case o.layouts[asm.Opto] > 0:
		return "opto-assembly"
	case o.layouts[asm.Debugger] > 0:
		return "gdb"
	case o.layouts[asm.Offset] > 0, o.encoded:
		return "objdump"
	case o.layouts[asm.Absolute] > 0:
		return "print-assembly"
	}
	return "plain"
}

// mayHaveAddress is false for a line that opens with a word, unless that could be hexadecimal or a label.
func mayHaveAddress(l repair.Line) bool {
	if !l.Digit {
		return false
	}
	word, _ := lex.CutWord(l.Text)
	return !figure.IsLetter(word[0]) || len(word) > 2 && strings.Trim(word, "0123456789abcdefABCDEF`") == "" ||
		strings.Contains(word, ":")
}

func hasEarlyComma(text string) bool {
	const mostBlanks = 2 // before the first comma, as in "lock xadd eax, ebx"
	head, _, found := strings.Cut(lex.TrimBlanks(text), ",")
	return found && (strings.Count(head, " ") <= mostBlanks || lex.ContainsAny(head, "  ", "["))
}
