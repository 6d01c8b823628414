package filter

import (
	"strconv"

	"github.com/perflore/perflore/extract/jdk"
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
