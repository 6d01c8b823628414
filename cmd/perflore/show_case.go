package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

// A sheet prints labelled rows, with each label once.
type sheet struct {
	w io.Writer
	pen
	label string // of the row above
}

const labelWidth = 13

func (s *sheet) row(label, text string) {
	if text == "" {
		return
	}
	shown := label
	if label == s.label {
		shown = ""
	}
	s.label = label
	fmt.Fprintf(s.w, "%s%s\n", s.bold(fmt.Sprintf("%-*s", labelWidth, shown)), singleLine(text))
}

// note sets evidence under the row above.
func (s *sheet) note(text string) {
	if text != "" {
		fmt.Fprintf(s.w, "%*s%s\n", labelWidth+2, "", s.dim(singleLine(text)))
	}
}

// singleLine keeps other people's text from forging a row.
func singleLine(text string) string { return present.Printable(strings.ReplaceAll(text, "\n", " ")) }

func printAnswer(w io.Writer, p pen, a index.Answer) {
	fmt.Fprintf(w, "\n%s %s\n", p.bold(singleLine(present.Headline(a))), singleLine(present.Reason(a)))
	for _, r := range a.Regressions {
		fmt.Fprintln(w, singleLine(fmt.Sprintf("  %s %s  %s", present.Aftermath(r), r.ID, cmp.Or(r.Title, "(not indexed)"))))
	}
	fmt.Fprintln(w, p.dim(present.Reading(a)+" Source: "+present.Joined(a.Source, day(a.Date), a.SourceURL)))
}

// printCase puts first what a user acts on: the cause, the fix and the workaround.
func printCase(w io.Writer, p pen, t *index.Thread) {
	s, kin := &sheet{w: w, pen: p}, present.KinOf(&t.Case)
	fmt.Fprintln(w)
	s.row("Symptom", t.Symptom)
	s.row("Cost", present.Joined(t.Cost, prefixed("last good JDK ", t.Good), prefixed("first bad JDK ", t.Bad)))
	s.row("Only on", present.Platform(t.ConfinedTo))
	if t.Bug != t.ID {
		s.row("Bug", t.Bug)
	}
	s.links("Caused by", t.Causes, true)
	s.fixes(t)
	s.pulls("Fixed by", kin.FixedBy)
	s.flags("Workaround", t.Workarounds)
	s.flags("Remove", t.DropFlags)
	s.links("Caused", t.Regressions, false)
	s.row("Class", t.Class)
	for _, reason := range t.Reasons {
		s.note(reason)
	}
	s.row("Diagnostics", strings.Join(t.Diagnostics, " "))
	s.pulls("Other pulls", kin.OtherPulls)
	s.links("Same problem", kin.Reports, false)
	s.links("Duplicates", kin.Duplicates, false)
	s.links("Same cause", t.Siblings, false)
	s.inferred(t.Links)
	if len(t.Timeline) > 1 {
		for _, e := range t.Timeline {
			s.row("Timeline", fmt.Sprintf("%s  %-10s  %s  %s", day(e.Date), e.Kind, e.Ref, e.Text))
		}
	}
	s.written(t.Links)
}

func (s *sheet) fixes(t *index.Thread) {
	for _, fix := range t.Fixes {
		s.row("Fixed in", present.Joined(fix.Name(), fix.Issue, day(fix.Date), prefixed("redone by ", fix.Redo)))
	}
	for _, fix := range t.UndoneFixes {
		s.row("Not counted", present.Joined(fix.Name(), fix.Issue, day(fix.Date)))
		s.note(present.Undone(fix))
	}
	for _, backout := range t.Backouts {
		s.row("Backed out", present.Joined(backout.Name(), backout.Issue, day(backout.Date)))
	}
}

func (s *sheet) pulls(label string, pulls []index.Pull) {
	for _, p := range pulls {
		s.row(label, present.Joined(p.ID, present.PullNote(p), p.URL))
	}
}

func (s *sheet) flags(label string, flags []index.Workaround) {
	for _, w := range flags {
		s.row(label, present.CommandLine(w))
		for _, caution := range present.Cautions(w) {
			s.row(label, "  ! "+caution)
		}
		s.note(w.Thread + ": " + w.Evidence)
	}
}

func (s *sheet) links(label string, links []index.Link, withEvidence bool) {
	for _, l := range links {
		s.row(label, describeLink(l))
		if withEvidence {
			s.note(l.Evidence)
		}
	}
}

// inferred keeps suggestions, and what is known of them, apart from the thread's own facts.
func (s *sheet) inferred(links []index.Link) {
	for _, l := range links {
		if l.Inferred {
			s.row("Inferred", "perhaps "+present.LinkType(l.Type)+" "+describeLink(l))
			s.note(prefixed("its cause: ", strings.Join(l.CausedBy, ", ")))
			s.note(prefixed("its pull requests: ", strings.Join(l.Pulls, ", ")))
			for _, flag := range l.Workarounds {
				s.note("its workaround: " + present.Joined(present.CommandLine(flag), flag.Caveat))
			}
			s.note(l.Evidence)
		}
	}
}

func (s *sheet) written(links []index.Link) {
	const most = 30
	links = slices.DeleteFunc(slices.Clone(links), func(l index.Link) bool { return l.Inferred || l.Type == "caused-by" })
	for _, l := range links[:min(len(links), most)] {
		s.row("Links", present.LinkType(l.Type)+" "+describeLink(l))
		s.note(l.Evidence)
	}
	if len(links) > most {
		s.row("Links", count(len(links)-most, "more link")+" not shown; --json has them.")
	}
}

func describeLink(l index.Link) string {
	if !l.Indexed {
		return l.Target + "  (not indexed)" + prefixed(" ", l.URL)
	}
	return l.Target + "  " + present.Joined(l.Title, prefixed("fixed in ", strings.Join(l.FixedIn, ", ")))
}

// prefixed is empty if text is.
func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
