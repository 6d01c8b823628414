package cases

import (
	"encoding/json"
	"slices"
	"sync/atomic"
	"time"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/index/internal/store"
)

// The views ask the same rules as every other reader does.
func init() {
	store.Define("perflore_inverse", 1, inverseType)
	store.Define("perflore_releases", 1, releasesIn)
	store.Define("perflore_status", 3, statusIn)
}

func inverseType(args []any) (any, error) {
	if name, _ := args[0].(string); link.Rank(name) >= 0 {
		return link.Inverse(name), nil
	}
	return nil, nil
}

// releasesIn gives the releases that a history names, as a JSON array.
func releasesIn(args []any) (any, error) {
	h, err := historyIn(args[0])
	names := []string{}
	for _, record := range slices.Concat(h.records()...) {
		// Java 1.4 is no name that --jdk reads back, and no JDK that anybody asks about.
		const oldest = 5
		if v, _ := jdk.ParseRelease(record.Version, ""); v.Feature >= oldest {
			names = append(names, v.Name())
		}
	}
	text, _ := json.Marshal(names) // strings cannot fail
	return string(text), err
}

func statusIn(args []any) (any, error) {
	h, err := historyIn(args[0])
	name, _ := args[1].(string)
	seconds, _ := args[2].(int64)
	v, ok := jdk.ParseRelease(name, "")
	if !ok {
		return nil, err
	}
	return h.Verdict(v, time.Unix(seconds, 0)), err
}

type decoded struct {
	text string
	History
}

// lastHistory spares case_status from decoding a case again for each release, which would be nine tenths of its work.
var lastHistory atomic.Pointer[decoded]

func historyIn(arg any) (*History, error) {
	text, _ := arg.(string)
	if last := lastHistory.Load(); last != nil && last.text == text {
		return &last.History, nil
	}
	d := &decoded{text: text}
	if err := Unmarshal([]byte(text), &d.History); err != nil {
		return new(History), err
	}
	lastHistory.Store(d)
	return &d.History, nil
}
