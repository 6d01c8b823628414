package classify

import (
	"strings"
	"testing"
)

// Invented reports, one to a line: "class good bad | title | post | post", with "-" for no version and "/" for a new line.
const wordings = `
A complaint, and the step that brought it.
regression 11 17 | Exports can't keep up since we left Java 11 for Java 17 | Nothing else was deployed.
regression 17 21 | Lag spikes on Java 21 | Ever since I switched from 17 the server stutters.
regression - 23 | Consumers fall behind | Records per second halved the day the cluster went to Java 23.
regression 17.0.6 17.0.7 | Pods are CPU throttled | The new image took the JRE from 17.0.6 to 17.0.7.
regression - 21.0.3 | Site unusable | Pages take forever. Unattended upgrades installed JDK 21.0.3 on Monday. The previous package is snappy.
regression - - | Search is slow | It was fine before the update.
regression - - | Idle heap doubled with Gantry 7 | An empty node used to settle around 70 MB.
regression - - | Cold start is 3 times bigger in 4.3 | I bumped the BOM.
regression - - | High CPU in the gateway | Downgrading makes it go away.
regression 21 24 | build daemon: 24 slower than 21 | About 9% on a clean build.
regression 17 21 | Remark pauses | Going from 17 to 21, the pause rose from 20 ms to 300 ms.
regression 17.0.8 17.0.9 | File copies | Copying runs at a fraction of its former speed in 17.0.9. All is well again after going back to 17.0.8.
regression 17 21 | Metaspace keeps growing under Java 21 | Under Java 17 it levels off within an hour.
regression 11 17 | Batch window blown | The nightly batch finished in 40 minutes on Java 11. On Java 17 the same batch needs 95 minutes.
regression 17 21 | Queue backs up | With JDK 17 we handled 9000 req/s. With JDK 21 we top out at 6000 req/s.
regression - 25 | Game loop | Frame times got noticeably worse once we were on JDK 25.
regression - 21 | Compile step | Our builds take an extra ten minutes now that we are on JDK 21.
regression 17 21 | GC | JDK 21 spends three times as long in GC as JDK 17 did.
regression - - | Uploads | Uploads that were instant in 2.3.1 now take several seconds in 2.4.0.
regression - - | Sluggish editor | The editor has felt sluggish ever since 5.2.0.
regression - - | Heap | Version 3.1.0 holds on to far more memory than 3.0.4 did.
regression - 22 | Warmup | It takes much longer to reach peak speed starting with JDK 22.
regression 17 21 | Under load | Response times shot up after the JDK 21 rollout. On 17 we never had this.
regression 20 21 | Slow hashing | Last good: JDK 20 / First bad: JDK 21
regression 17.0.9 21.0.2 | Resizing takes far longer | We rebuilt the worker on Temurin 21.0.2 (it was on 17.0.9).
regression 8 11 | month end | We were moved off Java 8 and onto Java 11. The run used to finish in 12 min, and is slow now.
regression 18 19 | Listing is slow | I went back through the releases: 18 is the last quick one, and it is slow since JDK 19.
regression 17 21 | Main loop is slow | With JDK 17 it ran in a minute. The lab was given JDK 21 over the winter.
regression - - | Heap is 3x what it was in 1.18 | Same settings.
regression - - | Listing takes minutes in 4.1.0, was instant in 4.0.2 | Only the jar differs.
regression - - | Planner benchmarks | The slowdown came in with this PR: https://github.com/example/planner/pull/12
other - - | Generated code doesn't compile on JDK 21 | Fine on 17, an error on 21. Mending it by hand is slow work.
performance - - | Throughput | After switching from G1 to ZGC on JDK 21 our throughput dropped by 15%.
performance - - | Is JDK 21 slower than JDK 17? | My manager read that JDK 21 is 20% slower than JDK 17. We have no numbers.
regression - - | Acquire time | We upgraded the pool and since then it is bad. The p95 jumped from 4 ms to 27 ms.
regression - 21 | Scrolling | Since the update that came with Java 21, it is no fun. It was smooth before, and is choppy.
regression - 22 | Each worker holds 300 MB more since we deployed Java 22 | Same traffic.
regression - 17 | Login | Response times went up by a third as soon as JDK 17 was rolled out.
regression - 21 | Export | Ever since JDK 21 the export exceeds its 10 minutes.
regression - 21 | Dumps | Ever since we put Java 21 in production each call freezes the application for most of a second.
regression 17 21 | Pods OOMKilled on 21, never on 17 | We use JDK 21.
regression 17 21 | Slow scan | It is fine on JDK 17, but not on JDK 21.
regression 17 21 | Reports that Java 17 made over a coffee now take all of lunch on Java 21 | Same data.
regression - - | Frame rate dropped in the latest build | See the capture.
regression - - | findAll | Upgraded the ORM 6.4.8 -> 6.5.0. Loading took 3 s, and now it is 48 s.
regression - 21 | Throughput down 20% on JDK 21 | Same config.
regression - 21 | GC runs twice as often since JDK 21 | Same config.
regression - - | 9900002: Restore inlining of get | JDK-9900001 pushed the method over the limit, costing about 30%.
regression - 21 | Work around JDK 21 slowdown | It adds a directive.
regression - - | :warning: Benchmark alert | A performance regression was detected.
regression - - | Buffers pile up since Pennant 8.3 | The pod is killed every other day.
regression - - | Tests | The suite has slowed to a crawl since the last release.
regression - 21 | Memory | Since Java 21 the container gets OOMKilled, because RSS creeps past the limit.
regression 11 17 | Perf | We saw a 20% hit in throughput going from Java 11 to Java 17.
regression 17 21 | Scheduler | The same job burns 30% more cycles on JDK 21 than it did on JDK 17.
regression 17 21 | Slow on 21 | I rolled back to JDK 17 because of the slowdown on JDK 21.
regression 22 23 | Stream sum | JDK 22 manages 40 ns/op here. JDK 23 only gets 95 ns/op.
regression - - | Slow queries | Queries are slow in 7.2.0. 7.1.3 does not have this problem.

Look-alikes.
performance - - | Search is slow | It was slow before the update too.
performance - - | High CPU in the gateway | Downgrading makes no difference.
performance - - | High CPU in the gateway | We upgraded from JDK 17 to JDK 21, but it is still the same.
performance - - | Slow import | We upgraded to JDK 21 hoping that it would help.
performance - - | Slow import | It is slow on JDK 21. On 17 it is just as slow.
performance - - | Slow import | It takes 40 s on JDK 17 and 41 s on JDK 21.
performance - - | Slow import | The small file takes 4 s on JDK 21. The large one takes 90 s on JDK 21.
performance - - | Slow import | Would going back to the old version be faster?
performance - - | Slow import | We use JDK 21 and went from 8 to 17 workers.
performance - - | Slow import | The old version was not fast either.
performance - - | Slow import | I updated from 2.1.0 to 2.4.0 as you asked, and it did not help.
performance - - | Speed up the import | It used to take 40 s, and now takes 9 s.
performance - - | Import got faster | It used to take 40 s. Thanks for the speedup!
performance - - | Slow import | It takes 90 s on JDK 17. On JDK 21 it takes 30 s.
performance - - | Is hashing slower with Java 21? | My loop says so. | Use JMH. | My test was flawed, sorry for the noise.
performance - - | Import is much slower with the agent | Tested on JDK 17 and JDK 21.
performance - - | Import is much slower with the agent | We build with JDK 17. We run JDK 21.
performance - - | Import is much slower with the agent | We are on JDK 17. Would JDK 21 help?
performance - - | Ingest is slow since JDK 21 | It began on Monday. | Try 17. | So: no regression, we are undersized.
performance - - | Ingest is slow since JDK 21 | It began on Monday. | Try 17. | It has nothing to do with the upgrade.
other - - | Add a regression issue form | ` + "```yaml / name: Performance regression / ```" + `
performance - - | 9900002: Sink allocations | It is faster. We have been burnt by speed regressions before.
performance - - | Frame rate drops in the harbour | See the capture.
other - - | Qualify JDK 25 | We were braced for a throughput regression and found none.
other - - | Ops notes | Ever since JDK 21 the export takes only 2 minutes.
other - - | Ops notes | Since we deployed Java 21 the log has more lines.
other - - | Ops notes | Since JDK 21 the default is 10 seconds more.
performance - - | Slow inserts | Client: JDK 17 / Server: JDK 21
performance - - | Long pauses | We are stuck on JDK 11. I hear JDK 17 has another collector.
performance - - | Slow with big files | I upgraded from 2.1.0 to 2.2.0 to get CSV support.
performance - - | Slow with big files | It was fast before we added ten million rows.
performance - - | High latency | Latency is high when the transaction is rolled back, and fine otherwise.
performance - - | Slow validation | It used to take 80 s and now takes 50 s.
performance - - | Throughput dropped during the outage | Notes on slow recovery.
performance - - | Slower on JDK 21? | It is slower since JDK 21. | Try again. | Never mind, I compared a debug build.
performance - - | Slower on JDK 21? | It is slower since JDK 21. | Try again. | So the JDK is not to blame.
performance - - | Release notes for 3.0 | - Fixed a performance regression in the slow parser / - Faster start
other - - | Our year | Since we deployed JDK 21 we serve more requests per second with the same CPU.
other - - | Our year | We moved to JDK 21 and cut the cost by 30%.
performance - - | High memory use in split | The memory used to store it is 2 GB.
other - - | Freeing buffers | It ends up using 100 MB more after the call than before it.
other - - | Add a JSON reporter | - [x] Tests added / - [ ] This PR fixes a performance regression
other - - | Wrong total | <!-- Is it slower since JDK 21? Say so here. --> / The sum is off.
other - - | Time series | The lag of the series doubled since version 2.1.0.
other - - | Raise the memory limit | We increase the memory limit after moving to JDK 21.

Two releases, in the plainest words.
regression 17 21 | Import is slow | It is good on JDK 17 and bad on JDK 21.
regression 17 21 | Import is slow on JDK 21 | Works fine with JDK 17.
regression 17 21 | Import is slow on JDK 21 | JDK 17 doesn't have this issue.
regression 17 21 | Import is slow on JDK 21 | This wasn't the case with JDK 17.
regression 17 21 | Import is slow on JDK 21 | With JDK 17 there is no such delay.
regression 17 21 | Import is slow on JDK 21 | Switching back to JDK 17 solves the problem.
regression 17 21 | Import is slow on JDK 21 | We had to roll back to JDK 17.
regression 17 21 | Import is slow on JDK 21 | As a workaround we use JDK 17.
regression 17 21 | Import is slow on JDK 21 | It only takes a few seconds on JDK 17.
regression 17 21 | Import is slow on JDK 21 | The same code runs quickly on JDK 17.
regression 17 21 | Import is slow on JDK 21 | Expected: the same speed as JDK 17.
regression 17 21 | Import is slow on JDK 21 | I expect similar performance to JDK 17.
regression 17 21 | Import is slow on JDK 21 | Previously we were on JDK 17.
regression 17 21 | Import is slow on JDK 21 | We came from JDK 17.
regression 17 21 | Import is slow on JDK 21 | Not reproducible on JDK 17.
regression 17 21 | Import is slow on JDK 21 | Last known good version: JDK 17
regression 17 21 | Import is slow on JDK 21 | Does it happen on 17? | No, JDK 17 is not affected.
regression 17 21 | High CPU usage with Java 21 | With Java 17 CPU usage is low.
regression 17 21 | High CPU usage with Java 21 | Java 17: 20% CPU / Java 21: 60% CPU
regression 17 21 | High memory usage with Java 21 | Java 17 uses much less.
regression 17 21 | High memory usage with Java 21 | On Java 17 it stays around 500 MB.
regression 17 21 | Performance issue after upgrading to Java 21 | We were using Java 17 before.
regression 17 21 | Performance drop Java 17 vs Java 21 | See the attached benchmark.
regression 17 21 | Slowness after migrating from Java 17 to 21 | Any ideas?
regression 17 21 | Java 17 -> 21: 30% more CPU | Same traffic.
regression 17 21 | Increased latency on 21 | We upgraded our service from Corretto 17 to Corretto 21 last week.
regression 17 21 | Service takes more time to start | Earlier we used JDK 17 and it started in 20 s. After moving to JDK 21 it takes 45 s.
regression 17 21 | Degraded throughput | After changing the JDK from 17 to 21 we get 30% fewer requests.
regression 17 21 | Response time issue | Response time has increased after the upgrade from JDK 17 to JDK 21.
regression 17 21 | GC issue | We are seeing frequent full GCs after upgrading from JDK 17 to JDK 21.
regression 17 21 | CPU issue | We observed a spike in CPU utilization after upgrading from JDK 17 to JDK 21.
regression 17 21 | Memory issue | Memory utilization is very high in JDK 21 compared to JDK 17.
regression 17 21 | Tests | Our test suite went from 10 minutes on JDK 17 to 25 minutes on JDK 21.
regression 17 21 | Parsing | JDK 21 is about 2x slower than JDK 17 here.
regression 17 21 | Parsing | JDK 21 performs significantly worse than JDK 17.
regression 17 21 | Parsing | The execution time on JDK 21 is much higher than on JDK 17.
regression 17 21 | Parsing | Compared with JDK 17, JDK 21 needs 40% more time.
regression 17 21 | Parsing | There is a significant performance gap between JDK 17 and JDK 21, and the latter is slower.
regression 17 21 | Parsing | We see worse numbers on JDK 21 than on JDK 17.
regression 17 21 | Parsing | JDK 21 scores 20% lower than JDK 17.
regression 17 21 | Worse performance with JDK 21 | JDK 17 gives 1200 req/s, JDK 21 only 800 req/s.
regression 17 21 | Performance | The application is less performant on JDK 21 than it was on JDK 17.
regression 17 21 | Thread count and memory grow on JDK 21 | We did not see this behaviour on JDK 17.
regression 21.0.2 21.0.3 | Slow TLS handshakes | The issue started with JDK 21.0.3. JDK 21.0.2 is OK.
regression 21.0.2 21.0.3 | Slow TLS handshakes | Affected: JDK 21.0.3, 21.0.4 / Not affected: JDK 21.0.2
regression 21.0.2 21.0.3 | Slow TLS handshakes in JDK 21.0.3 | Up to JDK 21.0.2 everything was fine.
regression 21.0.2 21.0.3 | Slow TLS handshakes in JDK 21.0.3 | Pinning the image to 21.0.2 restores the old speed.
regression 8u282 8u302 | Performance regression of indexOf | It was good in 8u282 and is bad in 8u302.
regression 19 20 | Memory pressure on JDK 20 | Since the bundled JDK went from 19 to 20 small nodes spend longer in GC.
regression 21 22 | Segment copy got slower between 21 and 22 | Only renames were needed.
regression 11.0.16 11.0.17 | Slow start since JDK 11.0.17 | ### Did it work before? / Yes, 11.0.16
regression 8 21 | Resident size tripled after move to Basalt 21 | The service was migrated from Java 8 to Basalt 21.
regression 17.0.4 17.0.5 | The image needs more memory | After changing from acme:17.0.4_8-jre to acme:17.0.5_8-jre each pod needs more memory.
regression - - | One core at 100% after update to 14.2 | There is no traffic.
regression - - | Look into the merge rate | Merge throughput stepped down on Feb 6 in the nightly run.
regression - - | Revert "Track the send rate" | Our soak benchmark has been 12% down for two weeks.

Look-alikes with no better earlier version.
performance - - | Import is slow on JDK 21 | It is slow on JDK 17 too.
performance - - | Import is slow on JDK 21 | I have not tried JDK 17.
performance - - | Import is slow on JDK 21 | Would JDK 17 be faster?
performance - - | Import is slow on JDK 17 | We tried JDK 21 and it did not help.
performance - - | Import is slow on JDK 17 | It is fast on JDK 21.
performance - - | Import is slow on JDK 21 | The library is compiled for Java 8.
performance - - | Import is slow on JDK 21 | We support Java 11 and later.
performance - - | High memory use on Java 17 | It was fine at first, but now with 5000 users it is slow.
performance - - | Response times went from 300 ms to 9 s | Two more schools joined. We run JDK 17.
performance - - | Slowdown in the order API | Throughput fell from 1900 req/s to 240 req/s yesterday.
performance - - | Server becomes slow over time | After a week it takes longer to answer.
performance - - | GC pauses are much longer on Java 8 | Java 17: worst pause 60 ms / Java 8: worst pause 1400 ms
performance - - | Slower since 9.4.0 | We went from 9.3.2 to 9.4.0. | Try both. | Hm, 9.3.2 takes a minute too now.
performance - - | CPU spike on JDK 17.0.15 | It came after we went from 17.0.14 to 17.0.15. | Try both. | The upgrade was a coincidence.
performance - - | Job keeps getting slower | We moved from Java 11 to Java 17 in August, but there is no step in the graph.
performance - - | Slow builds on 5.1 | It is slower since we went from 5.0.3 to 5.1. | Try both. | Sorry, nothing to do with the update.
performance - - | Is JDK 21 safe, performance wise? | I have read that some projects got slower on JDK 21.
performance - - | Long pauses on JDK 8 | The heap is large. | Move to 11. | After the upgrade from JDK 8 to JDK 11 the long pause is gone.
performance - - | One vendor's build is slow | There is a degradation on Onyx for JDK 25 compared with Flint for JDK 25.
performance - - | Verifier changes | JDK 8 is 0.4% better than baseline, JDK 11 is 0.6% slower.

Steps that a title, a tag or a table gives.
regression - - | 9900002: Regression in CopySmall.heap | The copy method is under the inlining limit again.
regression - 25 | Consumer figures | With JDK 25 our messages per second fell by a third.
regression - 25 | [JDK-25] Work around the merge performance regression | The nightly run needs five hours.
regression 21 25 | Hand-off | JDK 25 trails JDK 21 by about a fifth.
regression 17.0.11 21.0.4 | Short sums | # 11.0.23 / Sum.ints avgt 15 12.960 ± 0.088 ns/op / # 17.0.11 / Sum.ints avgt 15 11.204 ± 0.061 ns/op / # 21.0.4 / Sum.ints avgt 15 15.873 ± 0.117 ns/op
`

