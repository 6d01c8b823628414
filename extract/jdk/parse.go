package jdk

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxText is far above a release file, whose list of modules is its longest part.
const maxText = 16 << 10

// Parse reads a version as people have it:
//
//   - a number: 21, 21.0.5-oracle, 21.0.2+13-LTS, 24-ea+25, 1.8.0_402;
//   - any line or the whole of java -version or java --version, or a JDK's release file;
//   - a vendor's or distribution's build: Corretto-21.0.1.12.1, 21.0.2+13-Ubuntu-122.04.1;
//   - an image's tag, or a name of SDKMAN's: eclipse-temurin:21.0.2_13-jdk-jammy, 21.0.5-tem.
//
// A version that names no vendor is taken for OpenJDK's, as JBS takes it.
func Parse(text string) (Version, error) {
	if len(text) > maxText {
		return Version{}, fmt.Errorf("a JDK version is over the limit of %d KiB", maxText>>10)
	}
	lower := strings.ToLower(strings.Trim(text, " \t\r\n\ufeff\"'`"))
	lower = strings.Join(strings.Fields(noiseRE.ReplaceAllString(lower, "")), " ")
	if pairRE.MatchString(lower) {
		return Version{}, fmt.Errorf("%q has two JDK versions; give one", lower)
	}
	maker, named := makerOf(lower)
	best, err := choose(readings(lower, maker, named))
	if err != nil {
		const shown = 60
		return Version{}, fmt.Errorf("%.*q %w", shown, strings.TrimSpace(text), err)
	}
	v := best.Version
	v.Vendor, v.OtherVM = maker.vendor, maker.otherVM
	v.Floating = v.Floating || best.rank < exact && v.Update == 0 && v.Build == 0 && !releaseNameRE.MatchString(lower)
	if maker.oracle || maker.vendor == "" && v.numberedByOracle() {
		v.Line = v.oracleLine()
	}
	switch {
	case v.Feature == 8 && strings.Contains(lower, "-perf"):
		v.Line = PerformancePack
	case v.Line != OraclePatch:
		v.Bundle = 0 // elsewhere a fifth number is the vendor's own, or the build
	}
	return v, nil
}

var (
	// noiseRE matches the lines of a JVM's output and of a release file that hold other numbers and names.
	noiseRE = regexp.MustCompile(`(?m)^\s*(?:(?:note: )?picked up |modules=|source=|os_\w+=|graalvm_version=|commit_info=|build_\w*(?:info|source\w*)=).*$`)
	// pairRE matches a range or a list. A hyphen makes neither, since image tags put the build after one.
	pairRE = regexp.MustCompile(`^(?:jdk ?)?\d[\d.u]{0,12} ?(?:\.\.|[–→,/ ]|->|to|or|and|vs\.?) ?\d{1,2}(?:[.u][\d.]{1,10})?$`)
	// releaseNameRE matches the ways to name a feature release itself. Any other name with no update floats.
	releaseNameRE = regexp.MustCompile(`^(?:(?:openjdk|jdk|java|javac|jre)(?: se)?[ -]?)?[\d.]+` +
		`(?:-ea|-beta|-internal|-lts|[ -]ga|-(?:open|oracle|tem|zulu|amzn|librca|ms|sapmchn|graal|graalce|sem)| \d{4}-\d\d-\d\d.*)?$`)
	// oracleRE matches what only Oracle's JDK prints: java version "21.0.5", Java(TM), 21.0.5+9-LTS-239.
	oracleRE = regexp.MustCompile(`\bjava version "|\bjava [\d.]+ \d{4}-\d\d|\(tm\)|\+\d+-lts-\d+\b|"commercial"`)
	wordRE   = regexp.MustCompile(`[a-z]+`)
	// hotspotRE matches the VM's own number, by which JDK 7 and 8 call it: "build 25.402-b06" is 8u402.
	hotspotRE = regexp.MustCompile(`\bbuild 2([45])\.([1-9]\d{0,2})-b(\d{1,3})\b`)
	// toolchainRE matches the JDK in SDKMAN's names for GraalVM and its kin: 22.3.r17-grl.
	toolchainRE = regexp.MustCompile(`^[\d.]+\.r(\d\d?)-`)
)

