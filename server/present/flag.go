package present

import (
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/spell"
)

// CommandLine is a workaround as it is typed, with the option that unlocks it.
func CommandLine(w index.Workaround) string { return strings.TrimSpace(w.Needs + " " + w.Flag) }

// Cautions are the sentences to read before a flag is added or removed.
func Cautions(w index.Workaround) (sentences []string) {
	if w.Caveat != "" {
		sentences = append(sentences, spell.Sentence(w.Caveat))
	}
	if w.Warning != "" {
		sentences = append(sentences, "The thread warns: “"+strings.ReplaceAll(w.Warning, "`", "")+"”")
	}
	return sentences
}

// A FlagNote is what a report says of one of the user's options.
type FlagNote struct {
	Flag      string
	Verdict   string // "fatal", "unchecked", "ignored", "deprecated" or "starts"
	Tone      Tone
	Sentences []string
}

// FlagNotes returns the options of which there is something to say, the fatal ones first.
func FlagNotes(u *index.Upgrade) []FlagNote {
	var notes []FlagNote
	for _, f := range u.Flags {
		if n := noteOn(f, u.Unknown); len(n.Sentences) > 0 && f.Status != jdk.FlagNotApplied {
			notes = append(notes, n)
		}
	}
	order := []Tone{Bad, Mixed, Neutral, Good}
	slices.SortStableFunc(notes, func(a, b FlagNote) int { return slices.Index(order, a.Tone) - slices.Index(order, b.Tone) })
	return notes
}

func noteOn(f index.UpgradeFlag, unknown []index.UpgradeCase) FlagNote {
	n := FlagNote{Flag: f.Flag, Verdict: "starts", Tone: Good}
	switch {
	case f.Starts == nil:
		n.Verdict, n.Tone = "unchecked", Neutral
	case !*f.Starts:
		n.Verdict, n.Tone = "fatal", Bad
	case f.Status != jdk.FlagAccepted:
		n.Verdict, n.Tone = string(f.Status), Mixed
	case len(f.Triggers) > 0:
		n.Tone = Mixed
	}
	add := func(wanted bool, format string, args ...any) {
		if wanted {
			n.Sentences = append(n.Sentences, spell.Sentence(fmt.Sprintf(format, args...)))
		}
	}
	add(f.Why != "", "%s", f.Why)
	if d := f.Default; d != nil {
		add(true, "its default changed from %s to %s", d.From, d.To)
	}
	// A property's value may be a password, so it is not repeated for so little.
	add(f.Overridden && !strings.HasPrefix(f.Flag, "-D"), "a later option overrides it")
	var sure, possible []string
	for _, id := range f.Triggers {
		if slices.ContainsFunc(unknown, func(c index.UpgradeCase) bool { return c.ID == id }) {
			possible = append(possible, id)
		} else {
			sure = append(sure, id)
		}
	}
	add(len(sure) > 0, "it exposes you to %s", some(sure))
	add(len(possible) > 0, "it may expose you to %s", some(possible))
	add(len(f.WorksAround) > 0, "it works around %s", some(f.WorksAround))
	add(len(f.NotNeededFor) > 0, "it is no longer needed for %s", some(f.NotNeededFor))
	return n
}

// FlagSummary says in one sentence whether the target starts with the user's options.
func FlagSummary(u *index.Upgrade) string {
	fatal, unchecked := 0, 0
	for _, f := range u.Flags {
		if f.Starts == nil {
			unchecked++
		} else if !*f.Starts {
			fatal++
		}
	}
	all := spell.Count(len(u.Flags), "option")
	switch {
	case fatal > 0:
		return fmt.Sprintf("%s will not start with these options: %d of %d must change.", u.To.Name, fatal, len(u.Flags))
	case unchecked > 0:
		return fmt.Sprintf("No option is known to stop %s, but %d of %d could not be checked.", u.To.Name, unchecked, len(u.Flags))
	}
	return fmt.Sprintf("%s takes your %s. Values were not checked against each other, or against your CPU.", u.To.Name, all)
}
