package table

import (
	"slices"
	"strconv"
	"strings"
)

var spoilt = []string{"|", "?", "*", "±"}

// cutParams takes values that tokens would spoil, such as "a|b" and "?", from
// under their titles. It returns nil unless the row is aligned as JMH left it.
func (h *header) cutParams(text, mode string) (params []param) {
	at := strings.Index(text, " "+mode+" ")
	if at < 0 || !slices.ContainsFunc(spoilt, func(sign string) bool { return strings.Contains(text[:at], sign) }) {
		return nil
	}
	line := []rune(text[:at+1+len(mode)])
	if !slices.ContainsFunc(h.cols, func(c column) bool { return c.role == modeColumn && c.end == len(line) }) {
		return nil
	}
	start := slices.Index(line, ' ')
	for _, c := range h.params {
		if c.end <= start || c.end >= len(line) || line[c.end] != ' ' {
			return nil
		}
		params, start = append(params, param{c.title, strings.TrimSpace(string(line[start:c.end])), c.declared}), c.end
	}
	return params
}

// nameParams pairs the tokens between name and mode with the header's titles.
// A value may hold blanks or be empty, and then only the layout can tell.
func nameParams(tokens []token, cols []column) (params []param, sure bool) {
	if len(tokens) == 0 {
		return nil, true
	}
	if len(tokens) != len(cols) && len(cols) > 0 {
		if params = alignParams(tokens, cols); params != nil {
			return params, true
		}
		tokens = mergeSingleSpaced(tokens, len(cols))
	}
	params = make([]param, 0, len(tokens))
	for i, t := range tokens {
		if len(tokens) == len(cols) {
			params = append(params, param{cols[i].title, t.text + t.unit, cols[i].declared})
		} else {
			params = append(params, param{"param" + strconv.Itoa(i+1), t.text + t.unit, true})
		}
	}
	return params, len(cols) == 0 || len(tokens) == len(cols)
}

// alignParams assigns tokens by the right edges of the titles, if they meet.
func alignParams(tokens []token, cols []column) (params []param) {
	for _, c := range cols {
		n := 0
		for n < len(tokens) && tokens[n].end <= c.end+1 {
			n++
		}
		if n > 0 && tokens[n-1].end < c.end-1 {
			return nil
		}
		if n > 0 {
			params = append(params, param{c.title, joinTokens(tokens[:n]), c.declared})
		}
		tokens = tokens[n:]
	}
	if len(tokens) > 0 {
		return nil
	}
	return params
}

// mergeSingleSpaced joins the words of values, if that makes n of them: JMH
// puts at least two blanks between columns.
func mergeSingleSpaced(tokens []token, n int) []token {
	var merged []token
	start := 0
	for i := range tokens {
		if i+1 == len(tokens) || n > 1 && tokens[i+1].start-tokens[i].end > 1 {
			merged = append(merged, token{text: joinTokens(tokens[start : i+1])})
			start = i + 1
		}
	}
	if len(merged) != n {
		return tokens
	}
	return merged
}
