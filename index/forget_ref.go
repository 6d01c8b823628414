package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/forget"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/ingest"
)

// addRef turns what the user typed into a rule.
func (p *planner) addRef(ctx context.Context, ref forget.Ref) error {
	switch {
	case ref.Text == "":
		return badRequest("a reference is empty, so nothing was forgotten")
	case ref.Kind == forget.List || ref.Kind == forget.Source || ref.Kind == "" && ref.Key == "":
		return p.addPlace(ctx, ref)
	case ref.Key == "":
		return noSuch(ref)
	}
	rows, err := p.ix.rows(ctx, []string{ref.Text})
	if err != nil {
		return err
	}
	t, err := p.ix.store.Thread(ctx, rows[ref.Text].ID)
	if err != nil {
		return err
	}
	if t != nil && ref.MeansThread(t.ID) {
		keys, err := p.ix.store.KeysOf(ctx, rows[ref.Text].ID)
		if err != nil {
			return err
		}
		return p.addPosts(ctx, ref, forget.Thread, t.ID, keys...)
	}
	if post := ref.Find(t); post != nil {
		p.named = append(p.named, namedPost{post, t})
		return p.addPosts(ctx, ref, forget.Post, post.Key, post.Key)
	}
	return p.addUnshown(ctx, ref)
}

// addPosts covers the posts with these ids.
func (p *planner) addPosts(ctx context.Context, ref forget.Ref, kind forget.Kind, name string, ids ...string) error {
	// Once a post is gone, its id can pass to another that came with the same key.
	// Running a command twice must not take that too.
	same := func(r forget.Rule) bool { return r.Kind == kind && r.NamedPlainly(ref) }
	if i := slices.IndexFunc(p.earlier, same); i >= 0 && p.unseen {
		p.ix.opt.Log.Warn(ref.Text + " now names another " + string(kind) +
			", which stays; to forget that too, leave out --yes")
		p.repeats = append(p.repeats, p.earlier[i])
		return nil
	}
	group, err := p.ix.store.GroupOf(ctx, ids)
	if err != nil {
		return err
	}
	rule := forget.Rule{Kind: kind, Name: name}
	rule.Cover(ids, group)
	searches, err := p.ix.store.SearchesThatFound(ctx, ids)
	for _, search := range searches {
		rule.AddList(search) // so that an undo reads it again
	}
	p.add(ref, rule, true)
	return err
}

// addUnshown looks in the records, which may hold the post as private material or as a deleted comment.
func (p *planner) addUnshown(ctx context.Context, ref forget.Ref) error {
	key, kind := ref.PostKey(), forget.Post
	if ref.Kind == forget.Thread || ref.Kind == "" && ingest.Ref(key).IsIssue() {
		kind = forget.Thread
	}
	group, err := p.ix.store.GroupOf(ctx, []string{key})
	if err != nil {
		return err
	}
	if ids := ref.Among(group, kind == forget.Thread); len(ids) > 0 {
		return p.addPosts(ctx, ref, kind, ids[0], ids...)
	}
	p.add(ref, forget.Rule{Kind: kind, Name: key}, false) // it covers nothing, but may be forgotten already
	return nil
}

// addPlace covers a list, a kind of source, or the list that a configured source's posts are counted under.
func (p *planner) addPlace(ctx context.Context, ref forget.Ref) error {
	stats, err := p.ix.Stats(ctx)
	if err != nil {
		return err
	}
	search, err := p.ix.store.SearchNamed(ctx, ref.Text)
	if err != nil {
		return err
	}
	hits, err := p.ix.store.Hits(ctx)
	if err != nil {
		return err
	}
	if search != "" && ref.Kind != forget.List && !strings.EqualFold(search, "github") {
		return p.addHits(ctx, ref, search, hits)
	}
	rule, found := forget.Rule{Kind: forget.List, Name: ref.Text}, false
	for _, s := range stats.Sources {
		if ref.Kind == forget.Source && strings.EqualFold(s.Kind, ref.Text) {
			rule, found = forget.Rule{Kind: forget.Source, Name: s.Kind}, true
			break
		}
		configured := ref.Kind != forget.List && strings.EqualFold(s.SyncedAs, ref.Text)
		if s.Name != "" && s.Repositories == 0 && (configured || strings.EqualFold(s.Name, ref.Text)) {
			rule.Name, found = s.Name, s.Posts > 0
		}
	}
	for _, hit := range hits {
		if strings.EqualFold(hit.List, rule.Name) {
			rule.AddList(hit.Search) // so that an undo reads it again
		}
	}
	p.add(ref, rule, found)
	return nil
}

// addHits covers the threads that a search has found, but for those in a repository that another source reads.
// The rest of their repositories stays, so they go as threads, under one rule that one undo lifts.
func (p *planner) addHits(ctx context.Context, ref forget.Ref, search string, hits []store.Hit) error {
	sources, err := p.ix.store.Sources(ctx)
	if err != nil {
		return err
	}
	var ids []string
	for _, hit := range hits {
		reads := func(s store.Source) bool { return strings.EqualFold(s.Status.List, hit.List) }
		if hit.Search != search || slices.ContainsFunc(sources, reads) {
			continue
		}
		keys, err := p.ix.store.KeysOf(ctx, hit.Thread)
		if err != nil {
			return err
		}
		ids = append(ids, keys...)
	}
	name := "of each hit of " + search
	if len(ids) == 0 {
		p.add(ref, forget.Rule{Kind: forget.Thread, Name: name}, false) // they may be forgotten already
		return nil
	}
	return p.addPosts(ctx, ref, forget.Thread, name, ids...)
}

// add notes whether the index shows what the rule names. If not, only the sweep can tell a mistake.
func (p *planner) add(ref forget.Ref, rule forget.Rule, found bool) {
	if !p.has(rule.Kind, rule.Name) {
		rule.Date = time.Now().UTC().Truncate(time.Second)
		p.rules, p.refs, p.found = append(p.rules, rule), append(p.refs, ref), append(p.found, found)
	}
}

func (p *planner) has(kind forget.Kind, name string) bool {
	return slices.ContainsFunc(p.rules, func(r forget.Rule) bool { return r.Kind == kind && r.Name == name })
}

// explainUnused accepts a rule that covers nothing only if an earlier one has done its work.
func (p *planner) explainUnused(i int) error {
	ref := p.refs[i]
	for _, old := range p.earlier {
		if strings.EqualFold(old.Name, p.rules[i].Name) || old.Names(ref) {
			p.repeats = append(p.repeats, old)
			return nil
		}
	}
	return noSuch(ref)
}

func noSuch(ref forget.Ref) error {
	what := cmp.Or(string(ref.Kind), "post, thread or list")
	return notFound("no stored %s is %q, so nothing was forgotten; 'perflore forget --help' shows how to name one",
		what, ref.Text)
}
