package classify

import (
	"fmt"
	"math"
	"testing"

	"github.com/perflore/perflore/index/internal/prose"
	"github.com/perflore/perflore/index/internal/thread/threadtest"
	"github.com/perflore/perflore/ingest"
)

const regressionTitle = "Performance regression in sorting"

func TestSize(t *testing.T) {
	for body, want := range map[string]float64{
		"Throughput dropped by 40% since JDK 21.":                                 1 / 0.6,
		"It is 40% slower since JDK 21.":                                          1.4,
		"Sorting takes twice as long.":                                            2,
		"The footprint increased by 4x.":                                          4,
		"Pauses went from 50 ms to 2 s.":                                          40,
		"JDK 21 does 70K sorts a second, while JDK 8 does 162K (2.3x more).":      2.3,
		"It is a 3x slowdown in product builds, and a 7x slowdown in fastdebug.":  3,
		"With fastdebug it is 7x slower.":                                         0,
		"CPU usage increased to 95%.":                                             0,
		"Sorting of double values is slower.":                                     0,
		"Merge sort is 3x slower than quicksort.":                                 0,
		"It was already 3x slower in JDK 19.":                                     0,
		"Adding -XX:ActiveProcessorCount=1 makes it 21% slower.":                  0,
		"It could be 10x slower on large inputs.":                                 0,
		"Throughput fell by 100%.":                                                0,
		"It is 20% slower, and with the fix throughput is 50% higher than today.": 1.2,
	} {
		if got := Thread(mail(regressionTitle, body)).Slowdown; math.Abs(got-want) > 1e-9 {
			t.Errorf("%q: got %v, want %v", body, got, want)
		}
	}
}

func TestOnlyScoreAndAllocationCount(t *testing.T) {
	run := func(label string, score, secondary int, name, unit string) string {
		return fmt.Sprintf("%s:\nBenchmark  Mode  Cnt  Score  Error  Units\nCopy.small  avgt  10  %d.000 ± 0.100  ns/op\n"+
			"Copy.small:%s  avgt  10  %d.000 ± 0.100  %s\n\n", label, score, name, secondary, unit)
	}
	for name, want := range map[[2]string]float64{{"gc.time", "ms"}: 0, {"p1.00", "ns/op"}: 0, {"gc.alloc.rate.norm", "B/op"}: 2} {
		v := Thread(mail("Numbers", run("JDK 17", 20, 30, name[0], name[1])+run("JDK 21", 20, 60, name[0], name[1])))
		if v.Slowdown != want || (v.Class == Regression) != (want > 0) {
			t.Errorf("%s: got %+v", name[0], v)
		}
	}
}

