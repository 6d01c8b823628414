// Package inlining reads the output of -XX:+PrintInlining and of -Xlog:jit+inlining.
package inlining

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

// Parse finds the trees of a text. Each compilation with a header is an artifact of its own.
func Parse(doc *repair.Text) []artifact.Found {
	r := treeReader{doc: doc}
	for i := 0; i < len(doc.Lines); i++ {
		if len(r.columns) > 0 || r.header != nil || mayOpenTree(doc.Lines[i:]) {
			i = r.readLine(i)
		}
	}
	r.endTree()
	return r.trees
}

// mayOpenTree reports whether the first of lines has the signs of a call or a
// header, whose method may have been wrapped onto the next.
func mayOpenTree(lines []repair.Line) bool {
	l := &lines[0]
	if !l.Digit || isFrameComment(l) {
		return strings.HasSuffix(l.Text, "@")
	}
	return l.Has("@", "::") || len(lines) > 1 && lines[1].Has("::") && !isFrameComment(&lines[1])
}

// isFrameComment recognises a listing's "; - a.B::c@17 (line 40)".
func isFrameComment(l *repair.Line) bool {
	return strings.HasPrefix(lex.TrimBlanks(l.Text), "; - ") && strings.Contains(l.Text, "(line ")
}

// A treeReader gathers calls into trees.
type treeReader struct {
	doc   *repair.Text
	trees []artifact.Found

	tree     artifact.Artifact
	columns  []int // of each call's "@"
	header   *artifact.Compilation
	headerAt int  // line number
	gap      bool // a blank line came after the last call
	dense    bool // some calls had none between them, so a blank line means something
}

// readLine reads the records that start on line i, and returns their last line.
func (r *treeReader) readLine(i int) int {
	l := &r.doc.Lines[i]
	c := wordCursor{lines: r.doc.Lines, line: i, off: logPrefixEnd(l.Text)}
	logged := c.off > 0
	if h, ok := c.header(logged); ok {
		if h.starts {
			r.endTree()
			r.header, r.headerAt = new(h.Compilation), l.No
		}
		r.readCalls(&c, logged)
		return c.line
	}
	margin := c
	if r.readCalls(&c, logged) {
		return c.line
	}
	c = margin
	if call, ok := c.trimmedCall(); ok {
		r.addCall(call, i, len(l.Text)-len(strings.TrimLeft(l.Text, " \t")), logged)
		r.tree.LastLine = r.doc.Lines[c.line].No
		return c.line
	}
	if receiver, ok := c.typeProfile(); ok && len(r.columns) > 0 { // parted from its call by a log prefix or a remark
		last := &r.tree.Calls[len(r.tree.Calls)-1]
		last.Receivers = append(last.Receivers, receiver)
		return c.line
	}
	r.readOther(i, strings.TrimSpace(margin.rest()))
	return i
}

// logPrefixEnd returns the length of "[0.350s][debug][jit,inlining   ]", or 0.
func logPrefixEnd(text string) int {
	end := 0
	for rest := strings.TrimLeft(text, " "); strings.HasPrefix(rest, "["); {
		var closed bool
		if _, rest, closed = strings.Cut(rest, "]"); closed {
			end = len(text) - len(rest)
		}
	}
	return end
}

// readCalls reads each call on the rest of the cursor's line. Compiler threads
// write without a lock, so there may be several.
func (r *treeReader) readCalls(c *wordCursor, logged bool) (found bool) {
	for start := c.off; ; {
		at := strings.IndexByte(c.rest(), '@')
		if at < 0 {
			return found
		}
		i, text := c.line, r.doc.Lines[c.line].Text
		at += c.off
		c.off = at + 1
		if at > 0 && strings.IndexByte(" \t!sm+-*\"", text[at-1]) < 0 {
			continue
		}
		if call, ok := c.call(); ok {
			r.addCall(call, i, r.column(i, text[start:at]), logged)
			r.tree.LastLine = r.doc.Lines[c.line].No
			start, found = c.off, true
		} else if !c.atLineEnd() && text[c.off] != ' ' {
			c.next()
		}
	}
}

