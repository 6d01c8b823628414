package table

import (
	"encoding/csv"
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

// split cuts a line into trimmed cells.
func split(s string, separator byte) (cells []string) {
	switch separator {
	case ',', ';':
		return splitCSV(s, separator)
	case '|':
		if s = strings.TrimSpace(s); strings.HasPrefix(s, "||") && strings.HasSuffix(s, "||") {
			s = strings.ReplaceAll(s, "||", "|")
		}
		s = strings.TrimSuffix(strings.TrimPrefix(s, "|"), "|")
	}
	for at := strings.IndexByte(s, separator); at >= 0; at = strings.IndexByte(s, separator) {
		cells, s = append(cells, trimCell(s[:at], separator)), s[at+1:]
	}
	return append(cells, trimCell(s, separator))
}

func trimCell(cell string, separator byte) string {
	if cell = strings.TrimSpace(cell); separator == '\t' {
		return strings.Trim(cell, `"`)
	}
	if lex.ContainsAny(cell, "](", "</a>") { // a score often links to its run
		return linkRE.ReplaceAllString(cell, "$1")
	}
	return cell
}

var linkRE = regexp.MustCompile(`\[([^][]+)\]\([^() ]*/[^() ]*\)|<a [^<>]*>|</a>`)

func splitCSV(s string, separator byte) (cells []string) {
	r := csv.NewReader(strings.NewReader(strings.TrimSpace(s)))
	r.Comma, r.LazyQuotes = rune(separator), true
	record, _ := r.Read() // a broken line has no cells, and so is no row
	for _, cell := range record {
		cells = append(cells, strings.TrimSpace(cell))
	}
	return cells
}
