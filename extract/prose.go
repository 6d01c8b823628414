package extract

import (
	"regexp"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
	"github.com/perflore/perflore/extract/internal/compare"
	"github.com/perflore/perflore/extract/internal/label"
)

// unreadLogs are the logs that no parser reads, each by the opening of its lines.
var unreadLogs = []struct {
	name string
	line *regexp.Regexp
}{
	{"a GC log", regexp.MustCompile(`^(?:\[[^]]*\])+\[gc[ ,\]]|^[\d.:+T -]*\[(?:Full GC|GC|CMS|Times:|Eden:)[ -]`)},
	{"a log of -Xlog", regexp.MustCompile(`^(?:\[[^]]*\])+\[(?:trace|debug|info|warning) *\]\[[a-z0-9, ]+\]`)},
	{"a thread dump", regexp.MustCompile(`^".*" .*\btid=0x|^java\.lang\.Thread\.State: |^Full thread dump `)},
}

// leastUnread is the number of lines from which a log is worth naming.
const leastUnread = 5

// proseOf returns what the author of a text wrote, and names the log in it that was not read, if any.
func proseOf(text string, artifacts []Artifact) (prose, unread string) {
	var kept strings.Builder
	lines, no, toolUntil := make([]int, len(unreadLogs)), 0, 0
	for line := range strings.Lines(text) {
		for no++; len(artifacts) > 0 && artifacts[0].FirstLine <= no; artifacts = artifacts[1:] {
			if artifacts[0].Format != "prose" {
				toolUntil = max(toolUntil, artifacts[0].LastLine)
			}
		}
		bare := strings.Trim(line, "> \t\r\n")
		if no <= toolUntil || label.IsFiller(bare) {
			continue
		}
		if log := unreadLogOf(bare); log >= 0 {
			lines[log]++
		} else {
			kept.WriteString(line)
		}
	}
	for i, n := range lines {
		if n >= leastUnread {
			return kept.String(), unreadLogs[i].name
		}
	}
	return kept.String(), ""
}

func unreadLogOf(line string) int {
	const opening = 200
	for i, log := range unreadLogs {
		if log.line.MatchString(line[:min(len(line), opening)]) {
			return i
		}
	}
	return -1
}

// Hot gives the share of the time, from 0 to 1, that each symbol of a report's
// profiles and each method of its listings takes itself. Symbols have no signature or tier.
func (r Report) Hot() map[string]float64 {
	shares := map[string]float64{}
	for i := range r.Artifacts {
		a := r.Artifacts[i]
		for _, region := range a.Regions {
			if region.Percent != nil && region.Method != "" {
				a.Hotspots = append(a.Hotspots, artifact.Hotspot{Percent: *region.Percent, Symbol: region.Method})
			}
		}
		for symbol, percent := range compare.SelfTime(&a) {
			shares[symbol] = max(shares[symbol], min(1, percent/100))
		}
	}
	return shares
}
