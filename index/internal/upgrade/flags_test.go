package upgrade

import (
	"fmt"
	"testing"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/cases"
	"github.com/perflore/perflore/index/internal/fact"
)

func TestFlagsAreTiedToCases(t *testing.T) {
	flag := func(option string) []cases.Workaround { return []cases.Workaround{{Flag: option}} }
	r := Report{
		From: JDK{Version: jdk.Version{Feature: 17}}, To: JDK{Version: jdk.Version{Feature: 21}},
		New: []Case{
			{ID: "A", Findings: cases.Findings{DropFlags: flag("-XX:-TieredCompilation")}},
			{ID: "B", Findings: cases.Findings{ConfinedTo: fact.Platform{GC: []string{"zgc"}}}},
			{ID: "C", Findings: cases.Findings{Workarounds: flag("-XX:-UseSuperWord")}},
		},
		Remaining: []Case{{ID: "D", Findings: cases.Findings{Workarounds: flag("-XX:ReservedCodeCacheSize=512m")}}},
		Fixed:     []Case{{ID: "E", Findings: cases.Findings{Workarounds: flag("-XX:-SplitIfBlocks")}}},
	}
	options, _ := jdk.ReadOptions(`-XX:-TieredCompilation -XX:+UseZGC -XX:-UseSuperWord -XX:+UseSuperWord
		-XX:ReservedCodeCacheSize=524288k -XX:-SplitIfBlocks`)
	r.CheckFlags(options)
	for i, want := range []string{"[A] [] []", "[B] [] []", "[] [] []", "[] [] []", "[] [D] []", "[] [] [E]"} {
		if f := r.Flags[i]; fmt.Sprint(f.Triggers, f.WorksAround, f.NotNeededFor) != want {
			t.Errorf("%+v, want %s", f, want)
		}
	}
}
