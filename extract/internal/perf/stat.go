package perf

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/repair"
)

const timeElapsed = "time elapsed"

const perfBanner = "Performance counter stats for"

// A perfRun is one run of perf stat while it is being read:
//
//	Performance counter stats for 'java Hello' (250 runs):
//	    104,616782  task-clock (msec)  #  1,230 CPUs utilized  ( +-  0,26% )
//	   377 267 792  cycles             #  3,606 GHz            ( +-  0,25% )  (80,38%)
//	   0,085036213 seconds time elapsed                        ( +-  0,22% )
type perfRun struct {
	artifact.Found
	mark   figure.Mark
	proved bool // by a banner, or a line that only perf would write
	events map[string]bool
}

type perfReader struct {
	doc   *repair.Text
	run   *perfRun
	found []artifact.Found
}

func parsePerfStat(doc *repair.Text) []artifact.Found {
	r, bannered := perfReader{doc: doc}, doc.HasWord("Performance")
	for i := 0; i < len(doc.Lines); i++ {
		l := &doc.Lines[i]
		if l.Fence {
			r.finish()
		}
		if l.Text == "" {
			continue
		}
		if l.Digit {
			if c, ok := readPerfLine(l.Text); ok && r.add(c, i) {
				continue
			}
		}
		if bannered && l.Has(perfBanner) {
			i = r.readBanner(i)
		} else if r.run != nil && !r.continues(i) {
			r.finish()
		}
	}
	r.finish()
	return r.found
}

func (r *perfReader) start(i int) {
	r.finish()
	r.run = &perfRun{Found: artifact.At(r.doc, artifact.Counters, "perf-stat", i, i), events: map[string]bool{}}
}

func (r *perfReader) readBanner(i int) (last int) {
	text, last, _ := r.doc.Join(i, 6, func(s string) bool {
		return strings.HasSuffix(s, "':") || strings.HasSuffix(s, "runs):")
	})
	r.start(i)
	r.run.proved = true
	r.run.ExtendTo(r.doc, last)
	if start, end := strings.Index(text, "for '"), strings.LastIndexByte(text, '\''); start >= 0 && end >= start+5 {
		r.run.Command = text[start+5 : end]
	} else if start >= 0 {
		r.run.Command = text[start+5:]
	}
	return last
}

func (r *perfReader) add(c perfLine, i int) bool {
	ended := r.run != nil && r.run.events[timeElapsed] && c.Event != "user" && c.Event != "sys"
	if r.run == nil || ended || c.label != "" && label.Clean(c.label) != r.run.Label ||
		r.run.events[c.Event] && r.run.Command == "" {
		if !c.known && !c.proof {
			return false
		}
		r.start(i)
		r.run.Label = label.Clean(c.label)
	} else if !c.known && !c.proof && !r.run.proved && !strings.ContainsAny(c.Event, "-_.:") {
		return false
	}
	run := r.run
	run.proved = run.proved || c.proof ||
		c.known && len(run.events) > 0 && (strings.Contains(c.Event, "-") || len(c.ValueText) > 6)
	run.events[c.Event] = true
	run.ExtendTo(r.doc, i)
	c.Line = r.doc.Lines[i].No
	run.Counters = append(run.Counters, c.Counter)
	if _, comment, ok := strings.Cut(c.rest, "#"); ok && run.mark == 0 {
		comment = strings.TrimLeft(comment, " ")
		if number := comment[:figure.Len(comment)]; strings.Count(number, ",")+strings.Count(number, ".") == 1 {
			run.mark = figure.Mark(number[strings.IndexAny(number, ".,")]) // comments are never grouped
		}
	}
	run.mark = cmp.Or(run.mark, figure.MarkOf(c.ValueText))
	return true
}

var perfRestRE = regexp.MustCompile(`^(?:[\s\d.,%#()\[\]+<>-]|[KMG]?/sec|GHz|CPUs|utilized|of|all|per|insns?` +
	`|cycles?|stalled|idle|frontend|backend|branches|cache|refs|hits|accesses|not|supported|counted|scaled` +
	`|from|[\w-]*(?:cache|TLB|tma_\w+)|Topdown\w+)+$`)

// continues reports whether line i, which is no counter, is still perf's: a
// second comment, an event that was not counted, or a wrapped rest.
func (r *perfReader) continues(i int) bool {
	text := strings.TrimSpace(r.doc.Lines[i].Text)
	comment := text[0] == '#' && figure.Len(strings.TrimLeft(text, "# ")) > 0
	if !strings.HasPrefix(text, "<not ") && !comment &&
		(len(text) > 200 || strings.HasSuffix(text, ":") || !perfRestRE.MatchString(text)) {
		return false
	}
	if n := len(r.run.Counters); n > 0 && r.run.Counters[n-1].Variance == nil && text[0] != '<' {
		r.run.Counters[n-1].Variance = readVariance(r.doc.Lines[i-1].Text[max(0,
			len(r.doc.Lines[i-1].Text)-8):] + " " + text)
	}
	r.run.ExtendTo(r.doc, i)
	return true
}

// finish reads the values, now that the whole run has shown its decimal mark.
func (r *perfReader) finish() {
	run := r.run
	if r.run = nil; run == nil || !run.proved {
		return
	}
	kept := run.Counters[:0]
	for _, c := range run.Counters {
		mark := run.mark
		if last := strings.LastIndexAny(c.ValueText, ".,"); last >= 0 && (c.Unit == "s" || mark == 0) {
			if mark = figure.Mark(c.ValueText[last]); c.Unit == "" {
				mark = '.' + ',' - mark // a count is whole
			}
		}
		var ok bool
		if c.Value, ok = figure.Parse(c.ValueText, mark); ok {
			kept = append(kept, c)
		} else {
			run.Warnings = append(run.Warnings,
				artifact.Warning{Line: c.Line, Msg: "the counter's value is not a number"})
		}
	}
	if run.Counters = kept; len(kept) > 0 {
		r.found = append(r.found, run.Found)
	}
}

// readVariance reads the percentage in "( +- 0,26% )".
func readVariance(s string) *float64 {
	_, s, _ = strings.Cut(s, "+-")
	s = strings.TrimLeft(s, " ")
	if n := figure.Len(s); strings.HasPrefix(s[n:], "%") {
		if v, ok := figure.Ungrouped(s[:n]); ok {
			return &v
		}
	}
	return nil
}
