package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/present"
)

// printArtifact prints an artifact under a line that says what and where it is.
func printArtifact(w io.Writer, p pen, a *extract.Artifact) {
	fmt.Fprintln(w, p.bold(present.Joined(string(a.Kind), a.Label)), p.dim("("+a.Format+", "+extentOf(a)+")"))
	if about := aboutArtifact(a); about != "" {
		fmt.Fprintln(w, " ", p.dim(about))
	}
	var g grid
	switch a.Kind {
	case extract.Benchmark:
		g = rowGrid(a.Rows)
	case extract.Inlining:
		g = callGrid(a.Calls)
	case extract.Assembly:
		g = instructionGrid(a)
	case extract.Counters:
		g = counterGrid(a.Counters)
	case extract.Profile:
		for _, h := range a.Hotspots {
			g.add(percentCell(&h.Percent), cell{text: h.Symbol}, cell{text: h.Module, style: dimStyle})
		}
	default:
		g = plainGrid(a)
	}
	g.print(w, p)
	for _, warning := range a.Warnings {
		if warning.Line > 0 {
			warning.Msg = fmt.Sprintf("line %d: %s", warning.Line, warning.Msg)
		}
		fmt.Fprintln(w, " ", p.with(badStyle, warning.Msg))
	}
}

func extentOf(a *extract.Artifact) string {
	if a.FirstLine == 0 && a.Samples > 0 { // a recording has no lines
		return count(int(a.Samples), "sample")
	}
	place := fmt.Sprintf("lines %d-%d", a.FirstLine, a.LastLine)
	if a.FirstLine == a.LastLine {
		place = fmt.Sprint("line ", a.FirstLine)
	}
	if a.QuoteDepth > 0 {
		place += ", quoted"
	}
	return place
}

// plainGrid shows a kind that has no layout of its own.
func plainGrid(a *extract.Artifact) (g grid) {
	columns, rows := a.Table()
	for _, column := range columns {
		g.titles = append(g.titles, cell{text: column})
	}
	for _, row := range rows {
		cells := make([]cell, len(row))
		for i, value := range row {
			cells[i].text = fmt.Sprint(cmp.Or(value, any("")))
		}
		g.add(cells...)
	}
	return g
}

func aboutArtifact(a *extract.Artifact) string {
	parts := []string{a.Command, a.Arch}
	if a.VectorBits > 0 {
		parts = append(parts, fmt.Sprintf("%d-bit vectors", a.VectorBits))
	}
	if a.Run != nil {
		parts = append(parts, a.Run.VMVersion, a.Run.VMOptions)
	}
	if c := a.Compilation; c != nil {
		parts = append(parts, c.Method)
		if c.Tier > 0 {
			parts = append(parts, fmt.Sprint("tier ", c.Tier))
		}
		if c.OSR {
			parts = append(parts, "OSR")
		}
	}
	return present.Joined(parts...)
}

func rowGrid(rows []extract.Row) grid {
	g := grid{titles: []cell{
		{text: "Benchmark"}, {text: "Params"}, {text: "Label"}, {text: "Mode"},
		{text: "Threads", right: true}, {text: "Cnt", right: true},
		{text: "Score", right: true}, {text: "Error"}, {text: "Units"},
	}}
	threaded := slices.ContainsFunc(rows, func(r extract.Row) bool { return r.Threads > 1 })
	for _, r := range rows {
		threads, samples, score := "", "", decimal(r.Score, r.ScoreText)
		if threaded && r.Threads > 0 {
			threads = strconv.Itoa(r.Threads)
		}
		if r.Count > 0 {
			samples = strconv.Itoa(r.Count)
		}
		if r.Approximate {
			score = r.ScoreText
		}
		g.add(cell{text: r.Benchmark}, cell{text: present.Params(r.Params)}, cell{text: r.Label}, cell{text: r.Mode},
			cell{text: threads, right: true}, cell{text: samples, right: true},
			cell{text: score, right: true}, errorCell(r.Error), cell{text: r.Unit})
	}
	return g
}

// decimal writes v with a decimal point, keeping the zeros that were written.
func decimal(v float64, written string) string {
	plain := strings.Replace(written, ",", ".", 1)
	if parsed, err := strconv.ParseFloat(plain, 64); err == nil && parsed == v {
		return plain
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// rounded writes a computed value without the noise in its last digits.
func rounded(v float64) string {
	if v = math.Round(v*1e9) / 1e9; math.Abs(v) >= 1e6 {
		v = math.Round(v*1e3) / 1e3
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func errorCell(e *float64) cell {
	switch {
	case e == nil:
		return cell{}
	case *e >= 1e4:
		return cell{text: fmt.Sprintf("± %.0f", *e), style: dimStyle}
	case *e >= 0.001:
		return cell{text: fmt.Sprintf("± %.3f", *e), style: dimStyle}
	}
	return cell{text: fmt.Sprintf("± %.2g", *e), style: dimStyle}
}

func counterGrid(counters []extract.Counter) (g grid) {
	for _, c := range counters {
		var variance string
		if c.Variance != nil {
			variance = fmt.Sprintf("± %.2f%%", *c.Variance)
		}
		g.add(cell{text: c.Event}, cell{text: rounded(c.Value), right: true}, cell{text: c.Unit},
			cell{text: variance, style: dimStyle})
	}
	return g
}

func callGrid(calls []extract.Call) (g grid) {
	for i := range calls {
		g.add(cell{text: callSite(&calls[i], calls[i].Depth)}, decisionCell(&calls[i]))
	}
	return g
}

// deepestIndent is past any tree that a JVM prints.
const deepestIndent = 60

func callSite(c *extract.Call, depth int) string {
	site := fmt.Sprintf("%s@ %d %s", strings.Repeat("  ", min(depth, deepestIndent)), c.BCI, c.Method)
	if c.Bytes != nil {
		site += fmt.Sprintf(" (%d bytes)", *c.Bytes)
	}
	return site
}

func decisionCell(c *extract.Call) cell {
	if c.Inlined {
		return cell{text: cmp.Or(c.Reason, "inlined"), style: dimStyle}
	}
	text := strings.TrimSuffix("not inlined: "+c.Reason, ": ")
	if c.Flag != "" {
		text += " [" + c.Flag + "]"
	}
	return cell{text: text, style: badStyle}
}

func instructionGrid(a *extract.Artifact) (g grid) {
	regions := a.Regions
	for i, in := range a.Instructions {
		note := in.Comment
		if len(in.Frames) > 0 {
			note = present.Joined(note, fmt.Sprintf("%s@%d", in.Frames[0].Method, in.Frames[0].BCI))
		}
		for ; len(regions) > 0 && regions[0].Start <= i; regions = regions[1:] {
			if title := present.Joined(regions[0].Name, regions[0].Compiler, regions[0].Method); title != "" {
				g.heading(title)
			}
		}
		g.add(percentCell(in.Percent), cell{text: in.Address, style: dimStyle},
			cell{text: strings.TrimSpace(in.Prefix + " " + in.Mnemonic)},
			cell{text: in.Operands}, cell{text: note, style: dimStyle})
	}
	return g
}

func percentCell(percent *float64) cell {
	if percent == nil {
		return cell{}
	}
	return cell{text: fmt.Sprintf("%.2f%%", *percent), right: true}
}
