package link

import (
	"slices"
	"strings"
	"sync"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

// Weights of the evidence for a cause.
const (
	hinted   = 1.0 // "seems related to"
	dated    = 2.0 // "fails since"
	blamed   = 3.0 // "caused by"
	titled   = 4.5
	recorded = 5.0 // by the tracker
	// JBS had no link for causes until 2024, and "relates to" stood in for it.
	related = 1.5
	// A suspect is a cause if it reaches this weight, and this share of the likeliest one's.
	convincing = 2.0
	rivalShare = 0.6
)

const symptom = "regression|regress|slow|slower|slowdown|worse|degrade|degradation|drop|increase|longer|leak|fail|failure|crash|broken|broke|" +
	"timeout|out|reproducible|reproduce|appear|start|began|happen|occur|exist|see|seen|observe|trigger|problem"

var causePhrases = []struct {
	weight  float64
	phrases *prose.Phrases
}{
	{blamed, prose.Compile(
		problem+" ..6 cause|introduce|trigger ~1 by|with|in ..6 "+reference,
		"this|it|that|which is|was|s|seems|looks|appears|has|got|may|might|must ~4 cause|introduce|trigger ~1 by|with|in ..6 "+reference,
		"regression|regress ..1 from|of|after|since|post|due|to ..5 "+reference,
		"regression|slowdown|degradation ..8 due|because ..4 "+reference,
		"broken|broke ~1 by|with ~3 "+reference,
		"culprit|cause is|was ..3 "+reference,
		"culprit : "+reference,
		"offending|guilty change|commit|changeset|patch ..3 "+reference,
		reference+" is|was|seems ~2 to blame",
		reference+" is|was|seems ~2 responsible",
		"this|it|regression|slowdown ~5 side effect of ~3 "+reference,
		"this|it|regression|slowdown ~4 fallout of|from ~3 "+reference,
		"revert|reverting|backing|undoing ~3 "+reference+" ..1 the regression|slowdown|problem ~1 disappears|away|gone",
		reference+" ~8 the|a|likely culprit",
		reference+" is|was ~2 the ~1 cause",
		"bisect|bisection|narrow|track|trace ~4 to|at ..3 "+reference,
		"first bad ..3 "+reference,
		reference+" ~2 cause|introduce|result !by ~6 regression|slowdown|degradation|leak|this|failure|issue|bug|problem|crash",
		reference+" ..8 which|that cause|introduce !by ~4 regression|slowdown|degradation",
		reference+" ~1 broke|breaks|regressed",
		"this|it ~2 start|began with|in|after ~3 "+reference,
		"this|it ~3 due to ~3 "+reference,
		"revert|reverting|backing|undoing ~7 "+reference+" ~4 fixes|restores|resolves|recovers|helps|solves",
	)},
	{dated, prose.Compile(
		symptom+" ~7 since|after ~3 "+reference,
		"since|after ~3 "+reference+" !: ..12 slow|slower|slowdown|worse|regress|regression|degrade|increase|longer|fail|failure|crash|broken|leak|timeout",
		"slower|worse|slowdown|regress|degrade ~4 with|by|due ~3 "+reference,
		reference+" ~1 made|makes ~6 slower|slow|worse|expensive",
	)},
	{hinted, prose.Compile(
		"related|relates|relation|due|linked to ~3 "+reference,
		"because ~12 "+reference,
		"add|introduce|change|rewritten|cause ~1 by|in|with ~4 "+reference,
		reference+" ~1 change|made|move|switch|took",
		reference+" ~7 introduce|add|replace|rewrote|remove !by|in",
		"revert|reverting|backout|backing|contains|without|before|since|after|suspect ~4 "+reference,
	)},
}

var (
	// opensWithBlame has no subject, since it follows from the title: "Caused by JDK-8292818."
	opensWithBlame = prose.Compile("cause|introduce ~1 by|in|with ..5 " + reference)
	hedge          = prose.Compile("seems|likely|probably|apparently|looks|like|to|be|most|afaics|,")
	// inTitle needs no symptom before "after": the whole title is one.
	inTitle = prose.Compile("after|since|post|following ~3 "+reference, reference+" cause|broke|breaks|introduce !by", "cause|introduce|broken by|in ~2 "+reference)
	// backporting speaks of the state of another repository, or of a test run's known failures.
	backporting = prose.Compile("gha|conflict|cleanly|clean|problemlist|problemlisted|prerequisite|resolved|trivial", "problem list")
	chore       = prose.Compile("remove|cleanup|clean|unused|obsolete|update|enable|problemlist|simplify|add|redo|unnecessary|redundant|dead")
	earlier     = prose.Compile("already")
	// citedTitle opens the title of another bug, whose cause is its own.
	citedTitle = prose.Compile("#bug :")
	bisecting  = prose.Compile("bisect|bisection|narrow|range")
	joiner     = prose.Compile("and|,")
)

// A suspect is a change that something in the thread blames.
type suspect struct {
	link   Link // with the weightiest evidence
	weight float64
	times  int
}

// causes weighs all that is said against each change, so that a passing
// suspicion does not stand beside the cause that the thread settled on.
func causes(t *thread.Thread, title prose.Title, said []*statement, known []Link) []Link {
	if title.Pushed {
		return nil
	}
	suspects := accuse(t, title, said)
	top := 0.0
	for _, l := range known {
		s := suspects[l.Target]
		switch {
		case l.Type == CausedBy:
			top = recorded + related
		case s != nil && l.Type == Relates:
			s.weight += related
		}
	}
	for _, s := range suspects {
		s.weight += min(float64(s.times-1)/2, 1) * min(s.weight/blamed, 1)
		top = max(top, s.weight)
	}
	var links []Link
	for _, s := range suspects {
		if s.weight >= convincing && s.weight >= rivalShare*top {
			links = append(links, s.link)
		}
	}
	return links
}

func accuse(t *thread.Thread, title prose.Title, said []*statement) map[string]*suspect {
	suspects := map[string]*suspect{}
	isRegression := sync.OnceValue(func() bool {
		return t.Issue != nil && slices.Contains(t.Issue.Labels, "regression") || classify.Thread(t).Class == classify.Regression
	})
	add := func(l Link, weight float64) {
		// A hint names a cause only where there is known to be one.
		if isLater(l.Target, t.ID) || slices.Contains(title.Bugs, l.Target) || weight == hinted && !isRegression() {
			return
		}
		s := suspects[l.Target]
		if s == nil {
			s = new(suspect)
			suspects[l.Target] = s
		}
		if s.times++; weight > s.weight {
			s.link, s.weight = l, weight
		}
	}
	if title.BackedOut != "" {
		add(Link{Type: CausedBy, Target: title.BackedOut, Evidence: t.Title, Post: t.Lead().Key}, titled)
	}
	for _, s := range said {
		if s.line == 0 && title.Backout || title.Review && !s.lead && !isRegression() {
			continue
		}
		for at, weight := range s.blame() {
			if weight > 0 {
				add(s.link(CausedBy, s.words[at]), weight)
			}
		}
	}
	return suspects
}

// blame returns the weight of what the statement says against each of its words.
func (s *statement) blame() []float64 {
	w := s.words
	if !slices.ContainsFunc(w, isReference) {
		return nil
	}
	weights := make([]float64, len(w))
	raise := func(phrases *prose.Phrases, weight float64) {
		for _, at := range asserted(phrases, w) {
			if !isAbout(w, at) {
				continue
			}
			for _, i := range listAt(w, at) {
				weights[i] = max(weights[i], weight)
			}
		}
	}
	if s.line == 0 && !chore.In(w[:min(len(w), 3)]) {
		raise(inTitle, titled)
	}
	if start, _, ok := opensWithBlame.Find(w); ok && !slices.ContainsFunc(w[:start], func(x prose.Word) bool { return !hedge.In(prose.Words{x}) }) {
		raise(opensWithBlame, blamed)
	}
	for _, c := range causePhrases {
		if strings.HasSuffix(s.text, "?") {
			c.weight = hinted
		}
		raise(c.phrases, c.weight)
	}
	return weights
}

// isAbout reports whether the clause that holds w[at] is about the thread's own problem.
func isAbout(w prose.Words, at int) bool {
	return !aside.Before(w, at, 14) && !earlier.In(w[:at]) && !backporting.In(w) && !citedTitle.In(w[:at])
}

// listAt returns the references in "JDK-1 and JDK-2". More than three, or
// several from a bisection, are a range of commits, of which most are innocent.
func listAt(w prose.Words, at int) []int {
	const longest = 3
	list := []int{at}
	for i := at + 1; i < len(w) && (isReference(w[i]) || joiner.In(w[i:i+1]) || w[i].Stem == "or"); i++ {
		if w[i].Stem == "or" {
			return nil
		}
		if isReference(w[i]) {
			list = append(list, i)
		}
	}
	if len(list) > longest || len(list) > 1 && bisecting.In(w[:at]) {
		return nil
	}
	return list
}

// isLater reports whether bug was filed after the issue id, which it then cannot have caused.
func isLater(bug, id string) bool {
	return strings.HasPrefix(bug, "JDK-") && strings.HasPrefix(id, "JDK-") && len(bug) == len(id) && bug >= id
}
