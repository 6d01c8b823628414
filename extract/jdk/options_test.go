package jdk

import (
	"fmt"
	"strings"
	"testing"
)

func TestReadOptions(t *testing.T) {
	const plain = "-Xmx4g|-XX:+UseZGC"
	for text, want := range map[string]string{
		"-Xmx4g -XX:+UseZGC":   plain,
		`"-Xmx4g -XX:+UseZGC"`: plain,
		"\ufeff-Xmx4g\r\n\r\n# it's a comment\r\n-XX:+UseZGC  # why\r\n": plain,
		"Options for production\n\n-Xmx4g\n-XX:+UseZGC":                  plain,
		"-Xmx4g, -XX:+UseZGC":                                                          plain,
		"- -Xmx4g\n- -XX:+UseZGC":                                                      plain,
		"-J-Xmx4g -J-XX:+UseZGC":                                                       plain,
		"Picked up JAVA_TOOL_OPTIONS: -Xmx4g -XX:+UseZGC":                              plain,
		"Command Line: -Xmx4g -XX:+UseZGC a.Main --port 1":                             plain,
		`Environment="JAVA_OPTS=-Xmx4g -XX:+UseZGC"`:                                   plain,
		"#!/bin/sh\nHEAP=4g\nexport OPTS=\"-Xmx4g\"\nOPTS=\"$OPTS \\\n  -XX:+UseZGC\"": plain,
		"exec /opt/jdk/bin/java -Xmx4g \\\n -cp 'a b.jar' -XX:+UseZGC a.Main -Xint":    plain,
		`JAVA_TOOL_OPTIONS=-Xmx4g java -XX:+UseZGC -jar app.jar -XX:+Mine`:             plain,
		`docker run --rm -e A=1 app:3 java -Xmx4g -XX:+UseZGC -m app/a.Main`:           plain,
		`"C:\Program Files\Java\bin\java.exe" -Xmx4g -cp C:\a;C:\b -XX:+UseZGC Main`:   plain,
		`ENTRYPOINT ["java", "-Xmx4g", "-XX:+UseZGC", "-jar", "app.jar"]`:              plain,
		"-Xmx4g\n-cp\n\"a.jar:\\\n  b.jar\"\n-XX:+UseZGC\n-jar\napp.jar\n-Dmine=1":     plain,
		`-XX:OnError="kill -9 %p" -Dname='a b' -XX:HeapDumpPath=C:\dumps`:              `-XX:OnError=kill -9 %p|-Dname=a b|-XX:HeapDumpPath=C:\dumps`,
		"-XX:ErrorFile=/var/log/my app/hs.log\n-Xss1m":                                 "-XX:ErrorFile=/var/log/my app/hs.log|-Xss1m",
		"-XX:OnOutOfMemoryError=kill -9 %p\n-Dname=My Service\n-Xss1m":                 "-XX:OnOutOfMemoryError=kill -9 %p|-Dname=My Service|-Xss1m",
		"--add-opens java.base/java.lang=ALL-UNNAMED @more $OPTS":                      "--add-opens=java.base/java.lang=ALL-UNNAMED|@more|$OPTS",
		"8:-Xloggc:gc.log\n8-13:-XX:+UseConcMarkSweepGC\n14-:-XX:+UseG1GC":             "8..8 -Xloggc:gc.log|8..13 -XX:+UseConcMarkSweepGC|14..0 -XX:+UseG1GC",
		"java -jar app.jar": "", "# nothing\n": "",

		"-Xmx4g\n-Dname=\"open":      `error: line 2: a quote (") is never closed`,
		"-Xmx4g –XX:+UseZGC":         `error: line 1: "–XX:+UseZGC" does not open with a plain hyphen`,
		"XX:+UseZGC":                 `error: line 1: "XX:+UseZGC" does not open with a plain hyphen`,
		"-Xmx 4g -XX:+UseZGC":        `error: line 1: "4g" stands before "-XX:+UseZGC" but is no option; quote a value that has spaces`,
		"17-11:-Xint":                "error: line 1: the range 17-11 ends before it begins",
		"jvm.options":                "error: found no JVM option; one opens with a hyphen, as -Xmx4g and -XX:+UseZGC do",
		strings.Repeat("-ea ", 2001): "error: line 1: there are more than 2000 options",
	} {
		options, err := ReadOptions(text)
		var got []string
		for _, o := range options {
			if o.First > 0 {
				o.Text = fmt.Sprintf("%d..%d %s", o.First, o.Last, o.Text)
			}
			got = append(got, o.Text)
		}
		if err != nil {
			got = []string{"error: " + err.Error()}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%.80q:\n got %q\nwant %q", text, strings.Join(got, "|"), want)
		}
	}
}

