package classify

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
)

// platform reads the confinement from the title, the tracker's fields and the
// text. Confining too narrowly hides a regression from people who have it, so
// the machine that measured it confines nothing, and any sign of more wins.
func (r *reading) platform() fact.Platform {
	r = r.withApprovalRequests()
	fields := r.trackedPlatform()
	return fact.Platform{
		Arch: r.confinement(prose.Arch, fields.Arch),
		OS:   r.confinement(prose.OS, fields.OS),
		GC:   r.confinement(prose.GC, fields.GC),
	}
}

// confinement returns the platforms of one kind, given as its placeholder.
func (r *reading) confinement(kind string, tracked []string) []string {
	only := slices.Concat(tracked, r.titlePlatforms(kind))
	for _, s := range r.statements {
		only = slices.Concat(only, statedOnly(s, kind), statedOthers(s, kind))
	}
	only = families(only)
	if len(only) == 0 || slices.ContainsFunc(r.statements, func(s *statement) bool { return widens(s, kind, only) }) {
		return nil
	}
	return only
}

const platformName = "#arch|#os|#gc"

// lesser comes before a platform that is a yardstick, is spared, or is only the worst hit.
var lesser = prose.Compile(
	"than|compared|vs|unlike|not|non|except|especially|particularly|mostly|mainly|worst|e.g|like", "more so",
)

func (r *reading) titlePlatforms(kind string) []string {
	const reach = 3
	// A backout's title is that of the change, which says where the change applies.
	w := prose.Split(strings.Join(r.title.Tags, " ")+" "+r.title.Text, nil)
	var named []string
	for i, word := range w {
		if word.Stem == kind && !lesser.Before(w, i, reach) {
			named = append(named, word.Value)
		}
	}
	return named
}

const happen = "happen|occur|affect|reproduce|reproducible|appear|show|manifest|present|visible|exist"

var (
	// "Only" must be said of the problem: "only tested on Linux" confines nothing.
	onlyThere = prose.Compile(
		"only ~1 "+happen+" ~3 "+platformName,
		"only ~1 "+happen+" on ~1 mac",
		"happen|occur|affect|reproduce|reproducible|appear|show|manifest|slow|slower|regression only ~2 "+platformName,
		"specific|limited|confined|unique to ~1 "+platformName,
		"is|are|s ~1 "+platformName+" specific|only",
	)
	// "It does not happen with G1, only with Shenandoah."
	notButOnly = prose.Compile("not ~1 " + happen + " ~3 " + platformName + " , ..1 only on|with|under " + platformName)
	// Elsewhere the word is as likely to mean the cryptographic one.
	onMac = prose.Compile("on ~1 mac")
	// A remark such as "Windows only." stands alone.
	onlyThat = prose.Compile(platformName + " only")
	listed   = prose.Compile(platformName + "|and|or|,|/")
)

// statedOnly reads "it only happens on Linux" and "is specific to G1 and Serial GC".
func statedOnly(s *statement, kind string) []string {
	w := s.words
	if len(w) == 2 && onlyThat.In(w) {
		return w.Values(kind)
	}
	start, end, ok := onlyThere.Find(w)
	ok = ok && isFact(w, start, end) && !aboutPatch.In(w[max(0, start-2):start+1])
	if at, stop, denied := notButOnly.Find(w); denied && isFact(w, at, at+1) && !aboutPatch.In(w[:at]) {
		start, end, ok = stop-1, stop, true
	}
	if !ok || s.isQuestion() || s.isElsewhere() || aboutTests.In(w) {
		return nil
	}
	for listed.Opens(w[end:]) {
		end++
	}
	if kind == prose.OS && onMac.In(w[start:end]) {
		return append(w[start:end].Values(kind), "macos")
	}
	return w[start:end].Values(kind)
}

// systems are those that OpenJDK runs on.
var systems = []string{"aix", "linux", "macos", "windows"}

var allBut = prose.Compile("non #os platform|system|os|oses|port", "platform|system|os ~1 other than #os")

// statedOthers reads "it affects non-Linux platforms".
func statedOthers(s *statement, kind string) []string {
	start, end, ok := allBut.Find(s.words)
	if !ok || kind != prose.OS || !isFact(s.words, start, end) || s.isQuestion() || aboutTests.In(s.words) {
		return nil
	}
	spared := s.words[start:end].Values(prose.OS)[0]
	return keep(systems, func(os string) bool { return os != spared })
}

var (
	aboutTests = prose.Compile("test|warning|assert|crash|build")
	// aboutPatch ends in the verb of "that change is aarch64-only", which says where code applies.
	aboutPatch = prose.Compile("change|patch|commit|fix|pr|code|intrinsic|flag|option|" + change +
		" ~1 is|are|s|does|only|specific|limited|affect")
	anywhere = map[string]*prose.Phrases{
		prose.Arch: prose.Compile(
			"all|any|every|both|other ~2 platform|architecture|cpu !time|usage|core",
			"independent|regardless of ~3 platform|architecture|cpu", "platform|architecture independent",
		),
		prose.OS: prose.Compile(
			"all|any|every|other ~1 platform|os|oses|operating",
			"independent|regardless of ~3 platform|os|operating", "platform|os independent",
		),
		prose.GC: prose.Compile(
			"all|any|every|other ~1 gc|gcs|collector !pause|time|thread|cycle|log",
			"independent|regardless of ~3 gc|collector",
		),
	}
	spared   = prose.Compile("than|compared|vs|unlike|except|non ~2 " + platformName)
	sighting = prose.Compile(
		"see|seen|saw|observe|reproduce|reproducible|happen|occur|affect|visible|independent|regardless",
		"same problem|issue|regression|slowdown|on|here|thing", "me too",
	)
)

// widens reports whether the statement finds the problem beyond the given platforms.
func widens(s *statement, kind string, only []string) bool {
	if s.isQuestion() || s.place == inTitle && !anywhere[kind].In(s.words) {
		return false
	}
	isOther := func(v string) bool {
		return !slices.Contains(only, v) && (v != "x86" || !slices.Contains(only, "x86-64"))
	}
	return slices.ContainsFunc(clauses(s.words), func(w prose.Words) bool {
		return (anywhere[kind].In(w) || slices.ContainsFunc(w.Values(kind), isOther)) && findsProblem(w)
	})
}

func findsProblem(w prose.Words) bool {
	t := toneOf(w)
	return !spared.In(w) && (t == ill || t == neutral && asserts(sighting, w))
}

// families sorts platforms, each once. People write "x86" for both of its widths, and "ARM" likewise,
// so such a name stands for both unless the 64-bit one is named beside it.
func families(platforms []string) []string {
	for family, wide := range map[string]string{"x86": "x86-64", "arm": "aarch64"} {
		if slices.Contains(platforms, wide) {
			platforms = slices.DeleteFunc(platforms, func(p string) bool { return p == family })
		} else if slices.Contains(platforms, family) {
			platforms = append(platforms, wide)
		}
	}
	slices.Sort(platforms)
	return slices.Compact(platforms)
}
