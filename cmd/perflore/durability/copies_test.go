package durability

import "testing"

const bug = "JDK-9900700"

func TestAbsentFieldIsNotEmpty(t *testing.T) {
	t.Parallel()
	full := fullIssue(jbs, bug, 3, object{"comment": comments(comment(1, "Seen here too."))})
	for name, thin := range map[string]string{
		"JSON": thinIssue(jbs, bug, 4, object{"summary": "New title", "status": object{"name": "Closed"}}),
		"XML":  xmlIssue(jbs, bug, 4, `<summary>New title</summary><status>Closed</status>`),
	} {
		t.Run(name, func(t *testing.T) {
			inEitherOrder(t, []string{full, thin}, func(f folder) {
				f.wantRows(`SELECT status, resolution, author, created, posts FROM threads`, "Closed,Fixed,Ida Invented,2025-05-01T09:00:00Z,2;")
				f.wantRows(`SELECT DISTINCT title FROM posts`, "New title;")
				f.wantRows(`SELECT version FROM fix_versions`, "23;")
				f.wantHits("tokenizer linux", bug)
			})
		})
	}
}

func TestEmptiedFieldIsEmptied(t *testing.T) {
	t.Parallel()
	for name, later := range map[string]string{
		"JSON":     thinIssue(jbs, bug, 4, object{"environment": nil, "fixVersions": []object{}}),
		"XML":      xmlIssue(jbs, bug, 4, wholeView),
		"reopened": thinIssue(jbs, bug, 4, object{"environment": "", "status": object{"name": "Open"}}),
	} {
		t.Run(name, func(t *testing.T) {
			inEitherOrder(t, []string{fullIssue(jbs, bug, 3, nil), later}, func(f folder) {
				f.wantRows(`SELECT version FROM fix_versions`, "")
				f.wantRows(`SELECT body LIKE '%tokenizer%', body LIKE '%Linux%' FROM posts`, "1,0;")
			})
		})
	}
}

func TestSameUpdateWithMoreFieldsFillsThemIn(t *testing.T) {
	t.Parallel()
	fuller := fullIssue(jbs, bug, 3, object{"customfield_10100": object{"value": "Fix failed"}})
	inEitherOrder(t, []string{fullIssue(jbs, bug, 3, nil), fuller}, func(f folder) {
		f.run("show", "--json", bug).expect(t, 0, `"verification": "Fix failed"`)
	})
}

func TestBackportFollowsItsLink(t *testing.T) {
	t.Parallel()
	const backport = "JDK-9900701"
	texts := []string{fullIssue(jbs, bug, 3, nil), fullIssue(jbs, backport, 3, backportOf(bug, "21.0.2")),
		thinIssue(jbs, backport, 4, object{"comment": comments(comment(2, "Clean."))})}
	inEitherOrder(t, texts, func(f folder) {
		f.wantRows(`SELECT id, posts FROM threads`, bug+",3;")
		f.take(thinIssue(jbs, backport, 5, object{"issuelinks": []object{}}))
		f.wantRows(`SELECT id, posts FROM threads ORDER BY 1`, bug+",1;"+backport+",2;")
	})
}

func TestDeletedCommentIsGone(t *testing.T) {
	t.Parallel()
	stays := comment(1, "Seen here too.")
	old := fullIssue(jbs, bug, 3, object{"comment": comments(stays, comment(2, "As a workaround, use -XX:-UseSuperWord, says Quokkasoft."))})
	for name, c := range map[string]struct {
		later   string
		deleted bool
	}{
		"complete JSON": {fullIssue(jbs, bug, 4, object{"comment": comments(stays)}), true},
		"whole XML":     {xmlIssue(jbs, bug, 4, wholeView), true},
		"paged":         {fullIssue(jbs, bug, 4, object{"comment": with(comments(stays), "total", 2)}), false},
		"absent":        {thinIssue(jbs, bug, 4, object{"labels": []string{}}), false},
		"older":         {fullIssue(jbs, bug, 2, nil), false},
	} {
		t.Run(name, func(t *testing.T) {
			inEitherOrder(t, []string{old, c.later}, func(f folder) {
				found, count := bug, "1;"
				if c.deleted {
					found, count = "", "0;"
				}
				f.wantHits("quokkasoft", found)
				f.wantRows(`SELECT count(*) FROM posts WHERE id LIKE '%/2'`, count)
				f.wantRows(`SELECT count(*) FROM workarounds`, count)
			})
		})
	}
}

func TestCommentWithoutIDIsKeptOnce(t *testing.T) {
	t.Parallel()
	const csv = "Summary,Issue key,Status,Created,Updated,Comment\n" +
		"Parsing is slower in JDK 21," + bug + ",Closed,2025-05-01 02:00,2025-05-04 02:00,2025-05-01 02:00;oz;Seen here too.\n"
	full := fullIssue(jbs, bug, 3, object{"comment": comments(comment(1, "Seen here too."), comment(2, "Deleted later."))})
	inEitherOrder(t, []string{full, csv}, func(f folder) {
		f.wantRows(`SELECT id FROM posts ORDER BY 1`, bug+";"+bug+"/1;")
		f.wantRows(`SELECT status, version FROM threads, fix_versions`, "Closed,23;")
		f.wantHits("tokenizer", bug)
	})
}

func TestGhExportCombinesWithREST(t *testing.T) {
	t.Parallel()
	const gh = `[{"number": 7, "title": "New title", "updatedAt": "2025-05-04T09:00:00Z", "url": "https://github.com/acme/lexer/issues/7",
		"comments": [{"id": "IC_1", "author": {"login": "oz"}, "body": "Stays.", "createdAt": "2025-05-02T09:00:00Z",
			"url": "https://github.com/acme/lexer/issues/7#issuecomment-1"}]}]`
	texts := []string{
		githubIssue("github.com", 7, 3, object{"title": "Old title", "body": "The tokenizer lags.", "state": "closed", "created_at": onDay(1)}),
		githubComment("github.com", 7, 1, "Stays."), githubComment("github.com", 7, 2, "Goes."), gh,
	}
	inEitherOrder(t, texts, func(f folder) {
		f.wantRows(`SELECT title, status FROM threads`, "New title,Closed;")
		f.wantRows(`SELECT body FROM posts ORDER BY id`, "The tokenizer lags.;Stays.;")
	})
}
