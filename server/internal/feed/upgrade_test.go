package feed

import (
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func TestBackoutDoesNotBringBackAnOldEntry(t *testing.T) {
	c := index.UpgradeCase{ID: "JDK-9900001", Threads: []string{"JDK-9900001"}, FixedBy: "23"}
	before := upgradeEntry("", present.Group{Name: "new"}, c)
	c.Backouts = []index.Fix{{Version: "21.0.6"}}
	if after := upgradeEntry("", present.Group{Name: "new"}, c); after.ID == before.ID || !strings.Contains(after.Summary.Value, "backed out in 21.0.6") {
		t.Errorf("%+v, then %+v", before, after)
	}
}
