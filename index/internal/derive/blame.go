package derive

import (
	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// Blamed returns the causes that a record names, read by itself and before it is stored.
func (j Job) Blamed(record ingest.Record) (causes []string) {
	parsed, _ := ingest.Parse(record) // storing it reports the error
	posts := make([]*thread.Post, len(parsed))
	for i := range parsed {
		posts[i] = &thread.Post{Post: parsed[i]}
	}
	t := thread.Assemble(posts)
	if t == nil {
		return nil
	}
	j.contain(t, func() {
		t.Extract()
		for _, l := range link.Find(t, classify.Thread(t)).Links {
			if l.Type == link.CausedBy {
				causes = append(causes, l.Target)
			}
		}
	})
	return causes
}
