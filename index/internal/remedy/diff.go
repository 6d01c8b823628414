package remedy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/prose"
)

// A hunk is a piece of a diff.
type hunk struct {
	lines
	text []string
	file string // the line that names its file, if one stands above it
}

// findHunks finds diffs in a fence marked "diff", and bare ones that open with "@@".
func findHunks(body string) []hunk {
	if !strings.Contains(body, "```diff") && !strings.Contains(body, "@@ -") {
		return nil
	}
	var hunks []hunk
	no, open, above := 0, false, ""
	for line := range strings.Lines(body) {
		no++
		line = strings.TrimRight(line, "\r\n")
		switch last := len(hunks) - 1; {
		case strings.HasPrefix(line, "```diff"), !open && strings.HasPrefix(line, "@@ -"):
			hunks, open = append(hunks, hunk{lines: lines{no, no}, file: above}), true
		case open && strings.HasPrefix(line, "+++ "):
			hunks = append(hunks, hunk{lines: lines{no, no}, file: line})
		case open && (line == "" || strings.ContainsAny(line[:1], ` +-@\`) ||
			hasAnyPrefix(line, []string{"diff ", "index "})):
			hunks[last].last, hunks[last].text = no, append(hunks[last].text, line)
		case line != "":
			open, above = false, line
		}
	}
	return hunks
}

// withoutHunks empties the lines of diffs, whose options would otherwise join the sentence above them.
func withoutHunks(body string, hunks []hunk) string {
	if hunks == nil {
		return body
	}
	all := strings.Split(body, "\n")
	for _, h := range hunks {
		clear(all[h.first-1 : h.last])
	}
	return strings.Join(all, "\n")
}

var (
	commentRE = regexp.MustCompile(`^\s*(?:#|//|/?\*|<!--|REM )`)
	// Options in these files are a test's, a message's or a manual's.
	notOptionsRE = regexp.MustCompile(`(?i)\.(?:[ch]pp|c|h|md|adoc|asciidoc|rst|html)\b|\btests?/|Test\w*\.java|bench`)
	// System.setProperty("io.netty.foo", "false"), or one of the JDK's own in any map
	setsPropertyRE = regexp.MustCompile(`(?:[sS]etProperty|systemProperty)\("([a-z]\w*\.[\w.]+)", *"([\w.]+)"\)|` +
		`\.put(?:IfAbsent)?\("((?:jdk|sun|java)\.[\w.]+)", *"([\w.]+)"\)`)
)

// A change is a flag on an added or removed line.
type change struct {
	flag, text string
	line       int
}

// changes returns the flags that a hunk adds and removes, and the comments that it adds.
func (h hunk) changes() (added, removed []change, comments string) {
	for i, line := range h.text {
		switch {
		case line == "" || line[0] != '+' && line[0] != '-' || strings.HasPrefix(line, "--- "):
		case commentRE.MatchString(line[1:]):
			if line[0] == '+' {
				comments += " " + strings.TrimLeft(line[1:], "#/* \t")
			}
		case line[0] == '+':
			added = append(added, changesOn(line, h.first+1+i)...)
		default:
			removed = append(removed, changesOn(line, h.first+1+i)...)
		}
	}
	return added, removed, strings.TrimSpace(comments)
}

func changesOn(line string, no int) []change {
	var changes []change
	for _, m := range extract.Mentions(line[1:]) {
		if isFlag(m) && strings.HasPrefix(m.Text, "-") {
			changes = append(changes, change{m.Value, line, no})
		}
	}
	if m := setsPropertyRE.FindStringSubmatch(line); m != nil {
		changes = append(changes, change{"-D" + m[1] + m[3] + "=" + m[2] + m[4], line, no})
	}
	return changes
}

// diffClaims reads the changes to a program's options, where the title or a comment says that they are a remedy.
func (r *reader) diffClaims(p post) []claim {
	const most = 6 // a change of more flags is a new configuration
	var claims []claim
	for _, h := range p.hunks {
		added, removed, comments := h.changes()
		byTitle := r.appliesRemedy || averts.In(r.title.words) && slowness.In(r.title.words) || r.tuning && r.measured
		byTitle = byTitle || r.tuning && r.titleChangesRun() && len(added) == 1+len(removed) &&
			slices.ContainsFunc(added, func(c change) bool { return r.titleAsksFor(c.flag) && !isOwnProperty(c.flag) })
		byTitle = byTitle || len(added) == 0 && len(removed) == 1 && r.blames(removed[0].flag)
		byTitle = byTitle || r.seeksRemedy && !r.isOfJDK() && r.tellsRecovery()
		why, said := r.title.text, prose.Split(prose.Clip(comments, longestEvidence), nil)
		if (namesWorkaround.In(said) || averts.In(said) || slowness.In(said)) && !retires(said) {
			why = comments
		} else if !byTitle {
			continue
		}
		if notOptionsRE.MatchString(h.file) || len(added)+len(removed) > maxFlags {
			continue
		}
		fresh := without(added, removed, func(flag string) string { return flag })
		gone := without(removed, added, jdk.FlagName)
		if len(fresh) > 0 || !byTitle {
			gone = nil // what a new flag replaces need not be harmful
		}
		for a, changes := range [...][]change{add: fresh, drop: gone} {
			for _, c := range changes {
				if len(changes) <= most {
					evidence := prose.Clip(why, longestRemark) + " — “" + strings.Join(strings.Fields(c.text), " ") + "”"
					claims = append(claims, claim{c.flag, action(a), offered, evidence, "", p.Post, c.line})
				}
			}
		}
	}
	return claims
}

// tellsRecovery reports whether the opening post says that all is as it was, and names no flag or other remedy for that.
func (r *reader) tellsRecovery() bool {
	return slices.ContainsFunc(r.posts[0].sentences, func(s sentence) bool {
		return !s.flags && !s.isQuestion() && !otherRemedy.In(s.words) && slices.ContainsFunc(clauses(s.words), prose.AsBefore)
	})
}

// diffRemoves reports whether the thread's diffs take a flag out, and put it back nowhere.
func (r *reader) diffRemoves(flag string) (removes bool) {
	isIt := func(c change) bool { return c.flag == flag }
	for _, p := range r.posts {
		for _, h := range p.hunks {
			added, removed, _ := h.changes()
			if slices.ContainsFunc(added, isIt) {
				return false
			}
			removes = removes || slices.ContainsFunc(removed, isIt) && !notOptionsRE.MatchString(h.file)
		}
	}
	return removes
}

// blames reports whether the opening post ties a flag to a cost, and is not about retiring a workaround.
func (r *reader) blames(flag string) bool {
	lead := append([]sentence{r.title}, r.posts[0].sentences...)
	has := func(is func(prose.Words) bool) bool {
		return slices.ContainsFunc(lead, func(s sentence) bool { return is(s.words) })
	}
	isBlamed := false
	for i, s := range lead {
		if slices.Contains(s.words.Values(prose.Flag), flag) {
			isBlamed = isBlamed || complains(s.words) ||
				i+1 < len(lead) && refersBack.Opens(lead[i+1].words) && complains(lead[i+1].words)
		}
	}
	return isBlamed &&
		!has(func(w prose.Words) bool {
			return retires(w) || namesWorkaround.In(w) || otherRemedy.In(w) || wasCure.In(w)
		})
}

func complains(w prose.Words) bool { return (complaint.In(w) || slowness.In(w)) && !denies(w) }

var wasCure = prose.Compile("fixed|resolved|ignored|default", "added|introduced|set ..4 to|because|for")

func without(changes, others []change, key func(string) string) []change {
	return slices.DeleteFunc(slices.Clone(changes), func(c change) bool {
		return slices.ContainsFunc(others, func(other change) bool { return key(other.flag) == key(c.flag) })
	})
}