// column measures the "@" that follows lead on line i. The flags "s", "!" and
// "m" stay put as the tree deepens, so the first non-blank would mislead.
func (r *treeReader) column(i int, lead string) int {
	if at := strings.LastIndex(lead, ": "); at >= 0 { // "Iteration   1: "
		lead = lead[at+len(": "):]
	}
	flags := strings.TrimSpace(lead)
	switch {
	case flags != "" && isCallLead(flags) && len(lead) <= len(flags)+1:
		return r.lastColumn() // the blanks were squeezed out
	case flags == "" && i > 0 && r.endsInLead(i-1) &&
		(len(r.columns) > 0 || strings.Contains(r.doc.Lines[i-1].Text, "][")):
		return r.wrappedColumn(i, len(lead))
	}
	const tabStop = 8
	column := 0
	for _, char := range lead {
		if column++; char == '\t' {
			column += (tabStop - column%tabStop) % tabStop
		}
	}
	return column
}

func (r *treeReader) lastColumn() int {
	if len(r.columns) == 0 {
		return 0
	}
	return r.columns[len(r.columns)-1]
}

func isCallLead(text string) bool { return strings.Trim(text, "s!m ") == "" }

// endsInLead reports whether line i was broken before its "@".
func (r *treeReader) endsInLead(i int) bool {
	text := r.doc.Lines[i].Text
	return text != "" && isCallLead(text[logPrefixEnd(text):])
}

// wrappedColumn places a call whose indentation was broken at the usual margin.
func (r *treeReader) wrappedColumn(i, indent int) int {
	const margin = 72
	above := &r.doc.Lines[i-1]
	column := margin - logPrefixEnd(above.Text) + indent
	if above.Depth > 0 {
		column -= above.Depth + 1
	}
	return column + (column+r.lastColumn())&1
}

func (r *treeReader) addCall(call artifact.Call, i, column int, logged bool) {
	l := &r.doc.Lines[i]
	if len(r.columns) > 0 && (l.Depth != r.tree.QuoteDepth || r.gap && r.dense && column <= r.columns[0]) {
		r.endTree()
	}
	if len(r.columns) == 0 {
		r.tree = artifact.Artifact{Kind: artifact.Inlining, Format: "print-inlining", FirstLine: l.No,
			QuoteDepth: l.Depth, Compilation: r.header}
		if r.header != nil {
			r.tree.FirstLine = r.headerAt
		}
		if logged {
			r.tree.Format = "xlog"
		}
	}
	r.tree.Calls = append(r.tree.Calls, call)
	r.dense = len(r.columns) > 0 && (r.dense || !r.gap)
	r.columns, r.gap = append(r.columns, column), false
}

// readOther decides whether a line with no call ends the tree.
func (r *treeReader) readOther(i int, text string) {
	l := &r.doc.Lines[i]
	switch {
	case l.Fence:
		r.endTree()
	case l.Text == "":
		r.gap = true
	case strings.HasPrefix(text, "@ ") && len(r.columns) > 0:
		r.tree.Warnings = append(r.tree.Warnings, artifact.Warning{Line: l.No, Msg: "call site has no callee and size"})
	case isCallLead(text), repair.IsElision(text), strings.HasPrefix(text, "** "), strings.HasPrefix(text, `\->`):
	case i > 0 && r.doc.Wrapped(i-1) && repair.IsWrappedRest(l.Text):
	default:
		r.endTree()
	}
}

func (r *treeReader) endTree() {
	if len(r.columns) > 0 {
		nestCalls(r.tree.Calls, r.columns)
		finishTree(&r.tree)
		r.trees = append(r.trees, artifact.Locate(r.doc, r.tree))
	}
	r.columns, r.header = r.columns[:0], nil
}

// finishTree checks the header against the calls, and names the flags.
func finishTree(tree *artifact.Artifact) {
	c1, c2 := false, false
	for _, call := range tree.Calls {
		c1 = c1 || call.Reason == "inline" || call.Reason == "callee is too large" || call.Reason == "no static binding"
		c2 = c2 || call.Reason == "inline (hot)" || call.Reason == "accessor" || call.Reason == "(intrinsic)"
	}
	// C2 prints its header when it starts and its tree when it ends, so
	// without -Xbatch the header above may be another thread's.
	if comp := tree.Compilation; comp != nil {
		first, quick := tree.Calls[0], comp.Tier >= 1 && comp.Tier <= 3
		if first.Depth == 0 && first.BCI >= comp.Bytes || quick && c2 && !c1 || !quick && comp.Tier > 0 && c1 && !c2 {
			tree.Compilation, tree.FirstLine = nil, first.Line
		} else {
			c1 = c1 || quick
		}
	}
	by := artifact.C2
	if c1 && !c2 {
		by = artifact.C1
	}
	for i := range tree.Calls {
		tree.Calls[i].NameFlag(by)
	}
}
