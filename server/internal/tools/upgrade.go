package tools

import (
	"context"
	"slices"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

const upgradeHelp = `Report what a move between two JDKs does to the known regressions: which are new, remaining, fixed or unknown, the worst
first, with each one's cause, the update that fixes it, and flags that help. It ends with advice on which update to take.
Pass on what basis says: an empty report is no clean bill.`

type upgradeArgs struct {
	From  string `json:"from" jsonschema:"the JDK in use: a version such as 17.0.9, an image's tag, or the output of java -version"`
	To    string `json:"to" jsonschema:"the JDK to move to, written likewise"`
	Arch  string `json:"arch,omitempty" jsonschema:"leave out what is confined to another CPU than this: x86-64, aarch64 and so on"`
	OS    string `json:"os,omitempty" jsonschema:"likewise: linux, macos, windows or aix"`
	GC    string `json:"gc,omitempty" jsonschema:"likewise: g1, parallel, serial, zgc or shenandoah"`
	Flags string `json:"flags,omitempty" jsonschema:"the user's JVM options, java command or jvm.options, as text"`
}

type shownUpgrade struct {
	ReadAs    string              `json:"read_as"`
	New       []index.UpgradeCase `json:"new"`
	Remaining []index.UpgradeCase `json:"remaining"`
	Fixed     []index.UpgradeCase `json:"fixed"`
	Unknown   []index.UpgradeCase `json:"unknown" jsonschema:"may affect the target"`
	Flags     []index.UpgradeFlag `json:"flags,omitempty" jsonschema:"whether the target starts with each option; null is unknown"`
	Advice    []string            `json:"advice"`
	Basis     []string            `json:"basis" jsonschema:"how fresh and complete the sources are"`
	Notes     notes               `json:"notes,omitempty"`
}

func (t toolbox) upgrade(ctx context.Context, in upgradeArgs) (*shownUpgrade, error) {
	u, err := t.ix.Upgrade(ctx, index.UpgradeRequest{
		From: in.From, To: in.To, Flags: []string{in.Flags},
		Platform: index.UpgradePlatform{Arch: in.Arch, OS: in.OS, GC: in.GC},
	})
	if err != nil {
		return nil, err
	}
	const mostCases = 60
	return fit(answerBytes, mostCases, func(n int) *shownUpgrade {
		out := &shownUpgrade{ReadAs: present.UpgradeReading(u), Advice: present.Advice(u), Basis: present.Basis(u)}
		out.Flags = first(worstFlagsFirst(u.Flags), 3*n, "flags", &out.Notes)
		// What will hit the user gets the room first.
		out.New, out.Remaining = terse(first(u.New, n, "new", &out.Notes)), terse(first(u.Remaining, n, "remaining", &out.Notes))
		out.Fixed, out.Unknown = terse(first(u.Fixed, n/3, "fixed", &out.Notes)), terse(first(u.Unknown, n/3, "unknown", &out.Notes))
		return out
	}), nil
}

// worstFlagsFirst keeps a fatal option from being cut off with the rest.
func worstFlagsFirst(flags []index.UpgradeFlag) []index.UpgradeFlag {
	return slices.SortedStableFunc(slices.Values(flags), func(a, b index.UpgradeFlag) int {
		return int(a.Status.Starts() - b.Status.Starts())
	})
}

// terse leaves to show what a report can do without.
func terse(all []index.UpgradeCase) []index.UpgradeCase {
	all = slices.Clone(all)
	for i := range all {
		c := &all[i]
		c.Title, c.Pulls = clip(c.Title, 300), []string{}
		c.Fixes, c.UndoneFixes, c.Backouts, c.PullRequests, c.Diagnostics = nil, nil, nil, nil, nil
	}
	return all
}
