package timing

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

const (
	about = `(?:(?:about|around|roughly|approx\.?|approximately|nearly|almost|over|under|just|only|some|` +
		`a little|a good|an average of) |~ ?|≈ ?)*`
	aside = `(?: ?\([^()]{0,30}\)| (?:per|on|in|with|for|before|after|without) [^,;:\n]{1,30}?| before| after)?`
)

var (
	fromRE  = regexp.MustCompile(`(?i)\bfrom\s` + about + `$`)
	toRE    = regexp.MustCompile(`(?i)^` + aside + `,?\s+(?:(?:down|up|back) )?(?:to|-)\s+` + about + `$`)
	arrowRE = regexp.MustCompile(`^` + aside + ` ?(?:-+>|=+>|→) ?(?:after:? )?` + about + `$`)
	backRE  = regexp.MustCompile(`(?i)^` + aside + `,? \(?(?:(?:down|up) from|instead of|was|previously` +
		`|where it (?:was|took|had|used to (?:be|take)))\s` + about + `$`)
	nowRE = regexp.MustCompile(`(?i)^` + aside + `[,;.]? (?:and |but )?(?:it )?` +
		`(?:(?:is|takes|needs) now|now(?: it)? (?:is|takes|needs|runs (?:in|for)|finishes in)|now) ` + about + `$`)
	wasRE = regexp.MustCompile(`(?i)(?:\b(?:was(?: a matter of)?|took|` +
		`(?:used to (?:finish|run|complete)|finished|ran) in)|[:,] before) ` + about + `$`)
	toFromRE    = regexp.MustCompile(`(?i)^ from ` + about + `$`)
	bareFromRE  = regexp.MustCompile(`(?i)\bfrom ` + about + `(\d[\d.,]*) (?:(?:down|up) )?to ` + about + `$`)
	bareArrowRE = regexp.MustCompile(`(?:^|(\S*)[ (~]+)(\d[\d.,]*) ?(?:-+>|=>|→) ?~?$`)
	// These count or name something: "JDK 17 -> 581 ms", "size 1024 -> 35 ns/op".
	numberedRE = regexp.MustCompile(`(?i)(?:jdk|java|version|size|length|threads?|factor|\b(?:run|for|with|at|on)|=)$`)
	itemNameRE = regexp.MustCompile(`^[-* ]*([A-Za-z][\w.$#:-]*):\s*$`)

	changeRE = regexp.MustCompile(`(?i)\b(?:regress|went|go(?:es|ne|ing)?\b|drop|improv|reduc` +
		`|increas|decreas|slow|sp(?:eed|ed)|down\b|up\b|r[io]se|f[ae]ll|cut|jump|gr[eo]w|shr[aiu]nk|climb|degrad` +
		`|doubl|halve|t(?:ake|ook)|br(?:ing|ought)|gain\b|lower(?:s|ed)\b|shorten|shave|accelerat|worsen|balloon|passe[sd] from)`)
	// "After 30 seconds" tells when, not how long.
	momentRE = regexp.MustCompile(`(?i)\b(?:before|after|every|within|first|last) ` + about + `$`)

	movedRE = regexp.MustCompile(`(?i)^\s*after \w+ing to `)
)

var conjunctions = []string{"and ", "but ", "while ", "where ", "whereas ", "vs ", "vs. ", "versus ", "against ",
	"than ", "compared to ", "compared with "}

// clauseBreaks returns the places of the first marks and conjunctions in s that
// end a clause, at most so many.
func clauseBreaks(s string, most int) (breaks []repair.Span) {
	for i := 0; i < len(s) && len(breaks) < most; i++ {
		n, rest := 0, s[i+1:]
		switch s[i] {
		case ';', '\n':
			n = 1
		case '.', '!', '?', ',':
			if rest == "" || rest[0] == ' ' || rest[0] == '\t' || rest[0] == '\n' {
				n = 1 + min(1, len(rest))
			}
		case ' ':
			for _, word := range conjunctions {
				if len(rest) >= len(word) && strings.EqualFold(rest[:len(word)], word) {
					n = 1 + len(word)
				}
			}
		}
		if n > 0 {
			breaks = append(breaks, repair.Span{Start: i, End: i + n})
			i += n - 1
		}
	}
	return breaks
}

