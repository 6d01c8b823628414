package timing

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/repair"
)

var (
	expectedRE = regexp.MustCompile(`(?i)^(?:expected(?: behaviou?r| results?| performance)?|what (?:I|we) expected)$`)
	actualRE   = regexp.MustCompile(`(?i)^(?:(?:actual|observed)(?: behaviou?r| results?| performance)?` +
		`|what (?:I|we) (?:got|saw)|what happened)$`)
	formerRE = regexp.MustCompile(`(?i)\b(?:previous|preceding|earlier|older|last) (?:\w+ )?(?:release|version|build)\b`)
	boundRE  = regexp.MustCompile(`(?i)\b(?:under|below|less than|at (?:most|least)|within|should|ideally)\b|<`)
)

// expectedAndActual labels the two timings of a bug report's form, if the
// expected one was measured on an earlier release. Any other is a wish.
func (p *passage) expectedAndActual(doc *repair.Text) bool {
	if len(p.timings) != 2 {
		return false
	}
	first, second := &p.timings[0], &p.timings[1]
	expected, said := field(doc.Lines[p.lines.Start:first.index+1], expectedRE)
	if expected == "" || !formerRE.MatchString(said) || boundRE.MatchString(said) || settingRE.MatchString(said) {
		return false
	}
	actual, said := field(doc.Lines[first.index+1:second.index+1], actualRE)
	if actual == "" || settingRE.MatchString(said) {
		return false
	}
	first.row.Label, second.row.Label = "before ("+expected+")", "after ("+actual+")"
	return true
}

// field returns the title of the form's field in which lines end, if it is such a one, and the text under it.
func field(lines []repair.Line, title *regexp.Regexp) (name, text string) {
	for _, l := range slices.Backward(lines) {
		head, rest, _ := strings.Cut(l.Text, ":")
		if name = label.Clean(head[:min(len(head), label.Longest)]); title.MatchString(name) {
			return name, rest + " " + text
		}
		if strings.HasPrefix(l.Text, "##") {
			break
		}
		text = l.Text + " " + text
	}
	return "", ""
}