func TestWordings(t *testing.T) {
	orDash := func(s string) string { return strings.Repeat("-", 1-min(len(s), 1)) + s }
	for line := range strings.Lines(wordings) {
		parts := strings.Split(strings.ReplaceAll(strings.TrimSpace(line), " / ", "\n"), " | ")
		if len(parts) < 3 {
			continue
		}
		v := Thread(mail(parts[1], parts[2:]...))
		if got := v.Class + " " + orDash(v.Good) + " " + orDash(v.Bad); got != parts[0] {
			t.Errorf("got %s for %s", got, line)
		}
	}
}

func TestSizeFromARunThatIsGivenForComparison(t *testing.T) {
	v := Thread(mail("Build times have regressed in recent JDKs", "A fastdebug build is very slow:\nreal 20m0s\nuser 60m0s\nsys 9m0s\n\n"+
		"For comparison, the same run in 17u-dev takes:\nreal 2m0s\nuser 7m0s\nsys 0m18s\n\n"+
		"Adding -XX:ActiveProcessorCount=1 gives:\nreal 25m0s\nuser 26m0s\nsys 0m17s\n"))
	if v.Slowdown != 10 {
		t.Errorf("got %v, want 10", v.Slowdown)
	}
}

func TestReporterClosesOnAnothersFinding(t *testing.T) {
	for last, want := range map[string]string{"Thanks, closing.": Performance, "I will measure again.": Regression} {
		th := mail("Search is slower since 4.2.0", "It takes twice as long.", "It is not a regression. The host changed.", last)
		th.Posts[0].Author, th.Posts[1].Author, th.Posts[2].Author = "Ada", "Bo", "Ada"
		if got := Thread(th).Class; got != want {
			t.Errorf("%q: got %s, want %s", last, got, want)
		}
	}
}

func TestAsidesAreNotTheTopic(t *testing.T) {
	padding := strings.Repeat("The linker looks for the header in each folder of the list. ", 20)
	for _, c := range []struct{ class, title, body string }{
		{Other, "Linking to two libraries", "Only the first is seen at compile time. The second is found at execution time."},
		{Other, "Lock files on NFS", "Before I spend more time on this, how do others handle it?"},
		{Other, "Suboptimal EPS output", "The figure is cut off."},
		{Other, "Linking to two libraries", padding + "I would pay a performance penalty for that."},
		{Performance, "Linking to two libraries", padding + "The second makes it 4 times slower."},
		{Performance, "Compile time of templates", "It is long."},
	} {
		if got := Thread(mail(c.title, c.body)); got.Class != c.class {
			t.Errorf("%s: %s %q, want %s", c.title, got.Class, got.Reasons, c.class)
		}
	}
}
