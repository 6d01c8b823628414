package remedy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread"
)

// A reader holds one thread, cut into sentences.
type reader struct {
	thread *thread.Thread
	title  sentence
	posts  []post
	named  map[string]bool // the flags that the thread spells out

	results      []run
	commandFlags [][]string // see [reader.commands]

	review bool // the thread is about a patch
	filed  bool // its title opens with the number of a JDK bug
	// seeksRemedy is set where the thread has a slowdown to cure, and is not about making something faster still.
	seeksRemedy bool
	// appliesRemedy is set where its own purpose is to work around one by changing a program's options.
	appliesRemedy bool
	troubled      bool // it tells of a problem of any kind, which a flag could cure
	tuning        bool // see [reader.isTuning]
	measured      bool // see [reader.measuresOption]
}

type post struct {
	*thread.Post
	sentences []sentence
	hunks     []hunk
}

type sentence struct {
	text  string
	words prose.Words
	flags bool // it names one
	line  int  // 0 for the title
	// headed is set under a heading such as "CUSTOMER SUBMITTED WORKAROUND".
	headed bool
	triage bool // it is the workaround of a triage line
}

func (s sentence) isQuestion() bool { return strings.HasSuffix(s.text, "?") }

// isTriage recognises HotSpot's triage line, which nobody answers.
func (s sentence) isTriage() bool { return strings.Contains(s.text, "ILW") }

// mayNameFlags spares most posts from being read. A flag's bare name is looked for only beside these words.
func mayNameFlags(p *thread.Post) bool {
	has := func(word string) bool { return strings.Contains(p.Body, word) }
	return !p.Bot && (slices.ContainsFunc(p.Report.Mentions, isFlag) ||
		slices.ContainsFunc([]string{"karound", "WORKAROUND", "ILW", "JVM", "JDK", "jdk."}, has) &&
			(namesBareFlag(p.Body) || setsProperty(p.Body) || findHunks(p.Body) != nil))
}

func isFlag(m extract.Mention) bool { return m.Kind == extract.FlagMention }

func newReader(t *thread.Thread, regression bool) *reader {
	title := prose.ReadTitle(t)
	r := &reader{thread: t, review: title.Review, filed: len(title.Bugs) > 0, named: map[string]bool{}}
	for _, p := range t.Posts {
		for _, m := range p.Report.Mentions {
			r.named[m.Value] = r.named[m.Value] || isFlag(m)
		}
	}
	r.title = newSentence(title.Text, prose.Split(r.spellOut(title.Text), nil), 0)
	for _, p := range t.Posts {
		if !p.Bot {
			r.posts = append(r.posts, byTurn(r.readPost(p))...)
		}
	}
	if len(r.posts) > 0 {
		r.resolveNames()
		r.appliesRemedy = r.purposeIsRemedy()
		r.measured = r.measuresOption()
		r.tuning = r.isTuning()
		r.review = r.review || len(r.posts[0].hunks) > 0
	}
	r.seeksRemedy = regression || r.appliesRemedy
	r.troubled = r.seeksRemedy || r.tuning || r.title.tellsTrouble() || slices.ContainsFunc(r.posts, func(p post) bool {
		return slices.ContainsFunc(p.sentences, sentence.tellsTrouble)
	})
	return r
}

var troubles = prose.Compile(trouble+"|wrong|incorrect|exception|broken|sigsegv", "time|timed out")

func (s sentence) tellsTrouble() bool {
	return slices.ContainsFunc(clauses(s.words), func(w prose.Words) bool {
		return (troubles.In(w) || fails.In(w)) && !absent.In(w) && !noNewTrouble.In(w)
	}) && !strings.Contains(s.text, "](http") // a form's link
}

// purposeIsRemedy reports whether the title works around trouble, or turns something off because of it.
func (r *reader) purposeIsRemedy() bool {
	const opening = 12 // sentences
	lead := r.posts[0].sentences
	complains := slices.ContainsFunc(append(lead[:min(len(lead), opening):min(len(lead), opening)], r.title),
		func(s sentence) bool { return slowness.In(s.words) && !absent.In(s.words) })
	title := r.title.words
	ofOptions := turnsOff.In(title) || changesOptions.In(title[:min(len(title), 4)]) && namesOption.In(title)
	return (namesWorkaround.In(title) || ofOptions && complains) && !retires(title)
}

