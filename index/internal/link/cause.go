package link

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/blame"
	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

// weights are those of one accusation.
var weights = map[blame.Strength]float64{
	blame.Hinted: 1, blame.Described: 1, blame.Implied: 2, blame.Dated: 2, blame.Stated: 3, blame.Titled: 4.5,
}

const (
	// recorded is the weight of a cause that the tracker links, against which prose must compete.
	recorded = 6.5
	// JBS had no link for causes until 2024, and "relates to" stood in for it.
	relatedBonus = 1.0
	// Each repetition adds this share of an accusation's weight, up to mostRepeats.
	repeatShare = 1.0 / 6
	mostRepeats = 2
	// A suspect is a cause if it reaches this weight, and this share of the likeliest one's.
	convincing = 2.0
	rivalShare = 0.6
)

// A suspect is a change that something in the thread blames.
type suspect struct {
	link     fact.Link // with the firmest evidence
	strength blame.Strength
	repeats  int
	related  bool // by the tracker
	guessed  bool // all that blames it was offered as an opinion
	lastPost int  // the place in the thread of the last post that blames it
}

func (s *suspect) weight() float64 {
	weight := weights[s.strength] * (1 + repeatShare*float64(min(s.repeats, mostRepeats)))
	if s.related {
		weight += relatedBonus
	}
	return weight
}

func (s *suspect) isHinted() bool { return s.strength <= blame.Described }
func (s *suspect) isCommit() bool { return strings.HasPrefix(s.link.Target, fact.CommitPrefix) }

// An inquiry gathers all that a thread says for and against each change.
type inquiry struct {
	thread       *thread.Thread
	title        prose.Title
	isRegression bool
	suspects     map[string]*suspect
	last         []fact.Link // what the last statement blamed
}

// causes returns the changes that the thread settles on, so that a passing
// suspicion does not stand beside them.
func causes(t *thread.Thread, v fact.Verdict, title prose.Title, said []*statement, known []fact.Link) []fact.Link {
	if title.Pushed {
		return nil
	}
	isLabelled := t.Issue != nil && slices.Contains(t.Issue.Labels, "regression")
	q := inquiry{thread: t, title: title, suspects: map[string]*suspect{}}
	q.isRegression = isLabelled || v.Class == classify.Regression
	if title.BackedOut != "" {
		q.accuse(fact.Link{Type: CausedBy, Target: title.BackedOut, Evidence: t.Title, Post: t.Lead().Key}, blame.Titled, 0)
	}
	for i, s := range said {
		if i > 0 && said[i-1].post == s.post && blame.IsCauseHeading(said[i-1].words) {
			headed := *s
			headed.words = slices.Concat(said[i-1].words, s.words)
			s = &headed
		}
		q.hear(s)
		if v.Class == classify.Regression {
			q.hearPronoun(said, i)
		}
	}
	if len(q.suspects) <= 1 && (title.Backout || blame.IsRevert(said[0].words)) && (q.isRegression || tellsTrouble(t)) {
		q.suspectReverted(said)
	}
	if v.Class == classify.Regression && len(q.suspects) == 0 {
		q.suspectOnlyChange(said)
	}
	return q.settle(known)
}

// tellsTrouble reports whether the opening post does. A change is also taken back because it is no longer needed.
func tellsTrouble(t *thread.Thread) bool {
	lead := t.Lead()
	return slices.ContainsFunc(prose.Sentences(lead.Body, lead.Report.Artifacts, false), func(s prose.Sentence) bool {
		return blame.TellsTrouble(s.Words(lead.Report.Mentions, nil))
	})
}

// suspectReverted blames the change that the opening post takes back: "Reverts #12".
func (q *inquiry) suspectReverted(said []*statement) {
	for _, s := range said {
		changes := slices.DeleteFunc(slices.Clone(s.words), func(w prose.Word) bool { return !blame.IsChange(w) })
		if s.lead && s.line > 0 && len(changes) == 1 && blame.IsRevert(s.words) {
			if l, ok := s.causeLink(changes[0]); ok {
				q.accuse(l, blame.Dated, s.order)
			}
		}
	}
}

// suspectOnlyChange suspects the one change that a thread names, if its post tells of a search for the cause.
func (q *inquiry) suspectOnlyChange(said []*statement) {
	var naming *statement
	var only fact.Link
	for _, s := range said {
		for _, w := range s.words {
			if !blame.IsChange(w) {
				continue
			}
			l, _ := s.causeLink(w)
			if naming != nil && l.Target != only.Target || l.Target == "" || !blame.IsNeutral(s.words) {
				return
			}
			naming, only = s, l
		}
	}
	isSearch := func(s *statement) bool { return s.post == naming.post && blame.IsSearch(s.words) }
	if naming != nil && slices.ContainsFunc(said, isSearch) {
		q.accuse(only, blame.Described, naming.order)
	}
}

func (q *inquiry) hear(s *statement) {
	q.followUp(s)
	q.last = nil
	against := q.read(s)
	isStated, isGuess := slices.Contains(against, blame.Stated), blame.IsGuess(s.words)
	if isStated && blame.IsCorrection(s.words) {
		maps.DeleteFunc(q.suspects, func(_ string, old *suspect) bool { return old.strength < blame.Titled })
	} else if slices.ContainsFunc(against, isFirm) && !isGuess || blame.IsRecantation(s.words) {
		maps.DeleteFunc(q.suspects, func(_ string, old *suspect) bool { return old.guessed })
	}
	for at, strength := range against {
		if strength == blame.None {
			continue
		}
		if l, ok := s.causeLink(s.words[at]); ok {
			isNew := q.suspects[l.Target] == nil
			q.accuse(l, strength, s.order)
			if accused := q.suspects[l.Target]; accused != nil {
				accused.guessed = (isNew || accused.guessed) && (isGuess || strength < blame.Implied)
			}
			if strength > blame.None {
				q.last = append(q.last, l)
			}
		}
	}
}

