package prose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/index/internal/thread"
)

// ReadsQuotes reports whether the quotes in p may be the only copy of what they say.
func ReadsQuotes(t *thread.Thread, p *thread.Post) bool {
	isReply := p.Parent != "" || strings.HasPrefix(strings.ToLower(p.Title), "re:")
	return p == t.Lead() && (p.Source == "file" || isReply && p.Source == "mail")
}

// MayHoldReplies reports whether p may be a whole discussion: a text file is one post, whoever speaks in it.
func MayHoldReplies(p *thread.Post) bool { return p.Source == "file" }

// A Title is a thread's title, taken apart.
type Title struct {
	Text    string   // without its prefixes
	Bugs    []string // that it is filed under: "JDK-8341127"
	Tags    []string // the prefixes in brackets: "[macos]", "[perf]"
	Review  bool     // a pull request, or a request for review by mail
	Pushed  bool     // a notice of a commit
	Backout bool     // Text is the title of the change that is taken back
	// BackedOut is the bug of that change, if the title gives it.
	BackedOut string
}

// "Re: [jdk21] RFR(S): 8310459: [BACKOUT] 8304450: Refactor VectorShuffle"
var titlePrefixRE = regexp.MustCompile(`^(?i:(re|fwd?|aw):` +
	`|(\[[^]]{1,40}\]|\([a-z0-9 ]{1,12}\)):?` +
	`|(rfr|rfa|integrated|withdrawn|request for reviews?|review request)\b(?: for\b)?[ :]*` +
	`|((?:git|hg): \S+:)(?: [a-z][\w.-]*:)?` +
	`|(?:JDK-)?([4-9]\d{6})\b(?: ?:|,| -| and)?) *`)

// revertRE is git's title for a backout.
var revertRE = regexp.MustCompile(`^Revert "([4-9]\d{6}: .*)"$`)

// ReadTitle takes the title of t apart.
func ReadTitle(t *thread.Thread) Title {
	title := Title{Text: t.Title, Review: t.Issue != nil && t.Issue.Type == "Pull request"}
	for title.Text != "" {
		if m := revertRE.FindStringSubmatch(title.Text); m != nil {
			title.Text, title.Backout = m[1], true
		}
		m := titlePrefixRE.FindStringSubmatch(title.Text)
		// In "JDK-8246677 caused a slowdown" the bug is the sentence's subject.
		if m == nil || m[5] != "" && !title.Review && !title.Pushed && !title.Backout && !strings.Contains(m[0], ":") {
			break
		}
		title.Text = title.Text[len(m[0]):]
		if m[2] != "" {
			title.Tags = append(title.Tags, m[2])
		}
		title.Review = title.Review || m[3] != ""
		title.Pushed = title.Pushed || m[4] != ""
		title.Backout = title.Backout || strings.EqualFold(m[2], "[backout]")
		switch bug := "JDK-" + m[5]; {
		case m[5] == "":
		case title.Backout:
			title.BackedOut = cmp.Or(title.BackedOut, bug)
		case !slices.Contains(title.Bugs, bug):
			title.Bugs = append(title.Bugs, bug)
		}
	}
	return title
}
