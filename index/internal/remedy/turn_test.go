package remedy

import (
	"testing"

	"github.com/perflore/perflore/index/internal/thread/threadtest"
)

func TestSavedDiscussionIsReadByTurns(t *testing.T) {
	for name, bylines := range map[string][3]string{
		"dots":   {"ada · description · 2025-03-01", "ben · comment · 2025-03-02", "ada · comment · 2025-03-03"},
		"GitHub": {"ada commented on Mar 1, 2025", "ben commented on Mar 2, 2025", "ada commented on Mar 3, 2025"},
		"Jira":   {"Ada Q added a comment - 2025-03-01 10:02", "Ben added a comment - 2025-03-02 09:15", "Ada Q added a comment - 2025-03-03 11:40"},
	} {
		for answer, want := range map[string]int{"that did it, thanks": 1, "no change": 0} {
			th := threadtest.Mail("Slow", bylines[0]+"\nIt takes long.\n"+bylines[1]+"\nThe old code is behind -XX:-UseFoo.\n"+bylines[2]+"\n"+answer+"\n")
			th.Lead().Source = "file"
			if got, _ := Find(th, true); len(got) != want {
				t.Errorf("%s, answered %q: got %v", name, answer, got)
			}
		}
	}
}
