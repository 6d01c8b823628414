package main

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// launcherOptions are the options other than -XX flags, which no JVM lists in full. What stands
// in braces is an example of any text.
var launcherOptions = strings.Fields(`
	-server -client -d32 -d64 -showversion --show-version -verbose -verbose:gc -verbose:class -verbose:jni
	-verbose:module -verbosegc -ea -ea:{a.B} -da -da:{a.B} -esa -dsa -enableassertions -enableassertions:{a.B}
	-disableassertions -disableassertions:{a.B} -enablesystemassertions -disablesystemassertions
	-noverify -verify -verifyremote -noclassgc -noasyncgc -checksource -cs -debug -t -tm -ms{64m} -mx{1g} -ss{1m} -oss{1m}
	-Xint -Xmixed -Xcomp -Xbatch -Xrs -Xdiag -Xdebug -Xnoagent -Xfuture -Xprof -Xnoclassgc -Xincgc -Xnoincgc
	-Xconcgc -Xnoconcgc -Xoptimize -Xsqnopause -Xusealtsigs -Xoss{1m} -Xcheck:jni -Xshare:off -Xshare:auto
	-Xverify -Xverify:none -Xverify:remote -Xverify:all -Xloggc:{gc.log} -Xlog -Xlog:{gc} -Xlog:async
	-XshowSettings -XshowSettings:{vm} -Xms{64m} -Xmx{1g} -Xmn{32m} -Xss{1m} -Xmaxf{0.8} -Xminf{0.2}
	-Xmaxjitcodesize{64m} -Xbootclasspath/a:{.} -Xbootclasspath/p:{.}
	-Xrunhprof{:file=h.txt} -agentlib:hprof{=file=h.txt}
	--add-opens={java.base/java.lang=ALL-UNNAMED} --add-exports={java.base/sun.nio.ch=ALL-UNNAMED}
	--add-reads={java.base=ALL-UNNAMED} --add-modules={java.sql} --limit-modules={java.base} --module-path={.}
	--upgrade-module-path={.} --patch-module={java.sql=.} --class-path={.} --enable-preview
	--enable-native-access={ALL-UNNAMED} --illegal-access={permit} --illegal-native-access={warn}
	--sun-misc-unsafe-memory-access={allow} --finalization={disabled}
	--add-modules=java.se.ee --add-modules=java.xml.bind --add-modules=java.xml.ws --add-modules=java.activation
	--add-modules=java.corba --add-modules=java.transaction --add-modules=java.xml.ws.annotation
	--add-modules=jdk.incubator.foreign --add-modules=jdk.incubator.concurrent --add-modules=jdk.incubator.vector
	--add-modules=jdk.scripting.nashorn
	-Djava.ext.dirs={.} -Djava.endorsed.dirs={.} -Djava.compiler={NONE}
	-Djava.security.manager -Djava.security.manager=allow -Djava.security.manager=disallow
	-Djava.security.manager=default`)

var exampleRE = regexp.MustCompile(`\{(.*)\}`)

func (j *jvm) addLauncherOptions(s survey) {
	for _, option := range launcherOptions {
		output, ok := j.start(exampleRE.ReplaceAllString(option, "$1"))
		e := flagtable.Entry{State: flagtable.Live}
		switch complaint := strings.Join(warningRE.FindAllString(output, -1), ""); {
		case !ok:
			e.State = flagtable.Absent
		case ignoringRE.MatchString(complaint) || strings.Contains(complaint, "obsolete"):
			e.State = flagtable.Ignored
		case strings.Contains(complaint, "deprecated"):
			e.Deprecated = true
		}
		s[exampleRE.ReplaceAllString(option, "*")] = e
	}
}

var (
	warningRE      = regexp.MustCompile(`(?i).*warning.*`)
	intrinsicRE    = regexp.MustCompile(`^_[A-Za-z]\w*$`)
	badIntrinsicRE = regexp.MustCompile(`Unrecognized intrinsic detected in \w+: (\w+)`)
	commandRE      = regexp.MustCompile(`(?m)^ +(\w+) \(\w+\)$`)
)

// addIntrinsics records the names that DisableIntrinsic takes, in a JDK that refuses others.
func (j *jvm) addIntrinsics(s survey) {
	if _, lenient := j.startUnlocked("-XX:DisableIntrinsic=_noSuchIntrinsic"); lenient {
		return
	}
	// They stand in one block, and the JVM names the first that it does not know.
	var names []string
	all := j.strings()
	for i, text := range all {
		if text == "_getClass" && all[i-1] == "_hashCode" {
			end := slices.IndexFunc(all[i:], func(text string) bool { return !intrinsicRE.MatchString(text) })
			names = append(names, all[i-1:i+end]...)
		}
	}
	for len(names) > 0 {
		output, _ := j.startUnlocked("-XX:DisableIntrinsic=" + strings.Join(names, ","))
		m := badIntrinsicRE.FindStringSubmatch(output)
		if m == nil || !slices.Contains(names, m[1]) {
			break
		}
		names = slices.DeleteFunc(names, func(name string) bool { return name == m[1] })
	}
	for _, name := range names {
		s[name] = flagtable.Entry{State: flagtable.Live}
	}
}

// addCompileCommands records the commands of a JDK that lists them.
func (j *jvm) addCompileCommands(s survey) {
	output, _ := j.start("-XX:CompileCommand=help")
	for _, m := range commandRE.FindAllStringSubmatch(output, -1) {
		s[flagtable.CommandPrefix+strings.ToLower(m[1])] = flagtable.Entry{State: flagtable.Live}
	}
}
