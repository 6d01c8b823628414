package index_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/perflore/perflore/extract/jdk"
)

// All that follows is invented.

// A bug is a JBS issue as the REST API gives it, where a link carries its target's title.
type bug struct {
	key, title, text string
	kind             string // "Bug" if empty
	resolution       string // "Fixed" if empty and there is a version
	version, build   string
	date             time.Time // of the push; it was filed a week before
	failed           bool
	affects, labels  []string
	introduced       string
	cpu              string
	botSays          []string
	links            []bugLink
	backports        []*bug
}

type bugLink struct {
	phrase string
	to     *bug
}

// A tracker numbers its bugs.
type tracker struct{ bugs []*bug }

func (t *tracker) file(b bug) *bug {
	b.key = fmt.Sprintf("JDK-%d", 9000000+len(t.bugs))
	t.bugs = append(t.bugs, &b)
	return &b
}

// push files a change that went into a release. A feature release's builds come weekly, and an update's in its last weeks.
func (t *tracker) push(title, version string, build int) *bug {
	v := release(version)
	date := v.Due().AddDate(0, -2, 3*build)
	if v.Update == 0 {
		date = v.Due().AddDate(0, -9, 7*build)
	}
	return t.file(bug{title: title, version: version, build: fmt.Sprintf("b%02d", build), date: date})
}

func (t *tracker) backport(main *bug, version string, build int) *bug {
	b := t.push(main.title, version, build)
	b.kind, main.backports = "Backport", append(main.backports, b)
	tie(main, "backported by", b, "backport of")
	return b
}

func tie(a *bug, phrase string, b *bug, inverse string) {
	a.links, b.links = append(a.links, bugLink{phrase, b}), append(b.links, bugLink{inverse, a})
}

func relate(a, b *bug) { tie(a, "relates to", b, "relates to") }

func release(name string) jdk.Version {
	v, _ := jdk.ParseRelease(name, "")
	return v
}

func (b *bug) number() string { return b.key[len("JDK-"):] }

func (b *bug) paper() paper {
	type object = map[string]any
	stamp := func(days int) string { return b.date.AddDate(0, 0, days).Format("2006-01-02T15:04:05.000-0700") }
	named := func(field string, names ...string) (all []object) {
		for _, name := range slices.DeleteFunc(slices.Clone(names), func(s string) bool { return s == "" }) {
			all = append(all, object{field: name})
		}
		return all
	}
	fields := object{
		"summary": b.title, "description": b.text, "issuetype": object{"name": "Bug"}, "status": object{"name": "Open"}, "resolution": nil,
		"created": stamp(-7), "updated": stamp(0), "labels": b.labels, "versions": named("name", b.affects...),
		"fixVersions": named("name", b.version), "customfield_10006": object{"value": b.build},
		"customfield_10004": object{"name": b.introduced}, "customfield_10000": named("value", b.cpu),
	}
	if b.kind != "" {
		fields["issuetype"] = object{"name": b.kind}
	}
	if b.version != "" || b.resolution != "" {
		fields["status"], fields["resolution"], fields["resolutiondate"] = object{"name": "Resolved"}, object{"name": "Fixed"}, stamp(0)
	}
	if b.resolution != "" {
		fields["resolution"] = object{"name": b.resolution}
	}
	if b.failed {
		fields["customfield_10100"] = object{"value": "Fix failed"}
	}
	links, comments := []object{}, []object{}
	for _, l := range b.links {
		links = append(links, object{"type": object{"outward": l.phrase}, "outwardIssue": object{"key": l.to.key, "fields": object{"summary": l.to.title}}})
	}
	for i, text := range b.botSays {
		comments = append(comments, object{"id": fmt.Sprint(b.number(), i), "author": object{"name": "roboduke"}, "body": text, "created": stamp(i - 6)})
	}
	fields["issuelinks"], fields["comment"] = links, object{"comments": comments, "total": len(comments)}
	text, _ := json.Marshal(object{"key": b.key, "self": "https://bugs.example.org/rest/api/2/issue/" + b.number(), "fields": fields})
	return paper{b.number() + ".json", string(text)}
}

// papers gives the bugs, and one that dates the records in August 2025.
func (t *tracker) papers() []paper {
	all := []paper{(&bug{key: "JDK-9999999", title: "Tidy up", date: time.Date(2025, 8, 20, 0, 0, 0, 0, time.UTC)}).paper()}
	for _, b := range t.bugs {
		all = append(all, b.paper())
	}
	return all
}

