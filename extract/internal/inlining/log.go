package inlining

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/jitlog"
	"github.com/perflore/perflore/extract/internal/repair"
)

// A LogReader reads the whole output of a JVM, a line at a time. Unlike [Parse]
// it expects no damage from mail, and does expect compiler threads that write
// between each other's lines.
type LogReader struct {
	// Label names the next run to start.
	Label string

	logs jitlog.Builder
	run  *run
}

// Read reads a line, and reports whether it belongs to the log.
func (r *LogReader) Read(l repair.Line) bool {
	if !l.Digit {
		return false
	}
	c := wordCursor{lines: []repair.Line{l}, off: logPrefixEnd(l.Text)}
	logged := c.off > 0
	r.readRefusal(l)
	found := r.readHeader(&c, logged)
	if found && !logged {
		r.run.noteHeaderStart(l.Text)
	} else if at := innerHeader(l.Text); !found && at >= 0 && r.run != nil {
		r.run.leaveOut()
		c.off = at
		found = r.readHeader(&c, false)
	}
	found = r.readCalls(&c, logged) || found
	if receiver, ok := c.typeProfile(); ok && r.run != nil {
		r.run.addReceiver(receiver)
		found = true
	}
	if found {
		r.logs.Log().LastLine, r.Label = l.No, ""
	}
	return found
}

func (r *LogReader) readHeader(c *wordCursor, logged bool) bool {
	h, ok := c.header(logged)
	if !ok {
		return false
	}
	line := c.lines[0].No
	if r.run != nil && h.starts && r.run.restartsAt(h.ID) {
		r.EndRun()
	}
	r.open(logged, line).addHeader(h, line)
	if why, given := strings.CutPrefix(c.rest(), " not entrant: "); h.notEntrant && h.isC2() {
		r.logs.NotEntrant(h.Method)
		if given {
			r.logs.Trap(h.Method, why)
		}
	}
	return true
}

// made not compilable on level 4  org.example.Cart::total (33 bytes)   excluded by CompileCommand
var refusalRE = regexp.MustCompile(refusalWords + `(?:all levels|levels? [\d ]*?(\d)) +(\S+::\S+) \(\d+ bytes\) *(.*)`)

const refusalWords = "made not compilable on "

func (r *LogReader) readRefusal(l repair.Line) {
	if !strings.Contains(l.Text, refusalWords) {
		return
	}
	if m := refusalRE.FindStringSubmatch(l.Text); m != nil {
		tier, _ := strconv.Atoi(m[1])
		reason, _, _ := strings.Cut(m[3], "  ") // another thread's output may follow
		if r.run != nil {
			r.logs.NotCompilable(m[2], tier, reason)
		}
	}
}

// isC2 takes a JVM without tiers for one with C2 alone, as -XX:-TieredCompilation makes it.
func (h header) isC2() bool { return artifact.CompilerOfTier(h.Tier) != artifact.C1 }

func (r *LogReader) readCalls(c *wordCursor, logged bool) (found bool) {
	for start := c.off; ; {
		at := strings.Index(c.rest(), "@ ")
		if at < 0 {
			return found
		}
		lead := c.lines[0].Text[start : c.off+at]
		c.off += at + 1
		if call, ok := c.call(); ok {
			r.open(logged, call.Line).addCall(call, len(lead), isCallLead(lead))
			start, found = c.off, true
		}
	}
}

func (r *LogReader) open(logged bool, line int) *run {
	if r.run == nil {
		format := "print-inlining"
		if logged {
			format = "xlog"
		}
		r.logs.Start(format, r.Label, line)
		r.run = newRun(&r.logs)
	}
	return r.run
}

// Labelled reports whether the run that is being read has a label.
func (r *LogReader) Labelled() bool { return r.run != nil && r.logs.Log().Label != "" }

// EndRun says that what follows is from another JVM.
func (r *LogReader) EndRun() {
	if r.run != nil {
		r.run.settle(0)
		r.run = nil
	}
}

// Err tells of a limit that has been passed.
func (r *LogReader) Err() error { return r.logs.Err() }

// Logs ends the reading, and returns a log for each run.
func (r *LogReader) Logs() []*jitlog.Log {
	r.EndRun()
	return r.logs.Logs()
}
