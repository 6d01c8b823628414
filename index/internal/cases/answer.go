package cases

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/link"
)

// An Answer says whether one JDK has a case's problem.
type Answer struct {
	JDK       string    `json:"jdk"`     // as it was given; of several lines, the release's name
	ReadAs    string    `json:"read_as"` // how it was understood
	Verdict   string    `json:"verdict"` // "fixed", "affected", "not affected" or "unknown"
	Why       string    `json:"why"`
	Source    string    `json:"source,omitempty"`
	SourceURL string    `json:"source_url,omitempty"`
	Date      time.Time `json:"date,omitzero"`
	// AsOf is the date of the records, where a later fix or backport would change the verdict.
	AsOf    time.Time `json:"as_of,omitzero"`
	Missing []string  `json:"missing,omitempty"` // issues that are not indexed, and could settle an unknown verdict
	// Regressions are those that the fix caused, given where the JDK has the fix.
	Regressions []Aftermath `json:"regressions,omitempty"`
}

// An Aftermath is a regression that a fix caused, with its own verdict for the same JDK.
type Aftermath struct {
	ID      string `json:"id"`
	Title   string `json:"title,omitempty"`
	URL     string `json:"url,omitempty"`
	Indexed bool   `json:"indexed"`
	Verdict string `json:"verdict"`
}

// Judge answers for a JDK, written in any way that [jdk.Parse] reads. Inferred links play no part.
// It also fits the case's workarounds to that JDK.
func (c *Case) Judge(text string) (Answer, error) {
	v, err := jdk.Parse(text)
	if err != nil {
		return Answer{}, err
	}
	c.FitTo(jdk.Target{Version: v})
	for i := range c.Links {
		c.Links[i].Workarounds = fitted(c.Links[i].Workarounds, jdk.Target{Version: v})
	}
	s := c.stored.History.Status(v, c.asOf)
	a := Answer{
		JDK: caption(text, v), ReadAs: v.Describe(), Verdict: s.Verdict, Why: s.Why + c.vendorNote(v, s),
		Source: cmp.Or(s.Source, c.stored.ID), Date: cmp.Or(s.Date, c.stored.Updated), AsOf: s.AsOf,
		Missing: slices.Compact(slices.Sorted(slices.Values(s.Missing))),
	}
	a.SourceURL = c.pageOf(a.Source)
	for i, l := range c.Regressions {
		verdict := Unknown
		if c.caused[i] != nil {
			verdict = c.caused[i].Verdict(v, c.asOf)
		}
		if a.Verdict == Fixed {
			a.Regressions = append(a.Regressions, Aftermath{l.Target, l.Title, l.URL, l.Indexed, verdict})
		}
	}
	gravity := []string{Affected, Unknown, Fixed, NotAffected}
	slices.SortStableFunc(a.Regressions, func(x, y Aftermath) int { return slices.Index(gravity, x.Verdict) - slices.Index(gravity, y.Verdict) })
	return a, nil
}

// caption is what to call a version in an answer: the user's own words, if they are short.
func caption(text string, v jdk.Version) string {
	const longest = 100
	if text = strings.TrimSpace(text); len(text) > longest || strings.ContainsAny(text, "\r\n") {
		return v.Name()
	}
	return text
}

// vendorNote warns a user who named no vendor that Oracle's update of the same number differs.
func (c *Case) vendorNote(v jdk.Version, s Status) string {
	if v.Vendor != "" || v.Shared() || v.Line != jdk.OpenJDK || v.Feature <= 8 {
		return ""
	}
	v.Line = jdk.Oracle
	if other := c.stored.History.Status(v, c.asOf); other.Verdict != s.Verdict {
		return fmt.Sprintf(" (for Oracle's JDK, %s, the answer is %q)", v.Name(), other.Verdict)
	}
	return ""
}

// pageOf returns the page of a thread, or of an issue in the same tracker as the bug.
func (c *Case) pageOf(ref string) string {
	if page := c.pages[ref]; page != "" || !fact.IsJDKBug(ref) {
		return page
	}
	if site, _, ok := strings.Cut(c.pages[c.Bug], "/browse/"); ok {
		return site + "/browse/" + ref
	}
	return link.JBSPage(ref)
}
