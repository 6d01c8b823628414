package inlining

import (
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// LogSigns tell a JVM's own output from the excerpts that people put into mail.
type LogSigns struct {
	headers, calls int
	// Without headers, a new compilation shows in the index of the outermost calls, which falls back.
	// People part their excerpts with blank lines or words, so only an unbroken stretch counts.
	stretch      stretch
	mostRestarts int
}

type stretch struct{ margin, bci, restarts int }

// Any one of these makes a whole log.
const (
	enoughHeaders  = 50
	enoughCalls    = 1000
	enoughRestarts = 10
)

// Enough reports whether the text so far is a whole log.
func (s *LogSigns) Enough() bool {
	return s.headers >= enoughHeaders || s.calls >= enoughCalls || s.headers == 0 && s.mostRestarts >= enoughRestarts
}

// Count looks at some more whole lines.
func (s *LogSigns) Count(text string) {
	for line := range strings.Lines(text) {
		before, _, named := strings.Cut(line, "::")
		switch lead := lex.TrimBlanks(before); {
		case !named && line[0] != ' ' && line[0] != '[':
			s.stretch = stretch{}
		case !named || lead == "" || !strings.Contains(line, " bytes)") || lead[0] == '>':
		case strings.Contains(lead, "@ "):
			s.calls++
			s.stretch.add(before[logPrefixEnd(before):])
			s.mostRestarts = max(s.mostRestarts, s.stretch.restarts)
		case figure.HasDigit(lead):
			s.headers++
		}
	}
}

func (s *stretch) add(call string) {
	const leastMargin = 20 // a JVM leaves room for the columns of a header
	lead, rest, _ := strings.Cut(call, "@ ")
	index, _ := lex.CutWord(rest)
	bci, err := strconv.Atoi(index)
	if err != nil || len(lead) < leastMargin || !isCallLead(lead) || s.margin > 0 && len(lead) > s.margin {
		return
	}
	// C2 does not take one method's branches in order either, but its steps back are short.
	if len(lead) == s.margin && 2*bci < s.bci {
		s.restarts++
	}
	s.margin, s.bci = len(lead), bci
}
