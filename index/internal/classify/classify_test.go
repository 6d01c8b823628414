package classify

import (
	"math"
	"strings"
	"testing"

	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/index/internal/thread/threadtest"
	"github.com/perflore/perflore/ingest"
)

var mail = threadtest.Mail

func bug(labels, title string, bodies ...string) *thread.Thread {
	return threadtest.Issue(ingest.Issue{Labels: strings.Fields(labels)}, title, bodies...)
}

func table(label, score string) string {
	return label + ":\nBenchmark  Mode  Cnt  Score  Error  Units\nCopy.small  avgt  10  " + score + " ± 0.500  ns/op\n\n"
}

func TestClass(t *testing.T) {
	for want, threads := range map[string][]*thread.Thread{
		Regression: {
			mail("Parsing", "Parsing takes three times longer since we upgraded to JDK 21."),
			mail("Ledger import on 21", "After moving from Java 17 to Java 21, throughput dropped by a third."),
			mail("Heap use", "RSS is 40% higher on JDK 25 than on JDK 24."),
			mail("Numbers", table("JDK 17", "10.000")+table("JDK 21", "25.000")),
			mail("Sorting is slow", "Sorting takes a minute on JDK 21. It is fine on JDK 17."),
			mail("Sorting is slow", "Sorting takes a minute.", "I bisected it to JDK-9900001."),
			mail("Loop is no longer vectorized in JDK 23", "See the listing."),
			mail("Odd timings", "Our tool used to be fast, but got much slower with JDK 22."),
			mail("Regression in 23?", "I see a regression when going from JDK 22 to JDK 23. About 80% slower."),
			mail("p99 after the update", "Tail latency went up from 4 ms to 11 ms when we switched to JDK 21.0.3."),
			mail("Image size", "The runtime image is 12% larger since JDK-9900001."),
			mail("GC on 21", "We are seeing more frequent and longer GC pauses after upgrading to Java 21."),
			mail("Old and new", "JDK 8 is 30% faster than JDK 17 on this benchmark."),
			mail("Lookups", "Lookups are not as fast on JDK 21 as they were on JDK 17."),
			mail("A loop", "This loop was vectorized in JDK 21, but in JDK 22 it is not."),
			mail("Iterators", "This one used to be scalar replaced in JDK 11, but with JDK 17 it allocates."),
			mail("Our workload", "JDK 22 performs worse than JDK 21 on it."),
			mail("Code cache", "Its usage is up 40% in JDK 23 compared to JDK 21."),
			mail("Virtual threads", "We see a 20% throughput drop in 24-ea+20 relative to 23."),
			mail("Handshakes", "Handshakes per second fell by half between 11.0.20 and 11.0.21."),
			mail("Leases", "After JDK-9900001, removing a lease became expensive."),
			mail("Listing is slow", "It turns out that the slowdown is caused by the change made in JDK-9900001."),
			mail("Slices", "The micros show a performance drop w.r.t. JDK 20."),
			mail("A question", "Why does this call look odd?", "It is a performance regression in JDK 21.", "Yes, it got 3x slower since JDK 21."),
			mail("RFR: 9900002: Startup regression after JDK-9900001", "Please review."),
			bug("perf-regression", "Score of Mixer in 24-b07", "See the weekly run."),
			bug("performance regression", "C2: range check stays in the loop", "The check is not removed."),
			bug("footprint", "Arena is not reclaimed", "It stays.", "So this is a regression since JDK 19."),
		},
		Performance: {
			mail("Sorting is slow", "Sorting takes a minute, on every JDK that I tried."),
			mail("Sorting is slow", "Sorting takes a minute on JDK 17. It is fine on JDK 21."),
			mail("Old and new", "JDK 21 is 30% faster than JDK 17 on this benchmark."),
			mail("A loop is not vectorized", "It is not vectorized in JDK 21, but in JDK 22 it is."),
			mail("Warmup", "It gets slower after 10 minutes of running on JDK 21."),
			mail("Two maps", "TreeMap is 3x slower than HashMap on JDK 21."),
			mail("Good news", "JDK 17 is 20% slower than JDK 21 here."),
			mail("Numbers", table("JDK 17", "25.000")+table("JDK 21", "10.000")),
			mail("Numbers", table("JDK 17", "10.000")+table("JDK 21", "10.300")),
			mail("RFR: 9900002: Speed up small copies", table("Before", "25.000")+table("After", "10.000")+"I see no performance regression."),
			mail("RFR: 9900002: Speed up small copies", "Please review.", "I see a 5% regression on large arrays with this patch."),
			mail("Faster locks", "This could cause a performance regression in JDK 25 if locks are contended."),
			mail("Improve lookup performance", "Unlike the slowdown reported in JDK-9900001, this has always cost too much."),
			bug("performance", "AArch64: Intrinsify reverse", "It gains 30%.", "Fix request: the regression tests pass."),
		},
		Other: {
			mail("Where does a regression test go?", "I wrote a regression test for JDK-9900001."),
			mail("CFV: New Committer", "She fixed several performance regressions in JDK 21."),
			mail("Weights", "Logistic regression in version 3.1.0 gives other coefficients."),
			mail("Sorry", "Sorry for the slow reply. The option is no longer supported since JDK 21."),
			mail("git: openjdk/jdk: 9900002: Fix a typo", "9900003: Performance regression after JDK-9900001"),
			bug("regression", "C2: assert in the slow path after JDK-9900001", "This is a regression from JDK-9900001."),
			bug("regression", "Intrinsic gives a wrong result", "REGRESSION : Last worked in version 17"),
			bug("regression", "[BACKOUT] 9900001: Copy is 2x slower with AVX", "It broke null checks."),
			mail("IllegalStateException after the upgrade to JDK 21", "The scheduler was slow to start and then stopped.", "Performance is fine here."),
			bug("", "Test Foo.java times out on slow machines", "It passes with a longer timeout."),
		},
	} {
		for _, th := range threads {
			if v := Thread(th); v.Class != want || len(v.Reasons) == 0 {
				t.Errorf("%s: %q\n\tis %s, want %s: %q", th.Title, th.Lead().Body, v.Class, want, v.Reasons)
			}
		}
	}
}

