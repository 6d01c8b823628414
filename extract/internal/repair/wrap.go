package repair

import "strings"

// narrowest is the least width at which mailers wrap, quote marks included.
const narrowest = 64

// Wrapped reports whether line i may have been broken by a mailer, with line
// i+1 as its rest: the break is flowed, or the next word would not have fitted.
// It is a hint only, true of any long line.
func (t *Text) Wrapped(i int) bool {
	if !t.continues(i) {
		return false
	}
	l := &t.Lines[i]
	word, _, _ := strings.Cut(strings.TrimLeft(t.Lines[i+1].Text, " "), " ")
	return l.Flowed || 2*l.Depth+len(l.Text)+1+len(word) > narrowest || l.Text[0] == ' ' && t.Lines[i+1].Text[0] != ' '
}

// continues reports whether line i+1 could be the rest of line i. Wrapping a
// quote again often leaves the rest with fewer marks, but never with more.
func (t *Text) continues(i int) bool {
	return i+1 < len(t.Lines) && t.Lines[i].Text != "" && t.Lines[i+1].Text != "" &&
		t.Lines[i+1].Depth <= t.Lines[i].Depth
}

// requote gives back its quote marks to line i, which stands between two deeper
// ones, if it is what a second wrapping broke off the first of them.
func (t *Text) requote(i int) {
	const usualWidth, longestRest = 70, 40
	above, l := &t.Lines[i-1], &t.Lines[i]
	word, _, _ := strings.Cut(l.Text, " ")
	sentence := l.Lead() >= 'A' && l.Lead() <= 'Z' && (strings.HasSuffix(l.Text, ".") || strings.HasSuffix(l.Text, ":"))
	if word != "" && len(l.Text) <= longestRest && !sentence && 2*above.Depth+len(above.Text)+1+len(word) > usualWidth {
		l.Depth = above.Depth
	}
}

// Join adds to line i the lines that follow, at most limit of them and with one
// space at each break, until whole accepts the record. It returns the record
// and the index of its last line. A blank line ends the attempt, and if whole
// accepts nothing the result is line i alone, with ok false.
func (t *Text) Join(i, limit int, whole func(record string) bool) (record string, last int, ok bool) {
	record = t.Lines[i].Text
	for last = i; !whole(record); last++ {
		if last-i == limit || last+1 == len(t.Lines) || t.Lines[last+1].Text == "" ||
			t.Lines[last+1].Depth > t.Lines[i].Depth {
			return t.Lines[i].Text, i, false
		}
		record += " " + strings.TrimLeft(t.Lines[last+1].Text, " \t")
	}
	return record, last, true
}

// singleSpace drops the blank line that some archives put after every line.
// One-line paragraphs look the same, so a stretch must also read as output.
func (t *Text) singleSpace() {
	lines, kept := t.Lines, 0
	for i := 0; i < len(lines); {
		end, doubled := i+1, false
		if end < len(lines) && lines[end].Text == "" {
			end, doubled = t.spacedRun(i)
		}
		if !doubled && kept == i {
			kept = end
		} else {
			for j := i; j < end; j++ {
				if !doubled || (j-i)%2 == 0 {
					lines[kept] = lines[j]
					kept++
				}
			}
		}
		i = end
	}
	t.Lines = lines[:kept]
}

// spacedRun finds the stretch from line i in which every second line is blank.
func (t *Text) spacedRun(i int) (end int, doubled bool) {
	filled, output := 0, 0
	for end = i; end+1 < len(t.Lines) && t.Lines[end+1].Text == "" && !t.Lines[end+1].Fence; end += 2 {
		if l := &t.Lines[end]; l.Text != "" {
			filled++
			if l.Digit && !strings.HasSuffix(l.Text, ".") {
				output++
			}
		}
	}
	if end == i {
		return i + 1, false
	}
	everything := i == 0 && end == len(t.Lines)
	return end, filled >= 3 && (everything || 3*output >= 2*filled)
}

// IsElision recognises what authors put for the lines that they leave out.
func IsElision(text string) bool {
	word := strings.Trim(strings.ReplaceAll(text, "…", "."), ".:[]()<> ")
	if len(word) > len("snipped") {
		return false
	}
	switch strings.ToLower(word) {
	case "", "snip", "snipped", "cut", "skipped", "omitted":
		return true
	}
	return false
}

// IsWrappedRest tells the end of a long line of output from a sentence or label.
func IsWrappedRest(text string) bool {
	text = strings.TrimSpace(text)
	first, _, _ := strings.Cut(text, " ")
	return text != "" && !strings.HasSuffix(text, ":") &&
		(strings.ContainsAny(first, "=(){}/@$") || text[0] < 'A' || text[0] > 'Z') &&
		!strings.HasPrefix(text, "before") && !strings.HasPrefix(text, "after") && !strings.HasPrefix(text, "with")
}
