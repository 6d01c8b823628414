package ingest_test

import (
	"testing"

	"github.com/perflore/perflore/ingest"
)

func TestRefKey(t *testing.T) {
	const hash = "4KJZH2V3J4TIZPNUBHTEATBLLQS4VLKW"
	for want, refs := range map[string][]string{
		"JDK-9900001": {
			"jdk-9900001", "JDK9900001", "JDK 9900001", " 9900001\n", "bugs.openjdk.org/browse/JDK-9900001", "<https://bugs.openjdk.java.net/browse/JDK-9900001>",
			"https://bugs.openjdk.org/browse/JDK-9900001?focusedCommentId=1#comment-1",
			"https://bugs.openjdk.org/projects/JDK/issues/JDK-9900001?filter=allissues",
			"https://bugs.java.com/bugdatabase/view_bug?bug_id=9900001",
		},
		"WIDGET-7": {"Widget-7", "https://example.org/jira/browse/WIDGET-7", "https://example.org/rest/api/2/issue/WIDGET-7"},
		"openjdk/jdk#99001": {
			"OpenJDK/jdk#99001", "https://github.com/openjdk/jdk/pull/99001/files#r1", "https://git.openjdk.org/jdk/pull/99001.diff",
			"http://git.openjdk.java.net/jdk/pull/99001#issuecomment-1", "https://api.github.com/repos/openjdk/jdk/issues/99001",
		},
		"mail:" + hash: {
			"plain-1@example.org", "<plain-1@example.org>", "MAIL:4kjzh2v3j4tizpnubhteatbllqs4vlkw",
			"https://mail.openjdk.org/archives/list/panama-dev@openjdk.org/message/" + hash + "/",
			"https://mail.openjdk.org/archives/list/panama-dev%40openjdk.org/thread/" + hash,
		},
		"file:" + hash: {"file:" + hash},
		"pipermail:mail.openjdk.org/panama-dev/12": {
			"http://mail.openjdk.java.net/pipermail/panama-dev/2026-March/000012.html",
			"https://mail.openjdk.org/pipermail/panama-dev/2026-March/000012.html#start",
		},
		"": {"", "<>", "slow copies", "notes.txt", "invoke@23 is slow", "mail:short", "https://example.org/", "https://mail.openjdk.org/pipermail/panama-dev/2026-March/date.html"},
	} {
		for _, ref := range refs {
			if got, ok := ingest.RefKey(ref); got != want || ok != (want != "") {
				t.Errorf("RefKey(%q) = %q, %v; want %q", ref, got, ok, want)
			}
		}
	}
}
