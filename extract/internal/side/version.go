package side

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
)

// A version is a release of the JDK or of something else, or a level of an
// instruction set. Only those of one product are ordered.
type version struct {
	product string
	parts   [4]int
	build   int
}

const tail = `(?:[._u]\d+)*u?(?:-ea)?(?:(?:\+|[ -]?b)\d+)?`

var (
	jdkRE     = regexp.MustCompile(`(?i)(?:jdk|java|jre|corretto|temurin|zulu)(?: se)?(?: version)?(?:[ _-]|: ?| ?= ?)?"?([1-9]\d?` + tail + `)(?:$|[^\d%])|\b(\d\d?u\d+` + tail + `|\d\d(?:\.0\.\d+)?(?:-ea)?(?:\+|-b)\d+|\d\d-ea|1\.[5-8]\.0_\d+(?:-b\d+)?)\b`)
	levelRE   = regexp.MustCompile(`(?i)(avx|sse|\bbuild|\bb|\bv|\bversion)[ =-]?(\d+(?:\.\d+)*)\b`)
	dottedRE  = regexp.MustCompile(`(?i)(?:^|\b([a-z]+)[ -])(\d+\.\d+\.\d+` + tail + `|[1-9]\d*\.\d+$)|(?:\b([a-z]+)|\d), (\d+\.\d+\.\d+` + tail + `)`)
	dateRE    = regexp.MustCompile(`^\d\d?\.\d\d?\.(?:19|20)\d\d$`)
	featureRE = regexp.MustCompile(`(?i)^(?:(?:on|in|with|under) )?([89]|[123]\d)$`)
	againstRE = regexp.MustCompile(`(?i)\b(?:than|against|over|unlike|since|(?:compared|relative) (?:to|with))(?: on| in| with)? (?:open)?$`)

	jdkWords   = []string{"jdk", "java", "jre", "corretto", "temurin", "zulu"}
	levelWords = []string{"avx", "sse", "build", "b", "v", "version"}
	linkWords  = lex.Set("on in with under using for of and vs at version")
)

// version finds the one version that the label names, and its text. Each pattern
// is tried only if a word that it needs stands before a number.
func (r *reading) version() (v version, phrase string) {
	jdk, level, dotted := false, false, false
	for i, w := range r.words {
		if w != "" && figure.IsDigit(w[0]) {
			before, after := r.word(i-1), r.label[r.spans[i][1]:]
			jdk = jdk || lex.HasAnySuffix(before, jdkWords...) || lex.HasAnySuffix(r.word(i-2), jdkWords...) ||
				after != "" && strings.IndexByte("uU+-_", after[0]) >= 0
			level = level || lex.HasAnySuffix(before, levelWords...)
			dotted = dotted || strings.Count(w, ".") > 1 || after == "" && strings.Contains(w, ".")
		}
	}
	if jdk {
		var several bool
		if v, phrase, several = readJDK(r.label); several {
			return version{}, ""
		}
	}
	if phrase != "" || !r.terse {
		return v, phrase
	}
	match := func(worth bool, re *regexp.Regexp) []string {
		if !worth {
			return nil
		}
		return re.FindStringSubmatch(r.label)
	}
	if m := match(level, levelRE); m != nil {
		return newVersion(strings.ToLower(m[1]), m[2]), m[0]
	}
	if m := match(dotted, dottedRE); m != nil && !dateRE.MatchString(m[2]+m[4]) {
		product := strings.ToLower(m[1] + m[3])
		if linkWords[product] {
			product = ""
		}
		return newVersion(product, m[2]+m[4]), m[0]
	}
	if m := match(len(r.label) <= len("under 21"), featureRE); m != nil {
		return newVersion("", m[1]), m[0]
	}
	return v, ""
}

// readJDK finds a release of the JDK. "from JDK 17 to JDK 21" has several, and
// so labels neither.
func readJDK(label string) (v version, phrase string, several bool) {
	for _, m := range jdkRE.FindAllStringSubmatchIndex(label, -1) {
		start, end := max(m[2], m[4]), max(m[3], m[5])
		if m[0] > len("over") && againstRE.MatchString(label[max(0, m[0]-24):m[0]]) ||
			strings.HasPrefix(strings.ToLower(label[end:]), "-bit") {
			continue
		}
		found := newVersion("", label[start:end])
		if phrase != "" && found.parts[0] != v.parts[0] {
			return v, phrase, true
		}
		v, phrase = found, label[m[0]:end]
	}
	return v, phrase, false
}

// newVersion reads "21.0.2", "8u271", "1.8.0_271", "24-b25" or "23+37".
func newVersion(product, text string) version {
	v := version{product: cmp.Or(product, "jdk")}
	if product == "" && len(text) > 2 && text[:2] == "1." && text[2] >= '5' &&
		(len(text) == 3 || strings.HasPrefix(text[3:], ".0")) {
		text = text[2:]
	}
	const digits = "0123456789"
	n := 0
	for text = strings.Replace(text, "u", ".0.", 1); strings.ContainsAny(text, digits); {
		start := strings.IndexAny(text, digits)
		rest := strings.TrimLeft(text[start:], digits)
		value, _ := strconv.Atoi(text[start : len(text)-len(rest)])
		if start > 0 && (text[start-1]|0x20 == 'b' || text[start-1] == '+') {
			v.build = value
		} else if n < len(v.parts) {
			v.parts[n] = value
			n++
		}
		text = rest
	}
	return v
}

// compare orders two versions, and returns 0 where it cannot.
func (v version) compare(w version) int {
	if v.product == "" || v.product != w.product {
		return 0
	}
	if c := slices.Compare(v.parts[:], w.parts[:]); c != 0 || v.build == 0 || w.build == 0 {
		return c
	}
	return cmp.Compare(v.build, w.build)
}
