package classify

import (
	"strings"
	"testing"
)

// Invented reports, worded as people write on GitHub and in mail. Each wants "class good bad", with "-" for none.
var reports = []struct {
	want, title string
	posts       []string
}{
	{"regression - 21", "Gateway", []string{"Our QPS decreased by 40% since JDK 21."}},
	{"regression 17 21", "Pods get OOMKilled with the new base image", []string{
		"We bumped the image from Temurin 17 to Temurin 21. RSS climbs to 1.9 GB where it used to sit at 1.2 GB."}},
	{"regression 11 17", "Java 17 uses way more memory than Java 11", []string{"Same flags, same traffic."}},
	{"regression 21 25", "Build takes forever with JDK 25", []string{
		"With JDK 21 the build is done quickly. With JDK 25 it crawls.", "Can confirm."}},
	{"regression 21.0.3 21.0.4", "Remark pauses", []string{
		"Remark pauses went from 20 ms to 300 ms after the update to 21.0.4. Downgrading to 21.0.3 fixes it."}},
	{"regression - 24", "Benchmarks on main", []string{"The nightly chart looks odd.", "That is a throughput regression in JDK 24."}},
	{"regression 22 23", "JDK 22 vs JDK 23", []string{"Search is about twice as slow on the newer one, a clear performance regression."}},
	{"regression 8 11", "high cpu after migration", []string{
		"hi, we migrate from jdk8 to jdk11 and cpu usage is increased 30%, no code change. any idea?"}},
	{"regression 17 21", "Rendering", []string{"JDK 17 is noticeably quicker than JDK 21 at drawing our charts."}},
	{"regression 21 22", "Heap graph", []string{"On JDK 22 memory usage is not as stable as it was on JDK 21."}},
	{"regression 17 19", "Reflection is sluggish", []string{
		"Field reads are slow on JDK 21, but fine on JDK 17.", "The slowdown first appears in JDK 19."}},
	{"regression - 23", "Pin the toolchain", []string{"Starting with JDK 23 the compiler needs 40% more time for this module."}},
	{"regression - 21", "Latency", []string{"Upgrading to Java 21 doubled our p99."}},
	{"regression 17 21", "Sorting", []string{"Compared to JDK 17, JDK 21 is 2x slower here."}},
	{"regression 20 21", "Class unloading is slow", []string{"It is fine on JDK 20 and slow on JDK 21. With the patch JDK 21 is fine."}},
	{"regression - 22", "Heap pressure on JDK 22+", []string{"The old generation is never collected in time."}},
	{"regression 24 25", "Startup 24 -> 25", []string{"Startup time increased by 15% going from JDK 24 to JDK 25."}},
	{"regression 17.0.9 17.0.10", "CPU at 100% on Java 17", []string{
		"After updating from 17.0.9 to 17.0.10 we see high CPU on Java 17 nodes."}},
	{"regression - -", "Encoder 4.2 is slower than 4.1", []string{"Encoding is 3x slower with 4.2.0 than with 4.1.7.", "It is slow on JDK 17 here."}},
	{"regression - -", "Login is slow in Gatehouse 22.0.1", []string{"Logins got slower after the upgrade from 21.0.2 to 22.0.1."}},
	{"regression - -", "Memory leak in the pool", []string{"Idle workers keep their buffers.", "This was introduced by JDK-9900001."}},
	{"regression - -", "Speed up unloading", []string{"One of several changes to bring unloading performance back to pre-21 levels."}},
	{"regression - -", "9900002: Regression in PackedSum", []string{"A boxing call in the hot loop keeps the accessor from being inlined."}},
	{"regression 11 17", "Poor throughput with the default collector", []string{
		"We moved to Java 17 last month and throughput is poor.", "Did you try 11?", "Going back to Java 11 helps."}},
	{"regression - 21", "Slow TLS handshakes", []string{"Handshakes are slower since JDK 21. This is fixed in JDK 23, which is fast again."}},
	{"regression 21 24", "Virtual threads", []string{"JDK 24 allocates more than JDK 21 did for the same request."}},
	{"regression - 25", "Perf hit on 25", []string{"I don't know why it is 20% slower since Java 25."}},
	{"regression 17 21", "Mapping files", []string{"Mapping takes 2 s on JDK 17 and 19 s on JDK 21."}},
	{"regression 17 21", "Compiler thread hogs a core", []string{
		"Something is off after upgrading to JDK 21, where CPU utilization of the pod nearly doubled.\n\nThe same code is working fine with Open JDK 17"}},
	{"regression - 21", "Java 21 slow boot", []string{"While using java 21, the boot-up time of the server has increased almost 3x"}},
	{"regression 11 17", "Timing differences between java11 and java17", []string{
		"The java11 build took 20 seconds on average while the java17 build takes nearly 40 seconds."}},
	{"regression 21 25", "Class listing regression", []string{
		"A performance regression in the listing. On Java 21 it is done in 5 seconds. On Java 25 it needs close to 45 seconds."}},
	{"regression 17 21", "Old gen keeps filling up", []string{
		"Under the same load the heap usage is much higher now that we run Java 21. We never had this on Java 17."}},
	{"regression 21 23", "Stay on 21 for now", []string{"JDK 23 has a known slowdown in method handles that JDK 21 does not have."}},
	{"regression - 24", "Work around slow inlining on JDK 24", []string{"JDK 24 made our scorer 2x slower, so this adds a directive."}},
	{"regression 22 23", "Nightly run", []string{"The job needed 4 hours under JDK 22; under JDK 23 it needs 9 hours."}},
	{"regression - -", "Performance regression in modulo", []string{"The patch fixes the problem on JDK 8 too. JDK 25 is fine."}},
	{"regression - -", "Indexing got slow", []string{"Indexing is a lot slower than it used to be."}},
	{"regression - -", "9900002: Restore the speed of small copies", []string{"Small copies lost about 30% after JDK-9900001."}},
	{"regression - -", "9900002: Recover lost throughput in the parser", []string{"JDK-9900001 slowed the parser down. This brings it back."}},
	{"regression - -", "Allocation rate", []string{"Version 3.4.0 allocates far more than 3.3.2 for the same queries."}},
	{"regression 17 21", "More RAM needed", []string{"Containers need 20% more RAM on Corretto 21 vs Corretto 17."}},
	{"regression - 22", "Draw calls", []string{"Frame rate tanked when we switched to Java 22."}},
	{"regression 21 22", "Degradation in the scan", []string{"JDK 21 beats JDK 22 in every run of the scan benchmark."}},
	{"regression - 21.0.5", "Memory leak since 21.0.5", []string{"The compiler arena grows without bound."}},
	{"regression 21.0.2 21.0.3", "Native memory keeps growing", []string{
		"Native memory keeps growing on Temurin 21.0.3+9. The last version without this problem is 21.0.2."}},
	{"regression - -", "Slower startup in the latest release", []string{"It took 1 s and now takes 3 s."}},
	{"regression 17 20", "Why is Java 20 slower than Java 17 here?", []string{"See the program below."}},
	{"regression - 25", "Solver scores", []string{"We lose about 8% of throughput when we build with JDK 25 instead of the older one.\n\nIt looks like a regression in JDK 25."}},
	{"regression - 23", "Tokenizer regression with JDK 23", []string{"See the step in the nightly graph."}},
	{"regression - 22", "Regression in the planner since Java 22", []string{"Our JMH suite flagged it on Monday."}},
	{"regression - 25", "JDK 25 regression in the merge step", []string{"Flame graphs of both runs are attached."}},
	{"regression - 21", "Checkout service regressed on Java 21", []string{"The load test shows it clearly."}},
	{"regression - 24", "Codec regression from JDK 24", []string{"Timings are in the attached sheet."}},
	{"other - -", "Tokenizer regression with JDK 23", []string{"The benchmark does not compile."}},
	{"other - -", "Chart regression with JDK 23", []string{"The legend of the chart is drawn twice."}},
	{"other - -", "Agent regression on Java 21", []string{"The profiler throws at startup."}},
	{"regression - 18", "Mapper", []string{"JDK 18 reworked reflection, and our mapper got slower."}},
	{"regression - 15", "Locks", []string{"Java 15 disabled biased locking, so throughput dropped by a fifth."}},
	{"regression - 13", "Sockets", []string{"Because JDK 13 replaced the socket code, latency increased."}},
	{"regression - 20", "Sizing", []string{"JDK 20 changed the refinement threads, which made ingestion slower."}},
	{"regression - 24", "Barriers", []string{"JDK 24 moved barrier expansion, and our loop takes longer."}},
	{"performance - -", "Locks", []string{"JDK 21 removed the lock, which was slower."}},
	{"performance - -", "Locks", []string{"JDK 21 removed the slowdown, and we are happy."}},
	{"regression 8 17", "Long GC pauses", []string{"Pauses were short on JDK 8. On JDK 17 they are long."}},
	{"regression 21 25", "Parser", []string{"JDK 25 is about 20% behind JDK 21 in our parser benchmark."}},
	{"regression 17 21", "Startup", []string{"Startup took a hit when we went from Java 17 to Java 21."}},
	{"regression 11 17", "Service", []string{"We replaced JDK 11 with JDK 17 and response times doubled."}},
	{"regression 17 21", "Perf regression in the codec", []string{"It does not happen on JDK 17. We run JDK 21."}},
	{"regression 21 22", "Perf regression in the codec", []string{"Good: JDK 21\n\nBad: JDK 22"}},
	{"regression - -", "Perf regression in the codec", []string{"It is fine on JDK 17. I have not tried JDK 21."}},
	{"other - -", "Backports", []string{"JDK 17 lags behind JDK 21 in features."}},
	{"regression 17 21", "CPU", []string{"CPU usage went up by 15% when we moved from 17 to 21."}},
	{"performance - -", "Workers", []string{"CPU usage went up when we moved from 8 to 11 workers."}},
	{"regression 11 17", "Regex", []string{"Matching is 3x slower on JDK 21 than on JDK 11.", "FWIW 17 is just as slow as 21."}},
	{"performance - -", "Indexing is slower on JDK 22", []string{"Throughput fell since JDK 22.", "Odd.", "False alarm, it was a noisy host."}},
	{"performance - -", "Indexing is slower on JDK 22", []string{"Throughput fell since JDK 22.", "Odd.", "There is no regression. Closing."}},
	{"performance - -", "Is JDK 21 slower than JDK 17?", []string{"A colleague claims that JDK 21 is 20% slower than JDK 17. I see no difference."}},
	{"regression - 22", "Indexing is slower on JDK 22", []string{"Throughput fell since JDK 22.", "There is no regression."}},
	{"regression - 22", "Indexing is slower on JDK 22", []string{"Throughput fell since JDK 22.", "Odd.", "I tried the patch. There is no regression."}},
	{"regression - 22", "Indexing is slower on JDK 22", []string{"Throughput fell since JDK 22.", "Odd.", "There is no regression for small files."}},
	{"regression - 22", "Indexing is slower on JDK 22", []string{"Throughput fell since JDK 22.", "Odd.", "It is not a false alarm."}},

	{"performance - -", "9900002: C2: Vectorize short reductions", []string{
		"Gives 3x on long arrays.\n\nFor very short arrays there is a 4% regression on JDK 25, which I think is acceptable."}},
	{"performance - -", "9900002: Speed up the decoder", []string{
		"This is 2x faster.\n\nAn earlier version of this change had a performance regression for small inputs, which is now gone."}},
	{"performance - -", "Use the new API for checksums", []string{"It is faster on JDK 21. On JDK 17 it is slower, so we keep the old code there."}},
	{"regression 17 21", "Metaspace no longer fits", []string{"It had room on Java 17. On Java 21 we need 40% more."}},
	{"performance - -", "Is indexing slower on JDK 22? (No)", []string{"The hosts were also serving a backfill."}},
	{"regression - 22", "Why is indexing slower on JDK 22? No idea", []string{"The hosts are the same."}},
	{"regression - -", "Search is slow", []string{"That never happened with Tide 2.3."}},
	{"regression - -", "Tide 7.0: the first phase", []string{"It took 84 s with Tide 6.9 and takes 131 s with 7.0."}},
	{"regression 21.0.4 21.0.5", "Handshakes are slow", []string{"21.0.3 ok\n21.0.4 ok\n21.0.5 slow"}},
	{"regression - 21", "Keep it fast", []string{"Since Java 21 the rule engine has a throughput regression."}},
	{"regression - -", "Slower since we use Java 21 records", []string{"It is slower than before, on the same JDK."}},
	{"performance - -", "Search is slow", []string{"It is slow with many rows.\n\nThe manual's advice no longer applies."}},
	{"performance - -", "Slow export on JDK 21", []string{"It is slow with large files. The old exporter is no longer shipped."}},
	{"performance - -", "Startup is slow on JDK 21", []string{"I have never profiled a JVM before."}},
	{"performance - -", "High CPU on Java 21", []string{"CPU usage is high, and it started after we enabled auditing."}},
	{"regression - -", "Parser got slower", []string{"It is slower than it used to be. My laptop has JDK 21. CI has JDK 17."}},
	{"other - -", "Cache hit rate dropped", []string{"The keys have a new prefix."}},
	{"performance - -", "Cache the lookup", []string{"The lookup added in JDK-9900001 is slow, so cache it. Throughput is 12% higher."}},
	{"performance - -", "Slow queries with JDK 17", []string{"Queries are slow with 10 million rows. We use JDK 17 on Linux."}},
	{"performance - -", "Native image is slower than the JVM", []string{"With GraalVM for JDK 21 the image is 2x slower than HotSpot on JDK 21."}},
	{"other - -", "Add a benchmark for joins", []string{"It will let us catch performance regressions since JDK 21.\n\nJoins are the slow part of most queries, and throughput matters."}},
	{"performance - -", "Bump to Java 25", []string{"Startup is faster, and I found no performance regression compared to Java 21."}},
	{"performance - -", "Sorting is slow", []string{"Sorting is slow on Java 11. Java 17 is better, but Java 21 is the fastest."}},
	{"performance - -", "Require Java 21", []string{"Java 21 uses less memory than Java 17, and starts faster."}},
	{"performance - -", "Upgrade to JDK 21", []string{"Latency dropped by 30% after we moved from JDK 17 to JDK 21."}},
	{"performance - -", "Parser is slow", []string{"Parsing is slow. We upgraded to JDK 21 and it got a bit faster, but not enough."}},
	{"performance - -", "Replace the hash in the cache", []string{"Lookups are 20% faster.\n\nThere is a small performance regression for tiny keys."}},
	{"performance - -", "ZGC uses more memory than G1 on JDK 21", []string{"RSS is 30% higher than with G1."}},
	{"performance - -", "Streams are slower than loops in Java 17", []string{"By about 2x."}},
	{"performance - -", "Is JDK 25 safe to adopt?", []string{"We saw no slowdown after upgrading to JDK 25. Throughput is the same."}},
	{"performance - -", "Slow startup", []string{"Startup is slow on JDK 17 and JDK 21 alike. It has always been."}},
	{"performance - -", "Lexer 2.3 is slow", []string{"Version 2.3.0 is much slower than 2.5.1, so please upgrade."}},
	{"performance - -", "Memory leak in the pool", []string{"Idle workers keep their buffers."}},
	{"performance - -", "Slow lookups", []string{"Lookups are slow.", "Could this be a regression from JDK-9900001?", "No, it is as old as the class."}},
	{"performance - -", "JDK 17 vs JDK 21 performance", []string{"Here are our numbers. They are about equal."}},
	{"performance - -", "Sorting is slow with the agent", []string{"Detach it to restore the performance."}},
	{"performance - -", "Memory leak in non-product builds", []string{"This was introduced by JDK-9900001."}},
	{"other - -", "Regression in the file chooser", []string{"The dialog opens in the wrong folder since JDK 21."}},
	{"other - -", "Pause goal", []string{"We raised the goal from 150 ms to 400 ms after moving to JDK 21."}},
	{"other - -", "Driver breaks on JDK 25", []string{"It is fine on JDK 21, but on JDK 25 it throws."}},
	{"other - -", "AArch64: CRC intrinsic clobbers a register", []string{"The checksum is off. A regression from JDK-9900001."}},
	{"other - -", "Files leak when the disk is full", []string{"The writer is not closed. This was introduced by JDK-9900001."}},
	{"other - -", "9900002: [BACKOUT] 9900001: Copy is 3x slower with wide moves", []string{
		"It broke oop maps.\n\n * JDK-9900002: [BACKOUT] 9900001: Copy is 3x slower with wide moves (Bug - P1)"}},
}

func TestReports(t *testing.T) {
	orDash := func(s string) string { return strings.Repeat("-", 1-min(len(s), 1)) + s }
	for _, tt := range reports {
		v := Thread(mail(tt.title, tt.posts...))
		if got := v.Class + " " + orDash(v.Good) + " " + orDash(v.Bad); got != tt.want {
			t.Errorf("%s: got %s, want %s: %q", tt.title, got, tt.want, v.Reasons)
		}
	}
}
