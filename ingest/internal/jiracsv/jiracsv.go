// Package jiracsv knows Jira's CSV export by its header.
package jiracsv

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// The columns that have a meaning beyond their field.
const (
	KeyColumn      = "issue key"
	SecurityColumn = "security level"
)

// telltales are the columns of which an export has at least one beside the key.
var telltales = []string{"summary", SecurityColumn, "description", "comment", "status", "resolution",
	"issue id", "issue type", "created", "updated"}

// A Header is the row that names the columns. A field with several values has a column for each.
type Header struct {
	Line  int      // in the file, from 1
	Names []string // in lower case

	offset int
	comma  rune
}

// maxTitleLines is how many lines may stand above the header.
const maxTitleLines = 10

// FindHeader returns nil if text, whose lines end in LF, does not begin as an export does.
func FindHeader(text string) *Header {
	offset, number := 0, 0
	for line := range strings.Lines(text) {
		if number++; number > maxTitleLines {
			break
		}
		for _, comma := range ",;\t|" {
			cells, _ := newReader(line, comma).Read()
			if h := (&Header{number, ColumnNames(cells), offset, comma}); h.isJiras() {
				return h
			}
		}
		offset += len(line)
	}
	return nil
}

func (h *Header) isJiras() bool {
	has := func(name string) bool { return slices.Contains(h.Names, name) }
	// A table typed with bars has them at both ends.
	return has(KeyColumn) && slices.ContainsFunc(telltales, has) && (h.comma != '|' || h.Names[0] != "")
}

// Rows reads the text that h was found in, from h's own row.
func (h *Header) Rows(text string) *csv.Reader { return newReader(text[h.offset:], h.comma) }

func newReader(text string, comma rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = comma, -1, comma != '\t'
	return r
}

// Data frames number a repeated name, as in "Labels.1".
var repeatRE = regexp.MustCompile(`\.\d+$`)

// ColumnNames evens out the spelling of a header's cells.
func ColumnNames(cells []string) (names []string) {
	for _, cell := range cells {
		name := strings.ReplaceAll(repeatRE.ReplaceAllString(strings.TrimSpace(cell), ""), "_", " ")
		names = append(names, strings.Join(strings.Fields(strings.ToLower(name)), " "))
	}
	return names
}

// HasSecuredRow reports whether text is an export in which an issue has a security level.
func HasSecuredRow(text string) bool {
	h := FindHeader(text)
	if h == nil || !slices.Contains(h.Names, SecurityColumn) {
		return false
	}
	column, rows := slices.Index(h.Names, SecurityColumn), h.Rows(text)
	rows.LazyQuotes = true
	all, err := rows.ReadAll()
	return err != nil || slices.ContainsFunc(all[1:], func(cells []string) bool {
		return column < len(cells) && strings.TrimSpace(cells[column]) != ""
	})
}
