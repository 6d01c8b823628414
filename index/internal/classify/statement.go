package classify

import (
	"slices"
	"strings"
	"sync"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

// A statement is a title or a sentence, with what it says of a cost.
type statement struct {
	prose.Sentence
	words    prose.Words
	place    place
	isLate   bool // it is in a reply, even one that was saved as part of the opening post
	post     *thread.Post
	spoken   meaning // even if denied or supposed
	asserted meaning
}

type place int

const (
	inTitle place = iota
	inLead
	inReply
)

func (s *statement) speaksOf(m meaning) bool { return s.spoken&m != 0 }
func (s *statement) asserts(m meaning) bool  { return s.asserted&m != 0 }
func (s *statement) isQuestion() bool        { return strings.HasSuffix(s.Raw, "?") }

// isListed reports whether the statement is an item of a list, or a quote.
func (s *statement) isListed() bool {
	return s.Quoted || strings.HasPrefix(s.Raw, "- ") || strings.HasPrefix(s.Raw, "* ") ||
		strings.HasPrefix(s.Raw, "<li>")
}

// isTriage recognises HotSpot's line of "impact, likelihood, workaround".
func (s *statement) isTriage() bool { return strings.HasPrefix(s.Raw, "ILW") }

// A reading is a thread, with the statements that its people made.
type reading struct {
	*thread.Thread
	title      prose.Title
	statements []*statement // the title's first, unless it is that of a change taken back
	measures   []measure
	spelt      map[string]bool // see [reading.speltReleases]
	homes      func() []string // see [reading.javaHomes]
	foreign    map[string]bool // see [reading.disownVersions]
}

// mostStatements bounds the memory that a vast thread takes. A long bug has a few hundred.
const mostStatements = 20_000

// read takes the sentences that can speak of a cost, which tell whether the thread is about one,
// and those of the opening post that name a JDK.
func read(t *thread.Thread) *reading {
	r := &reading{Thread: t, title: prose.ReadTitle(t)}
	r.homes = sync.OnceValue(r.javaHomes)
	r.readSentences(lexicon.MetBy)
	r.measures = r.readMeasures()
	return r
}

// readAll takes the other sentences too, which may say where a cost comes from.
func (r *reading) readAll() { r.readSentences(func(string) bool { return true }) }

func (r *reading) readSentences(wanted func(text string) bool) {
	r.statements = nil
	if !r.title.Backout {
		r.add(prose.Sentence{Raw: r.title.Text}, prose.Split(r.title.Text, nil), r.Lead(), inTitle)
	}
	for _, p := range r.Posts {
		if !p.Bot && !r.title.Pushed {
			r.readPost(p, wanted)
		}
	}
	r.settleVersions()
	for _, s := range r.statements {
		s.spoken, s.asserted = meanings(s.words)
	}
}

func (r *reading) readPost(p *thread.Post, wanted func(text string) bool) {
	where := inReply
	if p == r.Lead() {
		where = inLead
	}
	notes := prose.FindFootnotes(p.Body, p.Report.Mentions)
	turns := prose.Turns(p)
	for _, s := range prose.Sentences(p.Body, p.Report.Artifacts, prose.ReadsQuotes(r.Thread, p)) {
		if len(r.statements) == mostStatements {
			return
		}
		if s.Fenced || !wanted(s.Raw) && (where != inLead || !s.Names(p.Report.Mentions, extract.JDKMention)) {
			continue
		}
		if w := s.Words(p.Report.Mentions, notes); !r.repeatsTitle(s, w) {
			r.add(s, w, p, where).isLate = where == inReply || len(turns) > 1 && s.FirstLine > turns[1].Line
		}
	}
}

func (r *reading) add(sentence prose.Sentence, w prose.Words, p *thread.Post, where place) *statement {
	if n := len(r.statements); n > 0 && r.statements[n-1].post == p &&
		sentence.FirstLine-r.statements[n-1].LastLine <= 1 {
		w = withSubject(w, r.statements[n-1].words)
	}
	idioms.Mask(w)
	for _, end := range otherTimes.All(w) {
		w[end-1] = prose.Word{Stem: prose.Code}
	}
	r.statements = append(r.statements, &statement{Sentence: sentence, words: w, post: p, place: where})
	return r.statements[len(r.statements)-1]
}

var (
	costSubject    = prose.Compile(cost+"|"+merit, "the|our|gc|young "+cost+"|"+merit)
	pronounSubject = prose.Compile("on|in|with|under #jdk ..1 it|they is|are|was|were|has|have|drop|fell|rose|doubled|grew")
	pronoun        = prose.Compile("it|they")
)

// withSubject carries a cost over from the sentence before: "Pauses were short on JDK 8. On JDK 17 they are long."
func withSubject(w, before prose.Words) prose.Words {
	if !pronounSubject.Opens(w) || !costSubject.Opens(before) {
		return w
	}
	_, end, _ := costSubject.Find(before)
	at, _, _ := pronoun.Find(w)
	w[at] = before[end-1]
	return w
}

// repeatsTitle recognises boilerplate such as the "Issue" line of a pull request.
func (r *reading) repeatsTitle(s prose.Sentence, w prose.Words) bool {
	const shortestTitle = 12 // a shorter one may well be part of a sentence
	isBug := func(w prose.Word) bool { return w.Stem == prose.Bug }
	return len(r.title.Text) >= shortestTitle && slices.ContainsFunc(w, isBug) &&
		strings.Contains(s.Text(), r.title.Text)
}

// headline returns the title's statement, or an empty one.
func (r *reading) headline() *statement {
	if r.title.Backout {
		return &statement{}
	}
	return r.statements[0]
}
