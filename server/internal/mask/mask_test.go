package mask

import "testing"

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"Ada <ada@example.org>.":    "Ada <ada@…>.",
		"ada(a)example.org wrote":   "ada(a)… wrote",
		"From: ada at example.org":  "From: ada at …",
		"ada at example.org(Ada)":   "ada at …(Ada)",
		"?to=ada%40example.org&x=1": "?to=ada%40…&x=1",
		`ada@example\.org`:          "ada@…",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
	for _, code := range []string{
		"A::invoke@23 (line 7)", "java.base@25/java.lang.Object", "memcpy@@GLIBC_2.2.5", "git@example.org:vm.git",
		"look at example.org", "Exception at java.lang.Thread.run(Thread.java:1)", "/archives/list/demo-dev@example.org/thread/",
	} {
		if got := Text(code); got != code {
			t.Errorf("Text(%q) = %q", code, got)
		}
	}
}

func TestMarkedKeepsItsWords(t *testing.T) {
	text, marks := Marked("ada@example.org is slow", [][2]int{{4, 11}, {19, 23}})
	if len(marks) != 1 || text[marks[0][0]:marks[0][1]] != "slow" {
		t.Errorf("%q, %v", text, marks)
	}
}
