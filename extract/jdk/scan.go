package jdk

import (
	"maps"
	"slices"
	"strings"
)

const (
	firstPlainFeature = 5  // before Java 5, a release was only ever written 1.4
	lastFeature       = 60 // at two releases a year, decades away
)

// Scan reads the number of a version at the start of text, and returns its
// length, or 0 if there is none. It leaves Line and Vendor unset.
//
//	21   21.0.2+13   17.0.8.1   24-ea+25   24-b25   8u271   1.8.0_271-b09   17u
//
// Many things are numbered alike, so the caller judges whether a JDK is meant.
func Scan(text string) (v Version, n int) {
	c := cursor{text: text}
	if !c.version(&v) || !c.atEnd() {
		return Version{}, 0
	}
	return v, c.at
}

// ScanNamed is [Scan] for a version behind the name of a JDK, in any letter case.
//
//	JDK 17   jdk-21.0.2+13   Java SE 8   openjdk version "1.8.0_271"   Liberica 21   Corretto-21.0.1.12.1
func ScanNamed(text string) (v Version, n int) {
	c := cursor{text: text}
	name, ok := products[strings.ToLower(c.word())]
	if !ok {
		return Version{}, 0
	}
	c.skipFiller()
	if !c.vendorVersion(&v, name) || !c.atEnd() || c.skip("-bit") {
		return Version{}, 0
	}
	v.Vendor = name.vendor
	return v, c.at
}

// Names lists, in lower case, the names that [ScanNamed] knows.
func Names() []string { return slices.Sorted(maps.Keys(products)) }

// IsName reports whether word, in any letter case, is a name that [ScanNamed] knows: "jdk", "Temurin".
func IsName(word string) bool {
	_, ok := products[strings.ToLower(word)]
	return ok
}

// A cursor reads text from left to right. A method that fails leaves it where it was, unless it says otherwise.
type cursor struct {
	text string
	at   int
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (c *cursor) rest() string { return c.text[c.at:] }

// skip consumes the first of the prefixes that is there, in any letter case.
func (c *cursor) skip(prefixes ...string) bool {
	for _, p := range prefixes {
		if rest := c.rest(); len(rest) >= len(p) && strings.EqualFold(rest[:len(p)], p) {
			c.at += len(p)
			return true
		}
	}
	return false
}

func (c *cursor) word() string {
	start := c.at
	for c.at < len(c.text) && isLetter(c.text[c.at]) {
		c.at++
	}
	return c.text[start:c.at]
}

// skipFiller consumes what may stand between a name and its number.
func (c *cursor) skipFiller() {
	c.skip(" jdk", "-jdk", " openjdk", "-openjdk", " jre", " ce")
	for _, filler := range [...]string{" se", " version", ":", " =", "=", " ", "-", "_", `"`} {
		c.skip(filler)
	}
}

// number consumes one of the marks and a number of at most so many digits.
func (c *cursor) number(digits int, marks ...string) (n int, ok bool) {
	for _, mark := range marks {
		next := *c
		if !next.skip(mark) {
			continue
		}
		start := next.at
		for n = 0; next.at < len(next.text) && isDigit(next.text[next.at]) && next.at-start <= digits; next.at++ {
			n = 10*n + int(next.text[next.at]-'0')
		}
		if length := next.at - start; length > 0 && length <= digits {
			*c = next
			return n, true
		}
	}
	return 0, false
}

// atEnd reports whether a version can end here, and not run on as in "21st" or "5.1.3".
func (c *cursor) atEnd() bool {
	rest := c.rest()
	runsOn := rest != "" && (isLetter(rest[0]) || isDigit(rest[0]) || len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]))
	return !runsOn
}

// version consumes a version, or some of what is none.
func (c *cursor) version(v *Version) bool {
	legacy := c.skip("1.")
	feature, ok := c.number(2, "")
	if !ok || feature > lastFeature || legacy && (feature < 2 || feature > firstModern) || !legacy && feature < firstPlainFeature {
		return false
	}
	v.Feature = feature
	if legacy || feature < firstModern {
		c.legacyUpdate(v, legacy)
	} else {
		c.modernUpdate(v)
	}
	v.Floating = v.Update == 0 && c.skip("u", ".x") // jdk17u is the whole line of updates
	c.build(v)
	return true
}

func (c *cursor) legacyUpdate(v *Version, dotted bool) {
	if dotted {
		c.number(1, ".")
	} else if !c.skip(".0") && strings.HasPrefix(c.rest(), ".") {
		return // "5.1.3" is no JDK
	}
	v.Update, _ = c.number(3, "u", "_", ".", " update ")
}

func (c *cursor) modernUpdate(v *Version) {
	if c.skip(".0") {
		v.Update, _ = c.number(2, ".")
		v.Patch, _ = c.number(1, ".")
		v.Bundle, _ = c.number(2, ".")
	}
}

func (c *cursor) build(v *Version) {
	v.Early = c.skip("-ea", ".ea", "-beta")
	homemade := c.skip("-internal")
	if v.Early {
		if v.Build, _ = c.number(3, "+", "-", ".", "_"); v.Build > 0 {
			return
		}
	}
	if v.Build, _ = c.number(3, "+"); v.Build > 0 && v.Update > 0 {
		c.number(2, ".") // a vendor's second packing of the same build
	} else if v.Build == 0 {
		// JBS and its users write the builds of a release in the making so.
		v.Build, _ = c.number(3, "-b", " b", ".b", "b")
		v.Early = v.Early || v.Build > 0 && v.Feature >= firstModern
	}
	// Packagers build released updates as "internal"; a feature release so marked is somebody's checkout.
	v.Early = v.Early || homemade && v.Update == 0
}

// vendorVersion is version, for vendors too that number their builds in a way of their own.
func (c *cursor) vendorVersion(v *Version, p product) bool {
	if next := *c; p.numbering != nil && p.numbering(&next, v) {
		*c = next
		return true
	}
	*v = Version{}
	return c.version(v)
}
