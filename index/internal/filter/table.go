package filter

import (
	"slices"

	"github.com/perflore/perflore/extract"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// All lists the filters, with the facets first, in the order in which they are shown.
var All = []Filter{
	{Name: "class", Help: "regression, performance or other", Facet: true,
		Choices: []string{"regression", "performance", "other"}, values: class},
	{Name: "has", Help: "an artifact or finding in the thread", Facet: true,
		Choices: append(extract.KindNames(), "comparison", "cause", "fix", "workaround"),
		values:  contents, normal: normalKind},
	{Name: "jdk", Help: "a JDK that is named or affected", Facet: true,
		values: namedJDKs, normal: normalVersion, ordered: namedVersionTerms, compile: versions("jdk")},
	{Name: "good", Help: "the last good JDK", Facet: true,
		values: lastGood, normal: normalVersion, spellings: versionSpellings,
		ordered: versionTerms, compile: versions("good")},
	{Name: "bad", Help: "the first bad JDK, or a range: 18..21", Facet: true,
		values: firstBad, normal: normalVersion, spellings: versionSpellings,
		ordered: versionTerms, compile: versions("bad")},
	{Name: "fixed", Help: "a version that came out with the fix of the thread's case, or a range: >21.0.2", Facet: true,
		normal: normalVersion, ordered: versionTerms, compile: versions("fixed")},
	{Name: "source", Help: "mail, jira, github or file", Facet: true,
		Choices: []string{"mail", "jira", "github", "file"}, values: sources, normal: normalSource},
	{Name: "list", Help: "a mailing list, Jira project or repository", Facet: true,
		values: lists},
	{Name: "year", Help: "the year the thread began, or a range: 2021..2023", Facet: true,
		values: year, compile: dateRange},
	{Name: "author", Help: "somebody who wrote in the thread", Facet: true,
		values: authors, spellings: nameSpellings},
	{Name: "bug", Help: "a JDK bug that the thread is or names", Facet: true, Visible: true,
		values: bugs, normal: normalBug, compile: bug},
	{Name: "status", Help: "an issue's status or resolution", Facet: true,
		values: statuses},
	{Name: "component", Help: "a component or subcomponent", Facet: true,
		values: components, spellings: pathSpellings},
	{Name: "arch", Help: "a CPU architecture", Facet: true,
		values: architectures, normal: normalArch},
	{Name: "gc", Help: "a garbage collector", Facet: true,
		values: collectors, normal: normalCollector},
	{Name: "reason", Help: "why a call was not inlined", Facet: true, Visible: true,
		values: failureReasons, normal: Reason, spellings: reasonSpellings},

	{Name: "os", Help: "an operating system",
		values: systems},
	{Name: "cost", Help: "what grew: time, allocation, startup ...",
		values: cost},
	{Name: "label", Help: "an issue's label",
		values: labels},
	{Name: "flag", Help: "a JVM flag, with or without its sign", Visible: true,
		values: flags, normal: normalFlag, spellings: flagSpellings},
	{Name: "bench", Help: "a benchmark's class or method", Visible: true,
		values: benchmarks, normal: normalSymbol, spellings: symbolSpellings},
	{Name: "method", Help: "a method, class or package in a tree, listing, profile or the text", Visible: true,
		values: methods, normal: normalSymbol, spellings: symbolSpellings, compile: methodOrName},
	{Name: "failed", Help: "a callee that was not inlined", Visible: true,
		values: failedCallees, normal: normalSymbol, spellings: symbolSpellings},
	{Name: "insn", Help: "an instruction's mnemonic", Visible: true,
		values: mnemonics},
	{Name: "slower", Help: "the slowdown, stated or measured: >20%, >2x, 10..50%",
		values: slowdown, ordered: slices.Clone[[]string], compile: slowdownRange},
	{Name: "updated", Help: "the last post, or change to the case: >=2025-03",
		values: lastChange, ordered: days, compile: updatedRange},

	{Name: Affects, Help: "a JDK that has the problem, as show --jdk says: 21.0.2", compile: affectedJDK},
	{Name: "date", Help: "when the thread began: 2024-03, 2023..2024-06, >=2024", compile: dateRange},
	{Name: "after", Help: "begun on or after a date", compile: onOrAfter},
	{Name: "before", Help: "begun before a date", compile: before},
	{Name: "title", Help: "a word or phrase in the title", Visible: true, compile: inTitle},
	{Name: "sort", Help: "relevance, date, oldest or updated", Choices: []string{"relevance", "date", "oldest", "updated"}},
}

// unlisted are indexed like filters, but nobody types their names.
var unlisted = []Filter{
	{Name: fulltext.DayField, values: day},
	{Name: LinkField, values: linksBesideBugs},
}

var aliases = map[string]string{
	"repo": "list", "project": "list", "kind": "has", "from": "author", "since": "after", "subject": "title",
}
