package main

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/perflore/perflore/server/present"
)

// The styles of a cell, as a terminal's codes.
const (
	dimStyle  = "2"
	badStyle  = "31"
	goodStyle = "32"
)

// widestCell keeps one long value from padding every row of its column.
const widestCell = 100

type cell struct {
	text, style string
	right       bool // aligned as a number
	spans       bool
}

// A grid is a table for the terminal. Unlike text/tabwriter it can colour
// cells and align each its own way, and it drops a column with nothing in it.
type grid struct {
	titles []cell
	rows   [][]cell
}

func (g *grid) add(row ...cell) { g.rows = append(g.rows, row) }

// heading adds a line that spans the columns.
func (g *grid) heading(text string) { g.add(cell{text: text, style: "1", spans: true}) }

func (g *grid) print(w io.Writer, p pen) {
	var widths []int
	for _, row := range g.rows {
		for i, c := range row {
			if c.spans {
				break
			}
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], min(utf8.RuneCountInString(c.text), widestCell))
		}
	}
	for i := range g.titles {
		if g.titles[i].style = dimStyle; i < len(widths) && widths[i] > 0 {
			widths[i] = max(widths[i], min(utf8.RuneCountInString(g.titles[i].text), widestCell))
		}
	}
	if g.titles != nil && g.rows != nil {
		printCells(w, p, g.titles, widths)
	}
	for _, row := range g.rows {
		printCells(w, p, row, widths)
	}
}

var oneLine = strings.NewReplacer("\t", " ", "\n", " ")

func printCells(w io.Writer, p pen, row []cell, widths []int) {
	if row[0].spans {
		fmt.Fprintln(w, " ", p.with(row[0].style, row[0].text))
		return
	}
	var line strings.Builder
	for i, c := range row[:min(len(row), len(widths))] {
		if widths[i] == 0 {
			continue
		}
		text := present.Printable(oneLine.Replace(c.text))
		padding := strings.Repeat(" ", max(0, widths[i]-utf8.RuneCountInString(text)))
		if c.style != "" {
			text = p.with(c.style, text)
		}
		if c.right {
			text, padding = padding+text, ""
		}
		line.WriteString("  " + text + padding)
	}
	fmt.Fprintln(w, strings.TrimRight(line.String(), " "))
}
