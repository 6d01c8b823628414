// Package profile reads tables of the symbols in which a program spends its time.
package profile

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/asm"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

// A profileFormat reads the rows of one profiler's flat output.
type profileFormat struct {
	name string
	// row reads a line. headed says that this format's heading stands above,
	// so that the row need not prove itself.
	row     func(text string, headed bool) (artifact.Hotspot, bool)
	heading func(text string) bool
	least   int // rows that it takes to make a profile with no heading
}

var profileFormats = []profileFormat{
	{"perf-report", perfReportRow, isPerfReportHeading, 1},
	{"perfasm", perfasmRow, isPerfasmHeading, 1},
	{"jmh-stack", stackProfilerRow, isStackProfilerHeading, 2},
	{"async-profiler", asyncProfilerRow, isAsyncProfilerHeading, 2},
	{"hprof", hprofRow, isHprofHeading, 2},
	{"xprof", xprofRow, isXprofHeading, 2},
	{"jfr", jfrSummaryRow, isJFRSummaryHeading, 2},
	{"jfr-view", jfrViewRow, isJFRViewHeading, 2},
	{"plain", plainProfileRow, func(string) bool { return false }, 2},
}

// Parse finds the profiles of a text.
func Parse(doc *repair.Text) (found []artifact.Found) {
	done := -1
	for i := doc.NextNumbered(0, "%"); i < len(doc.Lines); i = doc.NextNumbered(i+1, "%") {
		if l := &doc.Lines[i]; !hasShareColumn(l.Text) || isSampledInstruction(l.Text) || isJMHResult(l) {
			continue
		}
		first := i
		if i > done+1 && isBareShare(doc.Lines[i].Text) {
			first--
		}
		if a, last, ok := readProfile(doc, first); ok {
			a.Samples = samplesOf(doc, first, &a)
			found, i, done = append(found, artifact.Locate(doc, a)), max(i, last), last
		}
	}
	return found
}

// isJMHResult recognises "11.8 ±(99.9%) 0.6 us/op", whose percentage is no share.
func isJMHResult(l *repair.Line) bool {
	return l.Has("±(99.9%) ")
}

// isSampledInstruction recognises "1.20%  0x00007f01: mov ...", of which a
// perfasm listing has thousands.
func isSampledInstruction(text string) bool {
	address, _ := lex.CutWord(asm.Margin(text))
	return strings.HasPrefix(address, "0x") && strings.HasSuffix(address, ":")
}

func hasPercentage(text string) bool {
	i := strings.IndexByte(text, '%')
	return i > 0 && text[i-1] >= '0' && text[i-1] <= '9'
}

// hasShareColumn reports whether a percentage is the first, second or last
// word of text, as in every format's rows and in few other lines.
func hasShareColumn(text string) bool {
	first, rest := lex.CutWord(strings.TrimLeft(text, "|+- \t"))
	second, _ := lex.CutWord(strings.TrimPrefix(rest, "("))
	return hasPercentage(text) &&
		(strings.Contains(first, "%") || strings.Contains(second, "%") ||
			strings.HasSuffix(strings.TrimRight(text, "| "), "%"))
}

// isBareShare recognises the wrapped end of a row that has its numbers last.
func isBareShare(text string) bool {
	return strings.HasSuffix(text, "%") && strings.Trim(text, "0123456789.,% \t") == ""
}

// readProfile reads the table whose first row is line i.
func readProfile(doc *repair.Text, i int) (a artifact.Artifact, last int, ok bool) {
	heading, title := profileHeadingAbove(doc, i)
	for _, f := range profileFormats {
		if heading >= 0 && f.heading(title) {
			if a, last = f.read(doc, i, true); len(a.Hotspots) > 0 {
				a.FirstLine = doc.Lines[heading].No
				return a, last, true
			}
		}
	}
	for _, f := range profileFormats {
		if a, last = f.read(doc, i, false); len(a.Hotspots) >= f.least {
			return a, last, true
		}
	}
	return a, i, false
}

// profileHeadingAbove returns the nearest line above i that is not a rule, or -1,
// with its text made whole if it was wrapped.
func profileHeadingAbove(doc *repair.Text, i int) (at int, text string) {
	const reach = 4
	for j := i - 1; j >= max(0, i-reach); j-- {
		if text = doc.Lines[j].Text; isProfileRule(text) {
			continue
		}
		if j > 0 && strings.Contains(text, "]...") && !strings.Contains(text, "[") {
			return j - 1, doc.Lines[j-1].Text + " " + text
		}
		return j, text
	}
	return -1, ""
}

func isProfileRule(text string) bool { return strings.Trim(text, "#-=.| \t") == "" }

