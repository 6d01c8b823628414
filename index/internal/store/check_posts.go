package store

import (
	"slices"

	"github.com/perflore/perflore/index/internal/combine"
	"github.com/perflore/perflore/ingest"
)

// A postChecker compares the stored posts with what their records give.
type postChecker struct {
	checker
	found    *Finding
	texts    map[int64]int64 // by the hash of a post's key, that of its text
	together [][]int64       // the sets of records that are combined with each other
	inSet    map[int64]bool
	trackers combine.Trackers
}

func textHash(title, author, body string) int64 { return hash(title + "\x00" + author + "\x00" + body) }

// posts reads every post.
func (c checker) posts(f *Finding) *postChecker {
	p := &postChecker{checker: c, found: f, texts: map[int64]int64{}, inSet: map[int64]bool{}}
	p.trackers = readTrackers(p.query)
	named := map[int64]int64{}
	var h, id int64
	c.each(f, `SELECT hash, post FROM name WHERE own`, list(&h, &id), func() { named[h] = id })
	var key, kind, title, author string
	var packed []byte
	c.each(f, `SELECT id, key, kind, title, author, body FROM post`, list(&id, &key, &kind, &title, &author, &packed), func() {
		if kind != "attachment" {
			f.Checked++
		}
		body, _ := unpackBody(packed) // it then differs from its record
		if p.texts[hash(key)] = textHash(title, author, body); named[hash(key)] != id {
			f.Note("post %s cannot be found by its key", key)
		}
	})
	p.readSets(`SELECT records FROM knot`)
	p.readSets(`SELECT records FROM post WHERE instr(records, ',') AND (source <> 'jira' OR issue IS NOT NULL)`)
	return p
}

func (p *postChecker) readSets(query string) {
	var records []int64
	p.query(query, nil, list(asJSON(&records)), func() {
		if slices.ContainsFunc(records, func(id int64) bool { return !p.inSet[id] }) {
			p.together = append(p.together, records)
		}
		for _, id := range records {
			p.inSet[id] = true
		}
	})
}

// query is [tx.each], where a query that fails is itself a finding.
func (p *postChecker) query(query string, args, dest []any, visit func()) {
	rows, err := p.conn.QueryContext(p.ctx, query, args...)
	if err == nil {
		err = scanWhile(rows, dest, always(visit))
	}
	if err != nil {
		p.found.Note("cannot be read to the end: %v", err)
	}
}

// compareAlone parses a record again and looks for its posts, unless it is combined with others.
func (p *postChecker) compareAlone(raw Raw, record ingest.Record) {
	if p.inSet[raw.id] {
		return
	}
	posts, _ := ingest.Parse(record) // sync keeps a record that does not parse
	// Private material that is in no knot has been admitted.
	p.compare(newCopies(posts, raw.id, raw.digest, true), raw.String())
}

func (p *postChecker) compareSets() {
	for sets := range slices.Chunk(p.together, familiesAtOnce) {
		parsed := readCopies(p.query, slices.Concat(sets...))
		for _, records := range sets {
			p.compare(parsed.of(records), "its records")
		}
	}
}

func (p *postChecker) compare(copies []*combine.Copy, source string) {
	for _, post := range combine.Copies(copies, p.trackers).Posts {
		switch text, ok := p.texts[hash(post.Key)]; {
		case !ok:
			p.found.Note("post %s of %s is missing", post.Key, source)
		case text != textHash(post.Title, post.Author, post.Body):
			p.found.Note("post %s differs from %s", post.Key, source)
		}
	}
}
