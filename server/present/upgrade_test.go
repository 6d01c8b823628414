package present_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func TestUnknownIsNeverWordedAsFact(t *testing.T) {
	u, starts := new(index.Upgrade), true
	u.From.Name, u.To.Name, u.Advice.Latest, u.Regressions = "17.0.9", "21.0.2", "21.0.2", 2
	u.Remaining = []index.UpgradeCase{{ID: "A", From: index.Unknown, To: index.Affected}}
	u.Unknown = []index.UpgradeCase{{ID: "B", From: index.Unknown, To: index.Unknown}}
	u.Flags = []index.UpgradeFlag{{Triggers: []string{"A", "B"}}}
	u.Flags[0].Flag, u.Flags[0].Starts = "-XX:+UseG1GC", &starts
	text := strings.Join(slices.Concat(present.FlagNotes(u)[0].Sentences, present.Advice(u), present.CaseFacts(u.Remaining[0]),
		[]string{present.Groups(u)[1].Meaning}), "\n")
	for _, want := range []string{
		"It exposes you to A.", "It may expose you to B.", "21.0.2 may also have 1 case listed as unknown.", "\nmay be new\n",
		"whether 17.0.9 has them, so they may be new",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestAdviceVouchesForNoLaterUpdate(t *testing.T) {
	u := new(index.Upgrade)
	u.To.Name, u.Regressions = "21.0.4", 1
	u.New = []index.UpgradeCase{{ID: "A", FixedBy: "21.0.5", BackIn: "21.0.6"}}
	u.Advice.Update, u.Advice.Clears, u.Advice.Latest = "21.0.5", []string{"A"}, "21.0.8"
	want := []string{"Take 21.0.5: it is the lowest update that clears the one regression that 21.0.4 has.", "A is back in 21.0.6."}
	if got := present.Advice(u); !slices.Equal(got[:2], want) {
		t.Errorf("%q", got)
	}
	if got := present.CaseFacts(u.New[0]); !slices.Equal(got, []string{"fixed in 21.0.5", "back in 21.0.6"}) {
		t.Errorf("%q", got)
	}
}

func TestSymptomDoesNotRepeatTheTitle(t *testing.T) {
	c := index.UpgradeCase{Title: "[macos] Wombat copies freeze"}
	for symptom, want := range map[string]string{"Wombat copies freeze.": "", "Copies take 3 s.": "Copies take 3 s."} {
		if c.Symptom = symptom; present.Symptom(c) != want {
			t.Errorf("%q is shown as %q", symptom, present.Symptom(c))
		}
	}
}

func TestFixOfTestsAloneIsNotGreen(t *testing.T) {
	s := index.Summary{FixVersions: []string{"23"}, TestOnly: true}
	if badge := present.FixBadge(s, 3); badge != "only tests changed, in 23" || present.FixTone(s) == present.Good {
		t.Errorf("%q in tone %v", badge, present.FixTone(s))
	}
}
