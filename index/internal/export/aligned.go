package export

import (
	"bufio"
	"io"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/perflore/perflore/index/internal/store"
)

const (
	// The first rows set the widths, so that a long result streams.
	measuredRows  = 1000
	measuredBytes = 8 << 20
	// A wider cell is shown whole, but does not push the other rows apart.
	maxColumnWidth = 100
)

// Aligned writes a table for a terminal, with numbers to the right.
func Aligned(w io.Writer, columns []string, rows store.Rows) error {
	t := &alignedTable{out: bufio.NewWriter(w), widths: make([]int, len(columns)), right: make([]bool, len(columns))}
	header := make([]any, len(columns))
	for i, name := range columns {
		header[i] = name
	}
	t.add(header)
	for row, err := range rows {
		if err != nil {
			return err
		}
		t.add(row)
		if t.started || len(t.held) > measuredRows || t.size > measuredBytes {
			if err := t.print(); err != nil {
				return err
			}
		}
	}
	if err := t.print(); err != nil {
		return err
	}
	return t.out.Flush()
}

type alignedTable struct {
	out     *bufio.Writer
	widths  []int
	right   []bool
	held    [][]string
	size    int
	started bool
}

func (t *alignedTable) add(row []any) {
	cells := make([]string, len(row))
	for i, v := range row {
		cells[i] = strings.Map(inert, cellText(v))
		if !t.started {
			t.size += len(cells[i])
			t.widths[i] = max(t.widths[i], width(cells[i]))
			t.right[i] = t.right[i] || isNumber(v)
		}
	}
	t.held = append(t.held, cells)
}

func (t *alignedTable) print() error {
	for _, cells := range t.held {
		if err := t.line(cells); err != nil {
			return err
		}
		if !t.started {
			t.started = true
			for i, n := range t.widths {
				cells[i] = strings.Repeat("-", n)
			}
			if err := t.line(cells); err != nil {
				return err
			}
		}
	}
	t.held = t.held[:0]
	return nil
}

func (t *alignedTable) line(cells []string) error {
	padded := make([]string, len(cells))
	for i, cell := range cells {
		pad := strings.Repeat(" ", max(0, t.widths[i]-width(cell)))
		if padded[i] = cell + pad; t.right[i] {
			padded[i] = pad + cell
		}
	}
	_, err := t.out.WriteString(strings.TrimRight(strings.Join(padded, "  "), " ") + "\n")
	return err
}

func width(s string) int {
	if len(s) > 4*maxColumnWidth {
		return maxColumnWidth
	}
	return min(uniseg.StringWidth(s), maxColumnWidth)
}

// inert keeps a cell on one line, and other people's text from steering the terminal.
func inert(r rune) rune {
	switch {
	case r == '\n':
		return '↵'
	case r == '\t':
		return ' '
	case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
		return unicode.ReplacementChar
	}
	return r
}
