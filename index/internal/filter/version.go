package filter

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fulltext"
)

// normalVersion gives "8u271" for "jdk1.8.0_271". A name that says more, such as "21.0.5-oracle", stays as it is.
func normalVersion(s string) string {
	if v, n := scanVersion(s); n > 0 && n == len(s) {
		return v.Number()
	}
	return s
}

// scanVersion reads a version at the start of s, with or without the name of a JDK.
func scanVersion(s string) (v jdk.Version, n int) {
	if v, n = jdk.ScanNamed(s); n > 0 {
		return v, n
	}
	return jdk.Scan(s)
}

// Release returns a version's feature release: "21" of "21.0.2", "8" of "8u271". It is empty for "tbd".
func Release(version string) string {
	if v, n := scanVersion(version); n > 0 {
		return strconv.Itoa(v.Feature)
	}
	return ""
}

func versionSpellings(v string) []string { return []string{v, Release(v)} }

// versions compiles a version, or a range of them, for the filter with a name.
func versions(name string) func(typed string) (fulltext.Node, error) {
	return func(typed string) (fulltext.Node, error) {
		if typed = Fold(typed); isRange(typed) {
			return between(rangeField(name), typed, versionSpan)
		}
		return fulltext.HasKeyword(matchField(name), normalVersion(typed)), nil
	}
}

// versionSpan lets a feature release cover its updates, and an update its patches, as a year covers its days.
func versionSpan(typed string) (low, high string, err error) {
	v, n := scanVersion(strings.TrimSpace(typed))
	if n == 0 {
		return "", "", errors.New("write a range of versions as 18..21, >21.0.2 or <=17")
	}
	next := v
	switch {
	case v.Patch > 0:
		next.Patch++
	case v.Update > 0:
		next.Update++
	default:
		next.Feature++
	}
	return versionTerm(v), versionTerm(next), nil
}

func versionTerm(v jdk.Version) string {
	return fmt.Sprintf("%02d.%04d.%02d", v.Feature, v.Update, v.Patch)
}

func versionTerms(names []string) (terms []string) {
	for _, name := range names {
		if v, n := scanVersion(name); n > 0 {
			terms = append(terms, versionTerm(v))
		}
	}
	return terms
}

// namedVersionTerms leaves out the "21" that stands beside "21.0.5", which would put that thread in jdk:<21.0.2.
func namedVersionTerms(names []string) []string {
	implied := map[string]bool{}
	for _, name := range names {
		if v, _ := scanVersion(name); v.Update > 0 {
			implied[Release(name)] = true
		}
	}
	return versionTerms(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return implied[name] }))
}
