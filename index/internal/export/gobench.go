package export

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/perflore/perflore/extract"
)

// GoBench writes measured iterations in Go's benchmark format, for
// "benchstat -col run". A bare score is left out: it is no sample to test.
//
//	run: JDK 25
//	BenchmarkCosine.similarity/dims=768 1 61.705 ns/op
func GoBench(w io.Writer, tables Benchmarks) error {
	names, declared, current := runNames{}, map[string]bool{}, ""
	err := tables(func(a extract.Artifact) error {
		id := a.Fingerprint()
		a.Rows = slices.DeleteFunc(slices.Clone(a.Rows), func(r extract.Row) bool {
			return !slices.ContainsFunc(r.Forks, func(f extract.Fork) bool { return len(f.Measured) > 0 })
		})
		var b bytes.Buffer
		runs := names.of(&a, id)
		for _, r := range a.Rows {
			unit, scale := goUnit(r)
			if r.Better != "" && !declared[unit] {
				declared[unit] = true
				fmt.Fprintf(&b, "Unit %s better=%s\n", unit, r.Better)
			}
			if run := runs[rowLabel(&a, r)]; run != current {
				current = run
				fmt.Fprintf(&b, "run: %s\n", oneLine(run))
			}
			for _, f := range r.Forks {
				for _, v := range f.Measured {
					fmt.Fprintf(&b, "%s 1 %.12g %s\n", goName(r), v*scale, unit)
				}
			}
		}
		_, err := b.WriteTo(w)
		return err
	})
	if err == nil && current == "" {
		return errors.New("there are no iterations to write in Go's benchmark format; only a JMH run log or JSON result has them")
	}
	return err
}

// goUnit prefers the normalised unit, since benchstat knows ns/op but not us/op.
func goUnit(r extract.Row) (unit string, scale float64) {
	if r.NormalizedUnit != "" && r.Score != 0 {
		return word(r.NormalizedUnit), r.Normalized / r.Score
	}
	return word(cmp.Or(r.Unit, "units")), 1
}

func goName(r extract.Row) string {
	name := r.Benchmark
	// Go wants a capital after "Benchmark", which the class has and its package has not.
	if class := strings.IndexFunc(name, unicode.IsUpper); class > 0 && name[class-1] == '.' {
		name = name[class:]
	} else if class != 0 {
		name = "_" + name
	}
	parts := []string{"Benchmark" + name}
	for _, key := range slices.Sorted(maps.Keys(r.Params)) {
		parts = append(parts, key+"="+r.Params[key])
	}
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(word(part), "/", "_")
	}
	name = strings.Join(parts, "/")
	// A final "-8" would be read as GOMAXPROCS, and cut from a value such as UTF-8.
	if stem := strings.TrimRight(name, "0123456789"); stem != name && strings.HasSuffix(stem, "-") {
		name += "-1"
	}
	return name
}

func word(s string) string { return strings.ReplaceAll(oneLine(s), " ", "_") }

func oneLine(s string) string {
	return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
