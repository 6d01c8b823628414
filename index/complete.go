package index

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/perflore/perflore/index/internal/filter"
)

const maxCompletions = 10

// A Field is a filter of the query language.
type Field struct {
	Name, Help string
	Facet      bool
	Choices    []string // its values, where they are fixed
}

// Fields lists the filters, with the facets first, in the order in which to show them.
func Fields() []Field {
	fields := make([]Field, len(filter.All))
	for i, f := range filter.All {
		fields[i] = Field{f.Name, f.Help, f.Facet, slices.Clone(f.Choices)}
	}
	return fields
}

// A Completion is a way to finish the last word of a query.
type Completion struct {
	Query   string `json:"query"` // the whole query, finished
	Text    string `json:"text"`  // what the last word becomes
	Help    string `json:"help,omitempty"`
	Threads int    `json:"threads,omitempty"`
}

// Complete suggests filters, their values, symbols, flags and bugs for the word being typed.
func (ix *Index) Complete(ctx context.Context, text string) ([]Completion, error) {
	if _, _, err := ix.plan(ctx, text); err != nil {
		return nil, err
	}
	last := text[len(strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsSpace(r) })):]
	var all []Completion
	var err error
	name, typed, _ := strings.Cut(strings.TrimPrefix(last, "-"), ":")
	if _, _, isFilter := filter.CompletionPrefix(name, typed); isFilter && strings.Contains(last, ":") && !strings.HasPrefix(typed, ":") {
		last = strings.TrimPrefix(last, "-")
		all, err = ix.completeValue(ctx, name, typed, func(value string) string { return filter.Text(name, value) })
	} else if last != "" {
		all, err = ix.completeWord(ctx, last)
	}
	all = append([]Completion{}, all[:min(len(all), maxCompletions)]...)
	for i := range all {
		all[i].Query = strings.TrimSuffix(text, last) + all[i].Text
	}
	return all, err
}

func (ix *Index) completeWord(ctx context.Context, typed string) (all []Completion, err error) {
	for _, f := range filter.All {
		if strings.HasPrefix(f.Name, strings.ToLower(typed)) {
			all = append(all, Completion{Text: f.Name + ":", Help: f.Help})
		}
	}
	if len(typed) < 3 {
		return all, nil
	}
	for _, field := range []string{"bug", "flag", "method", "bench"} {
		more, err := ix.completeValue(ctx, field, typed, func(value string) string { return value })
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	return all, nil
}

func (ix *Index) completeValue(ctx context.Context, field, typed string, spell func(string) string) (all []Completion, err error) {
	indexField, prefix, _ := filter.CompletionPrefix(field, typed)
	n := maxCompletions
	if prefix == "" {
		n = 2000
	}
	terms, err := ix.fulltext.Terms(ctx, indexField, prefix, n)
	if err != nil {
		return nil, err
	}
	add := func(value string, threads int) {
		fits := prefix != "" || strings.Contains(" "+strings.ToLower(value), " "+strings.ToLower(strings.Trim(typed, `"`)))
		if fits && len(all) < maxCompletions && !slices.ContainsFunc(all, func(c Completion) bool { return c.Text == spell(value) }) {
			all = append(all, Completion{Text: spell(value), Threads: threads})
		}
	}
	for _, term := range terms {
		add(filter.Completed(term), term.Docs)
	}
	for _, choice := range filter.Named(field).Choices {
		if strings.HasPrefix(choice, strings.ToLower(typed)) {
			add(choice, 0)
		}
	}
	if field == "bug" {
		err = ix.titleBugs(ctx, all)
	}
	return all, err
}

// titleBugs says what each suggested bug is, where it is indexed.
func (ix *Index) titleBugs(ctx context.Context, all []Completion) error {
	keys := make([]string, len(all))
	for i, c := range all {
		keys[i] = c.Text[strings.IndexByte(c.Text, ':')+1:]
	}
	found, err := ix.store.Summaries(ctx, keys)
	for i, key := range keys {
		all[i].Help = found[key].Title
	}
	return err
}