func TestPlatform(t *testing.T) {
	list := func(s ...string) []string { return s }
	vm := list("hotspot")
	for _, tt := range []struct {
		want        string
		issue       ingest.Issue
		title, body string
	}{
		{"[aarch64] [] []", ingest.Issue{}, "AArch64: " + regressionTitle, "Measured on Linux."},
		{"[] [macos] []", ingest.Issue{}, "[macos] " + regressionTitle, ""},
		{"[] [macos] []", ingest.Issue{}, regressionTitle + " on macOS, more so on aarch64", ""},
		{"[x86 x86-64] [] []", ingest.Issue{}, "x86: " + regressionTitle, ""},
		{"[] [] [parallel]", ingest.Issue{}, regressionTitle + " with ParallelGC compared to G1", ""},
		{"[] [] [g1 serial]", ingest.Issue{Labels: list("gc-serial", "gc-g1")}, regressionTitle, ""},
		{"[] [windows] []", ingest.Issue{}, regressionTitle, "It only happens on Windows."},
		{"[] [] [shenandoah zgc]", ingest.Issue{}, regressionTitle, "This is specific to ZGC and Shenandoah."},
		{"[] [] [shenandoah]", ingest.Issue{}, regressionTitle, "It does not happen with G1, only with Shenandoah."},
		{"[] [aix windows] []", ingest.Issue{}, regressionTitle, "This doesn't occur on Linux, but only on Windows and AIX."},
		{"[] [macos] []", ingest.Issue{}, regressionTitle, "It is only reproducible on a Mac."},
		{"[] [aix macos windows] []", ingest.Issue{}, regressionTitle, "It is slow on non-Linux platforms."},
		{"[x86-64] [] []", ingest.Issue{Components: vm, CPU: list("x86_64")}, regressionTitle, ""},
		{"[] [linux] []", ingest.Issue{CPU: list("generic"), OS: list("linux")}, regressionTitle, ""},
		{"[] [linux] []", ingest.Issue{}, regressionTitle + " on Linux", "It is not reproducible on Windows."},

		{"[] [] []", ingest.Issue{}, regressionTitle, "I see it on Linux x64 with G1."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "I have only tested on Linux."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "It only affects Mac and Cipher."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "The crash does not happen with G1, only with ZGC."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "If it does not happen with G1, only with ZGC, we can close this."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "The patch does not affect Linux, only on Windows is it compiled."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "That change is aarch64-only."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "The patch is specific to Windows."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "It is not specific to G1."},
		{"[] [] []", ingest.Issue{}, regressionTitle, "Does it only happen on Windows?"},
		{"[] [] []", ingest.Issue{OS: list("linux")}, regressionTitle, ""},
		{"[] [] []", ingest.Issue{Components: vm, CPU: list("x86_64"), Labels: list("webbug")}, regressionTitle, ""},
		{"[] [] []", ingest.Issue{}, regressionTitle + " on Linux", "I see the same on Windows."},
		{"[] [] []", ingest.Issue{}, regressionTitle + " on Windows", "Same here on Ubuntu 22.04."},
		{"[] [] []", ingest.Issue{}, regressionTitle + " on Linux", "Windows is slower too."},
		{"[] [] []", ingest.Issue{Components: vm, CPU: list("aarch64")}, regressionTitle, "We see it on all platforms."},
	} {
		p := Thread(threadtest.Issue(tt.issue, tt.title, tt.body)).ConfinedTo
		if got := fmt.Sprint(p.Arch, p.OS, p.GC); got != tt.want {
			t.Errorf("%s: %q: got %s, want %s", tt.title, tt.body, got, tt.want)
		}
	}
}

func TestApprovalRequestConfines(t *testing.T) {
	th := threadtest.Issue(ingest.Issue{}, regressionTitle, "",
		"[jdk21u-fix-request] Approval Request from Ada\nLow risk. The slowdown only affects Windows.")
	th.Posts[1].Bot = true
	if p := Thread(th).ConfinedTo; fmt.Sprint(p.OS) != "[windows]" {
		t.Errorf("got %+v", p)
	}
}

func TestSymptom(t *testing.T) {
	const said = "Sorting takes 3x longer since JDK 21."
	for _, tt := range []struct {
		want, title string
		posts       []string
	}{
		{said, regressionTitle, []string{"Hello all. " + said + " A patch is attached."}},
		{regressionTitle, regressionTitle, []string{"Please see the chart.", "Clean backport to fix a performance regression."}},
		{"", "Numbers", []string{table("JDK 17", "10.000") + table("JDK 21", "25.000")}},
		{"", "Make the cache opt-in", []string{"This fixes a performance regression from JDK-9900001."}},
		{"", "Is sorting slow?", []string{"I wonder."}},
		{"", "Sorting performance", []string{"The slowdown that we had is gone."}},
		{"", "Speed up sorting", []string{"Throughput is 20% higher."}},
	} {
		if got := Thread(mail(tt.title, tt.posts...)).Symptom; got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.title, got, tt.want)
		}
	}
}

// A sentence that the first reading passes over must have no meaning.
func FuzzNoMeaningIsPassedOver(f *testing.F) {
	for _, r := range reports {
		f.Add(r.title + ". " + r.posts[0])
	}
	f.Add("It isn't inlined, w.r.t. 21 -> 22 a 2x-slower run")
	f.Fuzz(func(t *testing.T, text string) {
		if spoken, _ := meanings(prose.Split(text, nil)); spoken != 0 && !lexicon.MetBy(text) {
			t.Errorf("%q has meanings %b", text, spoken)
		}
		Thread(mail(text, text))
	})
}
