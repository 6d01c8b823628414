package analyze

import (
	"slices"
	"strings"
	"sync"
)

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
	hot much many too twice times take taking long huge heavy bad badly poor terrible terribly percent`)

// IsComplaint reports whether a term says that something costs too much, and not what.
func IsComplaint(term string) bool { return complaints()[term] }

// These are matched as they are spelled: "switched" tells a story, and "switch" is a statement.
var narrative = strings.Fields(`app apps application applications service services program programs production
	machine machines box boxes server servers laptop customers users us ours mine
	upgrade upgrades upgraded upgrading updated updating migrated migrating migration moved moving switched switching
	got gets getting went goes gone became become becomes keep keeps kept used using ran running made makes making
	see sees saw seeing seen seem seems seemed look looks notice noticed noticing noticeably shows showing find found
	expect expected tried trying happens suddenly surprisingly really quite rather just only even ever still now
	recently lately always anymore again far way lot lots several some any more less most being am also though
	although unless until whenever well around`)

// IsNarrative reports whether a word, as typed, belongs to the story of any problem: "we noticed after upgrading".
func IsNarrative(word string) bool { return slices.Contains(narrative, strings.ToLower(word)) }

var changes = strings.Fields(`since after before got became anymore upgrade upgraded upgrading updated updating
	migrated migrating moved switched regressed`)

// IsChange reports whether a word, as typed, says that things were different before.
func IsChange(word string) bool { return slices.Contains(changes, strings.ToLower(word)) }
