package filter

import (
	"strings"

	"github.com/perflore/perflore/extract"
)

// These filters' values name code: benchmarks, methods and instructions.

func benchmarks(s *subject) (names []string) {
	for _, a := range s.artifacts {
		for _, row := range a.Rows {
			names = append(names, Symbol(row.Benchmark))
		}
	}
	return names
}

func methods(s *subject) []string {
	names := s.mentioned(extract.SymbolMention)
	for _, a := range s.artifacts {
		for _, name := range a.Symbols() {
			names = append(names, Symbol(name))
		}
	}
	return names
}

func failedCallees(s *subject) (names []string) {
	for _, c := range s.failedCalls() {
		names = append(names, Symbol(c.Method))
	}
	return names
}

func failureReasons(s *subject) (reasons []string) {
	for _, c := range s.failedCalls() {
		reasons = append(reasons, c.Reason)
	}
	return reasons
}

func (s *subject) failedCalls() (calls []extract.Call) {
	for _, a := range s.artifacts {
		for _, c := range a.Calls {
			if !c.Inlined {
				calls = append(calls, c)
			}
		}
	}
	return calls
}

func mnemonics(s *subject) (all []string) {
	for _, a := range s.artifacts {
		for _, in := range a.Instructions {
			all = append(all, strings.ToLower(in.Mnemonic))
		}
	}
	return all
}
