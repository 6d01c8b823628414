package repair

import "strings"

// addCells gathers the cells of an HTML table, and adds each row as Markdown's.
func (t *Text) addCells(l Line, s string) {
	tabular, cell := false, -1 // where the open cell's text starts
	for name, start, end := nextTag(s, 0); end > 0; name, start, end = nextTag(s, end) {
		switch name {
		case "td", "th":
			if cell < 0 {
				cell = end
			}
		case "/td", "/th":
			if cell >= 0 {
				t.cells = append(t.cells, t.plain(s[cell:start]))
				tabular, cell = true, -1
			}
		case "/tr":
			if tabular, cell = true, -1; t.cells != nil {
				row := "| " + strings.Join(t.cells, " | ") + " |"
				t.cells = nil
				t.add(l.with(row), row)
			}
		case "tr", "table", "/table", "thead", "/thead", "tbody", "/tbody":
			tabular = true
		}
	}
	if !tabular {
		t.addPlain(l, s)
	}
}

// nextTag finds the first tag from offset at, and returns its name and place.
// The end is 0 if there is none.
func nextTag(s string, at int) (name string, start, end int) {
	open := strings.IndexByte(s[at:], '<')
	if open < 0 {
		return "", 0, 0
	}
	inside, _, closed := strings.Cut(s[at+open:], ">")
	if !closed {
		return "", 0, 0
	}
	last := strings.LastIndexByte(inside, '<') // the others are signs in a cell's text
	name, _, _ = strings.Cut(inside[last+1:], " ")
	return name, at + open + last, at + open + len(inside) + 1
}