func TestQuotesAndBotsClaimNothing(t *testing.T) {
	const claim = "A 30% performance regression since JDK 21."
	quoted := mail("Question", "Hello.", "> "+claim+"\n\nWrong list.")
	bot := mail("Question", "Hello.", claim)
	bot.Posts[1].Bot = true
	for _, th := range []*thread.Thread{quoted, bot} {
		if v := Thread(th); v.Class != Other {
			t.Errorf("got %+v", v)
		}
	}
	orphan := mail("Re: Question", "> "+claim+"\n\nI will look.")
	orphan.Lead().Parent = "mail:ABSENT"
	if v := Thread(orphan); v.Class != Regression {
		t.Errorf("where the quote is the only copy: got %+v", v)
	}
}

func TestDescription(t *testing.T) {
	for _, tt := range []struct {
		thread          *thread.Thread
		cost, good, bad string
		slowdown        float64
	}{
		{mail("Numbers", table("JDK 21", "25.000")+table("JDK 17", "10.000")), "time", "17", "21", 2.5},
		{mail("Startup is 24% slower on 21 than on 17", "As above."), "startup", "17", "21", 1.24},
		{mail("It warms up late and ends 12% slower on JDK 26", "It is a regression."), "time", "", "26", 1.12},
		{mail("Startup ends up 12% slower on JDK 26", "It is a regression."), "startup", "", "26", 1.12},
		{mail("Pauses", "Latency doubled between JDK 21.0.2 and JDK 21.0.3."), "latency", "21.0.2", "21.0.3", 2},
		{mail("Our service", "Our service got slower after moving from 17.0.8 to 17.0.9."), "time", "17.0.8", "17.0.9", 0},
		{mail("Our service", "Our service got slower after moving from Tomcat 11.0.1 to Tomcat 11.0.2."), "time", "", "", 0},
		{mail("A call", "It is not inlined on JDK 23, whereas JDK 22 inlines it."), "time", "22", "23", 0},
		{mail("Compile time regression in 24-b07", "It is 3x slower."), "compile time", "", "24", 3},
		{mail("Performance regression", "It is 9% slower on JDK 21.\n\n"+table("JDK 17", "10.000")+table("JDK 21", "10.900")), "time", "", "21", 0},
		{bug("", "Tagging is slow after JDK-9900001", "It already got slower in JDK 19.\n\nREGRESSION : Last worked in version 20.0.1"), "time", "20.0.1", "", 0},
		{threadtest.Issue(ingest.Issue{IntroducedIn: "19"}, "Footprint regression", "Memory usage is higher in JDK 21 than in JDK 17."), "footprint", "17", "19", 0},
	} {
		v := Thread(tt.thread)
		if v.Cost != tt.cost || v.Good != tt.good || v.Bad != tt.bad || math.Abs(v.Slowdown-tt.slowdown) > 1e-9 {
			t.Errorf("%s: got %+v", tt.thread.Title, v)
		}
	}
}

func TestAsDescribesWhatAUserCallsARegression(t *testing.T) {
	v := As(mail("Footprint in JDK 21", "It is large."), Regression)
	if v.Class != Regression || v.Cost != "footprint" || v.Bad != "21" {
		t.Errorf("got %+v", v)
	}
}

func BenchmarkThread(b *testing.B) {
	for name, th := range map[string]*thread.Thread{
		"ordinary":   threadtest.Ordinary(),
		"regression": mail("Slower on JDK 21", "It is 3x slower since JDK 21.", "A regression from JDK-9900001.", "Thanks."),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Thread(th)
			}
		})
	}
}
