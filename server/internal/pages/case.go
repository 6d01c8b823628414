package pages

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

// caseWording lends the templates the words that the terminal uses too.
var caseWording = template.FuncMap{
	"headline": present.Headline, "reason": present.Reason, "reading": present.Reading, "tone": present.ToneOf,
	"aftermath": present.Aftermath, "pullNote": present.PullNote, "platform": present.Platform, "linkType": present.LinkType,
	"commandLine": present.CommandLine, "cautions": present.Cautions,
	"undone": present.Undone, "fixBadge": present.FixBadge, "fixTone": present.FixTone,
	"noCause": func() string { return present.NoCause }, "noFix": func() string { return present.NoFix },
}

// HasCase reports whether there is anything to say above the posts.
func (v *threadView) HasCase() bool {
	return v.Class == "regression" || v.Bug != "" ||
		len(v.Causes)+len(v.Remedies())+len(v.Chain)+len(v.Regressions)+len(v.Inferred()) > 0
}

// Kin sorts the case's other threads by their part in it.
func (v *threadView) Kin() present.Kin { return present.KinOf(&v.Case) }

// AnchorOf returns the place on this page that shows an event: its backport's post, or else the case.
func (v *threadView) AnchorOf(e index.Event) string {
	i := slices.IndexFunc(v.Replies, func(r *reply) bool { return r.Key == e.Ref })
	if i >= 0 && e.Kind != "fix" && e.Kind != "workaround" {
		return "#" + v.Replies[i].Anchor
	}
	return "#case"
}

// Inferred lists the links that likeness suggests and nobody wrote.
func (v *threadView) Inferred() []index.Link {
	return slices.DeleteFunc(slices.Clone(v.Links), func(l index.Link) bool { return !l.Inferred })
}

// OtherLinks lists the links that the case does not show.
func (v *threadView) OtherLinks() []index.Link {
	shown := map[string]bool{}
	for _, l := range slices.Concat(v.Causes, v.Chain, v.Siblings, v.Regressions) {
		shown[l.Target] = true
	}
	for _, pull := range v.Pulls {
		shown[pull] = true
	}
	for _, fix := range v.Fixes {
		shown[fix.Issue] = true
	}
	return slices.DeleteFunc(slices.Clone(v.Links), func(l index.Link) bool { return l.Inferred || shown[l.Target] })
}

// A remedy is the flags to add, or those to remove.
type remedy struct {
	Label string
	Flags []index.Workaround
}

// Remedies returns those that the case has.
func (v *threadView) Remedies() []remedy {
	all := []remedy{{"Workaround", v.Workarounds}, {"Remove", v.DropFlags}}
	return slices.DeleteFunc(all, func(r remedy) bool { return len(r.Flags) == 0 })
}

// Name is what to call a workaround's thread, and empty for this one.
func (v *threadView) Name(ref string) string {
	if ref == v.ID {
		return ""
	}
	return cmp.Or(key(ref), "another thread")
}

// Quote is a workaround's evidence, unless that is little more than the flag.
func (*threadView) Quote(w index.Workaround) string {
	if len(strings.Fields(strings.Replace(w.Evidence, w.Flag, "", 1))) < 3 {
		return ""
	}
	return w.Evidence
}
