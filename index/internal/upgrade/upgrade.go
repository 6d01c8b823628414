// Package upgrade sorts the known regressions by what a move between two JDKs does to each.
package upgrade

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/cases"
	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/parallel"
	"github.com/perflore/perflore/index/internal/store"
)

// A Report says what will hit somebody who moves from one JDK to another. Each group has its worst case first.
type Report struct {
	From     JDK      `json:"from"`
	To       JDK      `json:"to"`
	Platform Platform `json:"platform,omitzero"`

	New       []Case `json:"new"`       // affect To and not From
	Remaining []Case `json:"remaining"` // affect To, and affect From or may
	Fixed     []Case `json:"fixed"`     // affect From and not To
	Unknown   []Case `json:"unknown"`   // may affect To
	// OtherPlatforms counts the cases that are left out since they are confined to another CPU, OS or collector.
	OtherPlatforms int `json:"other_platforms"`

	Flags []Flag `json:"flags,omitempty"` // the user's own, in their order

	Advice Advice `json:"advice"`
	// Regressions counts the JDK's regressions in the index, and AsOf is the date of JBS's latest record there.
	Regressions int       `json:"regressions"`
	AsOf        time.Time `json:"as_of,omitzero"`
}

// A JDK is one end of an upgrade.
type JDK struct {
	Name   string `json:"name"`    // as JBS calls it
	ReadAs string `json:"read_as"` // how the user's text was understood

	Version jdk.Version `json:"-"`
}

// A Case is a regression's entry in a report.
type Case struct {
	ID       string   `json:"id"`
	Title    string   `json:"title"`
	URL      string   `json:"url,omitempty"`
	Threads  []string `json:"threads"`
	Priority string   `json:"priority,omitempty"`
	Slowdown float64  `json:"slowdown,omitempty"`
	cases.Findings
	Updated time.Time `json:"updated,omitzero"`

	// From and To are the verdicts for the two JDKs, and Why gives the grounds of the second.
	From string `json:"from"`
	To   string `json:"to"`
	Why  string `json:"why"`
	// FixedBy is the update of the target that has the fix, or else the next feature release that does.
	FixedBy string `json:"fixed_by,omitempty"`
	// BackIn is the first update of the target that has the problem again, after one that is clear of it.
	BackIn string `json:"back_in,omitempty"`

	// TestOnly says that the recorded fix changed only tests.
	TestOnly bool `json:"test_only,omitempty"`

	history *cases.History
}

// An entry is a stored case on its way into a report.
type entry struct {
	Case
	group   *[]Case // nil if the upgrade has nothing to do with it
	data    []byte  // the rest of its row
	foreign bool    // it is confined to another platform
	updates []string
}

// New makes the report from the stored regressions.
func New(ctx context.Context, r *store.Reader, from, to jdk.Version, platform Platform) (*Report, error) {
	report := &Report{
		From: JDK{from.Name(), from.Describe(), from}, To: JDK{to.Name(), to.Describe(), to}, Platform: platform,
		New: []Case{}, Remaining: []Case{}, Fixed: []Case{}, Unknown: []Case{}, AsOf: r.ReadUpTo(),
	}
	entries, err := regressions(ctx, r)
	if err != nil {
		return nil, err
	}
	updates := to.UpdatesUntil(report.AsOf)
	err = parallel.ForEach(ctx, len(entries), func(i int) error { return report.judge(entries[i], updates) })
	if err != nil {
		return nil, err
	}
	report.Regressions = len(entries)
	var relevant []*entry
	for _, e := range entries {
		if !e.foreign {
			relevant = append(relevant, e)
		} else if e.group != nil {
			report.OtherPlatforms++
		}
	}
	slices.SortFunc(relevant, worstFirst)
	for _, e := range relevant {
		if e.group != nil {
			e.FitTo(report.target())
			*e.group = append(*e.group, e.Case)
		}
	}
	report.Advice = advise(relevant, to, updates)
	return report, nil
}

// regressions reads those of the JDK.
func regressions(ctx context.Context, r *store.Reader) ([]*entry, error) {
	var entries []*entry
	err := parallel.Pipe(ctx, func(_ context.Context, send func([]store.Case) error) error {
		return r.Cases(classify.Regression, send)
	}, func(rows []store.Case) error {
		for _, row := range rows {
			e := &entry{Case: Case{ID: row.ID, history: new(cases.History)}, data: row.Data}
			if err := cases.Unmarshal(row.History, e.history); err != nil {
				return err
			}
			if e.history.IsOfJDK() {
				entries = append(entries, e)
			}
		}
		return nil
	})
	return entries, cmp.Or(r.Err(), err)
}

