package table

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

// A grid is a run of rows under one label. Its cells are still text, since
// which mark is the decimal one is a question about the whole table.
type grid struct {
	// Format is "jmh", "jmh-csv" or "table". It is "unitless" if nothing in it
	// shows a benchmark, and "guessed" if only the units in its cells might.
	Format      string
	First, Last int    // indexes of lines
	Label       string // from the header, or from between it and the rows
	Caption     string // the lines above a table that names no unit
	Rows        []gridRow
	Problems    []problem
}

// A problem is a line that looked like a row and was not all read.
type problem struct {
	Index int
	Msg   string
}

// A gridRow is one line of a table.
type gridRow struct {
	Index   int
	Name    string
	Params  []param
	Mode    string
	Threads int
	Count   int
	Values  []cellScore
	Sign    byte   // '-', '<' or '+' in a diff
	Label   string // what stands before the name
	Remark  string // what follows the unit
	PValue  string
	Starred bool // the p-value is marked as significant
	Gain    gain

	unread bool // a score's cell holds something else
	arrow  bool // "12 ns/op -> 9 ns/op"
}

// A param is one parameter of a row.
type param struct {
	Name, Value string
	Declared    bool // the header shows it to be one of JMH's, as "(size)" does
}

// A cellScore is one score of a row.
type cellScore struct {
	Label       string // its column's
	Score       string
	Error       string // may be a percentage
	Unit        string
	Approximate bool // Score is what followed "≈"
}

const (
	longestLine = 2000 // of a header or a row
	mostPieces  = 5    // that wrapping makes of one
	mostAsides  = 3    // lines of text that a header outlasts, unless it is JMH's
)

const unreadCell = "a score in this row is not a number"

type scanner struct {
	doc      *repair.Text
	titled   bool // the text has one of JMH's titles
	worded   bool // or a word of its rows
	tables   []grid
	open     bool            // the last table can take more rows
	seen     map[string]bool // the keys of its first rows,
	counted  int             // so many
	gap      bool            // a blank line has passed since the last row
	problems []problem       // of lines between a header and its first row

	header   *header
	headerAt int    // where it starts, until a table takes it; then -1
	asides   int    // lines of text since the header or the last row
	aside    string // the last of them
}

// scan returns the tables of doc, in order.
func scan(doc *repair.Text) []grid {
	s := scanner{doc: doc, titled: doc.HasWord("Benchmark", "Unit", "Score", "Cnt")}
	s.worded = slices.ContainsFunc(doc.Lines, hasJMHWord)
	for i := 0; i < len(doc.Lines); i++ {
		l := &doc.Lines[i]
		if l.Text == "" || (s.open || s.header != nil) && isRule(l.Text) {
			s.gap = true
			s.open = s.open && !l.Fence
			continue
		}
		last, ok := i, false
		if len(l.Text) <= longestLine {
			if last, ok = s.readRow(i); !ok {
				last, ok = s.readHeader(i)
			}
		}
		if ok {
			i = last
		} else if s.open || s.header != nil {
			s.readAside(i)
		}
	}
	return s.tables
}

// readAside notes a line that is neither header nor row.
func (s *scanner) readAside(i int) {
	text := s.doc.Lines[i].Text
	if s.open && len(text) <= longestLine && strings.Contains(text, ".") {
		if tokens := tokenize(text); indexOf(tokens, mode) > 0 && isQualified(tokens[0].text) {
			t := &s.tables[len(s.tables)-1]
			t.Problems, t.Last = append(t.Problems, problem{i, "JMH row has no score and unit"}), i
			return
		}
	}
	if h := s.header; h != nil && h.separator != 0 && !h.guessed && s.asides == 0 && len(text) <= longestLine &&
		s.doc.Lines[i].Digit {
		if r, _ := h.readCells(text); r.unread {
			if s.open {
				t := &s.tables[len(s.tables)-1]
				t.Problems, t.Last = append(t.Problems, problem{i, unreadCell}), i
			} else {
				s.problems = append(s.problems, problem{i, unreadCell})
			}
			return
		}
	}
	s.open, s.aside = false, text
	if s.asides++; s.asides > mostAsides {
		if s.headerAt = -1; s.header != nil && !s.header.plain() {
			s.header = nil
		}
	}
}

