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
	if ref.Kind == forget.List || ref.Kind == forget.Source || ref.Kind == "" && ref.Key == "" {
		return p.addPlace(ctx, ref)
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
	p.addUnshown(ref)
	return nil
}

func (p *planner) addPosts(ctx context.Context, ref forget.Ref, kind forget.Kind, name string, keys ...string) error {
	// Once a post is gone, its id can pass to another that came with the same key.
	// Running a command twice must not take that too.
	same := func(r forget.Rule) bool { return r.Kind == kind && r.Names(ref) }
	if i := slices.IndexFunc(p.earlier, same); i >= 0 && p.unseen {
		p.ix.opt.Log.Warn(ref.Text + " now names another " + string(kind) +
			", which stays; to forget that too, leave out --yes")
		p.repeats = append(p.repeats, p.earlier[i])
		return nil
	}
	rule := forget.Rule{Kind: kind, Name: name}
	records, copies, err := p.ix.store.CopiesOf(ctx, keys)
	for _, id := range records {
		p.chosen[id] = true
	}
	for i := range copies {
		rule.Cover(&copies[i])
	}
	p.add(ref, rule, true)
	return err
}

// addUnshown covers a key that no shown post has. The records may hold it as private material, or as a deleted comment.
func (p *planner) addUnshown(ref forget.Ref) {
	key := ref.PostKey()
	rule := forget.Rule{Kind: forget.Post, Name: key, Keys: forget.Keys{Targets: []forget.Target{ref.Target()}}}
	if ref.Kind == forget.Thread || ref.Kind == "" && ingest.Ref(key).IsIssue() {
		rule.Kind = forget.Thread
	}
	p.add(ref, rule, false)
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
	what := cmp.Or(string(ref.Kind), "post, thread or list")
	return notFound("no stored %s is %q, so nothing was forgotten; 'perflore forget --help' shows how to name one",
		what, ref.Text)
}
