package timing

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/label"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/repair"
	"github.com/perflore/perflore/extract/internal/side"
)

var (
	// The groups are the word before a number, the number, and what marks it as an early version.
	numberedWordRE = regexp.MustCompile(`(?:^|([A-Za-z][\w-]*) )(\d+(?:\.\d+)*)((?i:[-.]?(?:snapshot|rc|beta|alpha|m|final)\d*)?)\b`)
	beforeRelease  = lex.Set("in on with under using version release")
)

// parallel reads a passage's only two timings, if their lines say the same of two versions:
//
//	Start-up in 5.3: 28410 ms
//	Start-up in 5.4-RC1: 61937 ms
func (p *passage) parallel(doc *repair.Text) (older, newer timing, ok bool) {
	if len(p.timings) != 2 || p.timings[0].index == p.timings[1].index {
		return older, newer, false
	}
	var frames, versions [2]string
	pair := slices.Clone(p.timings)
	for i := range pair {
		name := itemName(doc.Lines[pair[i].index].Text, pair[i].row.ScoreText)
		all := numberedWordRE.FindAllStringSubmatchIndex(name, 2)
		if len(all) != 1 || isSetting(name) {
			return older, newer, false
		}
		m := all[0]
		word := name[max(m[2], 0):max(m[3], 0)]
		frames[i], versions[i] = strings.ToLower(name[:m[4]]+name[m[1]:]), name[m[4]:m[5]]
		if pair[i].row.Label = name[m[0]:m[1]]; beforeRelease[strings.ToLower(word)] {
			pair[i].row.Label, word = name[m[4]:m[1]], ""
		}
		isSure := word == "" && (strings.Count(versions[i], ".") > 1 || m[7] > m[6])
		ok = ok || isSure || isAnnounced(doc, pair[0].index, word, versions[i])
	}
	order := side.Order(side.Read("v"+versions[0]+".0"), side.Read("v"+versions[1]+".0"))
	if order > 0 {
		slices.Reverse(pair)
	}
	return pair[0], pair[1], ok && order != 0 && frames[0] == frames[1]
}

// isAnnounced reports whether the text above a line takes a number for a version, and so not for a size or a factor:
// the title opens with the product's name and it, or a line says "version" or "upgrade" before it.
func isAnnounced(doc *repair.Text, line int, product, number string) bool {
	const reach = 40 // lines
	if product != "" {
		title := strings.ToLower(label.Clean(doc.Lines[0].Text))
		return line > 0 && strings.HasPrefix(title, strings.ToLower(product)+" "+number+" ") &&
			slices.ContainsFunc(doc.Lines[:min(line, reach)], func(l repair.Line) bool {
				return strings.Contains(strings.ToLower(l.Text), strings.ToLower(product)+" version")
			})
	}
	return strings.Contains(number, ".") && slices.ContainsFunc(doc.Lines[max(0, line-reach):line], func(l repair.Line) bool {
		before, after, found := strings.Cut(strings.ToLower(l.Text), " "+number)
		return found && (lex.ContainsAny(before, "version", "upgrad", "updat", "release") || lex.HasAnyPrefix(after, "rc", "-rc"))
	})
}
