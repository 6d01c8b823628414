package store

import (
	"database/sql/driver"
	"regexp"
	"slices"
	"strings"
	"sync"

	"modernc.org/sqlite"
)

// A View is one of the documented views of views.sql.
type View struct {
	Name, Doc string
	Columns   []Column
}

// A Column is one column of a [View]. Any of its values may be NULL.
type Column struct {
	Name, Doc string
	Type      Type
}

// A Type says what a column means, which is more than SQLite knows.
type Type string

// The types, with the Go values that [Rows] holds for them.
const (
	Text      Type = "text"      // string
	Integer   Type = "integer"   // int64
	Real      Type = "real"      // float64
	Boolean   Type = "boolean"   // int64, 0 or 1
	Timestamp Type = "timestamp" // string, RFC 3339 in UTC
	JSON      Type = "json"      // string
)

var (
	viewRE   = regexp.MustCompile(`(?m)^-- (.+)\nCREATE VIEW (\w+) AS SELECT\n((?:  .*\n)+)`)
	columnRE = regexp.MustCompile(`(?m) AS (\w+),? -- (\w+): (.+)$`)
)

// Views describes the views, in the order of views.sql.
var Views = sync.OnceValue(func() (all []View) {
	for _, v := range viewRE.FindAllStringSubmatch(strings.ReplaceAll(views, "\r", ""), -1) {
		view := View{Name: v[2], Doc: v[1]}
		for _, c := range columnRE.FindAllStringSubmatch(v[3], -1) {
			view.Columns = append(view.Columns, Column{Name: c[1], Type: Type(c[2]), Doc: c[3]})
		}
		all = append(all, view)
	}
	return all
})

func (v View) has(column string) bool {
	return slices.ContainsFunc(v.Columns, func(c Column) bool { return c.Name == column })
}

// A Function is a rule that the views call. Its arguments and result are nil, int64 or string.
type Function func(args []any) (any, error)

// Define makes a rule known to SQL. The driver takes functions only before a connection opens.
func Define(name string, arguments int32, f Function) {
	sqlite.MustRegisterDeterministicScalarFunction(name, arguments, func(_ *sqlite.FunctionContext, values []driver.Value) (driver.Value, error) {
		args := make([]any, len(values))
		for i, v := range values {
			args[i] = v
		}
		return f(args)
	})
}

func init() {
	Define("perflore_text", 1, func(args []any) (any, error) {
		packed, _ := args[0].([]byte)
		return unpackBody(packed)
	})
}