// sentenceBefore returns the part of its sentence that leads up to offset at.
func (p *passage) sentenceBefore(at int) string {
	text := p.text[max(0, at-longestProse/2):at]
	all := label.Sentences(text[strings.LastIndexByte(text, '\n')+1:] + "0")
	return strings.TrimSuffix(all[len(all)-1], "0")
}

// change reads "from 9 ns to 18 ns", "9 ns -> 18 ns" or "18 ns, up from 9 ns" at
// timing i, and says how many timings that used.
func (p *passage) change(i int) (base, next timing, used int) {
	base = p.timings[i]
	lead := p.sentenceBefore(base.start)
	if isSetting(lead) || isChosen(lead, base.row.Unit) {
		return base, next, 0
	}
	changed := figure.PerOperation(base.row.Unit) || changeRE.MatchString(lead)
	if from := bareBaseline(lead, base.row.ScoreText, changed); from != "" {
		next, used = base, 1
		base.row.ScoreText, base.row.Error = from, nil
		if score, ok := figure.Parse(base.row.ScoreText, '.'); !ok {
			used = 0
		} else {
			base.row.Score = score
			artifact.Normalize(&base.row)
		}
	} else if i+1 < len(p.timings) && p.timings[i+1].start-base.end < 80 {
		next = p.timings[i+1]
		switch between := p.text[base.end:next.start]; {
		case arrowRE.MatchString(between), wasRE.MatchString(lead) && nowRE.MatchString(between),
			changed && fromRE.MatchString(lead) && toRE.MatchString(between):
			used = 2
		case changed &&
			(backRE.MatchString(between) || strings.HasSuffix(lead, "to ") && toFromRE.MatchString(between)):
			base, next, used = next, base, 2
		}
	}
	if used > 0 && ofKnobRE.MatchString(p.clauseAfter(p.timings[i+used-1], ";")) {
		return base, next, 0
	}
	base.row.Label, next.row.Label = "before", "after"
	if m := itemNameRE.FindStringSubmatch(lead); m != nil && len(p.timings) > 2 && !side.Read(m[1]).Known() {
		// one of a list
		base.row.Benchmark, next.row.Benchmark = m[1], m[1]
	}
	if used == 2 { // "from 3 s on JDK 21 to 2 s on JDK 17" names its sides
		from, to := side.Read(p.clauseAfter(base, " to ")), side.Read(p.clauseAfter(next, " from "))
		if order := side.Order(from, to); order != 0 {
			if base.row.Label, next.row.Label = from.Phrase, to.Phrase; order > 0 {
				base, next = next, base
			}
		}
	}
	return base, next, used
}

// bareBaseline returns the 9 of "from 9 to 18 ns" or "9 -> 18 ns", given the
// lead up to the second score. An arrow also leads from a setting to its result,
// so it takes a word for change, or two numbers that are alike.
func bareBaseline(lead, score string, changed bool) string {
	if m := bareFromRE.FindStringSubmatch(lead); m != nil && changed {
		return m[1]
	}
	if end := strings.TrimRight(lead, " ~"); !strings.HasSuffix(end, ">") && !strings.HasSuffix(end, "→") {
		return ""
	}
	m := bareArrowRE.FindStringSubmatch(lead)
	if m == nil || numberedRE.MatchString(m[1]) {
		return ""
	}
	if changeRE.MatchString(lead) || figure.Successive(m[2], score) {
		return m[2]
	}
	return ""
}

