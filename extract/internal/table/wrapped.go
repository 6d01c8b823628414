package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/side"
)

// A reading is one attempt at a row.
type reading struct {
	row    gridRow
	format string
	whole  bool // nothing is missing that a next line could hold
	doubt  string
}

// filled counts the parts of a reading's scores.
func (r *reading) filled() (n int) {
	for _, v := range r.row.Values {
		n += 1 + min(1, len(v.Error)) + min(1, len(v.Unit))
	}
	return n
}

// readRow takes line i, with as many of the next as wrapping made of it, as a row.
func (s *scanner) readRow(i int) (last int, ok bool) {
	l := &s.doc.Lines[i]
	if !s.mayBeRow(i) {
		return i, false
	}
	if r, ok := s.readSecondScore(i); ok {
		s.add(r, i, "jmh")
		return i, true
	}
	best, ok := s.read(l.Text)
	last = i
	text := l.Text
	for j := i + 1; j < min(i+mostPieces, len(s.doc.Lines)); j++ {
		if best.whole && (best.row.Values[0].Unit != "" || !figure.IsUnit(s.doc.Lines[j].Text)) ||
			!s.continuesRow(text, j) {
			break
		}
		if s.header == nil || !s.header.inQuotes(text) {
			text += " "
		}
		text += " " + strings.TrimLeft(s.doc.Lines[j].Text, " ")
		if joined, read := s.read(text); read && (joined.whole || !ok || joined.filled() > best.filled()) {
			best, last, ok = joined, j, true
		}
	}
	if !ok {
		return i, false
	}
	best.row.Index = i
	if t := s.add(best.row, last, best.format); best.doubt != "" {
		t.Problems = append(t.Problems, problem{i, best.doubt})
	}
	return s.skipRatio(last), true
}

// readSecondScore reads a score that stands alone, right under that of a JMH row.
func (s *scanner) readSecondScore(i int) (r gridRow, ok bool) {
	text := s.doc.Lines[i].Text
	if !s.open || !strings.HasPrefix(text, "        ") ||
		max(len(text)-len(s.doc.Lines[i-1].Text), len(s.doc.Lines[i-1].Text)-len(text)) > 2 {
		return r, false
	}
	t := &s.tables[len(s.tables)-1]
	r = t.Rows[len(t.Rows)-1]
	tokens := tokenize(text)
	if t.Format != "jmh" || r.Index != i-1 || len(tokens) != 2 || tokens[0].err == "" ||
		tokens[1].text != r.Values[0].Unit {
		return r, false
	}
	v := tokens[0].value()
	v.Unit = tokens[1].text
	return gridRow{Index: i, Name: r.Name, Params: r.Params, Mode: r.Mode, Values: []cellScore{v}}, true
}

// continuesRow reports whether line j can be the rest of the row begun in text.
// A label above a row must not be taken for the start of it.
func (s *scanner) continuesRow(text string, j int) bool {
	next := &s.doc.Lines[j]
	if next.Text == "" || len(next.Text) > longestLine || isRule(next.Text) && len(next.Text) > 2 ||
		next.Depth > s.doc.Lines[j-1].Depth {
		return false
	}
	if s.header != nil && s.header.separator == '|' && strings.HasPrefix(text, "|") {
		if strings.HasPrefix(next.Text, "|") &&
			strings.Count(text, "|")+strings.Count(next.Text, "|") > len(s.header.cols)+1 {
			return false
		}
		return !strings.HasSuffix(text, "|") || s.doc.Wrapped(j-1) && strings.Count(text, "|") <= len(s.header.cols)
	}
	if s.header != nil && s.header.inQuotes(text) {
		return strings.Count(next.Text, `"`)%2 == 1
	}
	if h := s.header; h != nil && h.separator == '|' && s.doc.Wrapped(j-1) && strings.Contains(text, "|") &&
		h.lacksCells(text) {
		return strings.Count(text, "|")+strings.Count(next.Text, "|") <= strings.Count(h.text, "|")
	}
	tokens := tokenize(next.Text)
	if len(tokens) == 0 {
		return true
	}
	head, hasMode := tokens[0], indexOf(tokens, mode) >= 0
	if tokens = tokenize(text); len(tokens) == 0 {
		return false
	}
	if indexOf(tokens, mode) > 0 {
		return !hasMode && (head.kind != word || isSign(head.text) || isOtherUnit(head.text))
	}
	if isQualified(strings.TrimLeft(tokens[0].text, "+-")) {
		return head.kind != word ||
			!isQualified(strings.TrimLeft(head.text, "+-")) && s.header != nil && len(s.header.params) > 0 &&
				s.doc.Wrapped(j-1)
	}
	return s.header != nil && s.asides == 0 && head.kind != word && s.doc.Wrapped(j-1)
}

// skipRatio passes over a ratio that wrapping put on a line of its own.
func (s *scanner) skipRatio(last int) int {
	if s.doc.Wrapped(last) && len(s.doc.Lines[last+1].Text) < 16 {
		tokens := tokenize(strings.Trim(s.doc.Lines[last+1].Text, " ()"))
		if len(tokens) == 1 &&
			(tokens[0].kind == ratio ||
				tokens[0].kind == number && s.header != nil && has(s.header.cols, ratioColumn)) {
			last++
			s.tables[len(s.tables)-1].Last = last
		}
	}
	return last
}

