package present

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/spell"
)

// A Group is one of the four parts of an upgrade report.
type Group struct {
	Name    string // as in JSON
	Title   string
	Meaning string
	Tone    Tone
	Cases   []index.UpgradeCase
}

// Groups returns the parts of a report, in the order in which they are shown.
func Groups(u *index.Upgrade) []Group {
	from, to := u.From.Name, u.To.Name
	remaining := fmt.Sprintf("in %s, and in %s too", to, from)
	switch n := len(slices.DeleteFunc(slices.Clone(u.Remaining), func(c index.UpgradeCase) bool { return !mayBeNew(c) })); {
	case n > 0 && n == len(u.Remaining):
		remaining = fmt.Sprintf("in %s; the records do not say whether %s has them, so they may be new", to, from)
	case n > 0:
		remaining = fmt.Sprintf("in %s, and in %s too, except for %d that may be new", to, from, n)
	}
	return []Group{
		{"new", "New", fmt.Sprintf("in %s, and not in %s", to, from), Bad, u.New},
		{"remaining", "Remaining", remaining, Mixed, u.Remaining},
		{"fixed", "Fixed", fmt.Sprintf("in %s, and not in %s", from, to), Good, u.Fixed},
		{"unknown", "Unknown", "the records do not say whether " + to + " has them", Neutral, u.Unknown},
	}
}

func mayBeNew(c index.UpgradeCase) bool { return c.To == index.Affected && c.From == index.Unknown }

// UpgradeTitle names a report: "17.0.9 → 21.0.2 on aarch64, g1".
func UpgradeTitle(u *index.Upgrade) string {
	title := u.From.Name + " → " + u.To.Name
	if on := strings.Fields(u.Platform.Arch + " " + u.Platform.OS + " " + u.Platform.GC); len(on) > 0 {
		title += " on " + strings.Join(on, ", ")
	}
	return title
}

// UpgradeReading says how the two versions were understood.
func UpgradeReading(u *index.Upgrade) string {
	return fmt.Sprintf("From %s; to %s.", u.From.ReadAs, u.To.ReadAs)
}

// CaseFacts gives a case's size, platform, cause and fix, each in a few words.
func CaseFacts(c index.UpgradeCase) (facts []string) {
	if mayBeNew(c) {
		facts = append(facts, "may be new")
	}
	if c.Slowdown > 1 {
		facts = append(facts, strings.TrimSpace(c.Cost+" "+spell.Ratio(c.Slowdown)+" worse"))
	} else if c.Cost != "" {
		facts = append(facts, "costs "+c.Cost)
	}
	for _, fact := range []string{
		prefixed("only on ", Platform(c.ConfinedTo)), prefixed("caused by ", strings.Join(c.CausedBy, ", ")), fixOf(c), prefixed("back in ", c.BackIn),
	} {
		if fact != "" {
			facts = append(facts, fact)
		}
	}
	return facts
}

func fixOf(c index.UpgradeCase) string {
	switch {
	case c.FixedBy != "":
		return "fixed in " + c.FixedBy
	case c.TestOnly:
		return "its fix changed only tests"
	case c.To == index.NotAffected:
		return "never in the target"
	case len(c.FixedIn) > 0:
		return "fixed only in " + strings.Join(c.FixedIn, ", ")
	case len(c.UndoneFixes) > 0:
		return "fix backed out or failed"
	}
	return "no fix recorded"
}

