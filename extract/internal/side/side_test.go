package side

import (
	"slices"
	"testing"
)

func TestOrder(t *testing.T) {
	for want, pairs := range map[int][][2]string{
		-1: {
			{"Before", "After"}, {"master", "This PR"}, {"w/o intrinsic", "w/ intrinsic"}, {"JDK 21", "current"},
			{"1.8.0_271", "11.0.2"}, {"8u202", "8u271"}, {"22-b9", "22-b13"}, {"JDK 9", "JDK 17"},
			{"-XX:-UseSuperWord", "-XX:+UseSuperWord"}, {"JDK 21, before", "JDK 17, after"},
			{"Liberica 17", "Liberica 21"}, {"SapMachine 17.0.9", "Semeru 21"}, {"1.9", "1.10"}, {"1.8", "11"},
			{"Base", "Changed"}, {"Main Branch", "Current Branch"}, {"-XX:-UsePad -XX:+UseRVV", "-XX:+UsePad -XX:+UseRVV"},
			{"Java version: 11.0.16, vendor: Example", "Java version: 17.0.4, vendor: Example"}, {"target=11, 17.0.10", "target=11, 21.0.3"},
			{"No pads", "Yes pads"}, {"-intrinsic", "+intrinsic+rvv"},
			{"jdk17u branch", "master"}, {"Parent branch", "Current branch"}, {"Target branch", "this PR"},
			{"Results on the parent of this commit", "On HEAD"}, {"Numbers from the commit preceding this PR", "Now"},
			{"Master", "With this PR rebased on the parent branch"}, {"Netty, 4.1.42", "Netty, 4.1.43"},
			{"Before", "With the patch the loop first checks the length and then copies"},
			{"-UseZbb", "+UseZbb"}, {"disable SIMD", "enable SIMD"}, {"as-is", "to-be"}, {"NoPatch", "WithOpt"},
			{"Java only (-XX:-UsePadIntrinsics)", "Intrinsics enabled (-XX:UseAVX=2)"}, {"no intrinsics", "The micro's results for this PR"},
			{"on master (https://example.org/patch/new)", "on the wide-pads branch"},
			{"OpenJDK 64-Bit Server VM Temurin-17.0.8+7", "OpenJDK 64-Bit Server VM Temurin-21.0.1+12"},
		},
		0: {
			{"x64", "aarch64"}, {"v2", "master"}, {"prefix", "postfix"}, {"master", "the release branch"}, {"Run 1", "Run 2"}, {"OpenJDK 21", "GraalVM 23.1"}, {"Before", "With the change reverted"},
			{"17.x branch", "master"}, {"Linux, 6.5.0", "macOS, 14.2.1"}, {"Xeon, 2.4", "EPYC, 3.1"}, {"28.02.2024", "01.03.2024"},
			{"No problem, on aarch64", "Yes, here it is"},
			{"-XX:MaxInlineLevel=9", "-XX:MaxInlineLevel=15"}, {"from JDK 17 to JDK 21", "JDK 11"},
		},
	} {
		for _, pair := range pairs {
			a, b := Read(pair[0]), Read(pair[1])
			if got, back := Order(a, b), Order(b, a); got != want || back != -want {
				t.Errorf("Order(%q, %q) = %d, and %d the other way; want %d", pair[0], pair[1], got, back, want)
			}
		}
	}
}

func TestAnAddressIsNoVersion(t *testing.T) {
	if s := Read("_monitor_locking_Java 0x00007f0000000f00"); s.Known() {
		t.Errorf("read as the side %q", s.Phrase)
	}
}

func TestAFlagNeedsAName(t *testing.T) {
	for _, label := range []string{"-XX: UsePad", "-XX:\t\t", "-XX:\xca\xca"} {
		if s := Read(label); s.flags != nil {
			t.Errorf("%q is read as the flags %q", label, s.flags)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, label := range []string{
		"First on master and then with the patch", "w/o -XX:+UsePad +UseZbb", "before/after JDK-9900001", "master + fix vs. 21.0.2+13",
		"C2 with SVE (https://example.org/1)", "the parent of this commit", "WithOpt, 1.8.0_271", "-intrinsic", "yes, from this",
	} {
		f.Add(label, "Baseline")
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		a, b := Read(first), Read(second)
		if Order(a, b) != -Order(b, a) {
			t.Errorf("%q and %q are ordered the same way round in both orders", first, second)
		}
		Pairs([]*Side{a, b, a})
	})
}

func TestPlainWordsNameSides(t *testing.T) {
	for _, word := range plainWords {
		if !Read(word).Whole() {
			t.Errorf("%q names no side", word)
		}
	}
	for _, a := range slices.Concat(earlier, mainline) {
		for _, b := range later {
			if Order(Read(a), Read(b)) >= 0 {
				t.Errorf("%q is not the baseline of %q", a, b)
			}
		}
	}
}
