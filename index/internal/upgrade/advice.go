package upgrade

import (
	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/cases"
)

// Advice says which update of the target to take. Its lists hold the ids of cases.
type Advice struct {
	// Update is the lowest update that leaves the fewest cases, or else that trades the worst for as many milder ones.
	// It is empty if no later one is better than the target.
	Update string   `json:"update,omitempty"`
	Clears []string `json:"clears,omitempty"` // that the target has, and Update does not
	Adds   []string `json:"adds,omitempty"`   // that Update has, and the target is not known to
	// Latest is the last update that the records can speak of, which may be the target itself.
	Latest    string   `json:"latest"`
	LatestHas []string `json:"latest_has"`
	// LatestMayHave are those that the target has, and whose verdict for Latest is unknown.
	LatestMayHave []string `json:"latest_may_have,omitempty"`
}

func advise(entries []*entry, to jdk.Version, updates []jdk.Version) Advice {
	best := Advice{Latest: to.Name(), LatestHas: []string{}}
	for i, v := range updates {
		best.Latest = v.Name()
		clears, adds, clearsWorst := difference(entries, i)
		gain := len(clears) - len(adds)
		if gain > len(best.Clears)-len(best.Adds) || gain == 0 && best.Update == "" && clearsWorst {
			best.Update, best.Clears, best.Adds = v.Name(), clears, adds
		}
	}
	for _, e := range entries {
		switch verdict := e.verdictIn(len(updates) - 1); {
		case verdict == cases.Affected:
			best.LatestHas = append(best.LatestHas, e.ID)
		case verdict == cases.Unknown && e.To == cases.Affected:
			best.LatestMayHave = append(best.LatestMayHave, e.ID)
		}
	}
	return best
}

// difference compares the target with its ith later update. What turns unknown is not cleared.
// The entries have the worst first, and clearsWorst says whether the worst that differs is cleared.
func difference(entries []*entry, i int) (clears, adds []string, clearsWorst bool) {
	for _, e := range entries {
		switch verdict := e.verdictIn(i); {
		case e.To == cases.Affected && cases.IsClear(verdict):
			clears, clearsWorst = append(clears, e.ID), clearsWorst || len(adds) == 0
		case e.To != cases.Affected && verdict == cases.Affected:
			adds = append(adds, e.ID)
		}
	}
	return clears, adds, clearsWorst
}

func (e *entry) verdictIn(update int) string {
	if update < 0 {
		return e.To
	}
	return e.updates[update]
}
