package label

import (
	"strings"
	"testing"
)

func TestSentences(t *testing.T) {
	for text, want := range map[string]string{
		"It is slow.  With the patch:": "It is slow.|With the patch:",
		"Is it (5%)? Yes! No":          "Is it (5%)?|Yes!|No",
		"Old vs. New, e.g. Zulu":       "Old vs. New, e.g. Zulu",
		"See Pad.Fill. then":           "See Pad.Fill. then",
	} {
		if got := strings.Join(Sentences(text), "|"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLeadInIsNoLabel(t *testing.T) {
	for text, want := range map[string]bool{"it was": true, "For example": true, "A": false, "This is the slow one": false} {
		if isLeadIn(text) != want {
			t.Errorf("isLeadIn(%q) = %v", text, !want)
		}
	}
}
