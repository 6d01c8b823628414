package index

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/fulltext"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/query"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// maxFilterValues bounds one filter of one thread, such as the names in a vast table.
const maxFilterValues = 10_000

// filters holds a thread's values for each filter of the query language.
type filters map[string][]string

func (f filters) add(field string, values ...string) {
	for _, v := range values {
		if have := f[field]; v != "" && (len(have) == 0 || have[len(have)-1] != v) {
			f[field] = append(have, v)
		}
	}
}

func filterValues(t *thread.Thread, v classify.Verdict, facts link.Facts) filters {
	f := filters{}
	if date := t.Lead().Date; !date.IsZero() {
		f.add("year", strconv.Itoa(date.Year()))
		f.add(fulltext.DayField, date.Format(time.DateOnly))
	}
	f.addVerdict(v)
	f.addFacts(facts)
	if strings.HasPrefix(t.ID, "JDK-") {
		f.add("bug", t.ID)
	}
	if t.Issue != nil {
		f.addIssue(t.Issue)
	}
	for _, p := range t.Posts {
		f.addPost(p)
	}
	for field, values := range f {
		slices.Sort(values)
		f[field] = slices.Compact(values)
	}
	return f
}

// bound cuts each filter to maxFilterValues, and names those that had more.
func (f filters) bound() (cut []string) {
	for field, values := range f {
		if len(values) > maxFilterValues {
			f[field], cut = values[:maxFilterValues], append(cut, field)
		}
	}
	slices.Sort(cut)
	return cut
}

func (f filters) addVerdict(v classify.Verdict) {
	f.add("class", v.Class)
	f.add("cost", v.Cost)
	f.add("good", v.Good)
	f.add("bad", v.Bad)
	f.addJDK(v.Good)
	f.addJDK(v.Bad)
	if v.Slowdown > 1 {
		f.add("slower", query.SlowdownTerm(v.Slowdown))
	}
}

func (f filters) addFacts(facts link.Facts) {
	for _, l := range facts.Links {
		if strings.HasPrefix(l.Target, "JDK-") {
			f.add("bug", l.Target)
		} else {
			f.add(query.LinkField, l.Target)
		}
		if l.Type == "caused-by" {
			f.add("has", "cause")
		}
	}
	for _, fix := range facts.Fixes {
		f.add("has", "fix")
		f.add("fixed", fix.Version)
	}
	if len(facts.Workarounds) > 0 {
		f.add("has", "workaround")
	}
}

// JBS has one subcomponent for all collectors, and tells them apart by label.
var collectorLabels = map[string]string{
	"gc-g1": "g1", "gc-parallel": "parallel", "gc-serial": "serial", "gc-shenandoah": "shenandoah", "gc-epsilon": "epsilon", "zgc": "zgc", "genzgc": "zgc",
}

func (f filters) addIssue(issue *ingest.Issue) {
	f.add("status", strings.ToLower(issue.Status), strings.ToLower(issue.Resolution))
	f.add("label", issue.Labels...)
	for _, label := range issue.Labels {
		f.add("gc", collectorLabels[label])
	}
	for _, c := range issue.Components {
		f.add("component", c)
		if issue.Subcomponent != "" {
			f.add("component", c+"/"+issue.Subcomponent)
		}
	}
	for _, cpu := range issue.CPU {
		if cpu != "generic" && cpu != "unknown" && cpu != "other" {
			f.add("arch", query.Arch(cpu))
		}
	}
	for _, os := range issue.OS {
		if family, _, _ := strings.Cut(strings.ReplaceAll(os, "os_x", "macos"), "_"); family != "generic" {
			f.add("os", family)
		}
	}
	// Other projects' versions are not JDKs.
	if strings.HasPrefix(issue.Key, "JDK-") {
		for _, version := range issue.Affects {
			f.addJDK(version)
		}
	}
}

func (f filters) addJDK(version string) {
	if release := query.Release(version); release != "" && release != "1" {
		f.add("jdk", release, version)
	}
}

var mentionFields = map[extract.MentionKind]string{
	extract.FlagMention: "flag", extract.ArchMention: "arch", extract.OSMention: "os", extract.GCMention: "gc", extract.SymbolMention: "method",
}

func (f filters) addPost(p *thread.Post) {
	f.add("source", p.Source)
	for _, list := range p.Lists {
		f.add("source", thread.SourceOf(p, list))
		f.add("list", list)
	}
	if p.Bot {
		return
	}
	if !thread.IsBackport(&p.Post) {
		f.add("author", p.Author)
	}
	f.addMentions(p.Report.Mentions)
	if !strings.HasPrefix(p.Title, "Re: ") {
		f.addMentions(extract.Mentions(p.Title))
	}
	if len(p.Report.Comparisons)+len(p.Report.CounterComparisons) > 0 {
		f.add("has", "comparison")
	}
	for i := range p.Report.Artifacts {
		f.addArtifact(&p.Report.Artifacts[i])
	}
}

func (f filters) addMentions(mentions []extract.Mention) {
	for _, m := range mentions {
		if m.Kind == extract.JDKMention {
			f.addJDK(m.Value)
		} else if field := mentionFields[m.Kind]; field != "" {
			f.add(field, m.Value)
		}
	}
}

func (f filters) addArtifact(a *extract.Artifact) {
	f.add("has", string(a.Kind))
	f.add("arch", a.Arch)
	for _, r := range a.Rows {
		f.add("bench", query.Symbol(r.Benchmark))
	}
	for _, c := range a.Calls {
		f.add("method", query.Symbol(c.Method))
		if !c.Inlined {
			f.add("failed", query.Symbol(c.Method))
			f.add("reason", c.Reason)
		}
	}
	for _, r := range a.Regions {
		f.add("method", query.Symbol(r.Method))
	}
	for _, in := range a.Instructions {
		f.add("insn", strings.ToLower(in.Mnemonic))
		for _, frame := range in.Frames {
			f.add("method", query.Symbol(frame.Method))
		}
	}
	for _, h := range a.Hotspots {
		f.add("method", query.Symbol(h.Symbol))
	}
}
