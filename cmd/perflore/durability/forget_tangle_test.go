package durability

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
)

// csvIssue is a row of Jira's CSV export, which names no site and numbers no comment.
func csvIssue(key, title string, created int, comments ...string) string {
	head := "Summary,Issue key,Created,Updated"
	row := fmt.Sprintf("%s,%s,2025-05-%02d 09:00,2025-05-28 09:00", title, key, created)
	for _, text := range comments {
		head, row = head+",Comment", row+",2025-05-01 09:00;oz;"+text
	}
	return head + "\n" + row + "\n"
}

// posts returns the text of each post by its id, and the ids.
func (f folder) posts() (map[string]string, []string) {
	f.t.Helper()
	bodies := map[string]string{}
	rows := f.run("sql", "--format", "csv", "SELECT id, replace(trim(body), char(10), ' ') FROM posts").stdout
	for _, row := range strings.Split(strings.TrimSpace(strings.ReplaceAll(rows, "\r", "")), "\n")[1:] {
		id, body, _ := strings.Cut(row, ",")
		bodies[id] = body
	}
	return bodies, slices.Sorted(maps.Keys(bodies))
}

// tangle invents records that share keys in every way. Each post has a text of its own.
func tangle(dice *rand.Rand) (texts []string) {
	n := 0
	word := func() string { n++; return fmt.Sprintf("zq%dqz", n) }
	for _, key := range []string{"PERF-1", "PERF-2"} {
		for i, site := range []string{north, south, ""} {
			title, first, second, day := word(), word(), word(), 1+4*i
			if site != "" {
				texts = append(texts, fullIssue(site, key, 20, object{"summary": title, "description": word(),
					"created": jiraDay(day), "comment": comments(comment(1, first), comment(2, second))}))
			}
			if dice.IntN(3) > 0 {
				texts = append(texts, csvIssue(key, title, day, first, second, word()))
			}
		}
	}
	for i, site := range []string{north, south} {
		fields := with(backportOf("PERF-1", "21.0.2"), "description", word())
		texts = append(texts, fullIssue(site, fmt.Sprint("PERF-", 3+i*dice.IntN(2)), 20, fields))
	}
	for _, host := range []string{"github.com", "git.north.example"} {
		texts = append(texts, githubIssue(host, 7, 3, object{"title": word(), "body": word()}), githubComment(host, 7, 1, word()))
	}
	for i := range 3 {
		subject := word()
		texts = append(texts, letter{id: "reused", day: 1 + 2*i, to: aList, subject: subject, body: word()}.String(),
			letter{id: fmt.Sprint(dice.IntN(2)), answers: "reused", day: 2 + 2*i, to: aList, subject: "Re: " + subject, body: word()}.String())
	}
	dice.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	return texts
}

func TestWhatGoesIsWhatWasShown(t *testing.T) {
	t.Parallel()
	dice := dice(t)
	for range *rounds {
		texts, whole := tangle(dice), newFolder(t)
		whole.take(texts...)
		_, ids := whole.posts()
		refs := []string{"list:PERF", "source:mail"}
		for i, n := range dice.Perm(len(ids))[:8] {
			refs = append(refs, []string{"post:", "thread:"}[i%2]+ids[n])
		}
		for _, ref := range refs {
			t.Run(ref, func(t *testing.T) { whole.copy(t).wantExactForget(ref, texts) })
		}
	}
}

// wantExactForget compares texts, since an id can pass to another post.
func (f folder) wantExactForget(ref string, texts []string) {
	t := f.t
	kind, name, _ := strings.Cut(ref, ":")
	meant := map[string]string{
		"post":   `id = '@' OR source = 'jira' AND id LIKE '@/%'`,
		"thread": `thread_id = (SELECT thread_id FROM posts WHERE id = '@')`,
		"list":   `source = 'jira'`,
		"source": `source = '@'`,
	}[kind]
	query := "SELECT id FROM posts WHERE " + strings.ReplaceAll(meant, "@", name) + " ORDER BY 1"
	want := strings.Fields(f.run("sql", "--format", "csv", query).stdout)[1:]
	staying, _ := f.posts()
	var plan index.ForgetPlan
	must(t, json.Unmarshal([]byte(f.run("forget", "--yes", "--json", ref).stdout), &plan))
	var shown []string
	for _, target := range plan.Targets {
		for _, p := range target.Posts {
			shown = append(shown, p.ID)
			delete(staying, p.ID)
		}
	}
	if slices.Sort(shown); !slices.Equal(shown, want) {
		t.Errorf("the preview has %v, want %v", shown, want)
	}
	for _, when := range []string{"after the forget", "after importing again"} {
		left, _ := f.posts()
		if got, want := slices.Sorted(maps.Values(left)), slices.Sorted(maps.Values(staying)); !slices.Equal(got, want) {
			t.Errorf("%s there are %v, want %v", when, got, want)
		}
		f.take(texts...)
	}
}

func TestUnreadableReferenceMatchesNothing(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.take(csvIssue(bug, "Walrus", 1, secret, third), fullIssue(north, "PERF-1", 3, nil), letter{id: "1", body: opener}.String())
	before, ids := f.posts()
	for _, ref := range []string{"", " ", "post:", "list: ", "post:PERF-1/x", "thread:PERF-1/x", "post:?", "thread:a/b", "post:PERF-1/7"} {
		if o := f.try("forget", "--yes", ref); o.status == 0 || strings.Contains(o.stdout, "To forget") {
			t.Errorf("%q: %+v", ref, o)
		}
	}
	f.run("forget", "--yes", ids[1]).expect(t, 0, "(1 post)")
	f.run("forget", "--yes", "post:"+ids[2]).expect(t, 0, "(1 post)")
	f.wantNoTrace(secret, third)
	f.take(fullIssue(north, "PERF-2", 3, nil)).expect(t, 0, "1 new post")
	f.wantRows(`SELECT count(*) FROM posts`, fmt.Sprint(len(before)-1, ";"))
}

func TestBanSparesTheOtherTracker(t *testing.T) {
	t.Parallel()
	walrus := func(day int, text string) string {
		return fullIssue(north, "PERF-1", day, object{"summary": "Walrus", "description": text})
	}
	penguin := func(day int, text string) string {
		return fullIssue(south, "PERF-1", day, object{"summary": "Penguin", "description": text})
	}
	const thin = "Summary,Issue key,Status\n%s,PERF-1,%s\n"
	f := newFolder(t)
	f.take(walrus(3, opener), penguin(3, secret), fmt.Sprintf(thin, "Penguin", "Closed"))
	f.run("forget", "--yes", "south.example/jira/browse/PERF-1").expect(t, 0, "south.example/jira/PERF-1  ", "(1 post)")
	f.take(walrus(4, third), fmt.Sprintf(thin, "Walrus", "Closed")).expect(t, 0, "1 updated")
	f.take(penguin(4, secret), fmt.Sprintf(thin, "Penguin", "Open")).expect(t, 0, "2 forgotten posts")
	f.wantNoTrace(secret, "Penguin")
	f.wantFound(third)

	// An issue that only a CSV has shown is known again by its title or day.
	f = newFolder(t)
	f.take(csvIssue("PERF-1", "Penguin", 9, secret))
	f.run("forget", "--yes", "PERF-1")
	f.take(walrus(3, opener), penguin(3, secret))
	f.wantNoTrace(secret)
	f.wantFound(opener)
}
