package ingesttest

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Some of JQL's reserved words, which a value must not be unless it is quoted.
var jqlReserved = strings.Fields("a all an and any back before between by count empty first from go in increment index " +
	"is last limit long not null or order out return rows select size start table to update when")

func (j *Jira) selected(where string, validate bool) ([]Bug, error) {
	var p queryParser[*Bug]
	p.operand = func() (func(*Bug) bool, error) {
		field, op := p.take(), p.take()
		values := []string{p.take()}
		if op == "in" {
			for values = nil; p.peek() != ")" && p.peek() != ""; {
				values = append(values, strings.TrimSuffix(p.take(), ","))
			}
			p.take()
		}
		for _, value := range values {
			if slices.Contains(jqlReserved, strings.ToLower(value)) {
				return nil, fmt.Errorf("'%s' is a reserved JQL word", value)
			}
			if field == "key" && validate && j.find(value) == nil {
				return nil, fmt.Errorf("an issue with key '%s' does not exist", value)
			}
		}
		return j.condition(field, op, values)
	}
	holds, err := p.parse(where)
	if err != nil {
		return nil, fmt.Errorf("error in the JQL query: %w", err)
	}
	var bugs []Bug
	for i := range j.Bugs {
		if bug := &j.Bugs[i]; !bug.Hidden && holds(bug) {
			bugs = append(bugs, *bug)
		}
	}
	return bugs, nil
}

var (
	jqlLists = map[string]func(*Bug) []string{
		"project":   func(b *Bug) []string { return strings.Split(b.Key, "-")[:1] },
		"key":       func(b *Bug) []string { return []string{b.Key} },
		"labels":    func(b *Bug) []string { return strings.Fields(b.Label) },
		"component": func(b *Bug) []string { return b.Issue.Components },
		"issuetype": func(b *Bug) []string { return []string{b.kind()} },
	}
	jqlTexts = map[string]func(*Bug) []string{
		"summary": func(b *Bug) []string { return []string{b.Summary} },
		"comment": func(b *Bug) []string { return b.Comments },
		"text":    func(b *Bug) []string { return append([]string{b.Summary, b.Description}, b.Comments...) },
	}
)

func (j *Jira) condition(field, op string, values []string) (func(*Bug) bool, error) {
	switch list, text := jqlLists[field], jqlTexts[field]; {
	case len(values) == 0:
		return nil, errors.New("a list is empty")
	case list != nil && (op == "=" || op == "!=" || op == "in"):
		return func(b *Bug) bool {
			return slices.ContainsFunc(list(b), func(v string) bool { return slices.Contains(values, v) }) != (op == "!=")
		}, nil
	case text != nil && op == "~":
		return j.contains(text, strings.Trim(values[0], `"`))
	case field == "updated":
		at, err := jqlTime(values[0])
		return func(b *Bug) bool {
			return j.Lax || op == ">=" && !b.Updated.Before(at) || op == "<=" && !b.Updated.After(at)
		}, err
	case list != nil || text != nil:
		return nil, fmt.Errorf("the operator '%s' is not supported by the '%s' field", op, field)
	}
	return nil, fmt.Errorf("field '%s' does not exist", field)
}

// contains wants every word, whole or by its stem, and allows a wildcard only at the end.
func (j *Jira) contains(texts func(*Bug) []string, query string) (func(*Bug) bool, error) {
	if strings.HasPrefix(query, "*") {
		return nil, errors.New("a query must not start with a wildcard")
	}
	words, end := strings.Fields(stems(query)), " "
	if strings.HasSuffix(query, "*") {
		end = ""
	}
	return func(b *Bug) bool {
		return !slices.ContainsFunc(words, func(word string) bool {
			return !slices.ContainsFunc(texts(b), func(text string) bool { return strings.Contains(j.stems(text), " "+word+end) })
		})
	}, nil
}

func (j *Jira) stems(text string) string {
	if _, ok := j.stemmed[text]; !ok {
		j.stemmed[text] = stems(text)
	}
	return j.stemmed[text]
}

// jqlTime reads a quoted date in the site's zone, not the caller's.
func jqlTime(value string) (time.Time, error) {
	if ms, err := strconv.ParseInt(value, 10, 64); err == nil {
		return time.UnixMilli(ms), nil
	}
	return time.ParseInLocation(`"2006/01/02 15:04"`, value, time.FixedZone("PST", -8*60*60))
}
