package main

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"
)

// A report is a Markdown table of figures beside their goals, and notes on what was measured.
type report struct{ rows, notes []string }

func (h *harness) report(w io.Writer) error {
	var r report
	if ours := saved[importFigures](h, "import"); ours != nil {
		r.noteImport("The archives", ours)
		r.notmuch(ours, saved[notmuchFigures](h, "notmuch"))
	}
	r.fts5(saved[fts5Figures](h, "fts5"))
	r.search(saved[searchFigures](h, "search"))
	r.growth(saved[importFigures](h, "tenth"), saved[importFigures](h, "whole"))
	r.fresh(saved[freshFigures](h, "fresh"))
	r.crowd(saved[crowdFigures](h, "crowd"))
	r.note("Hardware: %d cores of %s, %.0f GB, %s/%s.", runtime.NumCPU(), cmp.Or(readProc("cpuinfo").field("model name"), "an unnamed CPU"),
		float64(readProc("meminfo").bytes("MemTotal"))/1e9, runtime.GOOS, runtime.GOARCH)
	_, err := fmt.Fprintf(w, "| Measure | perflore | Against | Ratio | Goal | Met |\n|---|---|---|---|---|---|\n%s\n%s",
		strings.Join(r.rows, ""), strings.Join(r.notes, ""))
	return err
}

func (r *report) row(measure, ours, against, ratio, goal string, met bool) {
	verdict := "**no**"
	if met {
		verdict = "yes"
	}
	r.rows = append(r.rows, "| "+strings.Join([]string{measure, ours, against, ratio, goal, verdict}, " | ")+" |\n")
}

func (r *report) note(format string, args ...any) {
	r.notes = append(r.notes, "- "+fmt.Sprintf(format, args...)+"\n")
}

// A quantity prints itself with its unit.
type quantity interface {
	~int64
	fmt.Stringer
}

type size int64

func (s size) String() string { return fmt.Sprintf("%.1f MB", float64(s)/1e6) }

type span time.Duration

func (s span) String() string {
	if d := time.Duration(s); d >= time.Second {
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", float64(s)/1e6)
}

func addRatio[Q quantity](r *report, measure string, ours Q, peer string, theirs Q, most float64) {
	ratio := float64(ours) / float64(theirs)
	r.row(measure, ours.String(), peer+": "+theirs.String(), fmt.Sprintf("%.3g", ratio), fmt.Sprintf("at most %.3g", most), ratio <= most)
}

func addBound[Q quantity](r *report, measure string, ours, bound Q) {
	r.row(measure, ours.String(), "", "", "under "+strings.Replace(bound.String(), ".0 ", " ", 1), 0 < ours && ours < bound)
}

func (r *report) noteImport(what string, f *importFigures) {
	r.note("%s: %d posts, %d threads, %d artifacts. Import took %s of CPU in %s (%.2f cores busy) and %s (%s with mapped files). Full text %s, folder %s.",
		what, f.Posts, f.Threads, f.Artifacts, span(f.Cost.CPU), span(f.Cost.Wall), f.Cost.CPU.Seconds()/f.Cost.Wall.Seconds(),
		size(f.Cost.Peak.Own), size(f.Cost.Peak.Resident), size(f.Fulltext), size(f.Folder))
}

func (r *report) notmuch(ours *importFigures, peer *notmuchFigures) {
	if peer == nil {
		return
	}
	addRatio(r, "Import, CPU time", span(ours.Cost.CPU), "notmuch new", span(peer.Cost.CPU), 1.0/6)
	addRatio(r, "Full-text index", size(ours.Fulltext), "notmuch, compacted", size(peer.Index), 0.4)
	addRatio(r, "Data folder", size(ours.Folder), "that and its Maildir", size(peer.Index+peer.Maildir), 0.6)
	r.note("%s indexed %d messages in %s, with %s.", peer.Version, peer.Messages, span(peer.Cost.Wall), size(peer.Cost.Peak.Own))
}

func (r *report) fts5(f *fts5Figures) {
	if f == nil {
		return
	}
	add := func(kind string, x race, most float64) {
		addRatio(r, kind+" with facets, median", span(x.Perflore.Median), "FTS5", span(x.FTS5.Median), most)
		r.note("%s: %d, with a mean of %d hits and a p95 of %s; in %s, %d and %s.",
			kind, x.Perflore.Queries, x.Perflore.MeanHits, span(x.Perflore.P95), f.Version, x.FTS5.MeanHits, span(x.FTS5.P95))
	}
	add("Broad queries", f.Broad, 1.0/5)
	add("Phrases", f.Phrases, 2)
}

func (r *report) search(f *searchFigures) {
	if f == nil {
		return
	}
	add := func(kind string, l latencies, bound time.Duration) {
		addBound(r, kind+", p95", span(l.P95), span(bound))
		r.note("%s: %d queries, median %s; the slowest, `%s`, %s.", kind, l.Queries, span(l.Median), l.Slowest[0].Query, span(l.Slowest[0].Took))
	}
	add("Words through HTTP", f.Words, 150*time.Millisecond)
	add("Phrases through HTTP", f.Phrases, 400*time.Millisecond)
	add("Similar through HTTP", f.Similar, 400*time.Millisecond)
	add("Command-line search", f.CommandLine, 500*time.Millisecond)
}

func (r *report) growth(tenth, whole *importFigures) {
	if tenth != nil {
		r.noteImport("A tenth of the corpus", tenth)
	}
	if whole == nil {
		return
	}
	r.noteImport("The corpus", whole)
	if tenth != nil {
		addRatio(r, "Import of the corpus, wall time", span(whole.Cost.Wall), "a tenth", span(tenth.Cost.Wall), 12)
		addRatio(r, "Import of the corpus, CPU time", span(whole.Cost.CPU), "a tenth", span(tenth.Cost.CPU), 12)
	}
	addBound(r, "Import of the corpus, peak memory without mapped files", size(whole.Cost.Peak.Own), 1.5e9)
}

func (r *report) fresh(f *freshFigures) {
	if f != nil {
		measure := fmt.Sprintf("%d new posts until searchable, worst of %d", freshPosts, len(f.Searchable))
		addBound(r, measure, span(slices.Max(f.Searchable)), span(2*time.Second))
	}
}

func (r *report) crowd(f *crowdFigures) {
	if f == nil {
		return
	}
	measure := fmt.Sprintf("%d clients for %.0f s during a sync", f.Clients, f.Duration.Seconds())
	r.row(measure+", errors", fmt.Sprintf("%d of %d", len(f.Errors), f.Latencies.Queries), "", "", "none", len(f.Errors) == 0)
	// The first quarter is left out: caches fill in it.
	var quarters [4]size
	for i, m := range f.Memory {
		quarter := &quarters[i*len(quarters)/len(f.Memory)]
		*quarter = max(*quarter, size(m.Own))
	}
	addRatio(r, "The server's peak memory in the last quarter of that", quarters[3], "the second", quarters[1], 1.25)
	r.note("The crowd: median %s, p95 %s, while sync added %d posts. The server's peak in each quarter: %s, %s, %s, %s.",
		span(f.Latencies.Median), span(f.Latencies.P95), f.Synced, quarters[0], quarters[1], quarters[2], quarters[3])
	if len(f.Errors) > 0 {
		r.note("The first error: %s", f.Errors[0])
	}
}
