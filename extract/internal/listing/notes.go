package listing

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/asm"
	"github.com/perflore/perflore/extract/internal/figure"
)

// annotate adds a comment, from its mark on, to the instruction:
//
//	;*i2l {reexecute=0 rethrow=0 return_oop=0}  ; - org.example.Cart::total@1 (line 6)
//	# org.example.Cart::total @ bci:1 (line 6) L[0]=RBP
func annotate(in *artifact.Instruction, comment string) {
	const mostComment = 1000 // so that a run of comment lines is not copied over and over
	for comment != "" {
		var part string
		part, comment, _ = strings.Cut(strings.TrimLeft(comment, ";#/! \t"), " ;")
		if frame, ok := parseFrame(part); ok {
			in.Frames = append(in.Frames, frame)
			continue
		}
		part, _, _ = strings.Cut(part, " {reexecute=")
		if part = strings.TrimSpace(part); part == "" || len(in.Comment) > mostComment {
			continue
		}
		if in.Comment != "" {
			part = in.Comment + "; " + part
		}
		in.Comment = part
	}
}

// parseFrame reads "- a.B::c@17 (line 40)", also after "(reexecute)" and with Pipermail's " at " for "@".
func parseFrame(text string) (artifact.Frame, bool) {
	text = strings.TrimPrefix(strings.TrimPrefix(text, "- "), "(reexecute) ")
	text, line, _ := strings.Cut(text, "(line ")
	method, bci, found := strings.Cut(text, "@")
	if !found {
		method, bci, _ = strings.Cut(text, " at ")
	}
	bci, _, _ = strings.Cut(strings.TrimPrefix(strings.TrimSpace(bci), "bci:"), " ")
	line, _, _ = strings.Cut(line, ")")
	frame := artifact.Frame{Method: strings.TrimSpace(method)}
	var numbered bool
	frame.BCI, numbered = figure.SmallInteger(bci)
	frame.SourceLine, _ = figure.SmallInteger(line)
	return frame, numbered && strings.Contains(method, "::") && !strings.Contains(frame.Method, " ")
}

var (
	// Compiled method (c2)     422    3             org.example.Cart::total (30 bytes)
	compiledMethodRE = regexp.MustCompile(`Compiled method \(([^)]+)\).*? (\S+::\S+)`)
	// # {method} {0x00007f0bfa2005f0} 'total' '(I)J' in 'org/example/Cart'
	methodCommentRE = regexp.MustCompile(`^# \{method\}.*? '([^']+)' '[^']*' in '([^']+)'`)
)

// readHeading takes a line that says whose code follows, or ends a region.
func (r *listingReader) readHeading(i int, text string) (last int, ok bool) {
	no := r.doc.Lines[i].No
	switch {
	case strings.HasPrefix(text, "....[Hottest Region "):
		name, _, _ := strings.Cut(text[len("....["):], "]")
		r.announce(artifact.Region{Name: name}, no)
		return r.readRegionSource(i), true
	case strings.HasPrefix(text, "<total for region"):
		if n := len(r.open.Regions); n > 0 {
			if percents, _ := figure.LeadingPercents(r.doc.Lines[i].Text); len(percents) > 0 {
				r.open.Regions[n-1].Percent, r.open.LastLine = &percents[0], no
			}
		}
	case strings.HasPrefix(text, "Compiled method ("),
		strings.HasPrefix(text, "ImmutableOopMap") && strings.Contains(text, "Compiled method ("):
		// JDK 11 ends the method before with no newline.
		r.endListing()
		record, _, _ := r.doc.Join(i, 1, func(s string) bool { return strings.Contains(s, "::") })
		if m := compiledMethodRE.FindStringSubmatch(strings.TrimSpace(record)); m != nil {
			r.announce(artifact.Region{Compiler: strings.ToLower(m[1]), Method: m[2]}, no)
		}
	case strings.HasPrefix(text, "# {method}"):
		// A C1 or C2 method repeats this after its unverified entry point.
		if m := methodCommentRE.FindStringSubmatch(text); m != nil && !r.announced(no) && len(r.open.Regions) == 0 {
			r.announce(artifact.Region{Method: strings.ReplaceAll(m[2], "/", ".") + "::" + m[1]}, no)
		}
	case strings.HasPrefix(text, "Dump of assembler code for function "):
		r.endListing()
		r.announce(artifact.Region{Method: strings.TrimSuffix(text[len("Dump of assembler code for function "):],
			":")}, no)
	default:
		return i, false
	}
	return i, true
}

// readRegionSource reads the line under a perfasm region's heading:
//
//	c2, level 4, org.example.Cart::total, version 712 (96 bytes)
func (r *listingReader) readRegionSource(heading int) (last int) {
	if heading+1 == len(r.doc.Lines) {
		return heading
	}
	text, last, ok := r.doc.Join(heading+1, 3, func(s string) bool { return strings.HasSuffix(s, " bytes)") })
	if !ok && !strings.Contains(text, ", level ") && !strings.Contains(text, "] in ") {
		return heading
	}
	text = strings.TrimSpace(text)
	if _, method, old := strings.Cut(text, "] in "); old { // [0x7f10:0x7f9c] in org.example.Cart::total
		r.region.Method = asm.TrimSymbolVersion(method)
		return last
	}
	source, method, _ := strings.Cut(text, ", ")
	if strings.HasPrefix(method, "level ") {
		_, method, _ = strings.Cut(method, ", ")
	}
	r.region.Compiler, r.region.Method = strings.ToLower(source), asm.TrimSymbolVersion(method)
	return last
}

func (r *listingReader) announce(region artifact.Region, no int) {
	r.region, r.regionAt = &region, no
	r.open.commented = false
}

// announced reports whether a heading is near enough to speak of line no.
// PrintAssembly puts a table of sizes and the constant pool between the two.
func (r *listingReader) announced(no int) bool {
	const reach = 80
	return r.region != nil && no-r.regionAt <= reach
}

// startRegion begins the announced region, if any, at the next instruction.
func (r *listingReader) startRegion(no int) {
	if o := &r.open; r.announced(no) {
		o.endRegion()
		r.region.Start = len(o.Instructions)
		o.Regions = append(o.Regions, *r.region)
		o.perfasm = o.perfasm || r.region.Name != ""
		if len(o.Instructions) == 0 && r.region.Name != "" {
			o.FirstLine = r.regionAt
		}
	}
	r.region = nil
}

func (o *listing) endRegion() {
	if n := len(o.Regions); n > 0 {
		o.Regions[n-1].End = len(o.Instructions)
	}
}
