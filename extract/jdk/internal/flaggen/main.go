// Flaggen makes the table of JVM options by starting real JDKs, on Linux x86-64.
//
//	go run ./extract/jdk/internal/flaggen -o extract/jdk/internal/flagtable/flags.txt HOME...
//
// The homes are given oldest first. .ci/flags installs them and runs this.
package main

import (
	"flag"
	"log"
	"maps"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// A survey is what one JDK does with each name. A name that it lacks is absent.
type survey map[string]flagtable.Entry

func main() {
	out := flag.String("o", "flags.txt", "the file to write")
	cache := flag.String("cache", "", "a folder that keeps the outcome of each start, for the next run")
	quick := flag.Bool("quick", false, "skip the search for values that stop a JVM, which takes most of the time")
	flag.Parse()
	var jvms []*jvm
	for _, home := range flag.Args() {
		jvms = append(jvms, open(home, *cache))
	}
	surveys := surveyAll(jvms)
	if !*quick {
		tryValues(jvms, surveys)
	}
	must(os.WriteFile(*out, []byte(format(jvms, surveys)), 0o644))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func surveyAll(jvms []*jvm) []survey {
	surveys := make([]survey, len(jvms))
	for i, j := range jvms {
		log.Printf("%s: flags", j.version)
		s := j.liveFlags()
		j.addHiddenFlags(s)
		if i > 0 {
			j.addDeparted(s, surveys[i-1])
		}
		j.addLauncherOptions(s)
		j.addIntrinsics(s)
		j.addCompileCommands(s)
		surveys[i] = s
	}
	// The linker hides a string that is the end of another, so each is asked about the others' names too.
	all := survey{}
	for _, s := range surveys {
		maps.Copy(all, s)
	}
	for i, j := range jvms {
		j.askAbout(surveys[i], slices.DeleteFunc(all.names(), func(name string) bool {
			return surveys[i][name].State != "" || !nameRE.MatchString(name)
		}))
	}
	return surveys
}

// tryValues probes the last update of each feature release from 17 on. An earlier JDK gets the findings of the next.
func tryValues(jvms []*jvm, surveys []survey) {
	isLast := func(i int) bool {
		return i+1 == len(jvms) || jvms[i+1].feature != jvms[i].feature && jvms[i].feature != "8" && jvms[i].feature != "11"
	}
	var running sync.WaitGroup
	slots := make(chan struct{}, runtime.NumCPU())
	for i, j := range slices.Backward(jvms) {
		if isLast(i) {
			slots <- struct{}{}
			running.Go(func() {
				log.Printf("%s: values", j.version)
				j.markSureValues(surveys[i])
				<-slots
			})
		}
	}
	running.Wait()
	for i := range slices.Backward(jvms) {
		if isLast(i) {
			continue
		}
		for name, e := range surveys[i] {
			if later := surveys[i+1][name]; later.Type == e.Type {
				e.Sure = later.Sure
				surveys[i][name] = e
			}
		}
	}
}

// vendorsOwn matches the flags that Azul adds to the JDK 8 and early 11 that were probed.
var vendorsOwn = regexp.MustCompile(`^Az[A-Z]|CRS`)

func format(jvms []*jvm, surveys []survey) string {
	var versions []string
	histories := map[string]flagtable.History{}
	for i, j := range jvms {
		versions = append(versions, j.version)
		for name, e := range surveys[i] {
			if vendorsOwn.MatchString(name) {
				continue
			}
			if histories[name] == nil {
				histories[name] = slices.Repeat(flagtable.History{{State: flagtable.Absent}}, len(jvms))
			}
			histories[name][i] = e
		}
	}
	return flagtable.Format(versions, histories)
}

func (s survey) names() []string { return slices.Sorted(maps.Keys(s)) }