func target(t testing.TB, version string) Target {
	t.Helper()
	fields := strings.Split(version+"//", "/")
	v, err := Parse(fields[0])
	if err != nil {
		t.Fatal(err)
	}
	return Target{v, fields[1], fields[2]}
}

func check(t testing.TB, from, to, text string) []FlagCheck {
	t.Helper()
	options, err := ReadOptions(text)
	if err != nil {
		t.Fatal(err)
	}
	return CheckOptions(options, target(t, from).Version, target(t, to))
}

const (
	diagnostic = "-XX:+UnlockDiagnosticVMOptions"
	lenient    = "-XX:+IgnoreUnrecognizedVMOptions"
)

// commandLines give a JDK, options, and the status of each. TestRealJDKs starts them too.
var commandLines = [][3]string{
	{"17.0.9", "-XX:+UseBiasedLocking", "deprecated"},
	{"21.0.2", "-XX:+UseBiasedLocking", "removed"},
	{"19", "-XX:+UseBiasedLocking", "unchecked"},
	{"27", "-XX:+UseBiasedLocking -XX:+UseZGC", "removed,unchecked"},
	{"18", "-XX:+UseZGC -XX:+PrintGCDateStamps", "accepted,removed"},
	{"11.0.20", "-XX:MaxPermSize=256m -XX:+UseZGC", "ignored,locked"},
	{"11.0.20", "-XX:+UnlockExperimentalVMOptions -XX:+UseZGC", "accepted,accepted"},
	{"25", "-XX:+UseZGC -XX:+ZGenerational", "accepted,ignored"},
	{"17.0.9", "-XX:+ZGenerational -XX:+TraceLoopOpts -XX:-EscapeAnalysis", "unavailable,debug only,unavailable"},
	{"21", "-XX:+PrintInlining " + diagnostic + " -XX:+PrintInlining", "locked,accepted,accepted"},
	{"21", "-XX:+UseConcMarkSweepGC -Xincgc -XX:+TraceLoopOpts -XX:+Mystery " + lenient, "ignored,ignored,ignored,accepted,accepted"},
	{"21", lenient + " -XX:+PrintInlining -XX:MaxRAMPercentage=120 -Djava.ext.dirs=.", "accepted,locked,bad value,removed"},
	{"21", lenient + " -XX:-IgnoreUnrecognizedVMOptions -XX:+UseBiasedLocking", "accepted,accepted,removed"},
	{"21", "-XX:+UseG1GC -XX:+UseZGC", "conflict,conflict"},
	{"21", "-XX:+UseG1GC -XX:+UseZGC -XX:-UseG1GC", "accepted,accepted,accepted"},
	{"8u402", "-XX:+UseConcMarkSweepGC -XX:+UseParNewGC -d64", "accepted,accepted,accepted"},
	{"21", "-Xms4g -XX:MaxHeapSize=1g", "conflict,conflict"},
	{"21", "-Xmx4gb -XX:UseZGC -XX:+MaxInlineSize -XX:MaxInlineSize=big -XX:ParallelGCThreads=-1", "bad value,bad value,bad value,bad value,bad value"},
	{"21", "-XX:MaxRAMPercentage=75 -XX:MaxMetaspaceSize=512m -XX:G1HeapRegionSize=16m -Xss512k", "accepted,accepted,accepted,accepted"},
	{"8u402", "-XX:MaxRAMPercentage=75 -XX:InitialRAMPercentage=10.0", "unchecked,accepted"},
	{"21", "-Xmx${HEAP} -javaagent:a.jar @more -Xmystery -XX:+Mystery", "unchecked,unchecked,unchecked,unchecked,unchecked"},
	{"21", "-noverify --illegal-access=permit -Xlog:gc*,safepoint=info:file=gc.log:time -Da.b=c", "deprecated,ignored,accepted,accepted"},
	{"21", "-d64 -Xbootclasspath/p:a.jar --add-modules java.sql,java.xml.bind", "removed,removed,unavailable"},
	{"21", "-XX:ReservedCodeCacheSize=3g", "bad value"},
	{"25", "-Djava.security.manager=allow", "removed"},
	{"21", diagnostic + " -XX:DisableIntrinsic=_copyOf,_dsin -XX:DisableIntrinsic=_copyof", "accepted,accepted,bad value"},
	{"21", "-XX:CompileCommand=exclude,a.B::c -XX:CompileCommand=MemLimit,*.*,0 -XX:CompileCommand=exclude,a/B::c", "accepted,unchecked,unchecked"},
	{"21.0.5-oracle", "-XX:+UseShenandoahGC", "unavailable"},
	{"21.0.5-tem", "-XX:+UseShenandoahGC", "accepted"},
	{"21.0.5-tem", "-XX:ShenandoahGCMode=generational", "unchecked"},
	{"21.0.5-tem", "-XX:ShenandoahGCHeuristics=aggressive", "unchecked"},
	{"21.0.5-tem", "-XX:ShenandoahGCHeuristics=compact", "accepted"},
	{"8u472", "-XX:MaxTenuringThreshold=16", "unchecked"},
	{"8u472", "-XX:MaxTenuringThreshold=15", "accepted"},
	{"21.0.5-sem", "-XX:+UseBiasedLocking", "unchecked"},
	{"21/x86", "-XX:UseAVX=2 -XX:UseSVE=0", "accepted,unavailable"},
	{"21/aarch64/macos", "-XX:UseAVX=2 -XX:UseSVE=0 -XX:+UseContainerSupport", "unchecked,unchecked,unchecked"},
	{"8u112", "-XX:+UseContainerSupport", "unavailable"},
	{"8u202", "-XX:+UseContainerSupport", "unchecked"},
	{"21", "8-13:-XX:+UseConcMarkSweepGC\n14-:-XX:+UseG1GC", "not applied,accepted"},
}

