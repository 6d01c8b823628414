package query

import (
	"regexp"
	"strings"
)

// signs are what programmers type for the operators.
var signs = map[string]*regexp.Regexp{"AND": regexp.MustCompile(`^&&`), "OR": regexp.MustCompile(`^\|+`)}

// operator consumes AND, OR or NOT, or its sign, if an operand follows.
func (p *parser) operator(name string) bool {
	n := max(p.wordOperator(name), p.signOperator(name))
	operand := trimSpace(p.rest()[n:])
	if n == 0 || operand == "" || operand[0] == ')' {
		return false
	}
	p.at = len(p.Text) - len(operand)
	return true
}

// wordOperator returns the length of an operator's name, or 0. In lower case it is a word, except before a filter.
func (p *parser) wordOperator(name string) int {
	rest := p.rest()
	if len(rest) <= len(name) || !strings.EqualFold(rest[:len(name)], name) {
		return 0
	}
	operand := trimSpace(rest[len(name):])
	if operand == rest[len(name):] && operand[0] != '(' { // the start of a longer word
		return 0
	}
	if rest[:len(name)] != name && p.within == nil && !startsWithFilter(negationRE.ReplaceAllString(operand, "")) {
		return 0
	}
	return len(name)
}

// signOperator returns the length of an operator's sign, or 0. A pasted row of a table, "| a | b |", has none.
func (p *parser) signOperator(name string) int {
	if sign := signs[name]; sign != nil && !strings.HasPrefix(trimSpace(p.Text), "|") {
		return len(sign.FindString(p.rest()))
	}
	return 0
}

// tightBar consumes the bar of g1|zgc.
func (p *parser) tightBar() bool {
	after := p.rest()[p.signOperator("OR"):]
	return after != p.rest() && after == trimSpace(after) && !negatedRE.MatchString(after) && p.operator("OR")
}

// startsWithOperator reports whether text might join itself to what is put before it.
var startsWithOperator = regexp.MustCompile(`^(?i:OR|AND|\||&&)`).MatchString