// add puts a row in the open table, or starts one. A row that comes again
// after a blank line starts one too: it is a second run without its header.
func (s *scanner) add(r gridRow, last int, format string) *grid {
	if strings.HasPrefix(r.Name, "·") {
		r.Name = ":" + r.Name
	}
	if !s.open || s.gap && (s.tables[len(s.tables)-1].Format != format || r.Label == "" && s.repeats(&r)) {
		s.tables = append(s.tables, s.newTable(r.Index, format))
		s.seen, s.counted = nil, 0
	}
	t := &s.tables[len(s.tables)-1]
	if n := len(t.Rows); n > 0 && (r.Name == "" || r.Name[0] == ':') {
		primary, _, _ := strings.Cut(t.Rows[n-1].Name, ":")
		if r.Name != "" && len(r.Params) == 0 {
			r.Params = t.Rows[n-1].Params
		}
		r.Name = primary + r.Name
	}
	if r.Name == "" {
		r.Name = s.nameAbove(t.First)
	}
	if n := len(t.Rows); n > 0 && s.doc.Lines[r.Index].Depth > s.doc.Lines[t.First].Depth && t.Rows[0].Sign == '<' {
		r.Sign = '+' // diff's ">" looks like a quote
	}
	if len(r.Values) > 1 && r.Values[0].Label == "" {
		s.labelValues(t, &r)
	}
	t.Rows, t.Last = append(t.Rows, r), last
	t.Problems, s.problems = append(t.Problems, s.problems...), nil
	s.open, s.gap, s.asides, s.aside = true, false, 0, ""
	return t
}

// repeats reports whether the open table has a row like r.
func (s *scanner) repeats(r *gridRow) bool {
	t := &s.tables[len(s.tables)-1]
	if s.seen == nil {
		s.seen = map[string]bool{}
	}
	for ; s.counted < len(t.Rows); s.counted++ {
		row := &t.Rows[s.counted]
		s.seen[row.key(row.Name)] = true
	}
	return s.seen[r.key(cmp.Or(r.Name, t.Rows[len(t.Rows)-1].Name))]
}

func (r *gridRow) key(name string) string {
	key := name + r.Mode + strconv.Itoa(r.Threads) + string(rune(r.Sign))
	for _, p := range r.Params {
		key += "\x00" + p.Value
	}
	return key
}

func (s *scanner) newTable(first int, format string) grid {
	t := grid{Format: format, First: first}
	if h := s.header; h != nil {
		if s.headerAt >= 0 {
			t.First, t.Label = s.headerAt, h.label
			if s.aside != "" && (t.Label == "" && len(s.aside) < 60 || side.Read(s.aside).Known()) {
				t.Label = s.aside
			}
		}
		if s.headerAt = -1; !has(h.cols, unitColumn) {
			t.Caption = h.unit + "\n" + s.caption(t.First)
		}
	}
	return t
}

// labelValues names scores that stand side by side under no titles of their own.
func (s *scanner) labelValues(t *grid, r *gridRow) {
	labels, _ := s.labelsAbove(t.First, len(r.Values))
	if r.arrow && len(r.Values) == 2 && sameMeasure(r.Values[0].Unit, r.Values[1].Unit) {
		labels = []string{"before", "after"}
	}
	for i, label := range labels {
		if r.Values[i].Label == "" {
			r.Values[i].Label = label
		}
	}
}

func sameMeasure(a, b string) bool {
	first, _ := figure.UnitOf(a)
	second, _ := figure.UnitOf(b)
	return first.Base == second.Base
}
