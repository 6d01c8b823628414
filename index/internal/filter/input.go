package filter

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// An Input is all that a thread's values are computed from.
type Input struct {
	Thread  *thread.Thread // extracted
	Verdict fact.Verdict
	Facts   fact.Facts
}

// MaxValues bounds one filter of one thread, such as the names in a vast table.
const MaxValues = 10_000

// Values returns a thread's values by filter, sorted. cut names the filters that had more than [MaxValues].
func Values(in Input) (values map[string][]string, cut []string) {
	s, values := newSubject(in), map[string][]string{}
	for _, table := range [][]Filter{All, unlisted} {
		for _, f := range table {
			if f.values == nil {
				continue
			}
			found := distinct(f.values(s))
			if len(found) > MaxValues {
				found, cut = found[:MaxValues], append(cut, f.Name)
			}
			if len(found) > 0 {
				values[f.Name] = found
			}
		}
	}
	slices.Sort(cut)
	return values, cut
}

// distinct sorts terms in place, and drops repeats and "".
func distinct(terms []string) []string {
	slices.Sort(terms)
	return slices.DeleteFunc(slices.Compact(terms), func(t string) bool { return t == "" })
}

// A subject is an Input, with what several filters read gathered once.
type subject struct {
	Input
	issue     *ingest.Issue  // empty if the thread has none
	posts     []*thread.Post // those that people wrote
	mentions  []extract.Mention
	artifacts []extract.Artifact
}

func newSubject(in Input) *subject {
	s := &subject{Input: in, issue: in.Thread.Issue}
	if s.issue == nil {
		s.issue = &ingest.Issue{}
	}
	for _, p := range in.Thread.Posts {
		if p.Bot {
			continue
		}
		s.posts = append(s.posts, p)
		s.artifacts = append(s.artifacts, p.Report.Artifacts...)
		s.mentions = append(s.mentions, p.Report.Mentions...)
		if !strings.HasPrefix(p.Title, "Re: ") {
			s.mentions = append(s.mentions, extract.Mentions(p.Title)...)
		}
	}
	return s
}

func (s *subject) mentioned(kind extract.MentionKind) (values []string) {
	for _, m := range s.mentions {
		if m.Kind == kind {
			values = append(values, m.Value)
		}
	}
	return values
}
