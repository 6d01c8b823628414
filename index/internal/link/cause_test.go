package link

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index/internal/classify"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/ingest"
)

func find(t *thread.Thread) fact.Facts { return Find(t, classify.Thread(t)) }

// causesOf writes "1" for JDK-9900001.
func causesOf(t *thread.Thread) string {
	var targets []string
	for _, l := range find(t).Links {
		if l.Type == CausedBy {
			targets = append(targets, strings.TrimPrefix(l.Target, "JDK-990000"))
		}
	}
	slices.Sort(targets)
	return strings.Join(targets, " ")
}

const regressionTitle = "Performance regression in sorting"

func TestCauseOfARegression(t *testing.T) {
	const pull = "https://git.openjdk.org/jdk/pull/99001"
	for _, tt := range []struct {
		want  string
		posts []string
	}{
		{"1", []string{"I dug around and tracked down JDK-9900001 as its source."}},
		{"1", []string{"git bisect points at 9900001: Rework the table"}},
		{"1", []string{"One more victim of JDK-9900001."}},
		{"1", []string{"It all goes back to JDK-9900001, where the fast case was dropped."}},
		{"1", []string{"The slowdown came in with JDK-9900001."}},
		{"1", []string{"The root cause appears to be JDK-9900001."}},
		{"1", []string{"With JDK-9900001 reverted, the numbers are back to normal."}},
		{"1", []string{"JDK-9900001 added a lock to this path, which is what makes it slow."}},
		{"1", []string{"JDK-9900001 moved the check into the loop. That caused the regression."}},
		{"1", []string{"Before JDK-9900001 this was fast."}},
		{"1", []string{"We can attribute the drop to JDK-9900001."}},
		{"1", []string{"The commit responsible is JDK-9900001."}},
		{"1", []string{"This fixes the performance regression that JDK-9900001 introduced."}},
		{"1", []string{"The regression was bisected to [JDK-9900001](https://bugs.openjdk.org/browse/JDK-9900001)."}},
		{"1", []string{"Caused by commit 0a1b2c3d4e (JDK-9900001)."}},
		{"1", []string{"It is caused by JDK-9900001 and fixed by JDK-9900002."}},
		{"openjdk/jdk#99001", []string{"This removes a check that sneaked in as part of " + pull + "."}},
		{"openjdk/jdk#99001", []string{"This repairs a slow call that was introduced in " + pull + "."}},
		{"commit:0a1b2c3d4e", []string{"I bisected it to 0a1b2c3d4e."}},
		{"commit:0a1b2c3d4e", []string{"It is slow since https://github.com/example/vm/commit/0a1b2c3d4e#diff-1."}},
		{"1", []string{"I believe this change is responsible: JDK-9900001"}},
		{"1", []string{"The following commit introduced the slowdown:\n\nJDK-9900001"}},
		{"openjdk/jdk#99001", []string{"Pretty sure this PR is the culprit: " + pull}},
		{"1", []string{"JDK-9900001 touched this loop. Reverting it restores the old speed."}},
		{"1", []string{"Have a look at JDK-9900001.", "Yes, that change caused the regression."}},
		{"1", []string{"We want to undo the slowdown that users picked up with JDK-9900001."}},
		{"1", []string{"My money is on JDK-9900001."}},
		{"commit:0a1b2c3d4e", []string{"0a1b2c3d4e is the first bad commit"}},
		{"1", []string{"With JDK-9900001, lookups became 2x slower."}},
		{"1", []string{"JDK-9900001 is behind this regression."}},
		{"1", []string{"This follows JDK-9900001, which regressed the startup benchmarks."}},
		{"1", []string{"JDK-9900001 changed the layout, and as a result lookups got slower."}},
		{"1", []string{"This recovers the performance lost in JDK-9900001."}},
		{"", []string{"JDK-9900001 had no negative impact on performance."}},
		{"", []string{"JDK-9900001 changed the layout, and nothing got slower."}},
		{"1", []string{"It is 20% slower since JDK 15, because of JDK-9900001."}},
		{"", []string{"Ben thinks it is caused by JDK-9900001, but I doubt it."}},
		{"", []string{"Ben says it is caused by JDK-9900001. I doubt that."}},
		{"", []string{"It is caused by JDK-9900001.", "I backed out JDK-9900001 locally and it is still slow."}},
		{"", []string{"It is caused by JDK-9900001.", "Reverting JDK-9900001 changes nothing."}},
		{"", []string{"This one is not to blame: JDK-9900001"}},
		{"", []string{"This change fixes the slowdown: JDK-9900002"}},
		{"", []string{"JDK-9900001 touched this loop. Reverting it did not help."}},
		{"", []string{"JDK-9900001 touched this loop. Is that change the culprit?"}},
		{"", []string{"JDK-9900002 is in. After that commit the slowdown is gone."}},
		{"", []string{"Likely caused by JDK-9900001.", "That change is innocent."}},

		{"2", []string{"This is caused by JDK-9900001.", "No, it is not caused by JDK-9900001. I bisected it to JDK-9900002."}},
		{"2", []string{"It is slow since JDK-9900001.", "JDK-9900001 was a red herring. It is slow since JDK-9900002."}},
		{"2", []string{"Probably caused by JDK-9900001.", "It turns out that the real culprit is JDK-9900002."}},
		{"", []string{"I first thought this was caused by JDK-9900001, but it is not: it reproduces without it."}},
		{"", []string{"It looks caused by JDK-9900001, but it is not."}},
		{"", []string{"At first I suspected that it is due to JDK-9900001."}},
		{"", []string{"It seemed to be a regression from JDK-9900001. It isn't."}},
		{"", []string{"This is caused by JDK-9900001.", "It also happens without JDK-9900001."}},
		{"1", []string{"This is caused by JDK-9900001, but it is not clear how. It is not a big change."}},
		{"", []string{"Likely caused by JDK-9900001.", "Reverting JDK-9900001 did not help."}},
		{"1", []string{"This is caused by JDK-9900001.", "I am not sure that it is unrelated to JDK-9900001."}},
		{"", []string{"The problem was fixed as a side effect of JDK-9900002."}},
		{"", []string{"This regression is the cause of JDK-9900002."}},
		{"", []string{"The benchmark was added by JDK-9900001. See the following fix: JDK-9900002"}},
		{"", []string{"The slowdown is tracked in JDK-9900002, and a fix came with JDK-9900003."}},
		{"", []string{"The regression is gone since JDK-9900002."}},
		{"", []string{"The performance regression was fixed after JDK-9900002."}},
		{"", []string{"I tracked down the discussion in JDK-9900002."}},
		{"", []string{"JDK-9900002 is a regression caused by the same change."}},

		{"1", []string{"That's JDK-9900001 biting you."}},
		{"1", []string{"The gap originates in JDK-9900001."}},
		{"1", []string{"Everything points to the backport of JDK-9900001."}},
		{"1", []string{"The last fast build is the parent of JDK-9900001."}},
		{"1", []string{"The rework in JDK-9900001 counts the workers too early."}},
		{"1", []string{"JDK-9900001 replaced the table with a list."}},
		{"1", []string{"You are running into JDK-9900001, which changed the default."}},
		{"1", []string{"This dates from JDK-9900001."}},
		{"1", []string{"The trouble started when JDK-9900001 landed."}},
		{"1", []string{"Builds without JDK-9900001 are fast, and builds with it are slow."}},
		{"1", []string{"JDK-9900001 did this."}},
		{"1", []string{"JDK-9900001 is the culprit here."}},
		{"2", []string{"It is due to JDK-9900001.", "I jumped to conclusions. The bisect lands on JDK-9900002."}},
		{"", []string{"It is due to JDK-9900001, I think.", "No: that code is not even reached."}},
		{"", []string{"JDK-9900002 removed the lock, so please try a newer build."}},
		{"", []string{"JDK-9900002 reduced the overhead somewhat."}},
		{"1", []string{"The extra copy is an unintended consequence of JDK-9900001."}},
		{"1", []string{"The delay stems from JDK-9900001."}},
		{"1", []string{"It has been crawling since we merged JDK-9900001."}},
		{"1", []string{"We had a set there before JDK-9900001. I took it out. So that one's responsible."}},
		{"2", []string{"My money is on JDK-9900001.", "A build search points to JDK-9900002."}},
		{"", []string{"My money is on JDK-9900001.", "It is slow with that backed out as well."}},
		{"1", []string{"JDK-9900001 relaxed the rule. That's what broke it."}},
		{"1", []string{"In that range it is JDK-9900001 (the barrier rework) that introduces it."}},
		{"", []string{"It is caused by JDK-9900001.", "A build with JDK-9900001 reverted is just as slow."}},
		{"", []string{"JDK-9900002 described the same symptom."}},
		{"1", []string{"The extra time comes from the check that JDK-9900001 added."}},
		{"1", []string{"15% slower, caused by JDK-9900001"}},
		{"1", []string{"**Cause.** JDK-9900001. It took the spin out."}},
		{"1", []string{"### Root cause\n\nJDK-9900001 and its new lock."}},
		{"1", []string{"This is a side effect of JDK-9900001, which made us resolve links."}},
		{"1", []string{"I ended up at JDK-9900001. With that commit taken out it is cheap."}},
		{"1", []string{"A lambda was added to the boot code by JDK-9900001."}},
		{"", []string{"The cause is unknown, see the profile attached to JDK-9900001."}},
		{"", []string{"I bisected our own commits without result. See JDK-9900001."}},
		{"1", []string{"Bisected: JDK-9900001"}},
		{"1", []string{"Regressed by JDK-9900001."}},
		{"1", []string{"JDK-9900001 is where it starts."}},
		{"1", []string{"This is the price of JDK-9900001."}},
		{"1", []string{"I tried the other three, and the regression is entirely due to JDK-9900001."}},
		{"2", []string{"I think this is caused by JDK-9900001.", "With JDK-9900002 reverted it is as good as before."}},
		{"2", []string{"I suspect that it is due to JDK-9900001.", "Scratch that. JDK-9900002 replaced the table."}},
		{"2", []string{"It is caused by JDK-9900001.", "Build 9 has JDK-9900001 and is still quick. I bisected it to JDK-9900002."}},
		{"2", []string{"Probably JDK-9900001 is the culprit.", "It wasn't. The slowdown comes from JDK-9900002."}},
		{"", []string{"JDK-9900001 added this API, and it has always been slow."}},
		{"", []string{"JDK-9900001 changed the table. JDK-9900002 changed the lock."}},
		{"", []string{"JDK-9900001 made this faster for small arrays."}},
		{"", []string{"Maybe JDK-9900001 changed something here."}},
		{"", []string{"We have JDK-9900002 to thank for the fix."}},
		{"", []string{"The profile looks like the one in JDK-9900001."}},
		{"", []string{"The cleanup in JDK-9900002 will make this go away."}},
		{"", []string{"I think this is caused by JDK-9900001.", "I was wrong."}},
		{"", []string{"I reverted JDK-9900001 and it is still not fast."}},
		{"", []string{"I filed JDK-9900002, which added the logs."}},
	} {
		if got := causesOf(mail(regressionTitle, tt.posts...)); got != tt.want {
			t.Errorf("%q: got %q, want %q", tt.posts, got, tt.want)
		}
	}
}

