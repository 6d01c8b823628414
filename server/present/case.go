// Package present words what the terminal, the pages and MCP all say, so that they say it alike.
package present

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/spell"
)

// What stands in place of a fact. Each claims no more than was looked for.
const (
	NoCause = "No cause was recognised."
	NoFix   = "No fix is recorded."
)

// A Tone says how welcome an answer is. Its value is a class of the pages' style sheet.
type Tone string

// The tones.
const (
	Good    Tone = "good"
	Mixed   Tone = "mixed"
	Bad     Tone = "bad"
	Neutral Tone = ""
)

// ToneOf is never good for a JDK that has, or may have, a regression from the very fix.
func ToneOf(a index.Answer) Tone {
	switch {
	case a.Verdict == index.Affected:
		return Bad
	case a.Verdict == index.Unknown:
		return Neutral
	case slices.ContainsFunc(a.Regressions, func(r index.Aftermath) bool {
		return r.Verdict == index.Affected || r.Verdict == index.Unknown
	}):
		return Mixed
	}
	return Good
}

// Headline gives an answer in a few words: "21.0.1: affected."
func Headline(a index.Answer) string {
	if len(a.Regressions) == 0 {
		return a.JDK + ": " + a.Verdict + "."
	}
	has, may := 0, 0
	for _, r := range a.Regressions {
		switch r.Verdict {
		case index.Affected:
			has++
		case index.Unknown:
			may++
		}
	}
	text := a.JDK + ": contains this change, "
	switch {
	case has > 0 && may > 0:
		return text + fmt.Sprintf("has %d of the regressions that it caused, and may have %d more.", has, may)
	case has > 0:
		return text + fmt.Sprintf("and has %d of the regressions that it caused.", has)
	case may > 0:
		return text + fmt.Sprintf("and may have %d of the regressions that it caused.", may)
	}
	return text + "and none of the regressions that it is known to have caused."
}

// Reason gives the grounds of an answer as a sentence.
func Reason(a index.Answer) string {
	why := a.Why
	if !a.AsOf.IsZero() {
		why += ", as of " + a.AsOf.Format(time.DateOnly)
	}
	return spell.Sentence(why)
}

// Reading says how the version was understood.
func Reading(a index.Answer) string { return "Read as " + a.ReadAs + "." }

// Aftermath says whether the JDK of an answer has one of the fix's regressions.
func Aftermath(r index.Aftermath) string {
	switch r.Verdict {
	case index.Affected:
		return "has"
	case index.Unknown:
		return "may have"
	case index.Fixed:
		return "has the fix for"
	}
	return "does not have"
}

// Undone says why a push does not count as a fix.
func Undone(f index.Fix) string { return spell.Sentence(f.Why) }

// LinkType spells a link's type as words.
func LinkType(linkType string) string {
	return strings.NewReplacer("cites-thread", "cites", "-", " ").Replace(linkType)
}

// Platform says where alone a problem occurs, and is empty if anyone can be hit.
func Platform(p index.Platform) string {
	var kinds []string
	for _, values := range [][]string{p.Arch, p.OS, p.GC} {
		if len(values) > 0 {
			kinds = append(kinds, strings.Join(values, " or "))
		}
	}
	return strings.Join(kinds, ", ")
}

// FixBadge sums up a thread's fix in a list of threads, naming at most so many versions.
func FixBadge(s index.Summary, most int) string {
	versions := strings.Join(s.FixVersions[:min(len(s.FixVersions), most)], ", ")
	if len(s.FixVersions) > most {
		versions += " …"
	}
	switch {
	case versions == "" && s.BackedOut:
		return "fix backed out or failed"
	case versions == "":
		return ""
	case s.TestOnly:
		return "only tests changed, in " + versions
	case s.Caused == 1:
		return "in " + versions + "; caused a regression"
	case s.Caused > 1:
		return fmt.Sprintf("in %s; caused %d regressions", versions, s.Caused)
	}
	return "fixed in " + versions
}

// FixTone is the tone of [FixBadge].
func FixTone(s index.Summary) Tone {
	if s.Caused > 0 || s.TestOnly || len(s.FixVersions) == 0 {
		return Mixed
	}
	return Good
}

// Kin are the threads of a case apart from the one in view, by their part in it.
type Kin struct {
	FixedBy    []index.Pull // the fix's own pull request first, then its backports'
	OtherPulls []index.Pull // withdrawn, refused or still open
	Duplicates []index.Link
	Reports    []index.Link // and the bug
}

// KinOf sorts a case's pull requests and chain.
func KinOf(c *index.Case) (k Kin) {
	for _, backport := range []bool{false, true} {
		for _, p := range c.PullRequests {
			switch {
			case p.Backport != backport:
			case p.Fixed():
				k.FixedBy = append(k.FixedBy, p)
			default:
				k.OtherPulls = append(k.OtherPulls, p)
			}
		}
	}
	for _, l := range c.Chain {
		switch {
		case slices.Contains(c.Pulls, l.Target):
		case l.Type == "duplicated-by":
			k.Duplicates = append(k.Duplicates, l)
		default:
			k.Reports = append(k.Reports, l)
		}
	}
	return k
}

// PullNote says what became of a pull request, where that is not plain from its place under "Fixed by".
func PullNote(p index.Pull) string {
	var notes []string
	if p.Backport {
		notes = append(notes, "backport")
	}
	if p.State != "integrated" {
		notes = append(notes, string(p.State))
	}
	return strings.Join(notes, ", ")
}
