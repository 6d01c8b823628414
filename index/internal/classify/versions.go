package classify

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/release"
)

// Each of these phrases ends in the JDK that it speaks of.
var (
	goodRelease = prose.Compile(
		"than|compared|compare|versus|vs|relative|against ..6 #jdk",
		"last worked ..2 #jdk",
		wasFine, wasAbsent,
	)
	badRelease = prose.Compile(
		"since|starting|beginning ..1 #jdk",
		"introduce|appear|start|began ..2 in|with #jdk",
		upgrade+" ..3 to #jdk",
	)
	// "In JDK 21" is where the problem was seen, if the sentence claims one.
	seenRelease = prose.Compile("in|on|with|under #jdk")
	bothRelease = prose.Compile("from ..2 #jdk to ..2 #jdk", "between #jdk and #jdk")
	isFine      = prose.Compile(releaseIsFine)
	lastWorked  = prose.Compile("last worked")
	slowerThan  = prose.Compile("slower|longer|worse|higher ..8 than|compared ..3 #jdk|#version")
)

// favoursNewer recognises "JDK 17 is slower than JDK 21", which tells of an improvement.
func favoursNewer(w prose.Words) bool {
	_, end, ok := slowerThan.Find(w)
	if !ok {
		return false
	}
	earlier := w[:end-1].Values(w[end-1].Stem)
	return len(earlier) > 0 && w[end-1].Stem == prose.JDK && release.Compare(earlier[len(earlier)-1], w[end-1].Value) < 0
}

// versions returns the last good and the first bad release, where known.
func (r *reading) versions(claims []sign) (good, bad string) {
	var goods, bads []string
	for c := range r.comparisons() {
		if older, newer, ok := releasesOf(c); ok && c.Verdict == extract.Slower {
			goods, bads = append(goods, older), append(bads, newer)
		}
	}
	note := func(m *remark) {
		g, b := releasesIn(m.words)
		goods, bads = append(goods, g...), append(bads, b...)
	}
	for _, s := range claims {
		if s.remark != nil && (s.weight >= weak || s.remark.place == inLead) {
			note(s.remark)
		}
	}
	for _, m := range r.remarks {
		if m.place == inTitle || lastWorked.In(m.words) {
			note(m)
		}
		// The report's form outranks an aside on some older slowdown.
		if worked := m.words.Values(prose.JDK); m.place == inLead && len(worked) == 1 && lastWorked.In(m.words) {
			bads = slices.DeleteFunc(bads, func(v string) bool { return release.Compare(v, worked[0]) <= 0 })
		}
	}
	if r.Issue != nil {
		if _, ok := release.Parse(r.Issue.IntroducedIn); ok {
			bads = []string{r.Issue.IntroducedIn}
		}
	}
	return narrowest(withoutBuilds(goods), withoutBuilds(bads))
}

func releasesIn(w prose.Words) (goods, bads []string) {
	if good, bad, ok := contrast(w); ok {
		return []string{good}, strings.Fields(bad)
	}
	if start, end, ok := bothRelease.Find(w); ok {
		pair := w[start:end].Values(prose.JDK)
		slices.SortFunc(pair, release.Compare)
		return pair[:1], pair[1:]
	}
	for _, end := range goodRelease.All(w) {
		goods = append(goods, w[end-1].Value)
	}
	for start := range isFine.All(w) {
		goods = append(goods, w[start].Value)
	}
	for _, phrases := range []*prose.Phrases{badRelease, seenRelease} {
		for _, end := range phrases.All(w) {
			if v := w[end-1].Value; !slices.Contains(goods, v) {
				bads = append(bads, v)
			}
		}
	}
	// "JDK 21 is slower than JDK 17".
	if all := w.Values(prose.JDK); len(bads) == 0 && len(goods) == 1 && len(all) == 2 && release.Compare(all[0], goods[0]) > 0 {
		bads = all[:1]
	}
	// "On JDK 17 it took a second, and on JDK 21 it is slower": the older is the yardstick.
	if slices.SortFunc(bads, release.Compare); len(goods) == 0 && len(bads) > 1 && figure.In(w) {
		return bads[:1], bads[1:]
	}
	return goods, bads
}

func withoutBuilds(versions []string) []string {
	for i, v := range versions {
		versions[i], _, _ = strings.Cut(v, "-b")
	}
	return versions
}

// narrowest picks the oldest bad release, and the newest good one before it.
func narrowest(goods, bads []string) (good, bad string) {
	if len(bads) > 0 {
		bad = slices.MinFunc(bads, release.Compare)
	}
	for _, g := range goods {
		if (bad == "" || release.Compare(g, bad) < 0) && (good == "" || release.Compare(g, good) > 0) {
			good = g
		}
	}
	return good, bad
}
