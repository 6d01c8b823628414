package table

import (
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// readAligned reads a row by the order of the header's columns and the kinds
// of its own tokens, since blanks say nothing of an empty cell.
func (h *header) readAligned(line string, tokens []token) (r gridRow, ok bool) {
	cols := h.cols
	if len(tokens) < 2 {
		return r, false
	}
	leftOfParams := cols[0].role == paramColumn && tokens[1].end <= cols[0].end+1 && h.separator == 0
	if (cols[0].role == scoreColumn || leftOfParams) && tokens[0].kind == word { // the corner is blank
		r.Name, tokens = tokens[0].text, tokens[1:]
	} else if cols[0].role == nameColumn {
		if tokens[0].text[0] == '-' || tokens[0].text[0] == '+' {
			tokens = r.start(tokens)
		}
		r.Name, tokens, cols = tokens[0].text+tokens[0].unit, tokens[1:], cols[1:]
	}
	n := 0
	for n < len(cols) && cols[n].role == paramColumn {
		n++
	}
	lead := leadLength(&r, tokens, cols, n)
	if n == 0 && lead > 0 {
		if lead > 4 || r.Name == "" {
			return r, false
		}
		r.Name += " " + joinTokens(tokens[:lead])
	} else {
		r.Params, _ = nameParams(tokens[:lead], cols[:n])
	}
	rest, ok := r.readMeasures(tokens[lead:], cols[n:])
	if !ok || len(rest) > 0 && rest[0].kind == word && figure.IsLetter(rest[0].text[0]) && r.Mode == "" &&
		r.Values[0].Error == "" {
		return r, false // words go on: a sentence
	}
	if len(rest) > 0 && rest[0].kind == number && r.Name == "" {
		return r, false // more numbers than titles
	}
	if r.readRemark(line, rest); r.PValue == "" && strings.Contains(line, "(p") {
		r.readRemark(line, []token{{kind: ratio}})
	}
	return r, true
}

// leadLength counts the tokens that belong to the name and the n params.
func leadLength(r *gridRow, tokens []token, cols []column, n int) int {
	if n < len(cols) && cols[n].role == modeColumn && indexOf(tokens, mode) >= 0 {
		return indexOf(tokens, mode)
	}
	if n < len(cols) && cols[n].role == unitColumn && indexOf(tokens, unit) >= 0 {
		return indexOf(tokens, unit)
	}
	lead := 0
	if r.Name == "" || r.Name[0] != ':' { // a secondary result repeats no params
		for lead < min(n, len(tokens)) && tokens[lead].err == "" {
			lead++
		}
	}
	for lead < len(tokens) && tokens[lead].kind == word {
		lead++
	}
	return lead
}

// readMeasures reads the columns from the mode on, and returns what is left.
func (r *gridRow) readMeasures(tokens []token, cols []column) (rest []token, ok bool) {
	leading := ""
	for i := range cols {
		c := &cols[i]
		if len(tokens) == 0 {
			if c.role == scoreColumn && !c.loose {
				return nil, false
			}
			continue
		}
		if len(r.Values) > 0 && len(tokens) > 1 && isDivider(tokens[0].text) {
			tokens = tokens[1:]
		}
		t, take := tokens[0], 1
		switch {
		case c.role == modeColumn && t.kind == mode:
			r.Mode = t.text
		case c.role == countColumn && t.isCount() &&
			(countKind(tokens, number) > count(cols[i:], scoreColumn) ||
				len(tokens) > 1 && (tokens[1].err != "" || tokens[1].kind == ratio)):
			r.Count, _ = strconv.Atoi(t.text)
		case c.role == scoreColumn && t.kind == number:
			r.Values = append(r.Values, c.value(t, leading))
			if len(tokens) > 1 && tokens[1].kind == unit && !unitFollows(cols[i+1:]) {
				r.setUnit(tokens[1].text)
				take = 2
			}
		case c.role == scoreColumn && !c.loose && t.text != "N/A" && t.text != "-":
			return nil, false
		case c.role == errorColumn:
			if last := len(r.Values) - 1; last < 0 || r.Values[last].Error != "" || !errorFollows(tokens, cols[i:]) {
				continue
			}
			r.Values[len(r.Values)-1].Error = t.text
		case c.role == unitColumn && (t.kind == unit || t.kind == word && isOtherUnit(t.text)):
			if len(r.Values) == 0 {
				leading = t.text
			}
			r.setUnit(t.text)
		case c.role == threadsColumn:
			r.Threads, _ = strconv.Atoi(t.text)
		case c.role == pValueColumn:
			r.PValue = t.text
		case c.role == paramColumn:
			r.Params = append(r.Params, param{c.title, t.text + t.unit, c.declared})
		case c.role == modeColumn, c.role == countColumn, c.role == unitColumn, t.kind == unit, t.err != "":
			continue
		case c.role == ratioColumn:
			r.readRatio(c, t.text)
		}
		tokens = tokens[take:]
	}
	return tokens, len(r.Values) > 0
}

func unitFollows(cols []column) bool {
	if len(cols) > 0 && cols[0].role == errorColumn {
		cols = cols[1:]
	}
	return len(cols) > 0 && cols[0].role == unitColumn
}

// errorFollows reports whether there are numbers enough for the next to be an
// error, which no sign marks.
func errorFollows(tokens []token, cols []column) bool {
	if tokens[0].kind == ratio {
		return figure.IsDigit(tokens[0].text[0]) && strings.HasSuffix(tokens[0].text, "%") &&
			count(cols, errorColumn)+count(cols, ratioColumn) <= countKind(tokens, ratio)+countKind(tokens,
				number)-count(cols, scoreColumn)
	}
	return tokens[0].kind == number && tokens[0].err == "" &&
		countKind(tokens, number) >= count(cols, scoreColumn)+count(cols, errorColumn)
}

func countKind(tokens []token, k kind) (n int) {
	for i := range tokens {
		if tokens[i].kind == k {
			n++
		}
	}
	return n
}
