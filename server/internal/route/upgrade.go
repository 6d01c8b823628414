package route

import (
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index"
)

// Upgrade is the page of a report, in the fewest words: pasted output of java -version would make a poor link.
func Upgrade(u *index.Upgrade) string { return upgradeAt("/upgrade", u, sharedFlags(u)) }

// UpgradeFeed is the feed of a report's changes.
func UpgradeFeed(u *index.Upgrade) string { return upgradeAt("/upgrade/feed", u, "") }

func upgradeAt(path string, u *index.Upgrade, flags string) string {
	return With(path, "from", u.From.Version.Spelling(), "to", u.To.Version.Spelling(),
		"arch", u.Platform.Arch, "os", u.Platform.OS, "gc", u.Platform.GC, "flags", flags)
}

// sharedFlags leaves properties, agents and commands out of a link, since they may hold a password.
func sharedFlags(u *index.Upgrade) string {
	var flags []string
	for _, f := range u.Flags {
		isPlain := strings.HasPrefix(f.Flag, "-X") && !strings.HasPrefix(f.Flag, "-XX:On") && !strings.ContainsAny(f.Flag, " \"'")
		if isPlain && f.Status != jdk.FlagNotApplied {
			flags = append(flags, f.Flag)
		}
	}
	return strings.Join(flags, " ")
}