func newSentence(text string, words prose.Words, line int) sentence {
	const longest = 80 // words; more are a log or a transcript
	if len(words) > longest {
		words = nil
	}
	// "The fix" is a patch, where "it fixes" tells an outcome.
	for i := 1; i < len(words); i++ {
		if words[i].Stem == "fix" && (is("the", "a", "my", "your", "ll")(words[i-1]) ||
			is("thi", "that")(words[i-1]) && words[i].Text == "fix") {
			words[i].Stem = "patch"
		}
	}
	return sentence{text: text, words: words, flags: len(words.Values(prose.Flag)) > 0, line: line}
}

// commandRE matches a command or an assignment with options.
var commandRE = regexp.MustCompile(`^[$%>\x60 ]*(?:export |ENV |set )?(?:\S*java(?:\.exe)? +-|[\w.]+\+?=["']?[$-])`)

func (r *reader) readPost(p *thread.Post) post {
	const widestGap = 4 // lines between a sentence and the command that it introduces
	read := post{Post: p, hunks: findHunks(p.Body)}
	sections, lastLine := workaroundSections(p.Body), 0
	for _, s := range prose.Sentences(withoutHunks(p.Body, read.hunks), p.Report.Artifacts, prose.ReadsQuotes(r.thread, p)) {
		text, line := s.Text(), s.FirstLine
		if n := len(read.sentences) - 1; n >= 0 && line-lastLine <= widestGap && !read.sentences[n].flags &&
			strings.HasSuffix(read.sentences[n].text, ":") && commandRE.MatchString(text) {
			text, line, read.sentences = read.sentences[n].text+" "+text, read.sentences[n].line, read.sentences[:n]
		}
		var next sentence
		if spelt := r.spellOut(text); spelt != text || line != s.FirstLine {
			next = newSentence(text, prose.Split(spelt, nil), line)
		} else {
			next = newSentence(text, s.Words(p.Report.Mentions, nil), line)
		}
		next.headed = slices.ContainsFunc(sections, func(l lines) bool { return l.holds(s.LastLine) })
		read.sentences, lastLine = append(read.sentences, next), s.LastLine
	}
	return read
}

// lines is a stretch of a post, with both ends.
type lines struct{ first, last int }

func (l lines) holds(line int) bool { return l.first <= line && line <= l.last }

var (
	workaroundHeadingRE = regexp.MustCompile(
		`(?i)^[#*_ ]*(?:h\d\. )?(?:[a-z]+ ){0,2}(?:work[- ]?arounds?|mitigations?)[*_ ]*[:?]?[*_ ]*$`)
	headingRE = regexp.MustCompile(`^(?:#+ |h\d\. |\*\*[^*]+\*\*:?$|[A-Z][A-Z -]{5,}:|[A-Z][\w ]{2,30}:$|-{3,} ?[A-Z])`)
)

// workaroundSections finds what stands under a heading such as "### Workaround", up to the next heading.
func workaroundSections(body string) []lines {
	const longest, longestHeading = 12, 50 // lines, and bytes
	var sections []lines
	no, open, fenced := 0, false, false
	for line := range strings.Lines(body) {
		no++
		line = strings.TrimSpace(line)
		fenced = fenced != strings.HasPrefix(line, "```")
		switch {
		case len(line) <= longestHeading && workaroundHeadingRE.MatchString(line) && !strings.Contains(strings.ToLower(line), "no "):
			sections, open = append(sections, lines{no, no}), true
		case !open:
		case no-sections[len(sections)-1].first > longest,
			!fenced && headingRE.MatchString(line) &&
				(no > sections[len(sections)-1].first+2 || line[len(line)-1] != ':'):
			open = false
		default:
			sections[len(sections)-1].last = no
		}
	}
	return sections
}
