package archive

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// A csvHeader is the header of Jira's CSV export. A field with several values has a column for each.
type csvHeader struct {
	offset, line int // of its row in the file
	comma        rune
	names        []string // in lower case
}

// maxTitleLines is how many lines may stand above the header.
const maxTitleLines = 10

// findCSVHeader returns nil if text does not begin as Jira's CSV export does.
func findCSVHeader(text []byte) *csvHeader {
	offset, number := 0, 0
	for line := range bytes.Lines(text) {
		if number++; number > maxTitleLines {
			break
		}
		for _, comma := range ",;\t|" {
			cells, _ := newCSVReader(line, comma).Read()
			h := &csvHeader{offset, number, comma, columnNames(cells)}
			// A table typed with bars has them at both ends.
			if slices.Contains(h.names, keyColumn) && slices.ContainsFunc(h.names, isTellingColumn) && (comma != '|' || h.names[0] != "") {
				return h
			}
		}
		offset += len(line)
	}
	return nil
}

func newCSVReader(text []byte, comma rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = comma, -1, comma != '\t'
	return r
}

const keyColumn = "issue key"

func isTellingColumn(name string) bool { return name == "summary" || name == "issue id" }

// Data frames number a repeated name, as in "Labels.1".
var repeatRE = regexp.MustCompile(`\.\d+$`)

func columnNames(cells []string) (names []string) {
	for _, cell := range cells {
		name := strings.ReplaceAll(repeatRE.ReplaceAllString(strings.TrimSpace(cell), ""), "_", " ")
		names = append(names, strings.Join(strings.Fields(strings.ToLower(name)), " "))
	}
	return names
}

// splitJiraCSV yields each row as an issue in the shape of Jira's REST API.
// It goes through the rows twice, since any of them may tell how dates are written.
func splitJiraCSV(in io.Reader, yield recordFunc) {
	data, err := io.ReadAll(io.LimitReader(in, maxCSVSize+1))
	if len(data) > maxCSVSize {
		err = limit.SizeError("the CSV file", maxCSVSize)
	}
	if err != nil {
		yield(ingest.Record{}, 0, err)
		return
	}
	header := findCSVHeader(data)
	var order dateOrder
	header.rows(data, func(row csvRow, _ int, _ error) bool {
		order.learn(row.dates())
		return true
	})
	header.rows(data, func(row csvRow, line int, err error) bool {
		record := ingest.Record{Format: ingest.JiraJSON}
		if err == nil {
			record.Data, err = row.restIssue(order)
		}
		return yield(record, line, err)
	})
}

// A csvRow has the values that are not empty, by the name of their column.
type csvRow map[string][]string

func (h *csvHeader) rows(data []byte, visit func(row csvRow, line int, err error) bool) {
	reader := newCSVReader(data[h.offset:], h.comma)
	for {
		cells, err := reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			// Where a quoted text ends is no longer known, so no later row can be trusted.
			visit(nil, h.line-1+bad.StartLine, fmt.Errorf("the CSV is cut off or damaged from here on: %w", bad.Err))
		}
		if err != nil {
			return
		}
		if strings.TrimSpace(strings.Join(cells, "")) == "" || slices.Equal(columnNames(cells[:min(2, len(cells))]), h.names[:2]) {
			continue
		}
		line, _ := reader.FieldPos(0)
		if row, err := h.row(cells); !visit(row, h.line-1+line, err) {
			return
		}
	}
}

// Jira puts an apostrophe before what a spreadsheet would take for a formula.
var guardedCellRE = regexp.MustCompile(`^'[-=+@]`)

func (h *csvHeader) row(cells []string) (csvRow, error) {
	row := csvRow{}
	for i, cell := range cells {
		cell = strings.TrimSpace(email.Text([]byte(cell)))
		if guardedCellRE.MatchString(cell) {
			cell = cell[1:]
		}
		switch {
		case i >= len(h.names) && cell != "":
			return nil, fmt.Errorf("the row has more cells than the header's %d; is a text not quoted?", len(h.names))
		case i >= len(h.names):
		case cell != "":
			row[h.names[i]] = append(row[h.names[i]], cell)
		case row[h.names[i]] == nil:
			row[h.names[i]] = []string{}
		}
	}
	return row, nil
}