// Symptom is a case's symptom, unless that only repeats its title, or the part after a tag.
func Symptom(c index.UpgradeCase) string {
	if strings.Contains(strings.ToLower(c.Title), strings.ToLower(strings.TrimSuffix(c.Symptom, "."))) {
		return ""
	}
	return c.Symptom
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// Advice says which update of the target to take, and what even the latest has.
func Advice(u *index.Upgrade) (sentences []string) {
	a, has := u.Advice, len(u.New)+len(u.Remaining)
	switch {
	case a.Update != "":
		cleared := fmt.Sprintf("the most, %d of the %d regressions", len(a.Clears), has)
		if has == 1 {
			cleared = "the one regression"
		}
		sentences = append(sentences, fmt.Sprintf("Take %s: it is the lowest update that clears %s that %s has.", a.Update, cleared, u.To.Name))
		if len(a.Adds) > 0 {
			sentences = append(sentences, fmt.Sprintf("It brings in %s.", some(a.Adds)))
		}
	case has > 0 && a.Latest != u.To.Name:
		sentences = append(sentences, fmt.Sprintf("No later update, up to %s, is known to have fewer regressions.", a.Latest))
	}
	var back []string
	for _, c := range slices.Concat(u.New, u.Remaining, u.Fixed) {
		if c.BackIn != "" {
			back = append(back, c.ID+" is back in "+c.BackIn)
		}
	}
	if len(back) > 0 {
		sentences = append(sentences, some(back)+".")
	}
	return append(sentences, latest(u)...)
}

func latest(u *index.Upgrade) (sentences []string) {
	switch a := u.Advice; {
	case u.Regressions == 0:
		return []string{"None can be given, since the index knows no regression of the JDK."}
	case u.To.Version.Due().After(u.AsOf):
		return []string{fmt.Sprintf("None can be given on later updates, since the records end before %s.", u.To.Name)}
	case a.Latest == u.To.Name:
		sentences = append(sentences, fmt.Sprintf("The records cover no update after %s.", a.Latest))
	case len(a.LatestHas) > 0:
		sentences = append(sentences, fmt.Sprintf("Even %s, the latest update that the records cover, has %s.", a.Latest, some(a.LatestHas)))
	default:
		sentences = append(sentences, fmt.Sprintf("%s is the latest update that the records cover, and no regression is known to be in it.", a.Latest))
	}
	if open := u.Advice.LatestMayHave; len(open) > 0 {
		sentences = append(sentences, fmt.Sprintf("The records do not say whether it still has %s.", some(open)))
	}
	if n := len(u.Unknown); n > 0 {
		sentences = append(sentences, fmt.Sprintf("%s may also have %s listed as unknown.", u.To.Name, spell.Count(n, "case")))
	}
	return sentences
}

func some(ids []string) string {
	const named = 8
	if len(ids) > named {
		return fmt.Sprintf("%s and %d more", strings.Join(ids[:named], ", "), len(ids)-named)
	}
	return strings.Join(ids, ", ")
}

// Basis says how fresh and how complete a report's sources are, so that an empty one is not read as a clean bill.
func Basis(u *index.Upgrade) (sentences []string) {
	add := func(format string, args ...any) { sentences = append(sentences, fmt.Sprintf(format, args...)) }
	if u.Behind != "" {
		add("%s", spell.Sentence(u.Behind))
	}
	if u.AsOf.IsZero() {
		add("The index has no issue from JBS, so nothing is known of causes, fixes or backports. Run 'perflore sync'.")
	} else {
		add("This rests on %s in the index, and on JBS's records up to %s.", spell.Count(u.Regressions, "JDK regression"), u.AsOf.Format(time.DateOnly))
	}
	if !u.AsOf.IsZero() && u.To.Version.Due().After(u.AsOf) {
		add("%s is newer than those records, so its own regressions and fixes are mostly missing.", u.To.Name)
	}
	if u.OtherPlatforms > 0 {
		add("Left out, since they are confined to another platform: %s.", spell.Count(u.OtherPlatforms, "case"))
	}
	sentences = append(sentences, coverage(u.Sources)...)
	add("A regression that nobody reported, or that was not recognised as one, is not here.")
	return sentences
}

func coverage(sources []index.Coverage) (sentences []string) {
	if len(sources) == 0 {
		return []string{"No source has been synced, so the index holds only what was imported."}
	}
	var complete []string
	for _, s := range sources {
		switch pending := s.Pending(); {
		case len(pending) > 0:
			sentences = append(sentences, fmt.Sprintf("%s is not complete; still to be read: %s.", s.Source, strings.Join(pending, ", ")))
		case s.ReadAt.IsZero():
			sentences = append(sentences, s.Source+" has not been read to its end.")
		default:
			complete = append(complete, fmt.Sprintf("%s (%s)", s.Source, strings.TrimSuffix(s.ReadAt.Format(time.DateOnly)+", "+s.Covers, ", ")))
		}
	}
	if len(complete) > 0 {
		sentences = append(sentences, "Read to the end: "+strings.Join(complete, "; ")+".")
	}
	return sentences
}
