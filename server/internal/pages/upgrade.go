package pages

import (
	"errors"
	"net/http"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/internal/route"
	"github.com/perflore/perflore/server/present"
)

// A group shows so many cases, unless the reader asks for all.
const casesShown = 40

type upgradeView struct {
	Request index.UpgradeRequest // as it was typed
	Choices index.Platform
	Error   string

	Report        *index.Upgrade // nil until both versions are given
	Title         string
	Reading       string
	Link, Feed    string
	Axis          []tick
	Groups        []groupView
	Advice, Basis []string
	FlagSummary   string
	FlagNotes     []present.FlagNote
}

// A tick is one release on the axis that all bars share.
type tick struct {
	Name, Label string
	Mark        string // "from", "to" or ""
}

type groupView struct {
	present.Group
	Rows []caseRow
	More int // cases that are not shown
}

type caseRow struct {
	index.UpgradeCase
	Gist  string
	Facts []string
	Bar   []cell
}

// A cell is a case's verdict at one tick.
type cell struct {
	tick
	Verdict string
}

// Class is the verdict as one word.
func (c cell) Class() string { return strings.ReplaceAll(c.Verdict, " ", "-") }

func (s *Site) upgrade(r *http.Request) (page, error) {
	v := &upgradeView{Request: public.UpgradeRequest(r.URL.Query()), Choices: index.PlatformChoices}
	p := page{template: "upgrade", Title: "Upgrade", Section: "upgrade", View: v}
	if strings.TrimSpace(v.Request.From) == "" || strings.TrimSpace(v.Request.To) == "" {
		return p, nil
	}
	u, err := s.ix.Upgrade(r.Context(), v.Request)
	if errors.Is(err, index.ErrBadRequest) {
		v.Error, p.status = err.Error(), http.StatusBadRequest
		return p, nil
	} else if err != nil {
		return p, err
	}
	v.fill(u, r.URL.Query().Has("all"))
	p.Title, p.Feed = "Upgrade "+v.Title, v.Feed
	return p, nil
}

func (v *upgradeView) fill(u *index.Upgrade, all bool) {
	v.Report, v.Title, v.Reading, v.Request.Platform = u, present.UpgradeTitle(u), present.UpgradeReading(u), u.Platform
	v.Link, v.Feed, v.Advice, v.Basis = route.Upgrade(u), route.UpgradeFeed(u), present.Advice(u), present.Basis(u)
	v.FlagSummary, v.FlagNotes = present.FlagSummary(u), present.FlagNotes(u)
	axis := u.Axis()
	for i := range axis {
		v.Axis = append(v.Axis, tickAt(axis, i, u))
	}
	for _, group := range present.Groups(u) {
		g := groupView{Group: group}
		if !all {
			g.More = max(0, len(group.Cases)-casesShown)
		}
		for _, c := range group.Cases[:len(group.Cases)-g.More] {
			row := caseRow{UpgradeCase: c, Gist: present.Symptom(c), Facts: present.CaseFacts(c)}
			for i, release := range axis {
				row.Bar = append(row.Bar, cell{v.Axis[i], u.Verdict(c, release)})
			}
			g.Rows = append(g.Rows, row)
		}
		v.Groups = append(v.Groups, g)
	}
}

// tickAt labels an update by its last number where its release stands before it: 21, .1, .2.
func tickAt(axis []jdk.Version, i int, u *index.Upgrade) tick {
	v := axis[i]
	t := tick{Name: v.Name(), Label: v.Number()}
	if at := strings.LastIndexAny(t.Label, ".u"); i > 0 && axis[i-1].Feature == v.Feature && at > 0 && v.Patch+v.Bundle == 0 {
		t.Label = t.Label[at:]
	}
	switch v {
	case u.To.Version:
		t.Mark = "to"
	case u.From.Version:
		t.Mark = "from"
	}
	return t
}
