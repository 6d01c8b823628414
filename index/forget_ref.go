package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/forget"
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
	rule := forget.Rule{Kind: kind, Name: name}
	rule.Cover(ids, group)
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
	rule, found := forget.Rule{Kind: forget.List, Name: ref.Text}, false
	for _, s := range stats.Sources {
		if ref.Kind == forget.Source && strings.EqualFold(s.Kind, ref.Text) {
			rule, found = forget.Rule{Kind: forget.Source, Name: s.Kind}, true
			break
		}
		configured := ref.Kind != forget.List && strings.EqualFold(s.SyncedAs, ref.Text)
		if s.Name != "" && (configured || strings.EqualFold(s.Name, ref.Text)) {
			rule.Name, found = s.Name, s.Posts > 0
		}
	}
	p.add(ref, rule, found)
	return nil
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