// A story is a regression whose truth is known. Any of its changes may be nil.
type story struct{ report, cause, causeBackout, fix, backout, redo *bug }

// holds is the plain truth of a change that was never pushed late or to a shared update's successor.
func (b *bug) holds(v jdk.Version) bool {
	return b != nil && slices.ContainsFunc(append([]*bug{b}, b.backports...), func(p *bug) bool {
		at := release(p.version)
		return at.Update == 0 && at.Feature <= v.Feature ||
			at.Feature == v.Feature && at.Update <= v.Update && (at.Update <= 2 || at.Line == v.Line)
	})
}

func (s story) affects(v jdk.Version) bool {
	fixed := s.fix.holds(v) && !s.backout.holds(v) || s.redo.holds(v)
	return s.cause.holds(v) && !s.causeBackout.holds(v) && !fixed
}

// invent files a story. Its fields are true, and its links are those that JBS would have.
func (t *tracker) invent(r *rand.Rand) story {
	chance := func(percent int) bool { return r.IntN(100) < percent }
	// spread backports a change to some of the lines, each at an update that is still to come.
	spread := func(b *bug, lines ...string) {
		for _, line := range lines {
			for update := 3; update <= 16; update++ {
				name := fmt.Sprintf(line, update)
				if due := release(name).Due(); due.AddDate(0, -2, 0).After(b.date) && due.Year() < 2026 && chance(25) {
					t.backport(b, name, 1)
					break
				}
			}
		}
	}
	n, feature := len(t.bugs), fmt.Sprint(21+r.IntN(2))
	s := story{cause: t.push(fmt.Sprint("Rework part ", n), feature, 1+r.IntN(25))}
	spread(s.cause, "17.0.%d")
	if feature == "22" {
		spread(s.cause, "21.0.%d", "21.0.%d-oracle")
	}
	title := fmt.Sprint("Performance regression in part ", n)
	if s.report = t.push(title, "23", 1+r.IntN(10)); chance(25) {
		s.report.version, s.report.build = "", ""
	} else {
		s.fix = s.report
		spread(s.fix, "17.0.%d", "21.0.%d", "21.0.%d-oracle")
	}
	s.report.text, s.report.affects = fmt.Sprintf("It is %dx slower than before.", 2+r.IntN(8)), []string{feature}
	if chance(50) {
		s.report.introduced = feature
	}
	if chance(20) {
		s.report.cpu = "aarch64"
	}
	tie(s.report, "caused by", s.cause, "causes")
	switch {
	case s.fix == nil && feature == "21" && chance(60):
		s.causeBackout = t.push("[21u][BACKOUT] "+s.cause.number()+": "+s.cause.title, "21.0.5", 2)
		relate(s.causeBackout, s.cause)
		relate(s.causeBackout, s.report)
	case s.fix != nil && chance(60):
		t.inventBackout(&s, r)
	}
	return s
}

// inventBackout takes back the fix, or one backport of it.
func (t *tracker) inventBackout(s *story, r *rand.Rand) {
	name := []string{"", s.fix.number() + ": ", "JDK-" + s.fix.number() + " "}[r.IntN(3)] + s.fix.title
	undone, version, build := s.fix, "23", 15
	if len(s.fix.backports) > 0 && r.IntN(2) == 0 {
		undone = s.fix.backports[r.IntN(len(s.fix.backports))]
		version, build = undone.version, 3
	}
	s.backout, undone.failed = t.push("[BACKOUT] "+name, version, build), r.IntN(2) == 0
	relate(s.backout, undone)
	for _, backport := range s.fix.backports {
		if undone == s.fix && r.IntN(2) == 0 && release(backport.version).Due().AddDate(0, -2, 0).After(s.backout.date) {
			t.backport(s.backout, backport.version, 3)
		}
	}
	if r.IntN(2) == 0 {
		if undone == s.fix {
			version = "24"
		}
		s.redo = t.push("[REDO] "+name, version, build+2)
		tie(s.redo, "clones", undone, "is cloned by")
	}
}

// someJDKs are released ones, on every line that a story touches.
var someJDKs = []string{
	"17", "17.0.5", "17.0.9", "17.0.12", "17.0.15", "20", "20.0.2", "21", "21.0.1", "21.0.2", "21.0.3", "21.0.4", "21.0.5", "21.0.6", "21.0.8",
	"21.0.3-oracle", "21.0.5-oracle", "21.0.8-oracle", "22", "22.0.2", "23", "23.0.1", "24", "24.0.2",
}
