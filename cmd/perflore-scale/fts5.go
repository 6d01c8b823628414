package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
)

// The peer is SQLite's own C build, set up as its manual advises for speed: an
// optimized index, facets in a narrow table, and the whole file mapped. It has
// one value for each of five facets, while perflore counts all of its own.
const (
	fts5Setup = `CREATE TEMP TABLE post (thread, title, source, list, year, author, class, body);
.import --csv posts.csv post
CREATE TABLE facet (id INTEGER PRIMARY KEY, thread, source, list, year, author, class);
CREATE VIRTUAL TABLE text USING fts5(title, body, tokenize = 'porter unicode61');
INSERT INTO facet SELECT row_number() OVER (ORDER BY thread), thread, source, list, year, author, class FROM post GROUP BY thread;
INSERT INTO text (rowid, title, body)
    SELECT row_number() OVER (ORDER BY thread), title, group_concat(body, char(10)) FROM post GROUP BY thread;
INSERT INTO text (text) VALUES ('optimize');
ALTER TABLE facet DROP COLUMN thread;
VACUUM;
`
	fts5Session = "PRAGMA mmap_size = 2000000000; PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY;\n"
	fts5Search  = `SELECT rowid, title, replace(snippet(text, 1, '[', ']', '...', 30), char(10), ' ')
    FROM text('%[1]s') ORDER BY rank LIMIT 10;
WITH hit AS MATERIALIZED (SELECT facet.* FROM text('%[1]s') CROSS JOIN facet ON facet.id = text.rowid)
    SELECT source, count(*) FROM hit GROUP BY 1
    UNION ALL SELECT list, count(*) FROM hit GROUP BY 1
    UNION ALL SELECT year, count(*) FROM hit GROUP BY 1
    UNION ALL SELECT class, count(*) FROM hit GROUP BY 1
    UNION ALL SELECT * FROM (SELECT author, count(*) FROM hit GROUP BY 1 ORDER BY 2 DESC LIMIT 12)
    UNION ALL SELECT '<total>', count(*) FROM hit;
`
	threadsSQL = `SELECT t.id, t.title, t.source, t.list, substr(t.created, 1, 4) AS year, t.author, t.class, p.body
FROM posts p JOIN threads t ON t.id = p.thread_id WHERE NOT p.bot`
)

type fts5Figures struct {
	Version        string
	Broad, Phrases race
}

type race struct{ Perflore, FTS5 latencies }

func (h *harness) raceFTS5(ctx context.Context) (f fts5Figures, err error) {
	data := h.path("peers", "data")
	w, err := h.workload(ctx, "import", data)
	if err != nil {
		return f, err
	}
	if f.Version, err = h.buildFTS5(ctx, data); err != nil {
		return f, err
	}
	both := func(ask asker, broad, phrases *latencies) (err error) {
		if *broad, err = timeEach(ctx, ask, w.broad); err == nil {
			*phrases, err = timeEach(ctx, ask, w.phrases)
		}
		return err
	}
	if err := h.askingFTS5(ctx, func(ask asker) error { return both(ask, &f.Broad.FTS5, &f.Phrases.FTS5) }); err != nil {
		return f, err
	}
	err = h.serving(ctx, data, func(s *server) error { return both(s.search, &f.Broad.Perflore, &f.Phrases.Perflore) })
	return f, err
}

func (h *harness) sqlite(ctx context.Context) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "sqlite3", "-batch", "-bail", "-init", os.DevNull, "fts5.db")
	cmd.Dir = h.path("peers")
	return cmd
}

// buildFTS5 indexes the threads that perflore made, and returns SQLite's version.
func (h *harness) buildFTS5(ctx context.Context, data string) (string, error) {
	rows, err := output(h.perflore(ctx, data, "sql", "--format", "jsonl", threadsSQL))
	if err != nil {
		return "", err
	}
	var posts bytes.Buffer
	table := csv.NewWriter(&posts)
	for row := range bytes.Lines(rows) {
		var p struct{ ID, Title, Source, List, Year, Author, Class, Body string }
		if err := json.Unmarshal(row, &p); err != nil {
			return "", err
		}
		_ = table.Write([]string{p.ID, p.Title, p.Source, p.List, p.Year, p.Author, p.Class, unquoted(p.Body)}) // a buffer cannot fail
	}
	table.Flush()
	if err := errors.Join(os.RemoveAll(h.path("peers", "fts5.db")), writeFile(h.path("peers", "posts.csv"), posts.Bytes())); err != nil {
		return "", err
	}
	cmd := h.sqlite(ctx)
	cmd.Stdin = strings.NewReader(fts5Setup + "SELECT 'SQLite ' || sqlite_version();\n")
	version, err := output(cmd)
	return string(version), errors.Join(err, os.Remove(h.path("peers", "posts.csv")))
}

// askingFTS5 keeps one sqlite3 open, so that no query pays for a start or a cold cache.
func (h *harness) askingFTS5(ctx context.Context, f func(asker) error) error {
	cmd := h.sqlite(ctx)
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	lines := bufio.NewReader(stdout)
	if _, err = io.WriteString(stdin, fts5Session); err == nil {
		err = f(func(_ context.Context, query string) (int, error) {
			// A workload's queries hold only letters, spaces and quotation marks.
			if _, err := fmt.Fprintf(stdin, fts5Search, query); err != nil {
				return 0, err
			}
			return readTotal(lines)
		})
	}
	return errors.Join(err, stdin.Close(), cmd.Wait())
}

func readTotal(lines *bufio.Reader) (int, error) {
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return 0, fmt.Errorf("sqlite3: %w", err)
		}
		if total, ok := strings.CutPrefix(line, "<total>|"); ok {
			return strconv.Atoi(strings.TrimSpace(total))
		}
	}
}
