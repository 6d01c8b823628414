package mention

import (
	"strings"
	"testing"
)

func scan(text string) string {
	var (
		s     Scanner
		found []string
	)
	for line := range strings.SplitSeq(text, "\n") {
		for _, m := range s.Scan(line) {
			found = append(found, string(m.Kind)+":"+m.Value)
		}
	}
	return strings.Join(found, " ")
}

var examples = []struct{ text, want string }{
	{"See JDK-9900001, jdk-9900002 and JDK 9900003.", "bug:JDK-9900001 bug:JDK-9900002 bug:JDK-9900003"},
	{"JDK9900001 JDK\u20119900002 JDK_9900003", "bug:JDK-9900001 bug:JDK-9900002 bug:JDK-9900003"},
	{"caused by JDK-\n9900001 we think", "bug:JDK-9900001"},
	{"RFR(S) 9900001 Trim the table", "bug:JDK-9900001"},
	{"RFR: 9900001: trim the table [v3]", "bug:JDK-9900001"},
	{" - 9900001: Trim the table", "bug:JDK-9900001"},
	{"CR 9900001, bug #9900002 and bug id 9900003", "bug:JDK-9900001 bug:JDK-9900002 bug:JDK-9900003"},
	{"- S9900001, PR12: Trim it\n- 9900002: assert(ok()) failed", "bug:JDK-9900001 bug:JDK-9900002"},
	{"the remaining part of\n9900001.", "bug:JDK-9900001"},
	{"It fails because 8399901 is not in, but 8399902 calls are made.", "bug:JDK-8399901"},
	{"-compiler/c2/TestPad.java 9900001,9900002 generic-all", "bug:JDK-9900001 bug:JDK-9900002"},
	{"since the pad change (8399901), and #12 (8399902)\n/issue add 9900003", "bug:JDK-8399901 bug:JDK-8399902 bug:JDK-9900003"},
	{"Backport of 9900001 applies, but I don't think 8399902 alone helps", "bug:JDK-9900001 bug:JDK-8399902"},
	{"expected 8399901 but 8399902 was returned. That results in 8399903.", ""},
	{"It fell from 8399901 in one run. Bytes: before 8399902, after 7399903.", ""},
	{"Before\n8399901\nAfter\n8399902\nfor x in 8399903 8399904; do\nbadge S4899901, room 4", ""},
	{"@bug 9900001 9900002", "bug:JDK-9900001 bug:JDK-9900002"},
	{"a backport of 9900001 and 9900002.", "bug:JDK-9900001 bug:JDK-9900002"},
	{"[JDK-9900001|https://bugs.openjdk.org/browse/JDK-9900002]", "bug:JDK-9900001 bug:JDK-9900002"},
	{"http://bugs.sun.com/bugdatabase/view_bug.do?bug_id=9900001", "bug:JDK-9900001"},
	{"cr.openjdk.java.net/~duke/9900001/webrev.00/", "bug:JDK-9900001"},
	{"https://urldefense.proofpoint.com/v2/url?u=https-3A__bugs.openjdk.org_browse_JDK-2D9900001&d=Dw", "bug:JDK-9900001"},
	{"https://eu1.safelinks.protection.outlook.com/?url=https%3A%2F%2Fgit.openjdk.org%2Fjdk%2Fpull%2F7&data=1", "github:openjdk/jdk#7"},
	{"8388608 bytes, pid=8204411, commit 8127341, 0x8041201, after 8123456 calls", ""},
	{"https://ci.example.org/job/8301261/ and CODETOOLS-7903001", ""},
	{" 8048400: c3 ret\n 8048401: push   %ebp\n8048402:\tleave", ""},

	{"(https://github.com/example/lib/issues/12#issuecomment-8123456)", "github:example/lib#12"},
	{"https://git.openjdk.org/jdk17u-dev/pull/99/files, my-org/my-lib#3", "github:openjdk/jdk17u-dev#99 github:my-org/my-lib#3"},
	{"see acme/linux-tools#3, acme/jdk17u#4", "github:acme/linux-tools#3 github:acme/jdk17u#4"},
	{"why-is-it-slow/1234567#1234567, advent/2023#4", "github:advent/2023#4"},
	{"git fetch https://git.openjdk.org/jdk.git pull/99/head:pull/99", ""},
	{"<https://mail.example.org/pipermail/a-dev/2020-May/000001.html>.", "mail:https://mail.example.org/pipermail/a-dev/2020-May/000001.html"},
	{"https://example.org/archives/list/a@example.org/thread/ABC/", "mail:https://example.org/archives/list/a@example.org/thread/ABC/"},
	{"https://mail.example.org/pipermail/a-dev/attachments/1/attachment.html", ""},

	{"8u271, 1.8.0_271 and jdk1.8.0_05", "jdk:8u271 jdk:8u271 jdk:8u5"},
	{"fixed in 21.0.2, in 24-b25 and in 23+37", "jdk:21.0.2 jdk:24-b25 jdk:23-b37"},
	{"JDK 11, 17 and 21; Java SE 8; JDK-22; jdk17u; JDK 1.7", "jdk:11 jdk:17 jdk:21 jdk:8 jdk:22 jdk:17 jdk:7"},
	{`openjdk version "25-ea" (build 25-ea+3-120) Temurin-21.0.2+13`, "jdk:25 jdk:25-b3 jdk:21.0.2-b13"},
	{"on temurin21u and Corretto17", "jdk:21 jdk:17"},
	{"8u20b10 is slower", "jdk:8u20-b10"},
	{"Zulu 17.0.9, 11.0.22+7-LTS", "jdk:17.0.9 jdk:11.0.22-b7"},
	{"on JDK 17 581 ms, on JDK 21, 12 ms", "jdk:17 jdk:21"},
	{"OpenJDK 64-Bit, Java 2D, Java 32 bit, clang 15.0.7, on 10.0.0.1, x = 23+37, Foo.java:17", ""},

	{"Use -XX:-TieredCompilation, or `-XX:MaxInlineLevel=15`.", "flag:-XX:-TieredCompilation flag:-XX:MaxInlineLevel=15"},
	{"(-XX:CompileCommand=inline,a.B::c) -J-Xss1m -Xshare:off.", "flag:-XX:CompileCommand=inline,a.B::c flag:-Xss1m flag:-Xshare:off"},
	{"-Dkey.name=value -DNDEBUG -Xlinker well-Done", "flag:-Dkey.name=value"},
	{"make CPPFLAGS=-Dmain=start\njava -Dsize=8", "flag:-Dsize=8"},
	{"with +UseZGC, not -XX:-UseG1GC", "flag:-XX:+UseZGC gc:zgc flag:-XX:-UseG1GC"},

	{"java.lang.invoke.MethodHandle::asType and Ticks::now()", "symbol:java.lang.invoke.MethodHandle::asType symbol:Ticks::now"},
	{"at java.base/java.util.HashMap.get(HashMap.java:5)", "symbol:java.util.HashMap::get"},
	{"Map#get, String.indexOf, os::malloc, a.b.Cart", "symbol:Map::get symbol:String::indexOf symbol:os::malloc symbol:a.b.Cart"},
	{"Thanks.see you, base::paste, Ada.vanDyke@example.org, MyTest.java", ""},
	{"Sys.time(), Sys.setlocale(), Math.log(x), org.example.Sys.time()", "symbol:Math::log symbol:org.example.Sys::time"},

	{"linux-x86_64, x86-64, RISC-V, Apple M2, ppc64le", "os:linux arch:x86-64 arch:x86-64 arch:riscv arch:aarch64 arch:ppc"},
	{"G1 and the parallel collector on Mac OS X or Windows", "gc:g1 gc:parallel os:macos os:windows"},
	{"two windows, an arm, g1 <- 2, in parallel", ""},
}

func TestScan(t *testing.T) {
	for _, e := range examples {
		if got := scan(e.text); got != e.want {
			t.Errorf("%q:\n got %s\nwant %s", e.text, got, e.want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, e := range examples {
		f.Add(e.text)
	}
	f.Fuzz(func(t *testing.T, line string) {
		var s Scanner
		for _, m := range s.Scan(line) {
			if m.Value == "" || m.Start < 0 || m.Start >= m.End || m.End > len(line) {
				t.Errorf("bad match %+v", m)
			}
		}
	})
}

func BenchmarkScan(b *testing.B) {
	const line = "I looked at this again on Tuesday, and the 2 loops differ only in how they were warmed up."
	b.SetBytes(int64(len(line)))
	var s Scanner
	for b.Loop() {
		s.Scan(line)
	}
}
