package api

import (
	"context"

	"github.com/perflore/perflore/index"
)

type upgradeParams struct {
	From string `query:"from" required:"true" doc:"the JDK in use: a version, an image's tag, or the output of java -version"`
	To   string `query:"to" required:"true" doc:"the JDK to move to"`
	Arch string `query:"arch" doc:"leave out what is confined to another CPU"`
	OS   string `query:"os" doc:"likewise for the operating system"`
	GC   string `query:"gc" doc:"likewise for the collector"`
}

func (a *api) upgrade(ctx context.Context, in *upgradeParams) (*index.Upgrade, error) {
	return a.ix.Upgrade(ctx, index.UpgradeRequest{From: in.From, To: in.To, Platform: index.UpgradePlatform{Arch: in.Arch, OS: in.OS, GC: in.GC}})
}