// respective reads "JDK 17 and JDK 21 take 9 ms and 18 ms respectively" at
// timing i, or the same with the sides last.
func (p *passage) respective(i int) (pair []timing) {
	if i+1 == len(p.timings) || p.text[p.timings[i].end:p.timings[i+1].start] != " and " {
		return nil
	}
	pair = slices.Clone(p.timings[i : i+2])
	after, _, found := strings.Cut(p.text[pair[1].end:min(len(p.text), pair[1].end+80)], "respectively")
	for _, text := range []string{after, p.sentenceBefore(pair[0].start)} {
		first, second, _ := strings.Cut(text, " and ")
		if a, b := side.Read(first), side.Read(second); found && side.Order(a, b) != 0 {
			pair[0].row.Label, pair[1].row.Label = a.Phrase, b.Phrase
			return pair
		}
	}
	return nil
}

// clauseAfter returns the words after t, up to stop or the end of their clause.
func (p *passage) clauseAfter(t timing, stop string) string {
	text, _, _ := strings.Cut(p.text[t.end:min(len(p.text), t.end+60)], stop)
	if end := clauseBreaks(text, 1); end != nil {
		text = text[:end[0].Start]
	}
	return label.Clean(text)
}

// label gives timing i the side that its clause names, before or after the
// number, or that a clause leading up to it names: "On JDK 17, it takes 5 s".
func (p *passage) label(i int, t *timing) bool {
	floor, ceiling := max(0, t.start-longestProse/2), min(len(p.text), t.end+longestProse/4)
	if i > 0 {
		floor = max(floor, p.timings[i-1].end)
	}
	if i+1 < len(p.timings) {
		ceiling = min(ceiling, p.timings[i+1].start)
	}
	before, after := p.text[floor:t.start], p.text[t.end:ceiling]
	breaks := clauseBreaks(before, len(before))
	end := clauseBreaks(after, 1)
	// Two timings in one clause: either could own the words between them.
	if breaks == nil && i > 0 && floor == p.timings[i-1].end ||
		end == nil && i+1 < len(p.timings) && ceiling == p.timings[i+1].start {
		return false
	}
	if end != nil {
		after = after[:end[0].Start]
	}
	start := 0
	if breaks != nil {
		start = breaks[len(breaks)-1].End
	}
	if strings.HasSuffix(before, "(") && side.Read(after).Firm() { // "slower than JDK 8 (15 s on JDK 11"
		start = len(before)
	}
	heading, _, _ := strings.Cut(before[start:], ":")
	clauses := []string{heading, before[start:], after}
	if n := len(breaks); n > 1 || n == 1 && (i == 0 || floor > p.timings[i-1].end) {
		if leading := leadingClause(before, breaks); leading != "" {
			clauses = append(clauses, leading)
		}
	}
	if moved := movedRE.FindString(before[start:]); moved != "" {
		clauses = append(clauses, before[start+len(moved):])
	}
	for _, clause := range slices.Compact(clauses) {
		words := label.Clean(clause)
		if s := p.sides.Of(words); s.Ranked() && (s.Firm() || s.Whole()) ||
			s.Known() && !s.Ranked() && s.Firm() && s.Phrase != "no" {
			if t.row.Label = s.Phrase; len(words) < 30 && !s.Whole() && clause == heading && heading != before[start:] {
				t.row.Label = words
			}
			return !settingRE.MatchString(before[start:]+after) && !knobRE.MatchString(before[start:]+after) &&
				!momentRE.MatchString(before[start:])
		}
	}
	return false
}

// leadingClause returns the clause before the last break, if a comma or a
// colon shows that it leads on. A command may stand between a colon and its result.
func leadingClause(before string, breaks []repair.Span) string {
	for n := len(breaks) - 1; n >= max(0, len(breaks)-3); n-- {
		start := 0
		if n > 0 {
			start = breaks[n-1].End
		}
		switch clause, mark := before[start:breaks[n].Start], before[breaks[n].Start]; {
		case mark == ',', mark == '\n' && strings.HasSuffix(clause, ":"):
			return clause
		case mark != '\n' || clause != "" && !label.IsCommand(clause):
			return ""
		}
	}
	return ""
}