func isFirm(s blame.Strength) bool { return s >= blame.Dated }

// hearPronoun hears a sentence that points at a change beside it. Only plain blame or acquittal counts.
func (q *inquiry) hearPronoun(said []*statement, i int) {
	s := *said[i]
	var before, next prose.Words
	// One sentence that carries on about the change may stand between.
	for _, earlier := range slices.Backward(said[max(0, i-2):i]) {
		if earlier.line == 0 || earlier.post != s.post && (q.title.Review || before != nil) {
			break
		}
		if before = slices.Concat(earlier.words, before); slices.ContainsFunc(before, blame.IsChange) {
			break
		}
	}
	if i+1 < len(said) && said[i+1].post == s.post {
		next = said[i+1].words
	}
	if s.words = blame.Resolve(before, s.words, next); s.words == nil || s.line == 0 {
		return
	}
	for at, strength := range blame.Sentence(s.words) {
		if strength != blame.Stated && strength != blame.Cleared {
			continue
		}
		if l, ok := s.causeLink(s.words[at]); ok {
			q.accuse(l, strength, s.order)
		}
	}
}

// followUp hears a sentence that carries on from the one before, which named one change.
func (q *inquiry) followUp(s *statement) {
	if len(q.last) != 1 || q.last[0].Post != s.post.Key {
		return
	}
	switch l := q.last[0]; {
	case blame.IsRetraction(s.words):
		q.accuse(l, blame.Cleared, s.order)
	case blame.IsConsequence(s.words):
		l.Evidence += " " + prose.Clip(s.text, longestEvidence)
		q.accuse(l, blame.Implied, s.order)
	}
}

func (q *inquiry) read(s *statement) []blame.Strength {
	switch {
	case s.line == 0 && q.title.Backout: // the title is that of the change taken back
	case s.line == 0:
		return blame.Title(s.words)
	case s.lead || !q.title.Review || q.isRegression: // reviewers of other changes speak of other problems
		return blame.Sentence(s.words)
	}
	return nil
}

// causeLink fails for a change that has no key, such as a JEP.
func (s *statement) causeLink(w prose.Word) (l fact.Link, ok bool) {
	l = s.link(CausedBy, w)
	if w.Stem != prose.Commit {
		return l, isReference(w) && l.Target != ""
	}
	hash, _, _ := strings.Cut(path.Base(w.Value), "#")
	l.Target = fact.CommitPrefix + strings.ToLower(hash)
	return l, prose.IsHash(strings.ToLower(hash))
}

func (q *inquiry) accuse(l fact.Link, strength blame.Strength, post int) {
	s := q.suspects[l.Target]
	switch {
	case strength == blame.Cleared:
		delete(q.suspects, l.Target)
	case isLater(l.Target, q.thread.ID), slices.Contains(q.title.Bugs, l.Target):
	case strength < blame.Dated && !q.isRegression: // a hint names a cause only where there is known to be one
	case s == nil:
		q.suspects[l.Target] = &suspect{link: l, strength: strength, lastPost: post}
	default:
		s.repeats, s.lastPost = s.repeats+1, post
		if strength > s.strength {
			s.link, s.strength = l, strength
		}
	}
}

func (q *inquiry) settle(known []fact.Link) []fact.Link {
	top := 0.0
	for _, l := range known {
		if l.Type == CausedBy {
			top = recorded
		} else if s := q.suspects[l.Target]; s != nil && l.Type == Relates {
			s.related = true
		}
	}
	// What a change did is told for a reason, if there is no more than a hint against any other.
	left := slices.DeleteFunc(slices.Collect(maps.Values(q.suspects)), func(s *suspect) bool {
		return s.weight() < convincing && s.strength != blame.Described
	})
	if len(left) > 1 {
		left = slices.DeleteFunc(left, func(s *suspect) bool { return s.weight() < convincing })
	}
	left = lastHinted(unless(unless(left, (*suspect).isHinted), (*suspect).isCommit))
	for _, s := range left {
		top = max(top, s.weight())
	}
	var links []fact.Link
	for _, s := range left {
		if s.weight() >= rivalShare*top {
			links = append(links, s.link)
		}
	}
	return links
}

// unless drops the lesser suspects if there are others. A hint yields to an
// accusation, and a commit to a bug, which is most often its other name.
func unless(all []*suspect, isLesser func(*suspect) bool) []*suspect {
	if rest := slices.DeleteFunc(slices.Clone(all), isLesser); len(rest) > 0 {
		return rest
	}
	return all
}

// lastHinted keeps, of several guesses, those at which the discussion arrives.
func lastHinted(all []*suspect) []*suspect {
	last := 0
	for _, s := range all {
		last = max(last, s.lastPost)
	}
	return slices.DeleteFunc(all, func(s *suspect) bool { return s.isHinted() && s.lastPost < last })
}

// isLater reports whether bug was filed after the issue id, which it then cannot have caused.
func isLater(bug, id string) bool {
	return strings.HasPrefix(bug, "JDK-") && strings.HasPrefix(id, "JDK-") && len(bug) == len(id) && bug >= id
}
