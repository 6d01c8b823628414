package public

import (
	"context"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/redact"
)

// A Difference is what `perflore diff --json` prints.
type Difference = extract.Difference

// Read is [extract.Read] of a text, a log or a recording. It also returns the text that it read.
func (ix *Index) Read(data string) (_ *extract.Report, text string, _ error) {
	if len(data) > MaxText {
		return nil, "", ErrTooLong
	}
	if !extract.IsRecording([]byte(data)) {
		// A log's trees are unpacked as they are drawn, so addresses are hidden beforehand.
		decoder := unicode.BOMOverride(unicode.UTF8.NewDecoder())
		text, _, _ = transform.String(decoder, data) // it replaces what it cannot decode
		text = redact.Text(text)
		data = text
	}
	found, err := extract.Read(strings.NewReader(data))
	if err != nil {
		return nil, "", BadRequest("%v", err)
	}
	report, err := scrubbed(ix, &found, nil)
	return report, text, err
}

// Diff compares two sides or, if there is no candidate, the two that the baseline
// holds. It refuses where nothing pairs.
func Diff(baseline, candidate *extract.Report, opt extract.DiffOptions) (*Difference, error) {
	var d *Difference
	problem := "the text holds no two logs, profiles or tables to compare; give the other side as well"
	if candidate == nil {
		d = extract.DiffSides(*baseline, opt)
	} else {
		d = extract.DiffReports(*baseline, *candidate, opt)
		problem = "the two sides have no tree, profile, benchmark or counter in common"
	}
	switch {
	case d != nil:
		return d, nil
	case opt.Method != "":
		return nil, BadRequest("no two trees have %q in the name of their method", opt.Method)
	}
	return nil, BadRequest("%s", problem)
}

// DiffTexts is [Diff] of two texts, of which the second may be empty.
func (ix *Index) DiffTexts(baseline, candidate string, opt extract.DiffOptions) (*Difference, error) {
	return diffOf(baseline, candidate, opt, func(text string) (*extract.Report, error) {
		found, _, err := ix.Read(text)
		return found, err
	})
}

// DiffStored is [Diff] of two artifacts, of which the second may be empty.
func (ix *Index) DiffStored(ctx context.Context, baseline, candidate string, opt extract.DiffOptions) (*Difference, error) {
	return diffOf(baseline, candidate, opt, func(id string) (*extract.Report, error) {
		stored, err := ix.Artifact(ctx, id)
		if err != nil {
			return nil, err
		}
		// A table with both sides in its columns compares within its own lines.
		within := extract.All(stored.Text).Comparisons
		return &extract.Report{Artifacts: []extract.Artifact{stored.Artifact}, Comparisons: within}, nil
	})
}

func diffOf(a, b string, opt extract.DiffOptions, read func(string) (*extract.Report, error)) (*Difference, error) {
	baseline, err := read(a)
	var candidate *extract.Report
	if err == nil && b != "" {
		candidate, err = read(b)
	}
	if err != nil {
		return nil, err
	}
	return Diff(baseline, candidate, opt)
}
