package classify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/blame"
	"github.com/perflore/perflore/index/internal/prose"
)

var (
	// otherwiseBefore says that the problem is new, without naming a cost.
	otherwiseBefore = prose.Compile("new since ..4 "+version, "ever since ..6 "+version,
		"never ~1 had|saw|seen|happen|occur|did ~2 before|previously",
		"never ~1 had|saw|seen|happen|occur|did ~2 with|on|in|under ~1 "+version,
		"it|this|that began|started ~6 "+upgrade+"|adopted ~2 "+version)
	// changedState can be said of anything in a post, but in a title it is said of the problem.
	changedState = prose.Compile("no longer", "not ..8 anymore", "not ..8 any more|longer !than", "has|have become")
	nowadays     = prose.Compile("now|nowadays", "these days")
	// past is the other half of a "now".
	past = prose.Compile("was|were|had|took|ran|did|before|previously|until|earlier")
	// larger is a figure by which something is more, whatever it is.
	larger = prose.Compile(amount+"|#quantity more|extra|longer|higher|bigger|larger", "#times as often|much|many")
	// ownDoing gives a cost another reason than a version.
	ownDoing = prose.Compile("data|dataset|table|traffic|load|index|users|project|file ~3 grew|grown|bigger|larger|doubled",
		"with|at|reach|reached|have #number users|clients|customers|connections|players|tenants|rows|records",
		"always been|was|had", "first release|version", "not new", "not a ~1 regression")
)

// story judges the report as a whole. A complaint of cost anywhere in it, and a sign anywhere in it that things were
// once otherwise, need not stand in one sentence: "The feed lags. That never happened before."
func (r *reading) story(t *topic) []sign {
	if t.failure || t.malfunction || t.digest && !blame.IsRevert(r.headline().words) {
		return nil
	}
	told := keep(r.statements, func(s *statement) bool { return s.place != inReply && !s.isElsewhere() })
	if signs := r.events(t, told); signs != nil || t.improvement {
		return signs
	}
	if t.proposal || r.title.Review {
		return mendedRegression(told)
	}
	grew := func(m measure) bool {
		return m.Slowdown >= clearlyMore && m.isSlower() && m.post == r.Lead() && m.isNewerVersion()
	}
	if slices.ContainsFunc(r.measures, grew) && !slices.ContainsFunc(r.measures, measure.isFaster) {
		return []sign{{weight: enough, reason: "its figures show that an older version cost less"}}
	}
	isDenial := func(s *statement) bool { return ownDoing.In(s.words) || favoursNewer(s.words) }
	if !r.says(complains) && (!r.headline().namesCost() || !anyAsserts(told, larger)) || slices.ContainsFunc(told, isDenial) {
		return nil
	}
	if r.listedReleases().isStepBack() {
		return []sign{{weight: enough, reason: "it lists an older JDK as good, and a newer one as slow"}}
	}
	// The JDK's own developers write "no longer" and "now" of code, and have fields for a regression.
	if r.isOfJDK() && r.Issue != nil {
		return nil
	}
	for i, s := range told {
		// Such words are common, so they must stand by a complaint, and the report must date it by a version.
		isClose := r.headline().speaksOf(complains) || r.headline().namesCost() ||
			slices.ContainsFunc(told[max(0, i-1):min(len(told), i+2)], (*statement).isComplaint)
		isDated := s.namesVersion() || r.headline().namesVersion() || s.place == inTitle && s.asserts(became) ||
			r.headline().namesCost() && len(r.spelt) > 1
		if !isClose || !isDated {
			continue
		}
		isNow := nowadays.In(s.words) && (s.asserts(worse) || asserts(larger, s.words)) && anyAsserts(told, past)
		if (isNow || s.recalls()) && !s.isQuestion() && !s.asserts(better) && !persists.In(s.words) &&
			!qualified.In(s.words) {
			return []sign{{enough, "tells that things were different before, in a report of a cost", s}}
		}
	}
	return nil
}

func anyAsserts(told []*statement, p *prose.Phrases) bool {
	return slices.ContainsFunc(told, func(s *statement) bool { return asserts(p, s.words) })
}

func (s *statement) isComplaint() bool  { return s.asserts(complains) }
func (s *statement) namesVersion() bool { return slices.ContainsFunc(s.words, isVersion) }
func (s *statement) namesCost() bool    { return costTalk.In(s.words) || s.speaksOf(speed) }

// recalls is [asserts] for phrases that may be denials themselves.
func (s *statement) recalls() bool {
	start, _, ok := otherwiseBefore.Find(s.words)
	if !ok && s.place == inTitle && (s.namesCost() || s.speaksOf(complains)) {
		start, _, ok = changedState.Find(s.words)
	}
	return ok && !surmise.In(s.words[:start]) && !isDenied(s.words[:start])
}

// mendedRegression reads a patch that speaks of a regression, and tells what an earlier change did.
func mendedRegression(told []*statement) []sign {
	if !slices.ContainsFunc(told, func(s *statement) bool { return s.asserts(named) }) {
		return nil
	}
	for _, s := range told {
		if slices.ContainsFunc(blame.Sentence(s.words), func(b blame.Strength) bool { return b >= blame.Described }) {
			return []sign{{enough, "tells what a change did, in the fix for a regression", s}}
		}
	}
	return nil
}

var listedRE = regexp.MustCompile(`(?i)^[-*| ]*(?:[a-z]+ )??([a-z]+[ -]?)?(\d[\d.u]*)[ :|=>→–—-]+` +
	`(?:(ok|okay|fine|good|fast)|(?:too )?(?:slow|high)|slower|bad|affected|regressed)[ .|]*(?:\([^()]*\))?\s*$`)

// listedReleases reads lines such as "21.0.4 ok" and "21.0.5: slow" in the opening post.
func (r *reading) listedReleases() (f finding) {
	const longest = 60
	for line := range strings.Lines(r.Lead().Body) {
		if len(line) > longest {
			continue
		}
		m := listedRE.FindStringSubmatch(line)
		if m == nil || prose.ReleaseOf(m[2]) == "" || r.foreign[m[2]] {
			continue
		}
		switch name := strings.TrimRight(m[1], " -"); {
		case name != "" && !jdk.IsName(name), name == "" && r.isOtherProject() && !r.speltLine(m[2]):
		case m[3] != "":
			f.good = append(f.good, m[2])
		default:
			f.seen = append(f.seen, m[2])
		}
	}
	return keepStepBack(f)
}

// workedBeforeRE matches the question of a report's form, and the release in its answer.
var workedBeforeRE = regexp.MustCompile(`(?i)did (?:it|this) work (?:before|previously)[^\n]{0,60}\n(?:\s*(?:\x60{3}\w*)?\n){0,3}` +
	`\s*(?:yes\W+)?(?:(?:it )?worked )?(?:(?:on|in|with) )?(?:(?:jdk|java)[ -]?)?(\d[\d.u]*\d)\.?\s*(?:\n|$)`)

// workedBefore reads the form's "Did it work before?".
func (r *reading) workedBefore() finding {
	if m := workedBeforeRE.FindStringSubmatch(r.Lead().Body); m != nil && len(r.spelt) > 0 && !r.foreign[m[1]] {
		if release := prose.ReleaseOf(m[1]); release != "" {
			return finding{good: []string{release}}
		}
	}
	return finding{}
}
