package repair

import (
	"slices"
	"strings"
)

// widestTable is the most columns that gatherCells looks for.
const widestTable = 16

// gatherCells restores a table that a mailer's HTML-to-text turned into one
// cell a line. Its rows become Markdown's, each on the line of its first cell.
func (t *Text) gatherCells() {
	first := slices.IndexFunc(t.Lines, func(l Line) bool { return l.Text == "Benchmark" })
	if first < 0 {
		return
	}
	kept := t.Lines[:first]
	for i := first; i < len(t.Lines); {
		rows, end := t.cellRows(i)
		if rows == nil {
			rows, end = t.Lines[i:i+1], i+1
		}
		kept, i = append(kept, rows...), end
	}
	t.Lines = kept
}

// cellRows reads such a table from line i. Its titles end at the cell before
// the first mode or number, and its rows at the first that is not like them.
func (t *Text) cellRows(i int) (rows []Line, end int) {
	if t.Lines[i].Text != "Benchmark" {
		return nil, i
	}
	cells, _ := t.nextCells(i, widestTable+2)
	width := slices.IndexFunc(cells, isValue) - 1
	if width < 3 {
		return nil, i
	}
	for end = i; ; {
		cells, after := t.nextCells(end, width)
		if len(cells) < width || rows != nil && (isValue(cells[0]) || !isValue(cells[1])) {
			break
		}
		texts := make([]string, width)
		for n, cell := range cells {
			texts[n] = cell.Text
		}
		rows, end = append(rows, cells[0].with("| "+strings.Join(texts, " | ")+" |")), after
	}
	return rows, end
}

// nextCells returns up to n short lines from line i on, passing over
// blank ones, and where they end.
func (t *Text) nextCells(i, n int) (cells []Line, end int) {
	for end = i; i < len(t.Lines) && len(cells) < n && i-end < 4 && !t.Lines[i].Fence &&
		len(t.Lines[i].Text) < 100; i++ {
		if t.Lines[i].Text != "" {
			cells, end = append(cells, t.Lines[i]), i+1
		}
	}
	return cells, end
}

func isValue(cell Line) bool {
	return isNumber(cell.Text) || cell.Text == "avgt" || cell.Text == "thrpt" || cell.Text == "ss" ||
		cell.Text == "sample"
}
