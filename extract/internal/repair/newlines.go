package repair

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
)

// runTogether is the length past which a line may be several that lost their
// newlines, as when an archive shows a text part as one HTML paragraph.
const runTogether = 120

// A word is s[start:end] of its line; gap is where the blanks before it begin.
type word struct{ gap, start, end int }

// A cursor walks the words of a line, seeing a little way to each side, so
// that a huge line costs no memory.
type cursor struct {
	s     string
	words [2*reach + 1]word
}

const reach = 4

func (c *cursor) advance() bool {
	copy(c.words[:], c.words[1:])
	w := word{gap: c.words[2*reach].end}
	for w.start = w.gap; w.start < len(c.s) && (c.s[w.start] == ' ' || c.s[w.start] == '\t'); {
		w.start++
	}
	for w.end = w.start; w.end < len(c.s) && c.s[w.end] != ' ' && c.s[w.end] != '\t'; {
		w.end++
	}
	c.words[2*reach] = w
	return c.words[reach].start < len(c.s)
}

// at returns the word n places from the current one, or "".
func (c *cursor) at(n int) string { return c.s[c.words[reach+n].start:c.words[reach+n].end] }

// before returns the break that would put that word at the start of a line.
func (c *cursor) before(n int) int { return c.words[reach+n].gap }

// A record tells where the lines of one format began. Its find returns the
// break, if any, that the current word shows, and whether it proves a record.
type record struct {
	signs []string // any such line has these,
	times int      // at least so often
	least int      // records that prove the newlines lost
	find  func(c *cursor) (at int, proof bool)
}

var records = []record{
	{[]string{"avgt", "thrpt", " ss ", " sample ", "Units"}, 2, 3, jmhBreak},
	{[]string{" @ "}, 1, 2, callBreak},
	{[]string{" 0x"}, 2, 3, instructionBreak},
	{[]string{"time elapsed", "task-clock", " insn"}, 1, 2, counterBreak},
	{[]string{"real "}, 1, 3, shellTimeBreak},
}

// lostBreaks returns the offsets in s, in order, at which a line began.
func lostBreaks(s string) []int {
	if len(s) <= runTogether {
		return nil
	}
	var all []int
	for _, r := range records {
		times := 0
		for _, sign := range r.signs {
			times += strings.Count(s, sign)
		}
		if times < r.times {
			continue
		}
		breaks, proofs := all, 0
		for c := (&cursor{s: s}); c.advance(); {
			if c.at(0) == "" {
				continue
			}
			at, proof := r.find(c)
			if at > 0 && at < len(s) {
				breaks = append(breaks, at)
			}
			if proof {
				proofs++
			}
		}
		if proofs >= r.least {
			all = breaks
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Benchmark Mode Cnt Score Error Units A.b avgt 5 1.2 ± 0.1 ns/op A.c avgt ...
func jmhBreak(c *cursor) (int, bool) {
	switch w := c.at(0); {
	case w == "Benchmark" && (c.at(1) == "Mode" || strings.HasPrefix(c.at(1), "(")):
		return c.before(0), true
	case w == "Units" && strings.EqualFold(c.at(-1), "Error") && c.at(1) != "Score" && c.at(1) != "|":
		return c.before(1), true
	case isNumber(c.at(-1)) || strings.HasPrefix(c.at(-1), "10"):
		next := c.at(1)
		unit := strings.HasSuffix(w, "/op") || strings.HasPrefix(w, "ops/") || w == "MB/sec" || w == "counts" ||
			w == "ms" && strings.Contains(next, ".")
		if unit && (next == "" || next[0]|0x20 >= 'a' && next[0]|0x20 <= 'z') {
			return c.before(1), true
		}
	}
	return 0, false
}

// @ 3 a.B::c (5 bytes) accessor @ 9 a.B::d (70 bytes) too big
func callBreak(c *cursor) (int, bool) {
	if c.at(0) == "@" && isNumber(c.at(1)) && strings.Contains(c.at(2), "::") {
		return c.before(0), true
	}
	return 0, false
}

// 1.20% 0x00007f01: mov %eax,%ebx 0x00007f03: inc %ebx
func instructionBreak(c *cursor) (int, bool) {
	if w := c.at(0); len(w) < 9 || !strings.HasPrefix(w, "0x") || !strings.HasSuffix(w, ":") {
		return 0, false
	}
	n := 0
	for n > 1-reach && (isPercent(c.at(n-1)) || c.at(n-1) != "" && strings.Trim(c.at(n-1), "│╭╰↗↘|?") == "") {
		n--
	}
	return c.before(n), true
}

// 1,402 instructions # 0.86 insns per cycle ( +- 0.05% ) 0.03 seconds time elapsed After:
func counterBreak(c *cursor) (int, bool) {
	w, next := c.at(0), c.at(1)
	switch {
	case w == "Performance" && next == "counter", w == "<not":
		return c.before(0), false
	case strings.HasSuffix(w, "%)") || w == ")" && isPercent(c.at(-1)) || w == "elapsed" ||
		c.at(-1) == "seconds" && w != "time":
		if next != "" && next[0] != '(' {
			return c.before(1), false
		}
	case isNumber(w) && c.at(-1) != "#" &&
		(next == "seconds" || next == "msec" || c.at(2) == "#" || c.at(2) == "(msec)" || c.at(2) == "("):
		n := 0
		if c.at(-1) == "+-" {
			if next != "seconds" {
				break
			}
			n = -2
		}
		for n > 1-reach && isGroup(c.at(n)) && len(c.at(n-1)) <= 3 && isNumber(c.at(n-1)) {
			n--
		}
		return c.before(n), true
	}
	return 0, false
}

// real 0m7.914s user 0m11.208s sys 0m1.732s
func shellTimeBreak(c *cursor) (int, bool) {
	named := func(n int) bool {
		w, next := c.at(n), c.at(n+1)
		return (w == "real" || w == "user" || w == "sys") && strings.HasSuffix(next, "s") && isNumber(next[:1])
	}
	if named(0) || named(-2) {
		return c.before(0), named(0)
	}
	return 0, false
}

func isNumber(w string) bool {
	return w != "" && figure.IsDigit(w[0]) && strings.Trim(w, "0123456789.,") == ""
}

// isGroup reports whether w can follow a blank inside a number, as in "3 160".
func isGroup(w string) bool {
	return isNumber(w) && (len(w) == 3 || strings.IndexByte(w, ',') == 3)
}

func isPercent(w string) bool {
	return strings.HasSuffix(w, "%") && isNumber(w[:len(w)-1])
}
