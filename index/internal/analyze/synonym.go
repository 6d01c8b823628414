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

var synonyms = sync.OnceValue(func() (groups [][][]string) {
	for line := range strings.Lines(strings.TrimSpace(synonymGroups)) {
		var group [][]string
		for name := range strings.SplitSeq(line, ",") {
			// As one term, "aarch64" is found however its capitals would split it.
			if tokens := Append(nil, name); tokens[len(tokens)-1].Extra {
				group = append(group, []string{tokens[len(tokens)-1].Term})
			}
			group = append(group, Phrase(name))
		}
		groups = append(groups, group)
	}
	return groups
})

// Synonyms returns the other names, as phrases, of what the phrase names.
func Synonyms(phrase []string) (others [][]string) {
	same := func(name []string) bool { return slices.Equal(name, phrase) }
	for _, group := range synonyms() {
		if slices.ContainsFunc(group, same) {
			others = append(others, slices.DeleteFunc(slices.Clone(group), same)...)
		}
	}
	return others
}

func termSet(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, term := range Phrase(words) {
			set[term] = true
		}
		return set
	})
}

var stopWords = termSet(`a about after an and are as at be because been before but by can could did do does for from
	had has have how i if in into is it its me my of on or our s should since so t than that the their then there these they
	this to up very vs was we were what when which while why will with would you`)

// IsStopWord reports whether a term says too little to be required of a hit.
// Such terms are still indexed, for phrases. "not" is none.
func IsStopWord(term string) bool { return stopWords()[term] }

var complaints = termSet(`slow slower slowdown slowly slowness sluggish laggy crawl fast faster worse regression degradation
	performance perf expensive costly takes took spends forever ages minutes seconds longer lower higher high low dropped
	hot much many too twice times`)

// IsComplaint reports whether a term says that something costs too much, and not what.
func IsComplaint(term string) bool { return complaints()[term] }
