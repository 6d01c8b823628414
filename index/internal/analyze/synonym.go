package analyze

import (
	"slices"
	"strings"
	"sync"
)

// Each line is a group of names for one thing. Queries are expanded, not
// posts, so a change here needs no new index.
const synonymGroups = `
ea, escape analysis
ea, early access
osr, on stack replacement
cds, appcds, class data sharing
ffm, foreign function, foreign memory, panama
c2, server compiler, opto
c1, client compiler
jit, just in time
aot, ahead of time
gc, garbage collector, garbage collection
g1, g1gc
zgc, xgc
jfr, flight recorder
nmt, native memory tracking
ctw, compile the world
tlab, thread local allocation buffer
thp, transparent huge pages, transparent hugepages, khugepaged
rss, resident set, resident memory
oom, oome, out of memory
npe, null pointer exception
rce, range check elimination
bounds check, range check
cha, class hierarchy analysis
cas, compare and swap, compare and set
indy, invokedynamic
mh, method handle
vthread, virtual thread
deopt, deoptimization
superword, slp, auto vectorization, autovectorization
syscall, system call
ctor, constructor
regex, regexp, regular expression
hprof, heap dump
startup, start up, launch
aarch64, arm64, arm
apple silicon, m1
x64, x86_64, amd64
riscv, risc v
macos, osx, mac
ppc, ppc64, powerpc
s390, s390x, ibm z
fp16, float16, half float, half precision
unaligned, misaligned
young gc, minor gc, young collection, minor collection, young pause, minor pause
ref, reference
container, docker
slow, slower, slowdown, slowly, slowness, sluggish
regression, degradation
fast, faster, speedup, speed up
perf, performance
expensive, costly
alloc, allocation
footprint, memory usage, memory consumption
`

// Each line gives what a sufferer says, and then what a bug calls it. These go one way: "leak" does not find "grows".
const layTerms = `
to start, start slow: startup
grow, creep, pile up, out of memory: leak, unbounded, accumulate
more memory, much memory, lot of memory: footprint, memory usage, memory consumption
garbage: allocation
hang, freeze, stall: hang, freeze, stall, unresponsive
block, not scale: contention, scalability
floating point: fp, float, double
graviton, ampere, neoverse, macbook: aarch64
intel, amd: x86, x64
jit: c2, c1, compiler
debugger: jdwp, jdb, jdi
tls, https: ssl
modulo, remainder: modulo, remainder, fmod
`

// A rule lets any of some phrases in a query find any of others.
type rule struct{ typed, finds [][]string }

var rules = sync.OnceValue(func() (all []rule) {
	for line := range strings.Lines(strings.TrimSpace(synonymGroups) + strings.TrimSuffix(layTerms, "\n")) {
		typed, finds, oneWay := strings.Cut(line, ":")
		if !oneWay {
			finds = typed
		}
		all = append(all, rule{phrases(typed), phrases(finds)})
	}
	return all
})

func phrases(names string) (all [][]string) {
	for name := range strings.SplitSeq(names, ",") {
		// As one term, "aarch64" is found however its capitals would split it.
		if tokens := Append(nil, name); tokens[len(tokens)-1].Extra {
			all = append(all, []string{tokens[len(tokens)-1].Term})
		}
		all = append(all, Phrase(name))
	}
	return all
}

// Synonyms returns the other names, as phrases, of what the phrase names.
func Synonyms(phrase []string) (others [][]string) {
	same := func(name []string) bool { return slices.Equal(name, phrase) }
	for _, r := range rules() {
		if slices.ContainsFunc(r.typed, same) {
			others = append(others, slices.DeleteFunc(slices.Clone(r.finds), same)...)
		}
	}
	return others
}
