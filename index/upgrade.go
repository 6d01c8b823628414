package index

import (
	"context"
	"errors"
	"fmt"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/upgrade"
)

type (
	// UpgradeCase is a regression's entry in an [Upgrade].
	UpgradeCase = upgrade.Case
	// UpgradeFlag is [upgrade.Flag].
	UpgradeFlag = upgrade.Flag
	// UpgradePlatform is where a user runs.
	UpgradePlatform = upgrade.Platform
)

// PlatformChoices lists the values of an [UpgradePlatform].
var PlatformChoices = upgrade.Choices

// An UpgradeRequest names two JDKs, each in any way that people write one.
type UpgradeRequest struct {
	From, To string
	Platform UpgradePlatform
	Flags    []string // texts with the user's options, as [jdk.ReadOptions] takes them
}

// An Upgrade is a report, with how complete its sources are.
type Upgrade struct {
	upgrade.Report
	Sources []Coverage `json:"sources"`          // those that sync has begun; empty if all was imported
	Behind  string     `json:"behind,omitempty"` // why records are still missing from the index, if they are
}

// Upgrade says which known regressions a move between two JDKs brings in, keeps and gets rid of.
func (ix *Index) Upgrade(ctx context.Context, req UpgradeRequest) (*Upgrade, error) {
	from, errFrom := oneRelease(req.From)
	to, errTo := oneRelease(req.To)
	platform, errPlatform := req.Platform.Normal()
	options, errFlags := readOptions(req.Flags)
	if err := errors.Join(errFrom, errTo, errPlatform, errFlags); err != nil {
		return nil, badRequest("%v", err)
	}
	if err := ix.readable(ctx); err != nil {
		return nil, err
	}
	behind := ix.behind(ctx)
	report, err := upgrade.New(ctx, ix.store.Reader(ctx), from, to, platform)
	if err != nil {
		return nil, err
	}
	report.CheckFlags(options)
	sources, err := ix.Coverage(ctx)
	return &Upgrade{*report, append([]Coverage{}, sources...), behind}, err
}

func readOptions(texts []string) ([]jdk.Option, error) {
	var all []jdk.Option
	for _, text := range texts {
		options, err := jdk.ReadOptions(text)
		if err != nil {
			return nil, fmt.Errorf("flags: %w", err)
		}
		all = append(all, options...)
	}
	return all, nil
}

// oneRelease refuses a JDK for which every answer would be "unknown".
func oneRelease(text string) (jdk.Version, error) {
	v, err := jdk.Parse(text)
	switch {
	case err == nil && v.Floating:
		err = errors.New("this is " + v.Describe() + "; give the update that java -version prints")
	case err == nil && v.OtherVM:
		err = errors.New(v.Vendor + " does not run HotSpot, and OpenJDK's records do not cover it")
	}
	return v, err
}
