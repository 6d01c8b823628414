package prose

import "strings"

// Cues are beginnings of words, looked for in one pass without regard to case.
type Cues struct {
	byPair [26 * 26][]string
}

// NewCues takes beginnings in lower case, of two letters or more, separated by space.
func NewCues(beginnings string) *Cues {
	c := new(Cues)
	for cue := range strings.FieldsSeq(beginnings) {
		c.byPair[pair(cue)] = append(c.byPair[pair(cue)], cue)
	}
	return c
}

func pair(s string) int { return int(s[0]|0x20-'a')*26 + int(s[1]|0x20-'a') }

// In reports whether a word of text starts with one of the cues.
func (c *Cues) In(text string) bool {
	for i := 0; i+1 < len(text); i++ {
		if !isLetter(text[i]) || !isLetter(text[i+1]) {
			continue
		}
		for _, cue := range c.byPair[pair(text[i:])] {
			if end := i + len(cue); end <= len(text) && text[end-1]|0x20 == cue[len(cue)-1] && strings.EqualFold(text[i:end], cue) {
				return true
			}
		}
		for i += 2; i < len(text) && isLetter(text[i]); i++ {
		}
	}
	return false
}
