package extract_test

import (
	"fmt"

	"github.com/perflore/perflore/extract"
)

func ExampleDiffTrees() {
	trees := extract.All(`JDK 21:
  @ 7   org.example.Till::total (40 bytes)   inline (hot)
    @ 3   org.example.Tax::rate (310 bytes)   inline (hot)

JDK 25:
  @ 7   org.example.Till::total (40 bytes)   inline (hot)
    @ 3   org.example.Tax::rate (330 bytes)   failed to inline: hot method too big
`).Artifacts
	diff := extract.DiffTrees(trees[0], trees[1])
	fmt.Println(diff.Summary)
	fmt.Println(diff.Rows[diff.FirstDivergence].Right.Flag)
	// Output:
	// Under Till::total, JDK 25 fails to inline Tax::rate ("hot method too big") where JDK 21 inlines it.
	// FreqInlineSize
}

func ExampleCall_Explain() {
	tree := extract.All("@ 3   org.example.Tax::rate (52 bytes)   too big").Artifacts[0]
	fmt.Println(tree.Calls[0].Explain())
	// Output:
	// The callee has too much bytecode for a call site that is not hot; -XX:MaxInlineSize governs this (default 35).
}

func ExampleInstruction() {
	listing := extract.All(`
> 41.27%  0x00007f3be81c6107: vmulps %ymm1,%ymm2,%ymm2  ;*fmul
>                                   ; - org.example.Till::scale at 22 (line 32)
`).Artifacts[0]
	in := listing.Instructions[0]
	fmt.Println(listing.Arch, listing.VectorBits, in.Mnemonic, *in.Percent, in.Frames)
	// Output: x86-64 256 vmulps 41.27 [{org.example.Till::scale 22 32}]
}

func ExampleMentions() {
	for _, m := range extract.Mentions("RFR: 9900001: HashMap.get is slow on 1.8.0_271 with -XX:+UseG1GC") {
		fmt.Println(m.Kind, m.Value)
	}
	// Output:
	// bug JDK-9900001
	// symbol HashMap::get
	// jdk 8u271
	// flag -XX:+UseG1GC
	// gc g1
}
