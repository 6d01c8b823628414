package table

import (
	"encoding/csv"
	"strings"
	"sync"
)

// split cuts a line into trimmed cells.
func split(s string, separator byte) []string { return splitInto(nil, s, separator) }

// splitInto is split with room for the cells.
func splitInto(cells []string, s string, separator byte) []string {
	switch separator {
	case ',', ';':
		return splitCSV(cells, s, separator)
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
	return cell
}

// A csvReader is used for line after line, since a new one allocates 4 kB.
type csvReader struct {
	*csv.Reader
	line strings.Reader
}

var csvReaders = sync.Pool{New: func() any {
	r := new(csvReader)
	r.Reader = csv.NewReader(&r.line)
	r.LazyQuotes, r.ReuseRecord, r.FieldsPerRecord = true, true, -1
	return r
}}

func splitCSV(cells []string, s string, separator byte) []string {
	r, _ := csvReaders.Get().(*csvReader)
	defer csvReaders.Put(r)
	r.line.Reset(strings.TrimSpace(s))
	r.Comma = rune(separator)
	record, _ := r.Read() // a broken line has no cells, and so is no row
	for _, cell := range record {
		cells = append(cells, strings.TrimSpace(cell))
	}
	return cells
}
