package classify

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/prose"
)

var (
	// toVendor ends in a name and its number: "from Java 8 to Basalt 21".
	toVendor = prose.Compile("from ~1 #jdk to ..1 #number|#version")
	// vendorRE matches "BirchVM" and "EmberJDK", and not "LLVM".
	vendorRE = regexp.MustCompile(`^[A-Z][a-z]+(?:VM|JDK)$`)
	// imageTagRE matches "acme:17.0.5_8-jre".
	imageTagRE = regexp.MustCompile(`^[\w./-]+:((?:11|17|2\d)\.0\.\d+)(?:[_.]\d+)?-(?:jre|jdk)\b`)
)

// adoptVendors makes a JDK of the version of an unknown product, where the report shows that it is one.
func (r *reading) adoptVendors() {
	vendors, hasOnlyBug := r.vendors(), r.namesOnlyJDKBug()
	for _, s := range r.statements {
		for i := range s.words {
			w := &s.words[i]
			switch {
			case w.Stem == prose.Code && strings.Contains(w.Text, "-j"):
				if m := imageTagRE.FindStringSubmatch(w.Text); m != nil {
					w.Stem, w.Value = prose.JDK, m[1]
				}
			case w.Stem != prose.Version && w.Stem != prose.Number:
			case followsVendor(s.words[:i], vendors), hasOnlyBug && isLongTermUpdate(prose.ReleaseOf(w.Value)):
				if release := prose.ReleaseOf(w.Value); release != "" {
					w.Stem, w.Value = prose.JDK, release
				}
			}
		}
	}
}

// vendors returns the names that end as a JDK's do, or to which the report moves from a JDK.
func (r *reading) vendors() (names []string) {
	const most = 10
	add := func(name string) {
		if len(names) < most && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, s := range r.statements {
		for _, end := range toVendor.All(s.words) {
			if line, _, _ := strings.Cut(s.words[end-1].Value, "."); isProduct(s.words[end-2]) && prose.IsLTS(line) {
				add(s.words[end-2].Text)
			}
		}
		for _, w := range s.words {
			if (strings.HasSuffix(w.Text, "VM") || strings.HasSuffix(w.Text, "JDK")) && vendorRE.MatchString(w.Text) {
				add(w.Text)
			}
		}
	}
	return names
}

// followsVendor reports whether the words end in "Basalt" or "Basalt 21 to".
func followsVendor(before prose.Words, vendors []string) bool {
	last := len(before) - 1
	if last >= 2 && before[last].Stem == "to" {
		last -= 2
	}
	return last >= 0 && slices.Contains(vendors, before[last].Text)
}

// namesOnlyJDKBug reports whether the thread names a bug of the JDK, but no release, and has no project of its own.
func (r *reading) namesOnlyJDKBug() (named bool) {
	for _, s := range r.statements {
		for _, w := range s.words {
			if isJDK(w) {
				return false
			}
			named = named || w.Stem == prose.Bug && fact.IsJDKBug(w.Value)
		}
	}
	return named && !r.isOtherProject()
}

func isLongTermUpdate(release string) bool {
	line, _, isUpdate := strings.Cut(release, ".0.")
	return isUpdate && prose.IsLTS(line)
}

// areLongTermUpdates recognises the labels "17.0.11" and "21.0.4", which few other products set side by side.
func (r *reading) areLongTermUpdates(a, b string) bool {
	return isLongTermUpdate(prose.ReleaseOf(a)) && isLongTermUpdate(prose.ReleaseOf(b)) &&
		number(a).Feature != number(b).Feature && !r.isOtherProject() && len(r.foreign) == 0
}
