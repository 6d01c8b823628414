package store

import (
	"context"
	"time"

	"github.com/perflore/perflore/extract"
)

// An Artifact is a stored artifact, as its best occurrence shows it.
type Artifact struct {
	ID          string
	Thread      string // the public id
	Title, Post string
	Date        time.Time
	Data        extract.Artifact
}

// An Occurrence is one place that shows an artifact.
type Occurrence struct {
	Thread, Title, Post string
	FirstLine, LastLine int
	Depth               int
	Label               string
}

// An ArtifactFilter selects artifacts. Its texts match any part of a name, in either case.
type ArtifactFilter struct {
	Kind, Benchmark, Method, Reason string
}

const matchArtifact = `(?1 = '' OR a.kind = ?1)
	AND (?2 = '' OR a.kind = 'benchmark' AND EXISTS (SELECT 1 FROM json_each(a.data, '$.rows') WHERE instr(lower(value->>'benchmark'), lower(?2))))
	AND (?3 = '' OR instr(lower(a.data), lower(?3)) AND EXISTS (SELECT 1 FROM json_tree(a.data) WHERE key IN ('method', 'symbol') AND instr(lower(atom), lower(?3))))
	AND (?4 = '' OR a.kind = 'inlining' AND EXISTS (SELECT 1 FROM json_each(a.data, '$.calls') WHERE NOT value->>'inlined' AND instr(lower(value->>'reason'), lower(?4))))`

// FindArtifacts returns the ids of the matching artifacts, newest first.
func (s *Store) FindArtifacts(ctx context.Context, f ArtifactFilter) (ids []string, err error) {
	var id string
	err = s.each(ctx, `SELECT a.id FROM artifact a WHERE `+matchArtifact+` ORDER BY a.date DESC, a.id`,
		list(f.Kind, f.Benchmark, f.Method, f.Reason), list(&id), func() { ids = append(ids, id) })
	return ids, err
}

// Artifacts reads artifacts in the order given. Unknown ids are left out.
func (s *Store) Artifacts(ctx context.Context, ids []string) (all []Artifact, err error) {
	var a Artifact
	err = s.each(ctx, `SELECT a.id, t.ref, t.title, a.post, a.date, a.data
		FROM json_each(?) j CROSS JOIN artifact a ON a.id = j.value CROSS JOIN thread t ON t.id = a.thread`, list(asJSON(&ids)),
		list(&a.ID, &a.Thread, &a.Title, &a.Post, unixTime{&a.Date}, asJSON(&a.Data)), func() { all = append(all, a) })
	return all, err
}

// Occurrences returns every place that shows an artifact, the least quoted first.
func (s *Store) Occurrences(ctx context.Context, artifact string) (all []Occurrence, err error) {
	var o Occurrence
	err = s.each(ctx, `SELECT t.ref, t.title, o.post, o.first_line, o.last_line, o.depth, o.label
		FROM occurrence o JOIN thread t ON t.id = o.thread WHERE o.artifact = ? ORDER BY o.depth, t.created, o.post, o.first_line`,
		list(artifact), list(&o.Thread, &o.Title, &o.Post, &o.FirstLine, &o.LastLine, &o.Depth, &o.Label), func() { all = append(all, o) })
	return all, err
}
