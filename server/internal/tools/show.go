package tools

import (
	"context"
	"slices"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/internal/public"
	"github.com/perflore/perflore/server/present"
)

const showHelp = `Read one thread. The first page has the case (cause, fix versions, workaround flags and linked
threads, each with its evidence), and then the posts begin. Give jdk to learn whether that version is fixed, affected,
not affected or unknown: trust that answer over your own reading of the version numbers. A link marked inferred is a
guess that nobody wrote. With jdk, a workaround has the options that start it, or a caveat; pass on every caveat and
warning. drop_flags are to be removed.`

type showArgs struct {
	Ref  string `json:"ref" jsonschema:"a hit's id, a bug such as JDK-8317692, owner/repo#N, a Message-ID or a post's URL"`
	JDK  string `json:"jdk,omitempty" jsonschema:"a version such as 21.0.5, an image's tag, or the output of java -version"`
	Page int    `json:"page,omitempty" jsonschema:"which page of a long thread; 1 by default"`
}

type shownThread struct {
	index.Summary
	Answer *index.Answer `json:"answer,omitempty" jsonschema:"for the jdk that was given"`
	Says   string        `json:"says,omitempty" jsonschema:"the answer in the words that the pages use"`
	Notes  notes         `json:"notes,omitempty"`
	Case   *index.Case   `json:"case,omitempty" jsonschema:"on the first page"`
	Page   int           `json:"page"`
	Pages  int           `json:"pages"`
	Posts  []shownPost   `json:"posts" jsonschema:"by date, without the bots' boilerplate"`
}

// Of an answer's bytes, the case may have caseBytes, and the notes and field names noteBytes.
const (
	caseBytes = 12_000
	noteBytes = 1_500
)

func (t toolbox) show(ctx context.Context, in showArgs) (*shownThread, error) {
	thread, err := t.ix.Thread(ctx, in.Ref, in.JDK)
	if err != nil {
		return nil, err
	}
	out := &shownThread{Summary: brief(thread.Summary), Answer: thread.Answer, Page: max(in.Page, 1)}
	if a := out.Answer; a != nil {
		out.Says = present.Headline(*a) + " " + present.Reason(*a)
	}
	cut := fit(caseBytes, 20, func(n int) shownThread { return cutCase(thread.Case, n) })
	room := answerBytes - noteBytes - len(compact(out))
	pages := paginate(readable(thread.Posts), room-len(compact(cut.Case)), room)
	if out.Pages = len(pages); in.Page < 0 || in.Page > out.Pages {
		return nil, public.BadRequest("the pages of %s are 1 to %d", thread.ID, out.Pages)
	}
	if out.Posts = pages[out.Page-1]; out.Page == 1 {
		out.Case, out.Notes = cut.Case, cut.Notes
	}
	if out.Page < out.Pages {
		out.Notes.add("The thread goes on: call show with page %d. A diagnosis often comes late.", out.Page+1)
	} else if thread.Omitted > 0 {
		out.Notes.add("%d later posts are past the limit on a thread's size.", thread.Omitted)
	}
	return out, nil
}

// cutCase keeps n of each list, and gives once a link that the case has in two places.
func cutCase(c index.Case, n int) shownThread {
	var told notes
	placed := map[string]bool{}
	links := func(all []index.Link, name string) []index.Link {
		all = slices.Clone(first(all, n, name, &told))
		for i := range all {
			l := &all[i]
			l.Title, l.Post, l.Line, placed[l.Type+l.Target] = clip(l.Title, 300), "", 0, true
		}
		return all
	}
	c.Causes, c.Chain = links(c.Causes, "causes"), links(c.Chain, "chain")
	c.Siblings, c.Regressions = links(c.Siblings, "siblings"), links(c.Regressions, "regressions")
	others := slices.DeleteFunc(slices.Clone(c.Links), func(l index.Link) bool { return placed[l.Type+l.Target] })
	c.Links = links(others, "links")
	c.Timeline, c.Diagnostics = first(c.Timeline, n, "timeline", &told), first(c.Diagnostics, n, "diagnostic_flags", &told)
	c.DropFlags = first(c.DropFlags, 2*n, "drop_flags", &told)
	c.Workarounds, c.Fixes = first(c.Workarounds, 2*n, "workarounds", &told), first(c.Fixes, 2*n, "fixes", &told)
	c.UndoneFixes, c.Backouts = first(c.UndoneFixes, n, "undone_fixes", &told), first(c.Backouts, n, "backouts", &told)
	c.PullRequests = first(c.PullRequests, n, "pull_requests", &told)
	c.CausedBy, c.Pulls = first(c.CausedBy, 5*n, "caused_by", &told), first(c.Pulls, 5*n, "pulls", &told)
	return shownThread{Case: &c, Notes: told}
}