// makerOf finds whose JDK the text is of, and whether it names a JDK at all.
func makerOf(text string) (maker product, named bool) {
	words := wordRE.FindAllString(strings.NewReplacer("red_hat", "redhat", "red hat", "redhat").Replace(text), -1)
	open := slices.Contains(words, "openjdk")
	named = slices.Contains(words, "javac")
	for _, word := range words {
		p, ok := products[word]
		if !ok {
			p, ok = makers[word]
		}
		named = named || ok
		// In "openjdk:17.0.2-oracle", Oracle makes the operating system.
		if (!p.oracle || !open) && (maker.vendor == "" || p.otherVM && !maker.otherVM) {
			maker = p
		}
	}
	switch {
	case maker.vendor == "" && open:
		maker.vendor = "OpenJDK"
	case maker.vendor == "" && oracleRE.MatchString(text):
		return products["oraclejdk"], true
	}
	return maker, named
}

// How sure it is that a number is the JDK's version.
const (
	possible = iota // a feature release, where one may stand
	numbered        // has an update or a build, as few other things do
	exact           // the JDK itself calls it its version
)

type reading struct {
	Version
	rank int
}

// readings finds the numbers in text that may be the version.
func readings(text string, maker product, named bool) []reading {
	if m := toolchainRE.FindStringSubmatch(text); m != nil {
		v, _ := Scan(m[1])
		return []reading{{v, possible}}
	}
	var all []reading
	text = hotspotRE.ReplaceAllStringFunc(text, func(build string) string {
		m := hotspotRE.FindStringSubmatch(build)
		return fmt.Sprintf("build %su%s-b%s", map[string]string{"4": "7", "5": "8"}[m[1]], m[2], m[3])
	})
	for c := (cursor{text: text}); c.at < len(text); c.at++ {
		before := text[:c.at]
		if !isDigit(text[c.at]) || before != "" && (!named || strings.ContainsAny(before[len(before)-1:], "0123456789.+~")) {
			continue
		}
		if r, ok := readAt(c, maker); ok {
			all = append(all, r)
		}
	}
	return all
}

var (
	exactRE = regexp.MustCompile(`(?:\(build |(?:java|jdk) version "|java_(?:runtime_)?version="?)$`)
	// introRE matches what a bare feature release can follow: a JDK's name, an image's colon, or nothing.
	introRE = regexp.MustCompile(`(?:^|:|:open-|([a-z]+)(?: se| version)?[ _-]?)$`)
)

func readAt(c cursor, maker product) (r reading, ok bool) {
	const lookBack = 64
	before := c.text[max(0, c.at-lookBack):c.at]
	if !c.vendorVersion(&r.Version, maker) || !c.atEnd() || c.skip("-bit", "-pool") {
		return r, false
	}
	if isApplication(before, c.rest()) {
		return r, false
	}
	if r.Build == 0 && r.Feature >= firstModern {
		r.Build, _ = c.number(3, "_p", "_") // a tag or package name cannot hold a +
	}
	switch {
	case exactRE.MatchString(before):
		r.rank = exact
	case r.Update > 0 || r.Build > 0 && (r.Early || introduces(before)):
		r.rank = numbered
	case !introduces(before):
		return r, false
	}
	return r, true
}

var (
	imageRE  = regexp.MustCompile(`([^\s:]+):$`)
	runsOnRE = regexp.MustCompile(`^\S*?[-_.](?:jdk|jre|java|openjdk|temurin|corretto|amazoncorretto|sapmachine|zulu|liberica|semeru)-?\d`)
)

// isApplication recognises the version of what runs on the JDK, as in tomcat:11.0.2-jdk21.
func isApplication(before, after string) bool {
	if m := imageRE.FindStringSubmatch(before); m != nil && m[1] != "version" {
		if _, named := makerOf(m[1]); !named {
			return true
		}
	}
	return runsOnRE.MatchString(after)
}

func introduces(before string) bool {
	m := introRE.FindStringSubmatch(before)
	if m == nil {
		return false
	}
	_, isMaker := makers[m[1]]
	return m[1] == "" || m[1] == "javac" || IsName(m[1]) || isMaker && m[1] != "ubuntu" && m[1] != "debian"
}

// choose takes the surest reading. The lines of one java -version agree, and one of them has the build.
func choose(all []reading) (reading, error) {
	if len(all) == 0 {
		return reading{}, errors.New("is no JDK version; write it like 21.0.5 or 21.0.5-oracle, or paste the output of java -version")
	}
	best := slices.MaxFunc(all, func(a, b reading) int { return a.rank - b.rank })
	for _, r := range all {
		switch {
		case r.rank < best.rank:
		case r.Feature != best.Feature || r.Update != best.Update:
			return best, fmt.Errorf("names two JDK versions, %s and %s; give one", best.Number(), r.Number())
		case best.Build == 0:
			best.Build = r.Build
		}
	}
	return best, nil
}
