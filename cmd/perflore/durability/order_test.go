package durability

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func oneOf[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// tangledRecords draws from so few keys that most records are copies, rivals, deletions or restrictions of others.
func tangledRecords(rng *rand.Rand) (texts []string) {
	for range 90 {
		texts = append(texts, oneOf(rng, anyMail, anyMail, anyIssue, anyIssue, anyGitHub)(rng))
	}
	return texts
}

func anyText(rng *rand.Rand) string {
	return oneOf(rng, "The loop is slower in JDK 21.", "Inlining is slower. Caused by JDK-9900701.", "Workaround: use -XX:-UseSuperWord for the loop.",
		"The loop again: see "+south+"/browse/PERF-1 and acme/lexer#1.", report(1))
}

func anyMail(rng *rand.Rand) string {
	n := rng.IntN(20)
	m := letter{
		id: fmt.Sprint("m", n), day: 1 + n%5, subject: fmt.Sprint("Loop ", n%3), body: report(n % 4),
		to: oneOf(rng, "", aList, aList, "oz@example.org"), header: oneOf(rng, "", "", "", "", "X-Gmail-Labels: Trash", "X-Spam-Flag: YES"),
	}
	if rng.IntN(2) == 0 {
		m.answers = fmt.Sprint("m", rng.IntN(24))
	}
	if rng.IntN(4) == 0 {
		m.day, m.body = 6+rng.IntN(3), anyText(rng)
	}
	return m.String()
}

func anyIssue(rng *rand.Rand) string {
	site, project := oneOf(rng, jbs, north, south), oneOf(rng, "JDK-990070", "PERF-")
	key := func() string { return fmt.Sprint(project, rng.IntN(4)) }
	var said []object
	for id := range 3 {
		if c := oneOf(rng, nil, comment(id, anyText(rng)), comment(id, "Same."), comment(id, "Same."), restricted(id)); c != nil {
			said = append(said, c)
		}
	}
	fields := oneOf(rng, object{}, object{"description": anyText(rng)}, object{"fixVersions": nil}, backportOf(key(), "21.0.2"),
		object{"issuelinks": linked("caused by", key())}, object{"security": oneOf[any](rng, nil, object{"name": "Staff"})})
	if rng.IntN(3) > 0 {
		fields["comment"] = with(comments(said...), "total", len(said)+rng.IntN(4)/3)
	}
	switch day := 2 + rng.IntN(4); rng.IntN(8) {
	case 0:
		return xmlIssue(site, key(), day, oneOf(rng, wholeView, `<summary>A slower loop</summary>`))
	case 1: // as from a CSV
		return asJSON(object{"key": key(), "fields": object{"summary": oneOf(rng, "Parsing is slower in JDK 21", "Another loop"),
			"created": jiraDay(oneOf(rng, 1, 4)), "updated": jiraDay(day), "comment": comments(object{"body": "Same.", "created": jiraDay(1)})}})
	case 2, 3:
		return thinIssue(site, key(), day, fields)
	default:
		return fullIssue(site, key(), day, fields)
	}
}

func anyGitHub(rng *rand.Rand) string {
	host, number := oneOf(rng, "github.com", "git.north.example"), 1+rng.IntN(3)
	if rng.IntN(2) == 0 {
		return githubComment(host, number, 10*number+rng.IntN(2), anyText(rng))
	}
	return githubIssue(host, number, 2+rng.IntN(3), oneOf(rng, object{"title": "A slower loop", "body": anyText(rng), "created_at": onDay(1)},
		object{"title": "Closed", "state": "closed"}, object{"title": "Cut", "comment_ids": []int{10 * number}}))
}

func TestAnyArrivalOrderEqualsARebuild(t *testing.T) {
	t.Parallel()
	rng := dice(t)
	for range *rounds {
		texts := tangledRecords(rng)
		atOnce, piecemeal := newFolder(t), newFolder(t)
		atOnce.take(texts...)
		want := atOnce.answers()
		rng.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
		for batch := range slices.Chunk(texts, 4+rng.IntN(12)) {
			piecemeal.take(batch...)
		}
		piecemeal.wantAnswers(want)
		piecemeal.wantSound()
		piecemeal.run("reindex")
		piecemeal.wantAnswers(want)
	}
}
