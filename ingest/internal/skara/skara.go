// Package skara knows the conventions of Skara, the bots that mirror OpenJDK's
// pull requests to its mailing lists and back.
package skara

import (
	"crypto/sha256"
	"encoding/base64"
	"regexp"
	"strings"
)

// Owner is the GitHub organization whose repositories Skara serves.
const Owner = "openjdk"

// The items of a pull request that are mailed. A comment's or review's id follows its prefix.
const (
	Description   = "fc"
	Integrated    = "in"
	Closed        = "cn"
	Comment       = "pc"
	ReviewComment = "rc"
	Review        = "rv"
)

var dots = strings.NewReplacer("/", ".", "#", ".")

// Hash returns the fixed part of the Message-ID that Skara gives to an item of
// a pull request such as "openjdk/jdk#16083".
func Hash(pull, item string) string {
	sum := sha256.Sum256([]byte(dots.Replace(pull) + item))
	return base64.URLEncoding.EncodeToString(sum[:])
}

// MailHash returns the [Hash] within a Message-ID of the form HASH.UUID@github.com, or "".
func MailHash(messageID string) string {
	const size = 44
	if !strings.HasSuffix(messageID, "@github.com") || len(messageID) < size+1 || messageID[size-1:size+1] != "=." {
		return ""
	}
	return messageID[:size]
}

const (
	pullURL    = `https?://(?:git\.openjdk\.(?:org|java\.net)|github\.com/openjdk)/([\w.-]+)/pull/(\d+)`
	footerRule = "-------------\n"
)

var (
	footerLinkRE = regexp.MustCompile(`(?m)^PR(?: Comment| Review Comment| Review)?:\s+` + pullURL)
	pullURLRE    = regexp.MustCompile(pullURL)
	revisionRE   = regexp.MustCompile(`(?m)^[^>\n].{0,100} has (?:updated the pull request (?:incrementally|with a new target base)|refreshed the contents of this pull request)`)
	verdictRE    = regexp.MustCompile(`^(?:Marked as reviewed|Changes requested) by \S.*$`)
)

// CutFooter splits the body of a mail that Skara sent into what the person
// wrote and the bot's footer, and returns the pull request that the footer names.
func CutFooter(text string) (body, footer, pull string) {
	start := strings.LastIndex("\n"+text, "\n"+footerRule)
	if start < 0 {
		return text, "", ""
	}
	link := footerLinkRE.FindStringSubmatch(text[start:])
	if link == nil {
		return text, "", ""
	}
	if at := revisionRE.FindStringIndex(text[:start]); at != nil {
		start = at[0]
	}
	return text[:start], text[start:], pullKey(link)
}

func pullKey(match []string) string {
	return Owner + "/" + strings.ToLower(match[1]) + "#" + match[2]
}

// DescribedPull returns the pull request whose description has the given hash,
// if text links to it. A person's reply often quotes that link.
func DescribedPull(hash, text string) string {
	for _, link := range pullURLRE.FindAllStringSubmatch(text, 20) {
		if pull := pullKey(link); Hash(pull, Description) == hash {
			return pull
		}
	}
	return ""
}

// IsVerdict reports whether a review mail only says that somebody approved or objected.
func IsVerdict(body string) bool {
	found := false
	for line := range strings.SplitSeq(body, "\n") {
		switch {
		case line == "" || line[0] == '>' || strings.HasPrefix(line, "On ") && strings.HasSuffix(line, " wrote:"):
		case verdictRE.MatchString(line):
			found = true
		default:
			return false
		}
	}
	return found
}

// IsPushNotice reports whether a mail announces commits or a tag.
func IsPushNotice(subject, body string) bool {
	return (strings.HasPrefix(subject, "git: ") || strings.HasPrefix(subject, "hg: ")) &&
		(strings.HasPrefix(body, "Changeset: ") || strings.HasPrefix(body, "Tagged by: ") || strings.HasPrefix(body, "The following commit"))
}
