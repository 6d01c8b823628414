package jmh

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
)

// A jsonResult is one element of the array that "-rf json" writes.
type jsonResult struct {
	JMHVersion       string
	Benchmark        string
	Mode             string
	Threads          jsonScalar
	JDKVersion       string
	VMName           string
	VMVersion        string
	JVMArgs          []string
	Params           map[string]jsonScalar
	PrimaryMetric    jsonMetric
	SecondaryMetrics jsonMetrics
}

type jsonMetric struct {
	Score, ScoreError jsonScalar // a number, or "NaN"
	ScoreUnit         string
	RawData           [][]jsonScalar
	name              string
}

// A jsonScalar is a string or a number, as text.
type jsonScalar string

func (s *jsonScalar) UnmarshalJSON(b []byte) error {
	if b[0] == '"' {
		return json.Unmarshal(b, (*string)(s))
	}
	*s = jsonScalar(b)
	return nil
}

// jsonMetrics keeps an object's members in their order.
type jsonMetrics []jsonMetric

func (ms *jsonMetrics) UnmarshalJSON(b []byte) error {
	dec := json.NewDecoder(strings.NewReader(string(b)))
	if _, err := dec.Token(); err != nil {
		return err
	}
	for dec.More() {
		key, err := dec.Token()
		if err != nil {
			return err
		}
		var m jsonMetric
		m.name, _ = key.(string)
		if err := dec.Decode(&m); err != nil {
			return err
		}
		*ms = append(*ms, m)
	}
	return nil
}

// parseJSON reads JMH's JSON a result at a time, so that an excerpt will do:
//
//	{ "benchmark" : "org.example.Pad.fill", "mode" : "avgt", "primaryMetric" : { "score" : 6.2, ...
func parseJSON(doc *repair.Text) (found []artifact.Found) {
	if !doc.HasWord("benchmark") {
		return nil
	}
	end := 0
	for i := doc.Next(0, `"benchmark"`); i < len(doc.Lines); i = doc.Next(end, `"benchmark"`) {
		var a artifact.Found
		if a, end = readJSON(doc, objectStart(doc, i, end)); len(a.Rows) > 0 {
			found = append(found, a)
		}
		end = max(end, i+1)
	}
	return found
}

var (
	jsonStringRE = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	jsonLineRE   = regexp.MustCompile(`^\s*(?:["{}\[\]\d.…-]|$)`)
)

// objectStart returns the line that opens the result whose name is on line i, or i
// for an excerpt. Keys come in any order, so that may be far up, but not above floor.
func objectStart(doc *repair.Text, i, floor int) int {
	const wrappedLines = 3
	depth, strays := 0, 0
	for at := i; at >= floor && !doc.Lines[at].Fence && strays <= wrappedLines; at-- {
		text := doc.Lines[at].Text
		if at == i {
			text, _, _ = strings.Cut(text, `"benchmark"`)
		}
		if strays++; jsonLineRE.MatchString(text) {
			strays = 0
		}
		for _, b := range slices.Backward([]byte(jsonStringRE.ReplaceAllString(text, ""))) {
			switch {
			case b == '}':
				depth++
			case b == '{' && depth == 0:
				return at
			case b == '{':
				depth--
			}
		}
	}
	return i
}

// readJSON reads the results from line first on, and returns where they end.
func readJSON(doc *repair.Text, first int) (a artifact.Found, end int) {
	a = artifact.At(doc, artifact.Benchmark, "jmh-json", first, first)
	var objects jsonObjects
	if l := doc.Lines[first]; !strings.Contains(l.Text, "{") { // an excerpt from inside a result
		objects.scan(&repair.Line{Text: "{", No: l.No}, nil)
	}
	for end = first; end < len(doc.Lines); end++ {
		l := &doc.Lines[end]
		if text := strings.TrimLeft(l.Text, " \t"); l.Fence ||
			end > first && len(objects.open) == 0 && !lex.HasAnyPrefix(text, "{", ",") {
			break
		}
		objects.scan(l, func(object []byte, line int) { addJSON(&a, object, line) })
		a.ExtendTo(doc, end)
	}
	if len(objects.open) > 0 {
		addJSON(&a, objects.salvage(), objects.line)
		a.Warnings = append(a.Warnings, artifact.Warning{Line: a.LastLine, Msg: "the JSON is cut short"})
	}
	return a, end
}

func addJSON(a *artifact.Found, object []byte, line int) {
	var r jsonResult
	if err := json.Unmarshal(object, &r); err != nil || r.Benchmark == "" {
		a.Warnings = append(a.Warnings, artifact.Warning{Line: line, Msg: "this is not a JMH result in JSON"})
		return
	}
	if a.Run == nil && r.JMHVersion+r.JDKVersion != "" {
		a.Run = &artifact.Run{JMHVersion: r.JMHVersion, VMOptions: strings.Join(r.JVMArgs, " ")}
		if r.JDKVersion != "" {
			a.Run.VMVersion = strings.TrimRight("JDK "+r.JDKVersion+", "+r.VMName+", "+r.VMVersion, ", ")
		}
	}
	for _, m := range append([]jsonMetric{r.PrimaryMetric}, r.SecondaryMetrics...) {
		if row, ok := r.row(m); ok {
			row.Line = line
			a.Rows = append(a.Rows, row)
		} else if m.name == "" && m.Score != "" {
			a.Warnings = append(a.Warnings, artifact.Warning{Line: line, Msg: "the score is not a number"})
		}
	}
}

func (r *jsonResult) row(m jsonMetric) (row artifact.Row, ok bool) {
	row = artifact.Row{Benchmark: r.Benchmark, Mode: r.Mode, ScoreText: string(m.Score), Unit: m.ScoreUnit}
	if row.Score, ok = figure.Parse(row.ScoreText, '.'); !ok || row.Unit == "---" {
		return row, false
	}
	if row.Threads, _ = strconv.Atoi(string(r.Threads)); r.JVMArgs != nil {
		row.VMOptions = new(strings.Join(r.JVMArgs, " "))
	}
	if m.name != "" {
		row.Benchmark += ":" + m.name
	}
	if e, ok := figure.Parse(string(m.ScoreError), '.'); ok {
		row.Error = &e
	}
	for name, value := range r.Params {
		if row.Params == nil {
			row.Params = map[string]string{}
		}
		row.Params[name] = string(value)
	}
	for _, iterations := range m.RawData {
		var f artifact.Fork
		for _, text := range iterations {
			if v, ok := figure.Parse(string(text), '.'); ok {
				f.Measured = append(f.Measured, v)
			}
		}
		row.Forks, row.Count = append(row.Forks, f), row.Count+len(f.Measured)
	}
	artifact.Normalize(&row)
	return row, true
}
