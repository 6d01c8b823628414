package config

import (
	"slices"
	"strings"
)

// jbsQuery searches the full text, since labels and titles miss almost half of
// the regressions: leaks, pauses, and fixes that are named "Improve ...".
var jbsQuery = `project = JDK AND issuetype != Backport AND (` + strings.Join(slices.Concat(
	[]string{
		`labels in (performance, regression, startup, footprint, noreg-perf, gc-performance, perf-regression, jmh, vectorapi)`,
		`component = performance`,
	},
	contains("text", "performance perf regression slow slower slowdown faster speed degradation expensive inefficient"),
	contains("text", "throughput latency overhead footprint startup leak pause contention RSS bloat"),
	contains("text", "scalability quadratic exponential explosion forever"),
	contains("text", "benchmark microbenchmark JMH SPECjbb SPECjvm DaCapo Renaissance PrintInlining"),
	contains("summary", "memory CPU excessive increase optimize vectorize inlining intrinsic backout redo"),
), " OR ") + `)`

// jbsFirst is where regressions are densest.
var jbsFirst = strings.Join(slices.Concat(
	[]string{`labels = perf-regression`, `(text ~ regression AND (text ~ performance OR text ~ benchmark OR text ~ startup OR text ~ footprint))`},
	contains("text", "slower slowdown degradation"),
	contains("summary", "regression slow leak"),
), " OR ")

func contains(field, words string) (clauses []string) {
	for word := range strings.FieldsSeq(words) {
		clauses = append(clauses, field+" ~ "+word)
	}
	return clauses
}

// GitHub allows a search five operators. Without is:public, a token would bring its owner's private issues.
const reportsSearch = `(JDK OR (Java upgrade)) (slower OR slowdown OR "performance regression" OR "performance degradation") ` +
	`in:title,body is:issue is:public`

const builtIn = `
mail = [
	{list = "panama-dev"}, {list = "hotspot-dev"}, {list = "hotspot-compiler-dev"},
	{list = "hotspot-gc-dev"}, {list = "hotspot-runtime-dev"},
]
jira = [{url = "https://bugs.openjdk.org"}]
github = [
	{repo = "openjdk/panama-foreign"}, {repo = "openjdk/jdk"},
	{name = "jdk-slowdowns", search = '` + reportsSearch + `'},
	{repo = "adoptium/adoptium-support"},
	{repo = "corretto/corretto-8"}, {repo = "corretto/corretto-11"}, {repo = "corretto/corretto-17"},
	{repo = "corretto/corretto-21"}, {repo = "corretto/corretto-25"},
]
`

// Default returns what applies without a file.
func Default() *Config {
	c, err := Parse([]byte(builtIn))
	if err != nil {
		panic(err)
	}
	return c
}
