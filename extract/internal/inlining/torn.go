package inlining

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/lex"
)

// C1 prints a call in several pieces, and another thread's header may come between any two:
//
//	@ 12   org.example.Cart::238  132       4       org.example.Till::open (9 bytes)
//	total (15 bytes)   inline
//
// The header is read, and the call is left out, since its depth or verdict would be a guess.
var innerHeaderRE = regexp.MustCompile(`\d+ +\d+ [ %s!bn]{5} [ \d]+\S+::`)

// innerHeader returns where a header starts within a line of a call, or -1.
func innerHeader(text string) int {
	before, after, _ := strings.Cut(text, "::")
	whole := len(strings.Fields(before)) <= len([...]string{"flags", "@", "bci", "class"}) &&
		(!strings.Contains(after, "::") || strings.Contains(after, "callee changed to"))
	if whole {
		return -1
	}
	if at := innerHeaderRE.FindStringIndex(text); at != nil {
		return at[0]
	}
	return -1
}

// A headerStart is where a header's time begins and ends. One of the two is the same throughout a log.
type headerStart struct{ lead, width int }

// noteHeaderStart sees whether a header stands in the middle of a call's indentation.
func (r *run) noteHeaderStart(text string) {
	lead := len(text) - len(lex.TrimBlanks(text))
	time, _ := lex.CutWord(text)
	if r.usualStart.width == 0 {
		r.usualStart = headerStart{lead, lead + len(time)}
	}
	r.shortened = r.shortened || lead != r.usualStart.lead && lead+len(time) != r.usualStart.width
}

// isTorn reports whether a call has lost some of its indentation, or its verdict.
func (r *run) isTorn(call *artifact.Call, by artifact.Compiler) (torn bool) {
	if inC2 := by == artifact.C2 || by == 0 && r.last != nil && r.last.by == artifact.C2; !inC2 {
		torn, r.shortened = r.shortened, false
	}
	r.verbose = r.verbose || call.Reason == "inline"
	return torn || call.Reason == "" && r.verbose
}

// leaveOut drops a call, and all that may be beneath it.
func (r *run) leaveOut() {
	r.logs.Log().Unplaced++
	r.last = nil
	for _, e := range r.pending {
		if e.branch != nil {
			e.torn = true
		}
	}
}