// read gathers rows from line first on, and returns the index of their last line.
func (f *profileFormat) read(doc *repair.Text, first int, headed bool) (a artifact.Artifact, last int) {
	a = artifact.Artifact{Kind: artifact.Profile, Format: f.name, FirstLine: doc.Lines[first].No,
		QuoteDepth: doc.Lines[first].Depth}
	for i := first; i < len(doc.Lines) && !doc.Lines[i].Fence; i++ {
		l := &doc.Lines[i]
		text, end := f.unwrap(doc, i, headed)
		h, ok := f.row(cutRemark(text), headed)
		switch {
		case ok && l.Depth == a.QuoteDepth &&
			(f.name != "plain" || i == first || h.Percent <= a.Hotspots[len(a.Hotspots)-1].Percent):
			if !isProfileRemainder(h.Symbol) {
				h.Line = l.No
				a.Hotspots = append(a.Hotspots, h)
			}
			i, last, a.LastLine = end, end, doc.Lines[end].No
			if len(a.Hotspots) == 0 && i > first+1 {
				return a, last
			}
		case len(a.Hotspots) == 0:
			return a, last
		case !isProfileDetail(l.Text, f.name) && (!doc.Wrapped(i-1) || !isDetailRest(l.Text)):
			return a, last
		}
	}
	return a, last
}

// cutRemark drops what the author added to a row, after an arrow or a comment's mark.
func cutRemark(text string) string {
	for _, mark := range [...]string{" <-", " <<", " <=", " ←", " // ", " !!", " ***"} {
		if row, _, found := strings.Cut(text, mark); found && !strings.HasSuffix(row, "operator") &&
			strings.Count(row, "(") <= strings.Count(row, ")") {
			text = row
		}
	}
	return strings.TrimRight(text, " \t")
}

// isProfileRemainder recognises "<totals>" and "<...other 302 warm methods...>".
func isProfileRemainder(symbol string) bool {
	return strings.HasPrefix(symbol, "<...other") || symbol == "<totals>" || symbol == "<other>" ||
		strings.HasPrefix(symbol, "<stack is empty") ||
		strings.HasPrefix(symbol, "Total ")
}

// isProfileDetail recognises what stands between rows: callers, and elisions.
func isProfileDetail(text, format string) bool {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return format == "perf-report" || format == "jmh-stack"
	case format == "perf-report":
		return text[0] == '|' || text[0] == '-' || text[0] == '+' || isCallerShare(text) ||
			!strings.ContainsAny(text, " :")
	case format == "jmh-stack", format == "jfr":
		return strings.HasPrefix(text+" ", "at ") || !strings.ContainsAny(text, " :[") && strings.Contains(text, ".")
	}
	return text == "..." || text == "…" || text == "[...]"
}

// isDetailRest recognises the wrapped end of a caller's frame.
func isDetailRest(text string) bool {
	first, _ := lex.CutWord(text)
	return !hasPercentage(text) && (isQualifiedSymbol(first) || strings.HasSuffix(text, "code]"))
}

// isCallerShare recognises "38.00% SpinPause", a frame of a folded call graph.
func isCallerShare(text string) bool {
	percents, frame := figure.LeadingPercents(text)
	return len(percents) == 1 && !strings.Contains(frame, " ")
}

// unwrap joins to the row on line i what a mailer broke off it.
func (f *profileFormat) unwrap(doc *repair.Text, i int, headed bool) (text string, last int) {
	const mostPieces = 3
	text = doc.Lines[i].Text
	if isBareShare(text) {
		return text, i
	}
	if i+1 < len(doc.Lines) && isBareShare(doc.Lines[i+1].Text) && !hasPercentage(text) {
		return text + " " + doc.Lines[i+1].Text, i + 1
	}
	for last = i; last < i+mostPieces && doc.Wrapped(last); last++ {
		next := strings.TrimSpace(doc.Lines[last+1].Text)
		if isProfileRule(next) || next[0] == '|' || strings.HasPrefix(next, "....") {
			break
		}
		h, whole := f.row(text, headed)
		if whole && !isSymbolUnfinished(h, text, next) || hasPercentage(next) && hasPercentage(text) {
			break
		}
		text += " " + next
	}
	return text, last
}

func isSymbolUnfinished(h artifact.Hotspot, text, next string) bool {
	for _, end := range [...]string{",", " version", ", compile", " compile id", "] void", "] bool", "] int",
		"] long"} {
		if strings.HasSuffix(text, end) {
			return true
		}
	}
	open := func(s, pair string) bool { return strings.Count(s, pair[:1]) > strings.Count(s, pair[1:]) }
	return open(text, "()") || open(text, "[]") && !strings.Contains(text, "[L") || open(h.Symbol, "<>") ||
		strings.HasPrefix(next, "(") && strings.HasSuffix(next, ")") || strings.HasPrefix(next, "[clone") ||
		strings.HasPrefix(next, "[") && strings.HasSuffix(next, " code]") ||
		strings.HasSuffix(text, "] "+h.Symbol) && !strings.Contains(h.Symbol, "(") && strings.Contains(next, "(") &&
			isQualifiedSymbol(next+")") // after a return type
}
