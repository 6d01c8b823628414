package artifact

import (
	"fmt"
	"slices"
	"strings"
)

// A spec is all that code outside a kind's parser needs to know of it.
type spec struct {
	kind        Kind
	title, item string
	aliases     string
	items
}

// items is a list, whatever the type of its items.
type items interface {
	count(a *Artifact) int
	truncate(a *Artifact, n int)
	appendValues(b []byte, a *Artifact) []byte
	table(a *Artifact) (columns []string, rows [][]any)
	symbols(a *Artifact) []string
}

// A list describes the items of one kind.
type list[T any] struct {
	of func(*Artifact) *[]T
	// values are the lines that an item adds to the fingerprint. Users keep
	// fingerprints as ids, so these must not change.
	values  func(T) [][]any
	columns string
	cells   func(*Artifact, T) []any
	names   func(*Artifact) []string // nil for a kind that names no code
}

func (l list[T]) count(a *Artifact) int { return len(*l.of(a)) }

func (l list[T]) truncate(a *Artifact, n int) {
	all := l.of(a)
	*all = slices.Clone((*all)[:min(n, len(*all))])
}

func (l list[T]) appendValues(b []byte, a *Artifact) []byte {
	for _, item := range *l.of(a) {
		for _, line := range l.values(item) {
			b = fmt.Appendln(b, line...)
		}
	}
	return b
}

func (l list[T]) table(a *Artifact) (columns []string, rows [][]any) {
	return strings.Fields(l.columns), each(*l.of(a), func(item T) []any { return l.cells(a, item) })
}

func (l list[T]) symbols(a *Artifact) []string {
	if l.names == nil {
		return nil
	}
	return l.names(a)
}

func each[T, U any](all []T, f func(T) U) []U {
	results := make([]U, len(all))
	for i, item := range all {
		results[i] = f(item)
	}
	return results
}

func optional[T any](p *T) any {
	if p == nil {
		return nil
	}
	return *p
}