func (r *Report) judge(e *entry, updates []jdk.Version) error {
	status := e.history.Status(r.To.Version, r.AsOf)
	e.From, e.To, e.Why = r.Verdict(e.Case, r.From.Version), status.Verdict, status.Why
	e.group, e.updates = r.groupOf(e.From, e.To), r.verdictsIn(e.Case, updates)
	// Most cases are long fixed, and the rest of their row is never read.
	if e.group == nil && !slices.Contains(e.updates, cases.Affected) {
		return nil
	}
	if err := cases.Unmarshal(e.data, &e.Case); err != nil {
		return err
	}
	e.TestOnly = e.history.TestOnly
	e.foreign, e.FixedBy = !r.Platform.isIn(e.ConfinedTo), r.fixedBy(e.Case)
	e.BackIn = e.backIn(updates)
	return nil
}

func (e *entry) backIn(updates []jdk.Version) string {
	wasClear := cases.IsClear(e.To)
	for i, verdict := range e.updates {
		if wasClear && verdict == cases.Affected {
			return updates[i].Name()
		}
		wasClear = wasClear || cases.IsClear(verdict)
	}
	return ""
}

// Verdict says whether a JDK has one of the report's cases.
func (r *Report) Verdict(c Case, v jdk.Version) string { return c.history.Verdict(v, r.AsOf) }

func (r *Report) groupOf(from, to string) *[]Case {
	switch {
	case to == cases.Unknown:
		return &r.Unknown
	case to == cases.Affected && cases.IsClear(from):
		return &r.New
	case to == cases.Affected:
		return &r.Remaining
	case from == cases.Affected:
		return &r.Fixed
	}
	return nil
}

// verdictsIn judges the target's later updates. A problem is known to come or go only with an update that a record
// names. So until the next of those, a clear update stays clear, and the target's own verdict stands for all but the latest.
func (r *Report) verdictsIn(c Case, updates []jdk.Version) []string {
	named, verdicts := c.history.UpdatesNamed(r.To.Version.Feature), make([]string, len(updates))
	before, verdict := r.To.Version, c.To
	for i, v := range updates {
		isNews := func(n jdk.Version) bool { return n.CompareRelease(before) > 0 && n.CompareRelease(v) <= 0 }
		stands := cases.IsClear(verdict) || verdict == c.To && i < len(updates)-1
		if !stands || slices.ContainsFunc(named, isNews) {
			verdict = r.Verdict(c, v)
		}
		before, verdicts[i] = v, verdict
	}
	return verdicts
}

// fixedBy returns the first release with the fix that a user of the target can move to, or has already.
func (r *Report) fixedBy(c Case) string {
	to, later := r.To.Version, ""
	for _, fix := range slices.Backward(c.Fixes) {
		v, ok := jdk.ParseRelease(fix.Version, "")
		if !ok || c.To == cases.NotAffected || c.TestOnly {
			continue
		}
		if v.Shared() {
			v.Line = to.Line
		}
		switch has := to.Contains(v) == jdk.Yes; {
		case c.To == cases.Fixed && has, c.To != cases.Fixed && !has && v.Feature == to.Feature && v.Line == to.Line:
			return fix.Version
		case c.To != cases.Fixed && later == "" && v.Feature > to.Feature && v.Update == 0:
			later = fix.Version
		}
	}
	return later
}

// worstFirst goes by size, and where none is known by the tracker's priority.
func worstFirst(a, b *entry) int {
	const usualPriority = "P4"
	return cmp.Or(cmp.Compare(b.Slowdown, a.Slowdown),
		strings.Compare(cmp.Or(a.Priority, usualPriority), cmp.Or(b.Priority, usualPriority)), strings.Compare(a.ID, b.ID))
}

// Axis returns the releases that lie between the two JDKs and after the newer, in order, with those two among them.
func (r *Report) Axis() []jdk.Version {
	older, newer := r.From.Version, r.To.Version
	if older.Compare(newer) > 0 {
		older, newer = newer, older
	}
	var axis []jdk.Version
	for feature := older.Feature + 1; feature <= newer.Feature; feature++ {
		axis = append(axis, jdk.Version{Feature: feature})
	}
	start := jdk.Version{Feature: newer.Feature, Line: newer.Line}
	if older.Feature == newer.Feature {
		start = older
		start.Line = newer.Line
	}
	axis = append(axis, start.UpdatesUntil(r.AsOf)...)
	axis = slices.DeleteFunc(axis, func(v jdk.Version) bool { return v.Name() == older.Name() || v.Name() == newer.Name() })
	axis = append(axis, older, newer)
	slices.SortStableFunc(axis, jdk.Version.CompareRelease)
	return slices.Compact(axis)
}
