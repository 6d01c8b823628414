package public

import (
	"context"
	"net/url"

	"github.com/perflore/perflore/index"
)

// UpgradeRequest reads the parameters that the Upgrade page and its feed share.
func UpgradeRequest(q url.Values) index.UpgradeRequest {
	return index.UpgradeRequest{
		From: q.Get("from"), To: q.Get("to"), Platform: index.UpgradePlatform{Arch: q.Get("arch"), OS: q.Get("os"), GC: q.Get("gc")},
		Flags: q["flags"],
	}
}

// Upgrade is [index.Index.Upgrade].
func (ix *Index) Upgrade(ctx context.Context, req index.UpgradeRequest) (*index.Upgrade, error) {
	u, err := ix.index.Upgrade(ctx, req)
	return scrubbed(ix, u, err)
}
