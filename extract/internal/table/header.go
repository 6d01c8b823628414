package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// A header is the titles of a table.
type header struct {
	text      string
	cols      []column
	separator byte   // '|', '\t', ',' or ';', or 0 for blanks
	label     string // "Old Benchmark Mode ...", "... Units (baseline)"
	unit      string // from the corner or the caption
	scores    int
	params    []column
	arrow     bool // stands between its scores
	guessed   bool // no title names a measure, so the cells must
}

// plain reports whether this is JMH's own layout, whose rows explain themselves.
func (h *header) plain() bool {
	return h.scores == 1 && has(h.cols, modeColumn) && has(h.cols, unitColumn)
}

// widest is the most columns of a table.
const widest = 64

// readHeader returns the header that s is, or nil.
func readHeader(s string) *header {
	h := &header{text: s, separator: separatorOf(s)}
	if h.separator == 0 {
		h.readWords(s)
	} else {
		for _, cell := range split(s, h.separator) {
			if h.separator == '\t' && roles[strings.ToLower(cell)] == unknownColumn && strings.Contains(cell, "  ") {
				return readHeader(strings.ReplaceAll(s, "\t", "  ")) // aligned with tabs, not separated by them
			}
			if cell != "" || h.separator != '\t' || len(h.cols) == 0 {
				h.cols = append(h.cols, readColumn(cell))
			}
		}
	}
	if len(h.cols) < 2 || len(h.cols) > widest {
		return nil
	}
	if slices.ContainsFunc(h.cols, func(c column) bool {
		return c.role == scoreColumn && c.unit != "" && figure.Is(c.title) && !c.sided ||
			measurementRE.MatchString(c.title)
	}) {
		return nil // "30 sec" is a cell
	}
	if c := &h.cols[0]; c.sided && has(h.cols, modeColumn) && has(h.cols[1:], scoreColumn) { // "Before Mode Cnt Score"
		h.label, *c = c.title, column{role: nameColumn}
	}
	if h.guessed = h.separator == '|' && !has(h.cols[1:], scoreColumn) && !has(h.cols, unitColumn); h.guessed {
		for i := 1; i < len(h.cols); i++ {
			if h.cols[i].role == unknownColumn {
				h.cols[i].role, h.cols[i].loose = scoreColumn, true
			}
		}
		h.cols[0].role = nameColumn
	}
	h.unit = h.cols[0].unit
	restoreMinus(h.cols)
	settle(h.cols)
	for i, c := range h.cols {
		switch {
		case c.role == paramColumn && strings.EqualFold(c.title, "Threads") &&
			(h.separator == ',' || h.separator == ';' || i > 0 && h.cols[i-1].role == modeColumn):
			h.cols[i].role = threadsColumn
		case c.role == paramColumn && !slices.ContainsFunc(h.params, func(p column) bool { return p.title == c.title }):
			h.params = append(h.params, c)
		case c.role == scoreColumn:
			h.scores++
		}
	}
	if h.guessed = h.guessed || h.separator == '|' && !h.showsResults(); h.scores == 0 ||
		!h.guessed && !h.showsResults() {
		return nil
	}
	return h
}

// restoreMinus gives its sign back to the "rvv" of "Score-rvv", beside "Score+rvv".
func restoreMinus(cols []column) {
	for i, c := range cols {
		if c.role == scoreColumn &&
			slices.ContainsFunc(cols, func(other column) bool { return other.title == "+"+c.title }) {
			cols[i].title, cols[i].sided = "-"+c.title, true
		}
	}
}

// showsResults reports whether the titles are those of measurements. A word
// such as "new" or "seconds" is not enough, least of all between mere blanks.
func (h *header) showsResults() bool {
	if has(h.cols, unitColumn) || has(h.cols, modeColumn) || h.namesBenchmarks() {
		return true
	}
	sided, united := false, false
	for _, c := range h.cols {
		if u, _ := figure.UnitOf(c.unit); strings.Contains(u.Base, "/") || u.Base == "QPS" {
			return true
		}
		sided, united = sided || c.role == scoreColumn && c.sided, united || c.unit != ""
	}
	titled := h.cols[0].role == nameColumn && roles[strings.ToLower(h.cols[0].title)] == nameColumn
	return sided && h.scores > 1 || (sided || united) && (h.separator == '|' || titled)
}

var measurementRE = regexp.MustCompile(`^\d+[.,]\d+ +(?:± *)?\d+[.,]\d+$`)

var csvRowRE = regexp.MustCompile(`^"[^"]+","(?:avgt|thrpt|sample|ss)",\d+,\d+,`)

// csvHeader supplies the header that a row of JMH's CSV was pasted without.
func csvHeader(row string) *header {
	titles := "Benchmark,Mode,Threads,Samples,Score,Error,Unit"
	for i := range min(len(split(row, ',')), widest) - 7 {
		titles += ",Param: param" + strconv.Itoa(i+1)
	}
	return readHeader(titles)
}

func (h *header) namesBenchmarks() bool {
	return slices.ContainsFunc(h.cols, func(c column) bool {
		return c.role == nameColumn && strings.Contains(strings.ToLower(c.title), "bench")
	})
}

func separatorOf(s string) byte {
	s = strings.TrimSpace(s)
	switch {
	case strings.Count(s, "|") > 1:
		return '|'
	case strings.Contains(s, "\t"):
		return '\t'
	}
	return commaOf(s)
}

// commaOf returns the separator of a CSV header. Unless it follows the title of
// the names, it must differ from a sentence's commas by having no blank after it.
func commaOf(s string) byte {
	at := strings.IndexAny(s[:min(len(s), 40)], ",;")
	if at < 1 || at+1 == len(s) || strings.Count(s, s[at:at+1]) < 2 {
		return 0
	}
	if comma := jmhComma(s); comma != 0 {
		return comma
	}
	first := s[:at]
	if roles[strings.ToLower(strings.Trim(first, `"`))] == nameColumn || s[at+1] == '"' && first[0] == '"' ||
		figure.IsLetter(s[at+1]) && !strings.Contains(s, s[at:at+1]+" ") && !strings.ContainsAny(first, "(:") {
		return s[at]
	}
	return 0
}

// jmhComma returns the separator if s has the titles of JMH's CSV, in any order.
func jmhComma(s string) byte {
	if !lex.ContainsAny(s, "Score", "score", "SCORE") {
		return 0
	}
	for _, comma := range []byte(",;") {
		titles := split(strings.ToLower(s), comma)
		if slices.Contains(titles, "benchmark") && slices.Contains(titles, "score") && slices.Contains(titles, "unit") {
			return comma
		}
	}
	return 0
}
