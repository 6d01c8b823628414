package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// A Field is a filter of the query language.
type Field struct {
	Name, Help string
	// A facet's values are indexed as written, to be counted, beside the spellings that match them.
	Facet bool
	// Visible says that the value appears in the text, so a snippet can show it.
	Visible bool
	// Choices lists the values, where they are fixed.
	Choices []string

	normal    func(typed string) string   // defaults to fold
	spellings func(value string) []string // what finds a value; defaults to its normal form
	custom    func(typed string) (fulltext.Node, error)
}

// Fields lists the filters, facets in the order in which they are shown.
var Fields = []Field{
	{Name: "class", Help: "regression, performance or other", Facet: true, Choices: []string{"regression", "performance", "other"}},
	{Name: "has", Help: "an artifact or finding in the thread", Facet: true, normal: normalKind,
		Choices: []string{"benchmark", "inlining", "assembly", "counters", "profile", "comparison", "cause", "fix", "workaround"}},
	{Name: "jdk", Help: "a JDK that is named or affected", Facet: true, normal: normalVersion},
	{Name: "good", Help: "the last good JDK", Facet: true, normal: normalVersion, spellings: versionSpellings},
	{Name: "bad", Help: "the first bad JDK", Facet: true, normal: normalVersion, spellings: versionSpellings},
	{Name: "fixed", Help: "a version with the fix, backports included", Facet: true, normal: normalVersion},
	{Name: "source", Help: "mail, jira, github or file", Facet: true, normal: normalSource, Choices: []string{"mail", "jira", "github", "file"}},
	{Name: "list", Help: "a mailing list, Jira project or repository", Facet: true},
	{Name: "year", Help: "the year the thread began, or a range: 2021..2023", Facet: true, custom: dateRange},
	{Name: "author", Help: "somebody who wrote in the thread", Facet: true, spellings: nameSpellings},
	{Name: "bug", Help: "a JDK bug that the thread is or names", Facet: true, Visible: true, normal: normalBug},
	{Name: "status", Help: "an issue's status or resolution", Facet: true},
	{Name: "component", Help: "a component or subcomponent", Facet: true, spellings: pathSpellings},
	{Name: "arch", Help: "a CPU architecture", Facet: true, normal: normalArch},
	{Name: "gc", Help: "a garbage collector", Facet: true, normal: normalCollector},
	{Name: "reason", Help: "why a call was not inlined", Facet: true, Visible: true, spellings: reasonSpellings},
	{Name: "os", Help: "an operating system"},
	{Name: "cost", Help: "what grew: time, allocation, startup ..."},
	{Name: "label", Help: "an issue's label"},
	{Name: "flag", Help: "a JVM flag, with or without its sign", Visible: true, normal: normalFlag, spellings: flagSpellings},
	{Name: "bench", Help: "a benchmark's class or method", Visible: true, normal: normalSymbol, spellings: symbolSpellings},
	{Name: "method", Help: "a method or class in a tree, listing, profile or the text", Visible: true, normal: normalSymbol, spellings: symbolSpellings},
	{Name: "failed", Help: "a callee that was not inlined", Visible: true, normal: normalSymbol, spellings: symbolSpellings},
	{Name: "insn", Help: "an instruction's mnemonic", Visible: true},
	{Name: "slower", Help: "the worst measured slowdown: >20%, >2x, 10..50%", custom: slowdownRange},
	{Name: "date", Help: "when the thread began: 2024-03, 2023..2024-06, >=2024", custom: dateRange},
	{Name: "after", Help: "begun on or after a date", custom: func(v string) (fulltext.Node, error) { return dateRange(">=" + v) }},
	{Name: "before", Help: "begun before a date", custom: func(v string) (fulltext.Node, error) { return dateRange("<" + v) }},
	{Name: "title", Help: "a word or phrase in the title", Visible: true, custom: inTitle},
	{Name: "sort", Help: "relevance, date or oldest", Choices: []string{"relevance", "date", "oldest"}},
}

var aliases = map[string]string{"repo": "list", "project": "list", "kind": "has", "from": "author", "since": "after", "subject": "title"}

func lookup(name string) *Field {
	name = strings.ToLower(name)
	i := slices.IndexFunc(Fields, func(f Field) bool { return f.Name == name || f.Name == aliases[name] })
	if i < 0 {
		return nil
	}
	return &Fields[i]
}

func fold(s string) string { return strings.ToLower(strings.Join(strings.Fields(unquote(s)), " ")) }

func (f *Field) normalize(value string) string {
	if value = fold(value); f.normal != nil {
		return f.normal(value)
	}
	return value
}

// matchField is the keyword field that holds a filter's spellings.
func (f *Field) matchField() string { return f.Name + "_match" }

func (f *Field) compile(typed string) (fulltext.Node, error) {
	if f.custom != nil {
		return f.custom(typed)
	}
	value := f.normalize(typed)
	if value == "" {
		return fulltext.Node{}, fmt.Errorf("%s: needs a value", f.Name)
	}
	if f.Choices != nil && !slices.Contains(f.Choices, value) {
		return fulltext.Node{}, fmt.Errorf("%s: takes %s", f.Name, strings.Join(f.Choices, ", "))
	}
	return keyword(f.matchField(), value), nil
}

func keyword(field, term string) fulltext.Node {
	return fulltext.Node{Op: fulltext.Keyword, Field: field, Terms: []string{term}}
}

// Is matches the threads with a filter's value.
func Is(field, value string) fulltext.Node {
	f := lookup(field)
	return keyword(f.matchField(), f.normalize(value))
}

func inTitle(typed string) (fulltext.Node, error) {
	terms := analyze.Phrase(typed)
	if len(terms) == 0 {
		return fulltext.Node{}, fmt.Errorf("title: needs a word")
	}
	return fulltext.Node{Op: fulltext.Text, Field: fulltext.FieldNames[fulltext.Title], Terms: terms}, nil
}

// Except matches every thread but one.
func Except(id string) fulltext.Node { return not(keyword(IDField, id)) }
