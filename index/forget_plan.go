package index

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/forget"
	"github.com/perflore/perflore/index/internal/store"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

// A ForgetRequest names what to take out. docs/forget.md has the forms of a reference.
type ForgetRequest struct {
	Refs   []string
	Quotes bool // also the posts that repeat lines of a named post
	Unseen bool // nobody will look at the plan before it is carried out
}

// A ForgetPlan is what [Index.Forget] would take out.
type ForgetPlan struct {
	Targets []ForgetTarget `json:"targets"`
	Records int            `json:"records"` // that go, or lose a comment
	// Quoting are the posts of the same threads that repeat lines of a post that goes, and that stay.
	Quoting []PostLine `json:"quoting"`

	rules []forget.Rule
	swept store.Swept
}

// A ForgetTarget is what one reference stands for.
type ForgetTarget struct {
	Kind    string     `json:"kind"` // "post", "thread", "list" or "source"
	Name    string     `json:"name"`
	Already bool       `json:"already"` // it was forgotten before
	Posts   []PostLine `json:"posts"`   // by date
}

// A PostLine is enough of a post to know it by.
type PostLine struct {
	ID     string    `json:"id"`
	Date   time.Time `json:"date,omitzero"`
	Author string    `json:"author"`
	Title  string    `json:"title"`
}

func lineOf(p *ingest.Post) PostLine { return PostLine{p.Key, p.Date, p.Author, p.Title} }

func byDate(a, b PostLine) int { return cmp.Or(a.Date.Compare(b.Date), strings.Compare(a.ID, b.ID)) }

// PlanForget works out what would go, and changes nothing. It reads every record.
func (ix *Index) PlanForget(ctx context.Context, req ForgetRequest) (*ForgetPlan, error) {
	if ix.readOnly {
		return nil, errReadOnly
	}
	for {
		before, err := ix.store.Position(ctx)
		if err != nil {
			return nil, err
		}
		p := &planner{ix: ix, unseen: req.Unseen}
		plan, err := p.plan(ctx, req)
		// A plan that a reindex or another forget has cut across may name the wrong posts.
		if after, posErr := ix.store.Position(ctx); posErr != nil || after.Generation == before.Generation {
			return plan, cmp.Or(err, posErr)
		}
	}
}

type planner struct {
	ix      *Index
	unseen  bool
	earlier []forget.Rule
	rules   []forget.Rule
	refs    []forget.Ref  // for each rule
	found   []bool        // likewise; see [planner.add]
	repeats []forget.Rule // of earlier ones
	named   []namedPost
}

type namedPost struct {
	*thread.Post
	in *thread.Thread
}

func (p *planner) plan(ctx context.Context, req ForgetRequest) (_ *ForgetPlan, err error) {
	// Half of a thread would otherwise pass for all of it.
	if err := p.ix.asWriter(ctx, func() error { return p.ix.derive(ctx) }); err != nil {
		return nil, err
	}
	if p.earlier, err = p.ix.store.Forgotten(ctx); err != nil {
		return nil, err
	}
	for _, text := range req.Refs {
		if err := p.addRef(ctx, forget.ParseRef(text)); err != nil {
			return nil, err
		}
	}
	plan := &ForgetPlan{Quoting: []PostLine{}}
	for _, q := range p.quoting() {
		if !req.Quotes {
			plan.Quoting = append(plan.Quoting, lineOf(&q.Post))
		} else if err := p.addPosts(ctx, forget.Ref{Text: q.Key}, forget.Post, q.Key, q.Key); err != nil {
			return nil, err
		}
	}
	if plan.swept, err = p.sweep(ctx); err != nil {
		return nil, err
	}
	return plan, p.describe(ctx, plan)
}

// sweep finds what the rules cover, and adds the private replies that would otherwise come to light.
func (p *planner) sweep(ctx context.Context) (store.Swept, error) {
	swept, err := p.ix.store.Sweep(ctx, forget.NewFilter(p.rules), p.ix.opt.checking)
	if err != nil {
		return swept, err
	}
	replies, err := p.ix.store.Uncovered(ctx, swept.IDs())
	if len(replies) == 0 || err != nil {
		return swept, err
	}
	for _, reply := range replies {
		if err := p.addPosts(ctx, forget.Ref{}, forget.Post, reply.Key, reply.Key); err != nil {
			return swept, err
		}
	}
	return p.ix.store.Sweep(ctx, forget.NewFilter(p.rules), p.ix.opt.checking)
}

// quoting returns the posts that repeat a named one, and are not named themselves.
func (p *planner) quoting() (found []*thread.Post) {
	seen := map[string]bool{}
	for _, n := range p.named {
		seen[n.Key] = true
	}
	for _, n := range p.named {
		if p.has(forget.Thread, n.in.ID) {
			continue
		}
		words := forget.WordsOf(n.Body)
		for _, other := range n.in.Posts {
			if !seen[other.Key] && words.RepeatedIn(other.Body, other.Date.After(n.Date)) && !goesWith(other, n.Post) {
				found, seen[other.Key] = append(found, other), true
			}
		}
	}
	return found
}

// goesWith knows that a Jira issue's comments are in its record.
func goesWith(comment, issue *thread.Post) bool {
	return issue.Source == "jira" && issue.Issue != nil && comment.Parent == issue.Key
}

// going returns, for each rule that is the first to cover something, the posts that go, under the ids that they are shown by.
func (p *planner) going(ctx context.Context, swept store.Swept) (map[int][]PostLine, error) {
	knotted, err := p.ix.store.Knotted(ctx, swept.IDs())
	if err != nil {
		return nil, err
	}
	skip, err := p.ix.store.Outliving(ctx, swept.IDs())
	posts := map[int][]PostLine{}
	for _, r := range swept.Records {
		lines := posts[r.Rule]
		for _, gone := range r.Gone {
			p.rules[r.Rule].AddList(gone.List)
			line := lineOf(&gone)
			if c := knotted[store.CopyKey{Record: r.ID, Key: gone.Key}]; c != nil && c.Shown != nil {
				line = lineOf(&c.Shown.Post)
			} else if c != nil {
				line.ID = c.ID
			}
			if !skip[line.ID] && !gone.Attachment {
				lines, skip[line.ID] = append(lines, line), true
			}
		}
		posts[r.Rule] = lines
	}
	return posts, err
}

// describe lists each post under the first rule that covers it.
func (p *planner) describe(ctx context.Context, plan *ForgetPlan) error {
	posts, err := p.going(ctx, plan.swept)
	if err != nil {
		return err
	}
	for i, rule := range p.rules {
		if _, used := posts[i]; !used && !p.found[i] {
			if err := p.explainUnused(i); err != nil {
				return err
			}
			continue
		}
		slices.SortFunc(posts[i], byDate)
		target := ForgetTarget{Kind: string(rule.Kind), Name: rule.Name, Posts: append([]PostLine{}, posts[i]...)}
		plan.Targets = append(plan.Targets, target)
		plan.rules = append(plan.rules, rule)
	}
	for _, rule := range p.repeats {
		plan.Targets = append(plan.Targets, ForgetTarget{string(rule.Kind), rule.Name, true, []PostLine{}})
	}
	plan.Records = len(plan.swept.Records)
	return nil
}
