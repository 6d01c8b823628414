package index

import (
	"context"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/filter"
	"github.com/perflore/perflore/index/internal/query"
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
	var all []Completion
	var err error
	last := query.Last(text)
	if last.Filter != nil {
		all, err = ix.completeValue(ctx, last.Filter, last.Value)
	} else if last.Value != "" {
		all, err = ix.completeWord(ctx, last.Value)
	}
	all = append([]Completion{}, all[:min(len(all), maxCompletions)]...)
	for i := range all {
		all[i].Text = last.Spell(all[i].Text)
		all[i].Query = last.Before + all[i].Text
	}
	return all, err
}

func (ix *Index) completeWord(ctx context.Context, typed string) (all []Completion, err error) {
	for _, f := range filter.All {
		if strings.HasPrefix(f.Name, strings.ToLower(typed)) {
			all = append(all, Completion{Text: f.Name + ":", Help: f.Help})
		}
	}
	const fewestLetters = 3
	if len(typed) < fewestLetters {
		return all, nil
	}
	for _, name := range []string{"bug", "flag", "method", "bench"} {
		more, err := ix.completeValue(ctx, filter.Named(name), typed)
		if err != nil {
			return nil, err
		}
		for _, c := range more { // a flag's name may be a class's too
			if !slices.ContainsFunc(all, func(seen Completion) bool { return seen.Text == c.Text }) {
				all = append(all, c)
			}
		}
	}
	return all, nil
}

func (ix *Index) completeValue(ctx context.Context, f *filter.Filter, typed string) (all []Completion, _ error) {
	values, err := f.Complete(ctx, ix.fulltext, typed, maxCompletions)
	for _, v := range values {
		all = append(all, Completion{Text: v.Term, Threads: v.Docs})
	}
	if f.Name == "bug" && err == nil {
		err = ix.titleBugs(ctx, all)
	}
	return all, err
}

// titleBugs says what each suggested bug is, where it is indexed.
func (ix *Index) titleBugs(ctx context.Context, all []Completion) error {
	keys := make([]string, len(all))
	for i, c := range all {
		keys[i] = c.Text
	}
	found, err := ix.store.Summaries(ctx, keys)
	for i, key := range keys {
		all[i].Help = found[key].Title
	}
	return err
}
