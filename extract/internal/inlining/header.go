package inlining

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// A header is a line of PrintCompilation.
type header struct {
	artifact.Compilation
	starts     bool // a compilation, as a native wrapper or a line on older code does not
	notEntrant bool
}

// header reads a PrintCompilation line, which has no time if it was logged:
//
//	1413   75 %  b  4       org.example.Cart::total @ 6 (38 bytes)
func (c *wordCursor) header(logged bool) (h header, ok bool) {
	try := *c
	numbers, flagsAt := try.headerColumns()
	if len(numbers) == 0 || len(numbers) > 3 || !strings.Contains(try.peek(), "::") {
		return h, false
	}
	h.Method = try.next()
	if len(numbers) == 3 || len(numbers) == 2 && !logged && flagsAt != 1 {
		numbers = numbers[1:]
	}
	if h.ID = numbers[0]; len(numbers) == 2 {
		h.Tier = numbers[1]
	}
	if h.OSR = try.accept("@"); h.OSR {
		try.integer()
	}
	bytes, sized := try.codeSize()
	if !sized {
		return h, false
	}
	if bytes != nil {
		h.Bytes = *bytes
	}
	if h.starts = bytes != nil && !try.accept("made") && !try.accept("COMPILE SKIPPED:"); !h.starts {
		try.accept("(static)")
		h.notEntrant = try.accept("not entrant") || strings.HasPrefix(try.rest(), " not entrant:")
	}
	*c = try
	return h, true
}

// headerColumns reads the numbers before the method, and says after how many of them the flags stood.
func (c *wordCursor) headerColumns() (numbers []int, flagsAt int) {
	flagsAt = -1
	for range 8 {
		if n, isNumber := c.integer(); isNumber {
			numbers = append(numbers, n)
		} else if word := c.peek(); len(numbers) > 0 && word != "" && strings.Trim(word, "%s!bn") == "" {
			c.next()
			flagsAt = len(numbers)
		} else {
			break
		}
	}
	return numbers, flagsAt
}
