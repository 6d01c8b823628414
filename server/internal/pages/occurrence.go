package pages

import (
	"fmt"

	"github.com/perflore/perflore/index"
)

// A showing is a post that has an artifact, however often.
type showing struct {
	index.Occurrence // the first
	times            int
}

// Posts lists each post that shows the artifact once.
func (v *artifactView) Posts() (all []*showing) {
	byPost := map[string]*showing{}
	for _, o := range v.Occurrences {
		if byPost[o.Post] == nil {
			byPost[o.Post] = &showing{Occurrence: o}
			all = append(all, byPost[o.Post])
		}
		byPost[o.Post].times++
	}
	return all
}

// Where gives the place in the post: "line 6", "3 times from line 58, quoted".
func (s *showing) Where() string {
	where := fmt.Sprintf("lines %d–%d", s.FirstLine, s.LastLine)
	if s.times > 1 {
		where = fmt.Sprintf("%d times from line %d", s.times, s.FirstLine)
	} else if s.FirstLine == s.LastLine {
		where = fmt.Sprint("line ", s.FirstLine)
	}
	if s.QuoteDepth > 0 {
		return where + ", quoted"
	}
	return where
}
