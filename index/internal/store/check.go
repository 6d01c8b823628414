package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/perflore/perflore/ingest"
)

// maxProblems keeps a report on a ruined file readable.
const maxProblems = 10

// A Finding is the outcome of checking one part of the store.
type Finding struct {
	Checked  int
	Problems []string // the first few
	Omitted  int      // further problems
}

// Note records a problem.
func (f *Finding) Note(format string, args ...any) {
	if len(f.Problems) < maxProblems {
		f.Problems = append(f.Problems, fmt.Sprintf(format, args...))
	} else {
		f.Omitted++
	}
}

// Findings are the outcome of [Store.Check].
type Findings struct {
	File    Finding // pages, as SQLite sees them
	Truth   Finding // records
	Derived Finding // posts
	// Unparsed says that records are waiting to be parsed again, so that Derived does not cover them.
	Unparsed bool
}

// Check reads the whole store as of one moment, and changes nothing. Work that
// a writer has yet to finish is no problem. progress hears how many records are done.
func (s *Store) Check(ctx context.Context, progress func(done, total int64)) (Findings, error) {
	var found Findings
	err := s.readOnly(ctx, func(conn *sql.Conn) error {
		// Closing the connection ends the transaction.
		if _, err := conn.ExecContext(ctx, "BEGIN"); err != nil {
			return err
		}
		c := checker{ctx, conn}
		c.file(&found.File)
		c.records(&found, c.posts(&found.Derived), progress)
		c.rules(&found.Derived)
		return ctx.Err()
	})
	return found, err
}

type checker struct {
	ctx  context.Context
	conn *sql.Conn
}

// each is [tx.each], where a query that fails is itself a finding.
func (c checker) each(f *Finding, query string, dest []any, visit func()) {
	rows, err := c.conn.QueryContext(c.ctx, query)
	if err == nil {
		err = scanWhile(rows, dest, always(visit))
	}
	if err != nil {
		f.Note("cannot be read to the end: %v", err)
	}
}

func (c checker) file(f *Finding) {
	c.each(f, `PRAGMA page_count`, list(&f.Checked), nil)
	var text string
	c.each(f, `PRAGMA integrity_check`, list(&text), func() {
		for line := range strings.SplitSeq(text, "\n") {
			if line != "ok" && !strings.HasPrefix(line, "***") {
				f.Note("%s", line)
			}
		}
	})
}

func (c checker) records(found *Findings, posts *postChecker, progress func(done, total int64)) {
	var parsed, parseEnd int64
	c.each(&found.Derived, fmt.Sprintf(`SELECT p.value, e.value FROM meta p, meta e
		WHERE p.name = '%s' AND e.name = '%s'`,
		metaParsed, metaParseEnd), list(&parsed, &parseEnd), nil)
	found.Unparsed = parsed < parseEnd
	c.eachRecord(&found.Truth, progress, func(raw Raw, record ingest.Record) {
		if raw.id <= parsed || raw.id > parseEnd {
			posts.compareAlone(raw, record)
		}
	})
	posts.compareSets()
	// These have no digest, but reading them shows whether a backup could.
	for _, table := range truthTables {
		if table != "record" && table != "meta" {
			c.each(&found.Truth, `SELECT * FROM `+table+` NOT INDEXED`, nil, nil)
		}
	}
}

// eachRecord holds every record to its digest, and hands the sound ones to visit, if it is not nil.
func (c checker) eachRecord(f *Finding, progress func(done, total int64), visit func(Raw, ingest.Record)) {
	var last, previous int64
	c.each(f, `SELECT coalesce(max(id), 0) FROM record`, list(&last), nil)
	var raw Raw
	c.each(f, selectRecords+` ORDER BY id`, raw.columns(), func() {
		f.Checked++
		progress(raw.id, last)
		if raw.id != previous+1 {
			f.Note("records are missing between %d and %d", previous, raw.id)
		}
		previous = raw.id
		record, err := raw.Record()
		if err != nil {
			f.Note("%s does not decompress", raw)
		} else if record.Digest() != raw.digest {
			f.Note("%s does not match its digest", raw)
		} else if visit != nil {
			visit(raw, record)
		}
	})
}

const selectRecords = `SELECT id, digest, format, list, url, parent, date, data FROM record`

// columns are where to scan a row of [selectRecords].
func (r *Raw) columns() []any {
	rec := &r.record
	return list(&r.id, digestColumn{&r.digest}, &rec.Format, &rec.List, &rec.URL, &rec.Parent,
		unixTime{&rec.Date}, &rec.Data)
}

type digestColumn struct{ digest *[16]byte }

func (d digestColumn) Scan(src any) error {
	stored, _ := src.([]byte)
	*d.digest = [16]byte{}
	copy(d.digest[:], stored)
	return nil
}

// String says which record it is, and where it came from.
func (r Raw) String() string {
	origin := strings.TrimSpace(string(r.record.Format) + " " + cmp.Or(r.record.URL, r.record.List))
	return fmt.Sprintf("record %d (%s)", r.id, origin)
}

// A rule counts the rows that break it. The rows of a dirty thread are out of date by design.
type rule struct{ broken, rows string }

const settled = ` NOT IN (SELECT thread FROM dirty)`

var rules = []rule{
	{"posts without a record", `post WHERE record NOT IN (SELECT id FROM record)`},
	{"keys without a post", `name WHERE post NOT IN (SELECT id FROM post)`},
	{"posts without a thread",
		`post WHERE kind <> 'attachment' AND thread NOT IN (SELECT id FROM thread) AND thread` + settled},
	{"threads that miscount their posts", `thread t WHERE id` + settled + ` AND NOT (
		SELECT t.posts BETWEEN total(kind <> 'attachment') AND count(*) FROM post WHERE thread = t.id)`},
	{"threads that the statistics miscount",
		`thread t WHERE posts <> (SELECT total(once) FROM tally WHERE thread = t.id)`},
	{"threads that the search index cannot hear of", `thread t WHERE id` + settled + `
		AND NOT EXISTS (SELECT 1 FROM change WHERE ref = t.ref AND thread = t.id)`},
	{"threads with malformed JSON",
		`thread WHERE NOT (json_valid(verdict) AND json_valid(facts) AND json_valid(coalesce(issue, '0')))`},
	{"occurrences without an artifact",
		`occurrence WHERE artifact NOT IN (SELECT id FROM artifact) AND thread` + settled},
	{"artifacts that no post shows", `artifact WHERE id NOT IN (SELECT artifact FROM occurrence)`},
	{"artifacts with malformed JSON", `artifact WHERE NOT json_valid(data)`},
}

func (c checker) rules(f *Finding) {
	all := rules[:len(rules):len(rules)]
	var table string
	c.each(f, `SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c
		WHERE t.type = 'table' AND c.name = 'thread' AND t.name NOT IN ('post', 'dirty', 'stale', 'case_input')`, list(&table), func() {
		all = append(all, rule{"rows of " + table + " without a thread",
			fmt.Sprintf(`%q WHERE thread IS NOT NULL AND thread NOT IN (SELECT id FROM thread)`, table)})
	})
	for _, r := range all {
		var n int
		if c.each(f, `SELECT count(*) FROM `+r.rows, list(&n), nil); n > 0 {
			f.Note("%s: %d", r.broken, n)
		}
	}
}
