package table

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/side"
)

// A role is what a column holds.
type role uint8

const (
	unknownColumn role = iota
	nameColumn
	paramColumn
	modeColumn
	threadsColumn
	countColumn
	scoreColumn
	errorColumn
	unitColumn
	ratioColumn
	pValueColumn
	ignoredColumn
)

type column struct {
	role     role
	title    string // a param's name, or a score's label
	unit     string
	end      int  // of its title in the line; JMH aligns cells to the right
	sided    bool // the title names a side
	declared bool // a param by JMH's own spelling
	loose    bool // a score only for want of anything else
}

var roles = func() map[string]role {
	m := map[string]role{}
	for r, titles := range map[role]string{
		nameColumn:    "benchmark,benchmarks,bench,name,benchmark name,micro benchmark,test name,testcase,test case,case,method,workload,task,scenario,microbenchmark,micro,query,operation",
		paramColumn:   "size,length,len,threads,count,n,param,params,parameter,type,input,bytes,elements",
		modeColumn:    "mode",
		countColumn:   "cnt,samples,iterations,iters,runs",
		scoreColumn:   "score,mean,time,throughput,result,avg,average,latency,duration,elapsed",
		errorColumn:   "error,err,stddev,stdev,std dev,sd,σ,score error,mean error,±,+/-,+-,error margin",
		unitColumn:    "unit,units",
		pValueColumn:  "p,p-value,pvalue,p value",
		ignoredColumn: "min,max,note,notes,comment,comments,remark,remarks,thr,sec,significant,variance",
	} {
		for title := range strings.SplitSeq(titles, ",") {
			m[title] = r
		}
	}
	return m
}()

var (
	ratioRE = regexp.MustCompile(`(?i)ratio\b|^relative|\bgains?\b|speed.?up|uplift|\bdiff|delta|improvement` +
		`|factor|boost|slowdown|regression$|reduction|faster|slower|percent|\bpct|\bvs\b|^x$|^(?:perf\w* ` +
		`|score )?change|[%Δ]|\w\w\)? ?/ ?\(?\w\w|^\w/\w$`)
	errorRE   = regexp.MustCompile(`(?i)(?:\b|_)(?:error|err|stddev|stdev|sd)(?:\b|_)`)
	groupedRE = regexp.MustCompile(`^\d+\.\d{3}\.\d{3}$`)
	extremeRE = regexp.MustCompile(`(?i)^(?:fastest|slowest|min|max)\b`)
	measureRE = regexp.MustCompile(`(?i)[ _-]*(?:\b|_)(?:score|mean|time|throughput)(?:\b|_)(?: *- +|[_-]*)` +
		`|\(?± ?\w*\)?|\(\)|\[\]`)
)

// readColumn interprets one title, without regard to its neighbours.
func readColumn(title string) column {
	title = strings.Trim(title, " \t*_:\"")
	if r := roles[strings.ToLower(title)]; r != unknownColumn {
		if r == scoreColumn {
			title = ""
		}
		return column{role: r, title: title}
	}
	if prefix, name, _ := strings.Cut(title, ": "); strings.EqualFold(prefix, "Param") && name != "" {
		return column{role: paramColumn, title: name, declared: true}
	}
	var c column
	title, c.unit = cutUnit(title)
	switch lower := strings.ToLower(title); {
	case roles[lower] == nameColumn || roles[lower] == paramColumn && c.unit != "" || roles[lower] == ignoredColumn ||
		roles[lower] == errorColumn:
		c.role = roles[lower]
	case isParam(title):
		c.role, c.declared, title = paramColumn, true, title[1:len(title)-1]
		c.sided = side.Read(title).Ranked()
	case extremeRE.MatchString(title):
		c.role = ignoredColumn
	case errorRE.MatchString(title) && !strings.Contains(title[1:], "±") && !strings.Contains(title, "+-"):
		c.role = errorColumn
	case ratioRE.MatchString(title):
		c.role = ratioColumn
	default:
		label := unwrap(strings.TrimSpace(measureRE.ReplaceAllString(title, " ")))
		s := side.Read(label)
		c.sided = s.Known() && (!figure.Is(label) || strings.Count(label, ".") == 2 && !groupedRE.MatchString(label))
		if c.sided || c.unit != "" || label != title {
			c.role, title = scoreColumn, label
		}
	}
	c.title = title
	return c
}

func isParam(title string) bool {
	return len(title) > 2 && title[0] == '(' && strings.IndexAny(title, ") ") == len(title)-1 &&
		title[len(title)-1] == ')' && !figure.IsDigit(title[1])
}

func unwrap(s string) string {
	if len(s) > 2 && (s[0] == '(' || s[0] == '[') && strings.IndexAny(s, ")]") == len(s)-1 {
		return s[1 : len(s)-1]
	}
	return s
}

// cutUnit takes the unit out of "Before (ns/op)", "Time [ms]" or "AVX2 us/op".
func cutUnit(title string) (rest, unit string) {
	words := strings.FieldsFunc(title, func(r rune) bool { return strings.ContainsRune(" ()[],", r) })
	for i := len(words) - 1; i >= 0; i-- {
		if w := words[i]; figure.IsUnit(w) && w != "#" && w != "B" && (w != "bytes" && w != "min" || len(words) > 1) {
			at := strings.LastIndex(title, w)
			before, after := strings.TrimRight(title[:at], " ,(["), strings.TrimLeft(title[at+len(w):], ")]")
			return strings.TrimSpace(strings.TrimSuffix(before, " in") + after), w
		}
	}
	return title, ""
}

// settle gives a role to the columns whose titles did not, by where they stand:
// params come before the measurements, and other builds among them.
func settle(cols []column) {
	if !has(cols, nameColumn) &&
		(cols[0].role == unknownColumn || cols[0].role == scoreColumn && len(cols) > 2 && isCaption(cols)) {
		cols[0].role = nameColumn
	}
	unscored := !has(cols, scoreColumn) && has(cols, unitColumn)
	measuring, labelled := false, false
	for i := range cols {
		c := &cols[i]
		next := slices.IndexFunc(cols[i+1:], func(c column) bool { return c.role != unknownColumn || c.title != "" })
		beforeError := next >= 0 && cols[i+1+next].role == errorColumn
		switch {
		case c.role == unknownColumn && c.title == "":
			c.role = ignoredColumn
		case c.role == unknownColumn && (beforeError || unscored || measuring && labelled):
			c.role, c.loose = scoreColumn, !beforeError
		case c.role == unknownColumn && measuring:
			c.role = ignoredColumn
		case c.role == unknownColumn:
			c.role = paramColumn
		}
		switch c.role {
		case modeColumn, countColumn, unitColumn:
			measuring, labelled = true, labelled || !has(cols[:i], scoreColumn)
		case scoreColumn:
			measuring, labelled = true, c.title != ""
		}
	}
}

// isCaption reports whether the first title, though it reads as a score's, is
// over the names: "Test", or the unit of the whole table.
func isCaption(cols []column) bool {
	return strings.EqualFold(cols[0].title, "test") || !cols[0].sided || count(cols, scoreColumn) > 2
}

func has(cols []column, r role) bool {
	for i := range cols {
		if cols[i].role == r {
			return true
		}
	}
	return false
}

func count(cols []column, r role) (n int) {
	for i := range cols {
		if cols[i].role == r {
			n++
		}
	}
	return n
}
