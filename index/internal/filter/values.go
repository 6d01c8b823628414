package filter

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/thread"
)

// Each function here gives one filter's values, in a slice that the caller may change.

func class(s *subject) []string    { return []string{s.Verdict.Class} }
func cost(s *subject) []string     { return []string{s.Verdict.Cost} }
func lastGood(s *subject) []string { return []string{s.Verdict.Good} }
func firstBad(s *subject) []string { return []string{s.Verdict.Bad} }
func labels(s *subject) []string   { return slices.Clone(s.issue.Labels) }
func flags(s *subject) []string    { return s.mentioned(extract.FlagMention) }

func slowdown(s *subject) []string {
	if s.Verdict.Slowdown <= 1 {
		return nil
	}
	return []string{SlowdownTerm(s.Verdict.Slowdown)}
}

func year(s *subject) []string {
	if began := s.Thread.Lead().Date; !began.IsZero() {
		return []string{strconv.Itoa(began.Year())}
	}
	return []string{Undated}
}

func day(s *subject) []string {
	if began := s.Thread.Lead().Date; !began.IsZero() {
		return []string{began.Format(time.DateOnly)}
	}
	return nil
}

func lastChange(s *subject) []string {
	last := s.Thread.Updated()
	for _, fix := range s.Facts.Change.Pushes {
		if fix.Date.After(last) {
			last = fix.Date
		}
	}
	if last.IsZero() {
		return nil
	}
	return []string{last.UTC().Format(time.RFC3339)}
}

// LastChange returns the time by which updated: goes, from a thread's values. It is zero if unknown.
func LastChange(values map[string][]string) time.Time {
	t, _ := time.Parse(time.RFC3339, strings.Join(values["updated"], ""))
	return t
}

func contents(s *subject) (has []string) {
	for _, a := range s.artifacts {
		has = append(has, string(a.Kind))
	}
	for _, p := range s.posts {
		if len(p.Report.Comparisons)+len(p.Report.CounterComparisons) > 0 {
			has = append(has, "comparison")
		}
	}
	return has
}

// namedJDKs gives each version beside its feature release.
func namedJDKs(s *subject) (versions []string) {
	named := append(s.mentioned(extract.JDKMention), s.Verdict.Good, s.Verdict.Bad)
	if isBug(s.issue.Key) { // other projects' versions are not JDKs
		named = append(named, s.issue.Affects...)
	}
	for _, version := range named {
		if release := Release(version); release != "" {
			versions = append(versions, release, version)
		}
	}
	return versions
}

func isBug(key string) bool { return strings.HasPrefix(key, "JDK-") }

func bugs(s *subject) []string {
	return slices.DeleteFunc(append(s.linkTargets(), s.Thread.ID), func(key string) bool { return !isBug(key) })
}

func linksBesideBugs(s *subject) []string { return slices.DeleteFunc(s.linkTargets(), isBug) }

func (s *subject) linkTargets() (keys []string) {
	for _, l := range s.Facts.Links {
		keys = append(keys, l.Target)
	}
	return keys
}

func sources(s *subject) (all []string) {
	for _, p := range s.Thread.Posts {
		all = append(all, p.Source)
		for _, list := range p.Lists {
			all = append(all, thread.SourceOf(p, list))
		}
	}
	return all
}

func lists(s *subject) (all []string) {
	for _, p := range s.Thread.Posts {
		all = append(all, p.Lists...)
	}
	return all
}

func authors(s *subject) (names []string) {
	for _, p := range s.posts {
		if !thread.IsBackport(&p.Post) {
			names = append(names, p.Author)
		}
	}
	return names
}

func statuses(s *subject) []string {
	return []string{strings.ToLower(s.issue.Status), strings.ToLower(s.issue.Resolution)}
}

func components(s *subject) (paths []string) {
	for _, c := range s.issue.Components {
		paths = append(paths, c)
		if s.issue.Subcomponent != "" {
			paths = append(paths, c+"/"+s.issue.Subcomponent)
		}
	}
	return paths
}

func architectures(s *subject) []string {
	all := s.mentioned(extract.ArchMention)
	for _, cpu := range s.issue.CPU {
		if cpu != "generic" && cpu != "unknown" && cpu != "other" {
			all = append(all, normalArch(Fold(cpu)))
		}
	}
	for _, a := range s.artifacts {
		all = append(all, a.Arch)
	}
	return all
}

func systems(s *subject) []string {
	all := s.mentioned(extract.OSMention)
	for _, os := range s.issue.OS {
		if family, _, _ := strings.Cut(strings.ReplaceAll(os, "os_x", "macos"), "_"); family != "generic" {
			all = append(all, family)
		}
	}
	return all
}

func collectors(s *subject) []string {
	all := s.mentioned(extract.GCMention)
	for _, label := range s.issue.Labels {
		all = append(all, classify.Collector(label))
	}
	return all
}
