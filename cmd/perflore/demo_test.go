package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/index"
)

func TestDemoTellsItsStories(t *testing.T) {
	ix, err := index.Open(t.Context(), t.TempDir(), index.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer ix.Close()
	if err := importSample(t.Context(), ix, t.TempDir()); err != nil {
		t.Fatal(err)
	}
	const slices25 = "regression [JDK-9900100] [25.0.2 25.0.2-oracle 26] [-XX:CompileCommand=inline,jdk.internal.foreign.SegmentBounds::checkSlice]"
	// Each symptom's first hit has this class, cause, fix and workaround.
	for symptom, want := range map[string]string{
		"asSlice allocates has:fix":          slices25,
		"parsing frames from a mapped file":  slices25,
		"loop no longer vectorized":          "regression [JDK-9900010] [21.0.2 22] [-XX:-UseProfiledLoopPredicate]",
		"compile time tripled":               "regression [JDK-9900010] [21.0.3 23] [-XX:LoopMaxUnroll=4]",
		"short byte loops arch:aarch64":      "regression [JDK-9900010] [] []",
		"slow startup after upgrading to 21": "regression [JDK-9900030] [21.0.4 22.0.2 23] [-XX:StringTableSize=65536]",
		"young pauses longer":                "regression [] [24] [-XX:G1HeapRegionSize=16m]",
		"bimodal throughput":                 "performance [] [] [-XX:InlineSmallCode=4000]",
		"regression test for an agent":       "other [] [] []",
	} {
		found, err := ix.Search(t.Context(), index.Request{Query: symptom})
		if err != nil || len(found.Hits) == 0 {
			t.Fatalf("%q finds nothing: %v", symptom, err)
		}
		thread, err := ix.Thread(t.Context(), found.Hits[0].ID)
		if err != nil {
			t.Fatal(err)
		}
		var flags []string
		for _, w := range thread.Workarounds {
			flags = append(flags, w.Flag)
		}
		got := fmt.Sprintln(thread.Class, thread.CausedBy, slices.Sorted(slices.Values(thread.FixedIn)), flags)
		if strings.TrimSpace(got) != want {
			t.Errorf("%q finds %s: got %swant %s", symptom, thread.ID, got, want)
		}
	}
}
