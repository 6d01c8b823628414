package store

import (
	"context"
	"slices"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/ingest"
)

// Trackers returns the sites that each project has come from.
func (s *Store) Trackers(ctx context.Context) (trackers combine.Trackers, err error) {
	trackers = readTrackers(func(query string, args, dest []any, visit func()) { err = s.briefly(ctx, query, args, dest, visit) })
	return trackers, err
}

func readTrackers(each eachFunc) combine.Trackers {
	trackers := combine.Trackers{}
	var project, site string
	each(`SELECT project, site FROM tracker`, nil, list(&project, &site), func() { trackers[project] = append(trackers[project], site) })
	return trackers
}

// noteTrackers adds the entries' sites, and undoes what was worked out without them.
func (c *connection) noteTrackers(entries []Entry) {
	c.trackers = readTrackers(c.each)
	relink := map[string]bool{}
	for _, e := range entries {
		if e.project == "" || slices.Contains(c.trackers[e.project], e.site) {
			continue
		}
		c.exec(`INSERT INTO tracker VALUES (?, ?)`, e.project, e.site)
		c.trackers[e.project] = append(c.trackers[e.project], e.site)
		shared, openJDK := c.trackers.Shared(e.project), ingest.IsOpenJDK(e.site, e.project)
		if shared || !openJDK || e.project != "JDK" {
			relink[e.project] = true
		}
		if shared && openJDK { // the other sites give up its keys
			var key string
			c.each(`SELECT key FROM post WHERE list = ? AND site NOT IN ('', ?)`, list(e.project, e.site), list(&key),
				func() { c.knotted = append(c.knotted, hash(key)) })
		}
	}
	if len(relink) > 0 {
		c.relink(relink)
	}
}

// relink marks dirty each thread with a link into the projects, or whose links are being worked out.
func (t *tx) relink(projects map[string]bool) {
	threads := t.numbers(`SELECT thread FROM dirty`)
	var id int64
	var target string
	t.each(`SELECT thread, target FROM link`, nil, list(&id, &target), func() {
		if projects[ingest.Project(ingest.PlainKey(target))] {
			threads = append(threads, id)
		}
	})
	t.markDirty(slices.Compact(threads))
}

// followRivals lets each corrected link to a rival follow it to the key that it has now.
func (t *tx) followRivals() {
	var c Correction
	var moved []Correction
	t.each(`SELECT subject, target FROM correction WHERE target IN (SELECT plain FROM rival UNION ALL SELECT name FROM rival)`,
		nil, list(&c.Subject, &c.Target), func() { moved = append(moved, c) })
	for _, c := range moved {
		t.dirtyEnds(c)
	}
}
