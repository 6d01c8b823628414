package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
)

// mostSpellings bounds how many texts a part of a pattern is expanded to.
const mostSpellings = 32

// stemsOf returns texts of which every match holds one, and none holds another.
func stemsOf(re *syntax.Regexp) []string {
	all := required(re)
	if shortest(all) == 0 {
		panic("pattern: a match of " + re.String() + " needs no particular text")
	}
	slices.Sort(all)
	all = slices.Compact(all)
	return slices.DeleteFunc(slices.Clone(all), func(stem string) bool {
		return slices.ContainsFunc(all, func(other string) bool { return other != stem && strings.Contains(stem, other) })
	})
}

// required returns texts of which every match holds one. One of them is empty
// if nothing is required.
func required(re *syntax.Regexp) (stems []string) {
	if all := spellings(re); all != nil {
		return all
	}
	switch {
	case re.Op == syntax.OpAlternate:
		for _, sub := range re.Sub {
			stems = append(stems, required(sub)...)
		}
		return stems
	case re.Op == syntax.OpConcat:
		return longestRun(re.Sub)
	case re.Op == syntax.OpCapture, re.Op == syntax.OpPlus, re.Op == syntax.OpRepeat && re.Min > 0:
		return required(re.Sub[0])
	}
	return []string{""}
}

// longestRun picks, of a sequence, the stretch whose stems are longest.
func longestRun(parts []*syntax.Regexp) []string {
	best, run := []string{""}, []string{""}
	for _, part := range parts {
		own := required(part)
		for _, stems := range [][]string{own, product(run, spellings(part))} {
			if shortest(stems) > shortest(best) {
				best = stems
			}
		}
		if run = product(run, spellings(part)); run == nil {
			if run = spellings(part); run == nil {
				run = []string{""}
			}
		}
	}
	return best
}

// spellings returns all that re matches, in lower case, or nil if that is much.
func spellings(re *syntax.Regexp) (all []string) {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary:
		return []string{""}
	case syntax.OpLiteral:
		all = []string{""}
		for _, r := range re.Rune {
			if r > unicode.MaxASCII && re.Flags&syntax.FoldCase != 0 && unicode.SimpleFold(r) != r {
				return nil
			}
			all[0] += spell(r)
		}
	case syntax.OpCharClass:
		for ends := range slices.Chunk(re.Rune, 2) {
			for r := ends[0]; r <= ends[1] && len(all) <= mostSpellings; r++ {
				all = append(all, spell(r))
			}
		}
	case syntax.OpCapture, syntax.OpConcat:
		all = []string{""}
		for _, sub := range re.Sub {
			all = product(all, spellings(sub))
		}
	case syntax.OpAlternate, syntax.OpQuest:
		if re.Op == syntax.OpQuest {
			all = []string{""}
		}
		for _, sub := range re.Sub {
			own := spellings(sub)
			if all = append(all, own...); own == nil {
				return nil
			}
		}
	}
	if len(all) > mostSpellings {
		return nil
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func spell(r rune) string {
	if r <= unicode.MaxASCII {
		r = unicode.ToLower(r)
	}
	return string(r)
}

// product returns each head before each tail, or nil if those are too many.
func product(heads, tails []string) (all []string) {
	if len(heads)*len(tails) > mostSpellings {
		return nil
	}
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}

func shortest(stems []string) int {
	if stems == nil {
		return 0
	}
	return len(slices.MinFunc(stems, func(a, b string) int { return len(a) - len(b) }))
}
