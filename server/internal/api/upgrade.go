package api

import (
	"context"

	"github.com/perflore/perflore/index"
)

type upgradeParams struct {
	From  string `query:"from" required:"true" doc:"the JDK in use: a version, an image's tag, or the output of java -version"`
	To    string `query:"to" required:"true" doc:"the JDK to move to"`
	Arch  string `query:"arch" doc:"leave out what is confined to another CPU"`
	OS    string `query:"os" doc:"likewise for the operating system"`
	GC    string `query:"gc" doc:"likewise for the collector"`
	Flags string `query:"flags" doc:"your own JVM options, a java command, or the text of jvm.options"`
}

func (a *api) upgrade(ctx context.Context, in *upgradeParams) (*index.Upgrade, error) {
	return a.ix.Upgrade(ctx, index.UpgradeRequest{
		From: in.From, To: in.To, Flags: []string{in.Flags},
		Platform: index.UpgradePlatform{Arch: in.Arch, OS: in.OS, GC: in.GC},
	})
}
