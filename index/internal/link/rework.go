package link

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/thread"
)

const (
	bugNumber = `(?:jdk-)?([4-9]\d{6})\b`
	bugList   = bugNumber + `(?:(?:,|,? and| &) ` + bugNumber + `)*`
	// Words that may stand between "revert" and a change that is taken back whole.
	wholeChange = `(?:(?:the|of|for|from|in|both|fix(?:es)?|changes?|changeset|patch|commit|backports?) )*`
	takeBack    = `back(?:ing|ed|s)?[ -]?out|revert(?:ing|ed|s)?|roll(?:ing|ed|s)?[ -]?back|undo|anti-?delta`
)

var (
	// "[21u][BACKOUT] 8337994: ...", "[REDO BACKPORT] ...", "REDO - ...", "Revert the fix for 8316304"
	markerRE = regexp.MustCompile(`^(?:\[[^]]*\d[^]]*\]:? *|\(\w+\) *|\d{7}: )*` +
		`(\[?)(partial(?:ly)? )?(?:(redo)|` + takeBack + `)\b(?: backport)?\]?[ :-]*`)
	// The bugs come first, or last in brackets. One in between is part of the original's title.
	leadingBugsRE  = regexp.MustCompile(`^"?` + wholeChange + bugList)
	trailingBugsRE = regexp.MustCompile(`\(` + bugList + `\)$`)
	// "Backing out fix JDK-8225377 and JDK-8320001 from 21.0.2."
	backedOutRE = regexp.MustCompile(`\b(?:` + takeBack + `) ` + wholeChange + bugList)
	// "JDK-8325730 needs to be backed out"
	wantedOutRE = regexp.MustCompile(`^` + bugList + `.* (?:be|been|is|was) (?:` + takeBack + `)\b`)
	bugNumberRE = regexp.MustCompile(`\b` + bugNumber)
)

// readSubject reads the title of a backout or redo. For any other it returns no kind.
func readSubject(title string) fact.Subject {
	title = fold(title)
	m := markerRE.FindStringSubmatch(title)
	if wantedOutRE.MatchString(title) {
		return fact.Subject{Kind: fact.Backout, Partial: true, Bugs: bugsIn(leadingBugsRE.FindString(title))}
	} else if m == nil {
		return fact.Subject{}
	}
	rest := title[len(m[0]):]
	bugs := bugsIn(leadingBugsRE.FindString(rest) + " " + trailingBugsRE.FindString(rest))
	s := fact.Subject{Kind: fact.Backout, Partial: m[2] != "", Bugs: bugs}
	if m[3] != "" {
		s.Kind = fact.Redo
	}
	// "Revert API signature changes made in JDK-8285504"
	if tagged := m[1] != "" || s.Kind == fact.Redo; len(s.Bugs) == 0 && !tagged {
		s.Bugs = bugsIn(rest)
		s.Partial = s.Partial || len(s.Bugs) > 0
	}
	if len(s.Bugs) == 0 {
		s.Title = plainTitle(rest)
	}
	return s
}

// reworksOf reads a thread's title, and a backout's description too: it often takes follow-up fixes with it.
func reworksOf(t *thread.Thread) fact.Subject {
	s := readSubject(t.Title)
	if s.Kind == fact.Backout {
		s.Bugs = append(s.Bugs, bugsIn(strings.Join(backedOutRE.FindAllString(fold(t.Lead().Body), -1), " "))...)
	}
	slices.Sort(s.Bugs)
	s.Bugs = slices.DeleteFunc(slices.Compact(s.Bugs), func(bug string) bool { return bug == t.ID })
	return s
}

// plainTitle is the same for a change and for all its backouts and redos.
func plainTitle(title string) string {
	title = fold(title)
	for {
		prefix := markerRE.FindString(title)
		if prefix == "" {
			return strings.Join(strings.FieldsFunc(title, isSeparator), " ")
		}
		title = title[len(prefix):]
		title = strings.TrimLeft(title[len(leadingBugsRE.FindString(title)):], " :-")
	}
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func fold(text string) string { return strings.Join(strings.Fields(strings.ToLower(text)), " ") }

func bugsIn(text string) []string {
	var bugs []string
	for _, m := range bugNumberRE.FindAllStringSubmatch(text, -1) {
		bugs = append(bugs, "JDK-"+m[1])
	}
	return bugs
}
