package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// releaseVersion is set by .ci/release. For go install, Go records the version itself.
var releaseVersion string

func addVersion(root *cobra.Command) {
	var recorded string
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded = info.Main.Version
	}
	root.Version = cmp.Or(releaseVersion, recorded, "(devel)")
	root.SetVersionTemplate(fmt.Sprintf("perflore {{.Version}} %s %s/%s\n", runtime.Version(), runtime.GOOS, runtime.GOARCH))
	root.Flags().Bool("version", false, "print the version")
}
