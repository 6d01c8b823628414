package durability

import (
	"testing"

	"github.com/perflore/perflore/ingest"
)

func TestTwoJiraSitesWithOneKey(t *testing.T) {
	t.Parallel()
	const southern = "south.example/jira/PERF-1"
	texts := []string{
		fullIssue(north, "PERF-1", 3, object{"description": "Walrus.", "comment": comments(comment(1, "Northern."))}),
		fullIssue(north, "PERF-4", 3, object{"issuelinks": linked("caused by", "PERF-1")}),
		fullIssue(south, "PERF-2", 3, backportOf("PERF-1", "21.0.2")),
		fullIssue(south, "PERF-3", 3, object{"issuelinks": linked("caused by", "PERF-1")}),
		fullIssue(south, "PERF-5", 3, object{"issuelinks": linked("caused by", "PERF-4")}),
		fullIssue(south, "PERF-1", 4, object{"description": "Penguin.", "created": jiraDay(2), "comment": comments(comment(1, "Southern."))}),
	}
	inEitherOrder(t, texts, func(f folder) {
		f.wantHits("walrus northern", "PERF-1")
		f.wantHits("penguin southern", southern)
		f.wantRows(`SELECT thread_id, version FROM fix_versions WHERE backport`, southern+",21.0.2;")
		f.wantRows(`SELECT thread_id, target_id, is_indexed FROM links WHERE type = 'caused-by' ORDER BY 1`,
			"PERF-3,"+southern+",1;PERF-4,PERF-1,1;PERF-5,south.example/jira/PERF-4,0;")
		for ref, word := range map[string]string{
			southern: "Penguin", south + "/browse/PERF-1": "Penguin", north + "/browse/PERF-1": "Walrus", "jira.north.example/perf-1": "Walrus",
		} {
			f.run("show", "--json", ref).expect(t, 0, word)
		}
	})
}

func TestOneSiteUnderSeveralAddresses(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.take(fullIssue(jbs, bug, 3, nil), xmlIssue("http://bugs.openjdk.java.net", bug, 4, wholeView),
		fullIssue(south, "PERF-1", 3, nil), xmlIssue("http://www.South.example:80/jira", "PERF-1", 4, wholeView))
	f.wantRows(`SELECT id FROM threads ORDER BY 1`, bug+";PERF-1;")
}

func TestForeignTrackerTakesNoJBSID(t *testing.T) {
	t.Parallel()
	texts := []string{
		fullIssue(north, bug, 9, object{"description": "Walrus."}),
		fullIssue(north, "JDK-9900702", 9, object{"description": "Narwhal."}),
		fullIssue(jbs, bug, 3, object{"created": jiraDay(2), "issuelinks": linked("caused by", "JDK-9900702")}),
	}
	inEitherOrder(t, texts, func(f folder) {
		f.wantHits("tokenizer", bug)
		f.wantHits("walrus", "jira.north.example/"+bug)
		f.wantHits("narwhal", "jira.north.example/JDK-9900702")
		f.wantRows(`SELECT target_id, is_indexed FROM links`, "JDK-9900702,0;")
	})
}

func TestEnterpriseHostBesideGitHub(t *testing.T) {
	t.Parallel()
	const host = "git.north.example"
	texts := []string{
		githubComment(host, 7, 1, "Northern."),
		githubIssue(host, 7, 4, object{"title": "Walrus", "created_at": onDay(1)}),
		githubIssue(host, 8, 4, object{"title": "Narwhal", "body": "Duplicate of acme/lexer#7."}),
		githubIssue("github.com", 7, 3, object{"title": "Penguin", "created_at": onDay(2)}),
		githubComment("github.com", 7, 1, "Public."),
	}
	inEitherOrder(t, texts, func(f folder) {
		f.wantHits("penguin public", "acme/lexer#7")
		f.wantHits("walrus northern", host+"/acme/lexer#7")
		f.wantRows(`SELECT thread_id, target_id FROM links WHERE NOT reversed`, "acme/lexer#8,"+host+"/acme/lexer#7;")
	})
}

func TestReusedMessageID(t *testing.T) {
	t.Parallel()
	first := letter{id: "1", subject: "Walrus report", body: "Tusks grew 3 µm, says ida@example.org."}
	damaged := first
	damaged.subject, damaged.from = "[dev] Walrus report", "ida at example.org (Ida)"
	damaged.body = "Tusks grew 3 ??m, says ida at example.org.\n\n-- \nSome list's footer"
	texts := []string{
		first.String(), damaged.String(),
		letter{id: "2", answers: "1", day: 4, subject: "Re: Penguin report", body: "Flippers."}.String(),
		letter{id: "1", day: 2, subject: "Penguin report", body: "Feathers."}.String(),
		letter{id: "3", answers: "1", day: 4, subject: "Re: Walrus report", body: "Whiskers."}.String(),
		letter{id: "1", day: 3, subject: "Walrus report", body: "Tusks grew 4 µm, says ida@example.org."}.String(),
	}
	inEitherOrder(t, texts, func(f folder) {
		f.wantRows(`SELECT title LIKE '%Walrus%', posts FROM threads ORDER BY created`, "1,1;0,2;1,2;")
		f.wantRows(`SELECT id FROM threads ORDER BY created LIMIT 1`, ingest.MailID("1@example.org")+";")
	})
}

func TestCorrectionsKeepTheirThread(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.take(letter{id: "a", subject: "Gone"}.String(), letter{id: "b", answers: "a", subject: "Gone"}.String())
	f.take(fullIssue(south, "PERF-1", 3, object{"summary": "Penguin", "created": jiraDay(2)}), fullIssue(jbs, bug, 3, nil),
		letter{id: "1", day: 2, subject: "Later", body: "Feathers."}.String())
	f.run("correct", "class", "PERF-1", "other")
	f.run("correct", "class", "1@example.org", "performance")
	f.run("correct", "link", bug, "caused-by", "PERF-1")
	// Both of these are older, and take the plain ids.
	f.take(fullIssue(north, "PERF-1", 3, object{"summary": "Walrus"}), letter{id: "1", subject: "Earlier", body: "Tusks."}.String())
	f.run("correct", "class", "PERF-1", "performance")
	for _, next := range [][]string{{"reindex"}, {"forget", "--yes", "a@example.org"}, {"check"}} {
		f.wantRows(`SELECT title, class FROM threads WHERE id <> '`+bug+`' AND title <> 'Gone' ORDER BY 1`,
			"Earlier,other;Later,performance;Penguin,other;Walrus,performance;")
		f.wantRows(`SELECT target_id FROM links WHERE type = 'caused-by'`, "south.example/jira/PERF-1;")
		f.run(next...)
	}
}
