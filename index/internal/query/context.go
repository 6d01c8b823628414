package query

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/analyze"
	"github.com/perflore/perflore/index/internal/filter"
)

// The functions here read a query's words in the light of their neighbours.

// readReleases takes the number in "slow on 21" or "from 11 to 17" for a JDK too.
func readReleases(words []word) {
	prepositions := []string{"on", "in", "since", "from", "to", "than", "with"}
	for i := 1; i < len(words); i++ {
		v, n := jdk.Scan(words[i].typed)
		if n > 0 && n == len(words[i].typed) && slices.Contains(prepositions, strings.ToLower(words[i-1].typed)) {
			words[i].or(release(v).strict)
			words[i].release = true
		}
	}
}

// excuse lets a thread's class stand in for a "slow" that is typed beside other
// words. A bug titled "Improve heap dump performance" need never say it.
func excuse(words []word) {
	if !slices.ContainsFunc(words, func(w word) bool { return !w.stop && !w.isComplaint() }) {
		return
	}
	slow := []string{"slow"}
	names := append(analyze.Synonyms(slow), slow)
	for i, w := range words {
		if slices.ContainsFunc(names, func(name []string) bool { return slices.Equal(name, w.terms) }) {
			words[i].or(filter.Is("class", "performance"))
			words[i].or(filter.Is("class", "regression"))
		}
	}
}

// relate gives each word its synonyms, and those of the runs of words that it is in:
// both words of "escape analysis" are satisfied by "EA", and share its score.
func relate(words []word) {
	const longestName = 4 // words
	for i := range words {
		for _, other := range analyze.Synonyms([]string{words[i].whole}) {
			words[i].or(text(other...).Boosted(synonymWeight))
		}
		var run []string
		sharers := 0
		for j := i; j < min(len(words), i+longestName); j++ {
			run = append(run, words[j].terms...)
			if !words[j].stop {
				sharers++
			}
			for _, other := range analyze.Synonyms(run) {
				for k := i; k <= j; k++ {
					words[k].or(text(other...).Boosted(synonymWeight / float64(max(1, sharers))))
				}
			}
		}
	}
}