func TestCheckOptions(t *testing.T) {
	for _, tt := range commandLines {
		var got []string
		checks := check(t, "8", tt[0], tt[1])
		for _, c := range checks {
			got = append(got, string(c.Status))
		}
		if strings.Join(got, ",") != tt[2] {
			t.Errorf("%s on %s:\n got %+v\nwant %s", tt[1], tt[0], checks, tt[2])
		}
	}
}

func TestDefaultsAndOverrides(t *testing.T) {
	checks := check(t, "11.0.20", "17.0.9", "-XX:+UseBiasedLocking -XX:ParallelGCThreads=4 -Xmx1g -XX:MaxHeapSize=2g")
	if d := checks[0].Default; d == nil || *d != (DefaultChange{"true", "false"}) {
		t.Errorf("the default of UseBiasedLocking: %+v", d)
	}
	if d := checks[1].Default; d != nil {
		t.Errorf("a default that follows the machine: %+v", d)
	}
	if checks[2].InEffect() || !checks[3].InEffect() {
		t.Errorf("the later heap size should win: %+v", checks[2:])
	}
}

func TestUse(t *testing.T) {
	for _, tt := range [][4]string{
		{"21.0.2", "-XX:-UseSuperWord", "-XX:-UseSuperWord", ""},
		{"21.0.2", "-XX:DisableIntrinsic=_dsin", diagnostic + " -XX:DisableIntrinsic=_dsin", ""},
		{"21.0.2", `-XX:CompileCommand="exclude,a.B::c"`, "-XX:CompileCommand=exclude,a.B::c", ""},
		{"21.0.2", "-XX:-EscapeAnalysis", "", "the near one is -XX:-DoEscapeAnalysis"},
		{"21.0.2", "-XX:+UseCompressedOoops", "", "the near one is -XX:+UseCompressedOops"},
		{"21.0.2", "-XX:+TraceLoopOpts", "", "only debug builds"},
		{"21.0.2", "-XX:UseSVE=0", "", "flag of aarch64"},
		{"21.0.2", "-XX:UseAVX=2", "-XX:UseAVX=2", "not checked for other CPUs"},
		{"17.0.12", "-XX:-EnableThreadSMRExtraValidityChecks", "", "though 17.0.3 and 20.0.2 have it"},
		{"19", "-XX:-UseSuperWord", "-XX:-UseSuperWord", "not probed"},
		{"27", "-XX:-UseSuperWord", "", "not checked for JDK 27"},
	} {
		u := target(t, tt[0]).Use(tt[1])
		if strings.Join(u.Options, " ") != tt[2] || !strings.Contains(u.Caveat, tt[3]) || tt[3] == "" && u.Caveat != "" {
			t.Errorf("%s on %s: %+v", tt[1], tt[0], u)
		}
	}
}

func FuzzCheckOptions(f *testing.F) {
	for _, tt := range commandLines {
		f.Add(tt[1])
	}
	from, to := target(f, "8u402").Version, target(f, "21.0.3")
	f.Fuzz(func(t *testing.T, text string) {
		options, _ := ReadOptions(text)
		for i, c := range CheckOptions(options, from, to) {
			if c.Flag != options[i].Text || c.Status == "" || c.Status != FlagAccepted && c.Why == "" {
				t.Errorf("%q: %+v", options[i].Text, c)
			}
		}
	})
}
