package archive

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/jiracsv"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// A csvFile is Jira's CSV export.
type csvFile struct {
	*jiracsv.Header
	text string
}

// newCSVFile leaves Header nil if data does not begin as an export does.
func newCSVFile(data []byte) csvFile {
	text := email.Text(data) // which also reads the bare CR that Excel for Mac ends lines with
	return csvFile{jiracsv.FindHeader(text), text}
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
	file := newCSVFile(data)
	var order dateOrder
	file.rows(func(row csvRow, _ int, _ error) bool {
		order.learn(row.dates())
		return true
	})
	file.rows(func(row csvRow, line int, err error) bool {
		record := ingest.Record{Format: ingest.JiraJSON}
		if err == nil {
			record.Data, err = row.restIssue(order)
		}
		return yield(record, line, err)
	})
}

// A csvRow has the values that are not empty, by the name of their column.
type csvRow map[string][]string

func (f csvFile) rows(visit func(row csvRow, line int, err error) bool) {
	reader := f.Rows(f.text)
	for {
		cells, err := reader.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			// Where a quoted text ends is no longer known, so no later row can be trusted.
			visit(nil, f.Line-1+bad.StartLine, fmt.Errorf("the CSV is cut off or damaged from here on: %w", bad.Err))
		}
		if err != nil {
			return
		}
		if strings.TrimSpace(strings.Join(cells, "")) == "" || slices.Equal(jiracsv.ColumnNames(cells[:min(2, len(cells))]), f.Names[:2]) {
			continue
		}
		line, _ := reader.FieldPos(0)
		if row, err := f.row(cells); !visit(row, f.Line-1+line, err) {
			return
		}
	}
}

// Jira puts an apostrophe before what a spreadsheet would take for a formula.
var guardedCellRE = regexp.MustCompile(`^'[-=+@]`)

func (f csvFile) row(cells []string) (csvRow, error) {
	row := csvRow{}
	for i, cell := range cells {
		cell = strings.TrimSpace(cell)
		if guardedCellRE.MatchString(cell) {
			cell = cell[1:]
		}
		switch {
		case i >= len(f.Names) && cell != "":
			return nil, fmt.Errorf("the row has more cells than the header's %d; is a text not quoted?", len(f.Names))
		case i >= len(f.Names):
		case cell != "":
			row[f.Names[i]] = append(row[f.Names[i]], cell)
		case row[f.Names[i]] == nil:
			row[f.Names[i]] = []string{}
		}
	}
	return row, nil
}
