package route

import "github.com/perflore/perflore/index"

// Upgrade is the page of a report, in the fewest words: pasted output of java -version would make a poor link.
func Upgrade(u *index.Upgrade) string { return upgradeAt("/upgrade", u) }

// UpgradeFeed is the feed of a report's changes.
func UpgradeFeed(u *index.Upgrade) string { return upgradeAt("/upgrade/feed", u) }

func upgradeAt(path string, u *index.Upgrade) string {
	return With(path, "from", u.From.Version.Spelling(), "to", u.To.Version.Spelling(), "arch", u.Platform.Arch, "os", u.Platform.OS, "gc", u.Platform.GC)
}
