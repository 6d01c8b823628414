package table

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/side"
	"github.com/perflore/perflore/extract/jdk"
)

// readWords reads titles that only blanks separate. Where blanks have been
// collapsed, nothing but the words themselves shows where a title ends.
func (h *header) readWords(s string) {
	words := fields(s)
	if at := slices.IndexFunc(words, func(w token) bool {
		return strings.TrimLeft(w.text, "+-#") == "Benchmark"
	}); at >= 0 && at <= 4 {
		h.label = strings.Trim(s[:words[at].start], " +-")
		words = words[at:]
		words[0].text = "Benchmark"
	}
	if n := slices.IndexFunc(words, func(w token) bool { return w.text == "Units" }); n > 1 && n+1 < len(words) &&
		strings.EqualFold(words[n-1].text, "Error") {
		if rest := strings.TrimSpace(s[words[n].end:]); strings.Count(s, "Error") < 2 &&
			!strings.Contains(rest, "Score") {
			if !ratioRE.MatchString(rest) {
				h.label = unwrap(rest)
			}
			words = words[:n+1]
		}
	}
	spaced := strings.Contains(strings.TrimSpace(s), "  ")
	if len(words) > 2*widest || !spaced && !isCollapsedHeader(words) {
		return
	}
	if slices.ContainsFunc(words, func(w token) bool {
		return strings.ContainsAny(w.text, `;"`) || len(w.text) > 4 && figure.IsInteger(w.text)
	}) {
		return
	}
	var titles []token
	for _, w := range words {
		if figure.IsArrow(w.text) { // "Score Error -> Score Error"
			h.arrow = true
			continue
		}
		if n := len(titles); n > 0 && continuesTitle(titles, w, spaced) {
			titles[n-1].text, titles[n-1].end = titles[n-1].text+" "+w.text, w.end
		} else {
			titles = append(titles, w)
		}
	}
	for _, t := range titles {
		if strings.Count(t.text, " ") > 3 ||
			!isTitle(t.text) && notTitleRE.MatchString(strings.TrimPrefix(t.text, "Param: ")) {
			h.cols = nil // a sentence, or a line of code or data
			return
		}
		c := readColumn(t.text)
		c.end = t.end
		h.cols = append(h.cols, c)
	}
}

// fields returns the words of s as they are.
func fields(s string) (words []token) {
	end := 0
	for w := range strings.FieldsSeq(s) {
		start := end + strings.Index(s[end:], w)
		if end = start + len(w); w != "?" {
			words = append(words, token{text: strings.TrimRight(w, "?"), start: start, end: end})
		}
	}
	return words
}

// isCollapsedHeader tells titles from a sentence: most of its words must mean
// something over a column, and have capitals unless they are JMH's.
func isCollapsedHeader(words []token) bool {
	titles, meaningful, lower := 0, 0, 0
	for _, w := range words {
		switch {
		case isTitle(w.text) || w.text == "Before" || w.text == "After":
			titles++
		case w.text != "" && w.text[0] >= 'a':
			lower++
		}
	}
	if titles >= 3 && 2*titles >= len(words) {
		return true
	}
	if (titles == 0 || lower > 1) && (len(words) == 0 || words[0].text != "benchmark") {
		return false
	}
	for _, w := range words {
		if isPrefix(w.text) || figure.IsInteger(w.text) || readColumn(w.text).role != unknownColumn {
			meaningful++
		}
	}
	return meaningful >= 3 && meaningful >= len(words)-1
}

// isTitle reports whether w is one of JMH's own titles.
func isTitle(w string) bool {
	switch w {
	case "Benchmark", "Name", "Mode", "Cnt", "Samples", "Threads", "Thr", "Count", "Sec", "Score", "Mean", "Error",
		"error", "Unit", "Units":
		return true
	}
	return isParam(w)
}

var notTitleRE = regexp.MustCompile(`::|<-|[@;{}$"]|: | = |[a-z]{3}\.$|^[^(]*\)|\([^)]*$|^[-+]?\d+` +
	`(?:[.,]\d+)?[:%]?(?: |$)|\w\(\)`)

// isPrefix reports whether w needs another word to make a title.
func isPrefix(w string) bool {
	switch strings.ToLower(w) {
	case "param:", "micro", "with", "without", "w/", "w/o", "this", "no":
		return true
	}
	return jdk.IsName(w)
}

// continuesTitle reports whether w belongs to the last of titles.
func continuesTitle(titles []token, w token, spaced bool) bool {
	last := titles[len(titles)-1]
	if w.start-last.end > 1 && w.text != "error" {
		return false
	}
	scored := last.text == "Score" || last.text == "Mean"
	switch inner := unwrap(w.text); {
	case isPrefix(last.text), w.text == "(99.9%)", w.text == "(%)",
		inner != w.text && figure.IsUnit(inner) && inner != "bytes":
		return true
	case strings.EqualFold(w.text, "error"):
		return scored && len(titles) > 1 && titles[len(titles)-2].text == last.text
	case w.text == "Param:":
		return false
	case scored && inner != w.text:
		return true
	case w.text == "Score":
		return readColumn(last.text).sided
	case !spaced || isTitle(w.text) || isTitle(last.text):
		return false
	}
	if strings.Count(last.text, " ") > 3 {
		return true // too long already, as the caller will find
	}
	a, b := side.Read(last.text), side.Read(w.text)
	return side.Order(a, b) == 0 && !ratioRE.MatchString(w.text) || strings.EqualFold(w.text, "patch") ||
		strings.EqualFold(w.text, "fix") || w.text == "change"
}

var gapRE = regexp.MustCompile(`[|\t]| {2,}| vs\.? `)

// floatingLabels reads the line that names n groups of columns from above.
func floatingLabels(s string, n int) []string {
	for _, parts := range [][]string{gapRE.Split(s, -1), strings.Fields(s), strings.Split(s, "/")} {
		var labels []string
		for _, p := range parts {
			if p = strings.Trim(p, " =<>*#:|[]"); !strings.HasPrefix(p, "-X") {
				p = strings.Trim(p, " -=<>")
			}
			if p != "" {
				if c := readColumn(p); c.role == scoreColumn || c.role == unknownColumn {
					labels = append(labels, p)
				}
			}
		}
		if len(labels) == n+1 && !readColumn(labels[0]).sided && readColumn(labels[1]).sided {
			// "Version", over the names
			labels = labels[1:]
		}
		if len(labels) == n {
			return labels
		}
	}
	return nil
}