// read tries the header's layout, and then JMH's own.
func (s *scanner) read(text string) (reading, bool) {
	if text[0] == '"' && (s.header == nil || s.header.separator != ',') &&
		csvRowRE.MatchString(text[:min(len(text), 300)]) {
		s.header, s.headerAt = csvHeader(text), -1
	}
	if h := s.header; h != nil && s.headerAt >= 0 {
		if cornered, lost := h.withCorner(text); lost {
			s.header = cmp.Or(readHeader(cornered), h)
		}
	}
	h := s.header
	if h != nil && h.separator != 0 && strings.IndexByte(text, h.separator) >= 0 {
		if s.headerAt >= 0 {
			h.promote(text)
		}
		if r, ok := h.readCells(text); ok {
			return h.reading(r, text), true
		}
		if h.separator == '|' && !h.plain() && !h.guessed && len(split(text, '|')) == len(h.cols) &&
			strings.Contains(text, "%") {
			return reading{}, false // every cell is in its place, and holds a ratio
		}
	}
	if h != nil && h.scores == 1 && !h.plain() && s.headerAt < 0 &&
		(!s.open || s.tables[len(s.tables)-1].Format == "jmh") {
		// The header is an earlier table's, so trust a row that explains itself.
		if found, ok := s.readAlone(text); ok {
			return found, true
		}
	}
	if h != nil && (!h.plain() || h.cols[0].declared && s.asides == 0) &&
		(h.separator == 0 || h.separator == '\t' || strings.IndexByte(text, h.separator) >= 0) {
		tokens := tokenize(text)
		if r, ok := h.readAligned(text, tokens); ok &&
			(isName(r.Name) || h.scores > 1 || h.cols[0].declared && r.Mode != "") {
			return h.reading(r, text), true
		}
	}
	return s.readAlone(text)
}

// readAlone reads a row in JMH's layout, using the header only to name params.
func (s *scanner) readAlone(text string) (reading, bool) {
	h := s.header
	tokens := tokenize(text)
	ditto := s.open && h != nil && text[0] == ' ' && len(h.params) > 0 && modeAt(tokens) == len(h.params) &&
		tokens[0].kind == number
	if ditto { // the name is left off after its first row
		tokens = slices.Insert(tokens, 0, token{text: "ditto"})
	}
	r, params, ok := readJMH(text, tokens)
	if ditto {
		r.Name = ""
	}
	if !ok || len(params) > 0 && r.Values[0].Error == "" && h == nil && !isQualified(r.Name) && len(params) > 3 {
		return reading{}, false
	}
	found := reading{row: r, format: "jmh", whole: r.Values[len(r.Values)-1].Unit != ""}
	if !found.whole {
		found.doubt = "JMH row has a score but no unit"
	} else if h != nil && len(r.Values) < h.scores && s.asides == 0 {
		found.whole = false
	}
	var titles []column
	if h != nil && (s.asides <= mostAsides || len(params) == len(h.params)) {
		titles = h.params
	}
	if len(titles) == len(params)+1 && titles[0].sided { // "Benchmark (baseline)" is no param
		found.row.Label, titles = titles[0].title, titles[1:]
	} else if len(params) == len(titles)+1 && unwrap(params[0].text) != params[0].text &&
		side.Read(params[0].text).Known() {
		found.row.Label, params = unwrap(params[0].text), params[1:]
	}
	if h != nil && len(titles) == len(h.params) && len(params) > 0 {
		if found.row.Params = h.cutParams(text, r.Mode); found.row.Params != nil {
			return found, true
		}
	}
	var sure bool
	if found.row.Params, sure = nameParams(params, titles); !sure {
		found.doubt = "the params of this row do not match the header"
	}
	return found, true
}

// inQuotes reports whether a row of CSV ends inside a quoted cell.
func (h *header) inQuotes(row string) bool {
	return (h.separator == ',' || h.separator == ';') && strings.Count(row, `"`)%2 == 1
}

// lacksCells reports whether a row between bars stops short of the header's last column.
func (h *header) lacksCells(row string) bool {
	if edged := strings.HasSuffix(h.text, "|"); edged || strings.HasSuffix(row, "|") {
		return edged != strings.HasSuffix(row, "|")
	}
	return strings.Count(row, "|") < strings.Count(h.text, "|")
}

func (h *header) reading(r gridRow, text string) reading {
	found := reading{row: r, format: "table"}
	if r.unread {
		found.doubt = unreadCell
	}
	if h.plain() {
		if found.format = "jmh"; h.separator == ',' || h.separator == ';' {
			found.format = "jmh-csv"
		}
	}
	unitless := slices.ContainsFunc(r.Values, func(v cellScore) bool { return v.Unit == "" })
	found.whole = (!unitless || !has(h.cols, unitColumn)) &&
		(!strings.Contains(text, "(") || strings.Count(text, "(") <= strings.Count(text, ")"))
	if last := &h.cols[len(h.cols)-1]; last.title == "Change" && h.separator == 0 && has(h.cols, errorColumn) &&
		r.PValue == "" {
		found.whole = false // the p-value may be on the next line
	}
	found.whole = found.whole && (h.separator != '|' || !h.lacksCells(text)) && !h.inQuotes(text)
	if h.guessed {
		found.format = "guessed"
	} else if unitless && !h.namesBenchmarks() && r.Mode == "" {
		found.format = "unitless"
	}
	return found
}