func TestPullRequestByNumberIsACause(t *testing.T) {
	for _, body := range []string{"The regression arrived with the new stub in #412.", "#412 introduced this slowdown."} {
		th := issue(ingest.Issue{Key: "example/app#500", Type: "Issue"}, regressionTitle, body)
		if got := causesOf(th); got != "example/app#412" {
			t.Errorf("%q: got %q", body, got)
		}
	}
}

func TestOfTwoGuessesTheLaterHolds(t *testing.T) {
	related := ingest.Issue{Links: tracker("relates to", "JDK-9900001", "relates to", "JDK-9900002")}
	th := issue(related, regressionTitle, "It spins in code added by JDK-9900001. It may be related to JDK-9900002.",
		"The spinning is only a symptom. After JDK-9900002 nothing frees the stale entries.")
	if got := causesOf(th); got != "2" {
		t.Errorf("got %q", got)
	}
}

func TestCauseInEverydayWords(t *testing.T) {
	text, err := os.ReadFile("testdata/causes.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if want, said, ok := strings.Cut(strings.TrimSpace(line), "|"); ok {
			if got := causesOf(mail(regressionTitle, said)); got != want {
				t.Errorf("%q: got %q, want %q", said, got, want)
			}
		}
	}
}

func TestRevertedChangeIsTheCause(t *testing.T) {
	for body, want := range map[string]string{
		"Reverts JDK-9900001.\n\nIt causes crashes when a reader is closed.":          "1",
		"This backs out JDK-9900001. Benchmarks got slower (details in JDK-9900002).": "1",
		"Reverts JDK-9900001.\n\nWe have no use for it any more.":                     "",
	} {
		if got := causesOf(mail(`Revert "Reuse buffers"`, body)); got != want {
			t.Errorf("%q: got %q, want %q", body, got, want)
		}
	}
}
