package timing

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

// longestItem is the longest line of a program's own output that is read.
const longestItem = 80

// listed reads a passage that is a program's output under headings or commands:
//
//	JDK 17:
//	  parse: 412 ms
//	JDK 21:
//	  parse: 288 ms
//
// It groups the timings by the words of their lines, and returns nil for a
// passage of any other shape. A line that a heading has several times is an
// iteration, and which of those to compare is not ours to choose.
func (p *passage) listed(doc *repair.Text) (items [][]timing) {
	var names []string
	repeated := map[string]bool{}
	heading, section, from, headings, count := "", "", p.lines.Start, 0, 0
	for _, t := range p.timings {
		text := doc.Lines[t.index].Text
		if isTitle(text) { // "Calls over 40 ms:"
			continue
		}
		if count == 0 && isIntroduction(text) {
			from = t.index + 1
			continue
		}
		if t.index < from || len(text) > longestItem {
			return nil
		}
		if found, at := p.sideHeading(doc.Lines[from:t.index]); found != "" {
			heading, headings = found, headings+1
			if title := sectionTitle(doc.Lines[from : from+at]); title != "" {
				section = title
			}
		}
		name := itemName(text, t.row.ScoreText)
		if from = t.index + 1; heading == "" || count == 0 && side.Read(name).Ranked() {
			return nil
		}
		at := slices.Index(names, name)
		if at < 0 {
			at, names, items = len(names), append(names, name), append(items, nil)
		}
		repeated[name] = repeated[name] || len(items[at]) > 0 && items[at][len(items[at])-1].row.Label == heading
		t.row.Label, t.row.Benchmark = heading, name
		t.section = section
		items[at], count = append(items[at], t), count+1
	}
	if headings < 2 || len(items) == count {
		return nil
	}
	for i, name := range names {
		if repeated[name] || spreadRE.MatchString(name) {
			items[i] = nil
		}
		for j := range items[i] {
			if len(items) == 1 { // "Elapsed" names no benchmark
				items[i][j].row.Benchmark = ""
			}
		}
	}
	return bySection(items)
}

// bySection parts the timings of a name that comes again under another title, and tells them apart by it.
func bySection(items [][]timing) (parted [][]timing) {
	for _, item := range items {
		var parts [][]timing
		for i, t := range item {
			if i == 0 || t.section != item[i-1].section {
				parts = append(parts, nil)
			}
			if t.section != "" {
				t.row.Benchmark = strings.TrimSuffix(t.section+", "+t.row.Benchmark, ", ")
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], t)
		}
		// One title says nothing, and a title over each timing is not over both sides.
		if len(parts) < 2 || !slices.ContainsFunc(parts, func(part []timing) bool { return len(part) > 1 }) {
			parts = [][]timing{item}
		}
		parted = append(parted, parts...)
	}
	return parted
}

func isTitle(line string) bool {
	return len(line) <= label.Longest &&
		(strings.HasSuffix(strings.TrimRight(line, "*_"), ":") || strings.HasPrefix(line, "##"))
}

// isIntroduction reports whether a line is a sentence with one timing, which compares nothing itself.
func isIntroduction(line string) bool {
	t, _ := nextTiming(line, 0)
	_, more := nextTiming(line, t.end)
	return !more && strings.HasSuffix(line, ".") && strings.Count(line, " ") > 4 && !mayShareUnit(line)
}

// sectionTitle returns the title that ends lines, or "".
func sectionTitle(lines []repair.Line) string {
	for _, l := range slices.Backward(lines) {
		if isTitle(l.Text) {
			return label.Clean(l.Text)
		} else if strings.TrimSpace(l.Text) != "" {
			break
		}
	}
	return ""
}

var spreadRE = regexp.MustCompile(`(?i)deviation|\bstd ?dev|\berror(?:$| \(| margin| bar)`)

// sideHeading returns the label of the last heading or command that names a side, and the heading's place.
func (p *passage) sideHeading(lines []repair.Line) (heading string, at int) {
	command := ""
	for i, l := range slices.Backward(lines) {
		switch title := label.Clean(l.Text); {
		case label.IsCommand(l.Text):
			command = label.OfCommand(l.Text)
		case len(title) > label.Longest || strings.HasSuffix(l.Text, "."):
		default:
			if s := side.Read(title); s.Firm() || s.Whole() {
				return title, i
			}
			if release := p.named.inFull(title); release != "" {
				return release, i
			}
		}
	}
	return command, 0
}

// itemName returns the words of a line that come before its timing.
func itemName(line, score string) string {
	at := strings.LastIndex(line, score)
	for at > 0 && line[at-1] != ' ' && line[at-1] != '\t' && strings.IndexByte(":=(~", line[at-1]) < 0 {
		at = strings.LastIndex(line[:at], score) // that was the end of a longer number
	}
	return label.Clean(line[:max(at, 0)])
}
