package ingesttest

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// A queryParser reads the AND, OR and brackets that JQL and GitHub's search share.
type queryParser[T any] struct {
	tokens []string
	// operand reads one condition from the tokens.
	operand func() (func(T) bool, error)
}

var queryTokenRE = regexp.MustCompile(`"(?:\\.|[^"\\])*"|[()]|[^\s()"]+`)

func (p *queryParser[T]) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *queryParser[T]) take() string {
	token := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

func (p *queryParser[T]) parse(query string) (func(T) bool, error) {
	p.tokens = queryTokenRE.FindAllString(query, -1)
	holds, err := p.or()
	if err == nil && p.peek() != "" {
		err = fmt.Errorf("unexpected %s", p.peek())
	}
	return holds, err
}

func (p *queryParser[T]) or() (func(T) bool, error) {
	left, err := p.and()
	if err != nil || p.peek() != "OR" {
		return left, err
	}
	p.take()
	right, err := p.or()
	return func(v T) bool { return left(v) || right(v) }, err
}

func (p *queryParser[T]) and() (func(T) bool, error) {
	var left func(T) bool
	var err error
	switch p.peek() {
	case "", ")", "OR":
		return func(T) bool { return true }, nil
	case "(":
		p.take()
		if left, err = p.or(); err == nil && p.take() != ")" {
			err = errors.New("a bracket is not closed")
		}
	default:
		left, err = p.operand()
	}
	if err != nil {
		return nil, err
	}
	if p.peek() == "AND" {
		p.take()
	}
	right, err := p.and()
	return func(v T) bool { return left(v) && right(v) }, err
}

var (
	wordRE   = regexp.MustCompile(`\w+`)
	endingRE = regexp.MustCompile(`(?:ations?|ing|ed|es|e|s)$`)
)

// stems returns the words of a text, crudely stemmed, with a space on both sides of each.
func stems(text string) string {
	var b strings.Builder
	for _, word := range wordRE.FindAllString(strings.ToLower(text), -1) {
		b.WriteString(" " + endingRE.ReplaceAllString(word, ""))
	}
	return b.String() + " "
}
