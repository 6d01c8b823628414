package prose

import (
	"math"
	"strings"
)

// Cues are beginnings of words, looked for in one pass without regard to case.
type Cues struct {
	byPair [26 * 26][]string
	thirds [26 * 26]uint32 // the letters that may follow each pair: most words stop here
}

// NewCues takes beginnings in lower case, of two letters or more, separated by space.
func NewCues(beginnings string) *Cues {
	c := new(Cues)
	for cue := range strings.FieldsSeq(beginnings) {
		c.byPair[pair(cue)] = append(c.byPair[pair(cue)], cue)
		if c.thirds[pair(cue)] |= third(cue); len(cue) == 2 {
			c.thirds[pair(cue)] = math.MaxUint32
		}
	}
	return c
}

func pair(s string) int { return int(s[0]|0x20-'a')*26 + int(s[1]|0x20-'a') }

func third(s string) uint32 {
	if len(s) < 3 {
		return 1
	}
	return 1 << (s[2] % 32)
}

// In reports whether a word of text starts with one of the cues.
func (c *Cues) In(text string) bool {
	for i := 0; i+1 < len(text); i++ {
		if !isLetter(text[i]) || !isLetter(text[i+1]) {
			continue
		}
		if word := text[i:]; c.thirds[pair(word)]&third(word) != 0 && c.opens(word) {
			return true
		}
		for i < len(text) && isLetter(text[i]) {
			i++
		}
	}
	return false
}

func (c *Cues) opens(text string) bool {
	for _, cue := range c.byPair[pair(text)] {
		if len(cue) <= len(text) && strings.EqualFold(text[:len(cue)], cue) {
			return true
		}
	}
	return false
}

// InUnquoted is [Cues.In] for the lines of a post that are not quoted.
func (c *Cues) InUnquoted(body string) bool {
	for line := range strings.Lines(body) {
		if line[0] != '>' && c.In(line) {
			return true
		}
	}
	return false
}
