package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// readCells reads a row whose separators give each column its cell.
func (h *header) readCells(line string) (r gridRow, ok bool) {
	cells := split(line, h.separator)
	for len(cells) > len(h.cols) && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) > len(h.cols) && h.separator == '\t' { // padded with tabs
		cells = slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
	}
	if len(cells) > len(h.cols) || len(cells) < 2 || len(cells) < len(h.cols) && has(h.cols[len(cells):], scoreColumn) {
		return r, false
	}
	leading, loneError, scored := "", "", false
	for i, cell := range cells {
		c := &h.cols[i]
		cell = strings.Trim(cell, "*")
		switch c.role {
		case nameColumn:
			if r.Name == "" {
				r.Name = cell
			}
		case paramColumn:
			r.Params = append(r.Params, param{c.title, cell, c.declared})
		case modeColumn:
			if r.Mode = strings.ToLower(cell); !isMode(r.Mode) && cell != "" && cell == strings.ToUpper(cell) {
				// the benchmark's own
				r.Mode, r.Params = "", append(r.Params, param{c.title, cell, true})
			}
		case threadsColumn:
			r.Threads, _ = strconv.Atoi(cell)
		case countColumn:
			r.Count, _ = strconv.Atoi(cell)
		case scoreColumn:
			tokens := tokenize(ungap(cell))
			if scored = isScore(tokens); scored {
				v := c.value(tokens[0], leading)
				if len(tokens) > 1 && tokens[1].kind == unit {
					v.Unit = tokens[1].text
				}
				r.Values = append(r.Values, v)
			} else if !c.loose && figure.IsUnit(cell) {
				return r, false // the cells have slipped
			} else if !c.loose && (len(tokens) == 0 || tokens[0].kind != ratio) && strings.Trim(cell, "-–— ") != "" &&
				!strings.EqualFold(cell, "N/A") {
				r.unread = true
			}
		case errorColumn:
			if cell = strings.TrimPrefix(cell, "± "); cell != "" && !figure.IsDigit(cell[0]) {
				cell = strings.TrimLeft(cell, "±?+-/ ")
			}
			if !figure.Is(strings.TrimSuffix(cell, "%")) {
				continue
			}
			if loneError = cell; scored {
				r.Values[len(r.Values)-1].Error = cell
			}
		case unitColumn:
			if figure.Is(cell) {
				return r, false
			}
			if len(r.Values) == 0 {
				leading = cell
			}
			r.setUnit(cell)
		case ratioColumn:
			r.readRatio(c, cell)
			r.readRemark(cell, []token{{kind: ratio}})
		case pValueColumn:
			r.PValue = strings.TrimLeft(cell, "< ")
		}
	}
	if h.scores == 1 && len(r.Values) == 1 { // its error may stand before it
		r.Values[0].Error = cmp.Or(r.Values[0].Error, loneError)
	}
	if strings.HasSuffix(r.Name, ")") { // "Upload time (sec)"
		if _, unit := cutUnit(r.Name[max(0, strings.LastIndexByte(r.Name, '(')):]); unit != "" {
			r.setUnit(unit)
		}
	}
	return r, len(r.Values) > 0
}

// promote makes a score of the column before the first one, if its title said
// nothing and the first row shows a measurement under it, not a param.
func (h *header) promote(row string) {
	at := slices.IndexFunc(h.cols, func(c column) bool { return c.role == scoreColumn }) - 1
	if at < 1 || h.scores != 1 || !h.cols[at+1].sided {
		return
	}
	c, cells := &h.cols[at], split(row, h.separator)
	if len(cells) == len(h.cols) && c.role == paramColumn && !c.declared &&
		roles[strings.ToLower(c.title)] == unknownColumn && alikeScores(tokenize(cells[at]), tokenize(cells[at+1])) {
		c.role, h.scores, h.params = scoreColumn, 2, h.params[:len(h.params)-1]
	}
}

// alikeScores reports whether cell a reads as a score like b: it has a unit or
// an error, or both are bare and a is a fraction but hardly a probability.
func alikeScores(a, b []token) bool {
	if !isScore(a) || !isScore(b) {
		return false
	}
	bare := func(cell []token) bool { return len(cell) == 1 && cell[0].err == "" && cell[0].unit == "" }
	x, _ := figure.Ungrouped(a[0].text)
	y, _ := figure.Ungrouped(b[0].text)
	return !bare(a) || bare(b) && !a[0].isCount() && (x > 1 || figure.Near(x, y))
}

// withCorner returns the header's text with edges, if its outer bars were none,
// but the ends of blank titles: "| x64 | aarch64" over "Math.exp | 4.9 | 16.4".
func (h *header) withCorner(row string) (text string, lost bool) {
	text, row = strings.TrimSpace(h.text), strings.TrimSpace(row)
	if h.separator != '|' || text[0] != '|' || strings.HasPrefix(row, "|") || h.cols[0].title == "" {
		return text, false
	}
	if strings.Count(row, "|") == strings.Count(text, "|") && strings.HasSuffix(text, "|") &&
		!strings.HasSuffix(row, "|") {
		return "| " + text + " |", true
	}
	return "| " + text, len(split(row, '|')) == len(h.cols)+1
}

// isScore reports whether a cell is a score, with at most a unit after it, and
// a remark in brackets or the machine that it ran on.
func isScore(cell []token) bool {
	return len(cell) > 0 && cell[0].kind == number &&
		(len(cell) == 1 || cell[1].kind == unit || cell[1].kind == ratio || cell[0].unit != "" && cell[1].text == "on" ||
			!figure.IsLetter(cell[1].text[0]) && cell[1].kind == word)
}

// ungap closes up "1 204 316", which in a cell can only be one number.
func ungap(cell string) string {
	for i := 1; i+3 < len(cell); i++ {
		if cell[i] == ' ' && figure.IsInteger(cell[:i]) && figure.IsInteger(cell[i+1:i+4]) &&
			(i+4 == len(cell) || !figure.IsDigit(cell[i+4])) {
			cell = cell[:i] + cell[i+1:]
		}
	}
	return cell
}

func (c *column) value(t token, unit string) cellScore {
	v := t.value()
	v.Label = c.title
	if v.Unit == "" {
		v.Unit = c.unit
	}
	if v.Unit == "" {
		v.Unit = unit
	}
	return v
}
