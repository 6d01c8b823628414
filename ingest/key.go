package ingest

import (
	"cmp"
	"crypto/sha1"
	"encoding/base32"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/skara"
)

// MailID returns "mail:HASH" for a Message-ID, with or without its brackets.
// HASH is the one in HyperKitty's URLs.
func MailID(messageID string) string {
	return hashKey("mail:", strings.Trim(messageID, "<> \t\r\n"))
}

func hashKey(prefix, text string) string {
	sum := sha1.Sum([]byte(text))
	var buf [48]byte
	return string(base32.StdEncoding.AppendEncode(append(buf[:0], prefix...), sum[:]))
}

// messageKey is the key under which a message is found. Skara's mail has the
// key of the remark on GitHub that it copies.
func messageKey(messageID string) string {
	if hash := skara.MailHash(messageID); hash != "" {
		return skaraKey(hash)
	}
	return MailID(messageID)
}

func skaraKey(hash string) string { return "skara:" + hash }

// join adds keys to p.Joins, but for empty ones, repeats and p's own.
func (p *Post) join(keys ...string) {
	for _, key := range keys {
		if key != "" && key != p.Key && !slices.Contains(p.Joins, key) {
			p.Joins = append(p.Joins, key)
		}
	}
}

var (
	jiraRefRE   = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*-\d+(/\d+)?$`)
	textRefRE   = regexp.MustCompile(`^[A-Za-z]\w*-\d+/[A-Za-z2-7]{32}$`) // a comment that came without an id
	bugRefRE    = regexp.MustCompile(`^(?:#|(?i:jdk) ?)?(\d+)$`)
	githubRefRE = regexp.MustCompile(`^[\w.-]+/[\w.-]+#\d+(/[a-z]{2}\d+)?$`)
	hashRefRE   = regexp.MustCompile(`(?i)^(mail|file):([a-z2-7]{32})$`)
	bareURLRE   = regexp.MustCompile(`^[\w-]+(\.[\w-]+)+(:\d+)?/`)
)

// RefKey returns the key that a user's reference stands for, to be looked up
// among the Key and Joins of posts. A reference is a Jira key in any case, a bare
// JDK bug number, "owner/repo#N", either after its site, a post's key, a Message-ID, or a post's URL. The
// URL of a comment gives the key of its issue.
func RefKey(ref string) (string, bool) {
	ref = strings.TrimSpace(ref)
	bracketed := strings.HasPrefix(ref, "<") && strings.HasSuffix(ref, ">")
	if bracketed {
		ref = strings.TrimSpace(ref[1 : len(ref)-1])
	}
	key := ""
	if lower := strings.ToLower(ref); strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://") {
		key = urlKey(ref)
	} else {
		key = cmp.Or(plainKey(ref), sitedKey(ref))
		if key == "" && bareURLRE.MatchString(ref) {
			key = urlKey("https://" + ref)
		}
		if id := email.ID(ref); key == "" && id != "" && (bracketed || strings.Contains(ref, "@") && !strings.ContainsAny(ref, " \t\n")) {
			key = messageKey(id)
		}
	}
	return key, key != ""
}

func plainKey(ref string) string {
	if m := bugRefRE.FindStringSubmatch(ref); m != nil {
		return "JDK-" + m[1]
	}
	if m := hashRefRE.FindStringSubmatch(ref); m != nil {
		return strings.ToLower(m[1]) + ":" + strings.ToUpper(m[2])
	}
	switch {
	case jiraRefRE.MatchString(ref), textRefRE.MatchString(ref):
		return strings.ToUpper(ref)
	case githubRefRE.MatchString(ref):
		return strings.ToLower(ref)
	case strings.HasPrefix(ref, "skara:") && len(ref) == len(skaraKey(skara.Hash("", ""))):
		return ref
	}
	return ""
}

// sitedKey reads what [OnSite] writes, but not an address that lacks only its scheme.
func sitedKey(ref string) string {
	m := sitedRefRE.FindStringSubmatch(ref)
	if m == nil || urlKey("https://"+ref) != "" {
		return ""
	}
	site, key := currentHost(m[1]), cmp.Or(plainKey(m[2]), m[2])
	if IsOpenJDK(site, Project(key)) {
		return key
	}
	return OnSite(site, key)
}

var (
	hyperKittyPathRE = regexp.MustCompile(`(?i)/list/[^/]+/(?:message|thread|email)/([a-z2-7]{32})(?:/|$)`)
	pipermailPathRE  = regexp.MustCompile(`/([^/]+)/(?:\d{4}[^/]*|Week-of-[^/]+)/0*(\d+)\.html$`)
	jiraPathRE       = regexp.MustCompile(`/(?:browse|issues?|jira\.issueviews:issue-\w+)/([A-Za-z]\w*-\d+)(?:/|$)`)
	githubPathRE     = regexp.MustCompile(`^(?:(?:/.*)?/repos)?/([\w.-]+/[\w.-]+)/(?:issues|pulls?)/(\d+)(?:[/.]|$)`)
)

func urlKey(link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return ""
	}
	host, path := currentHost(u.Host), u.Path
	if m := hyperKittyPathRE.FindStringSubmatch(path); m != nil {
		return "mail:" + strings.ToUpper(m[1])
	}
	if m := pipermailPathRE.FindStringSubmatch(path); m != nil {
		// The number counts a list's messages across months.
		return "pipermail:" + host + "/" + strings.ToLower(m[1]) + "/" + m[2]
	}
	if m := jiraPathRE.FindStringSubmatch(path); m != nil {
		return strings.ToUpper(m[1])
	}
	switch host {
	case "git.openjdk.org":
		path = "/" + skara.Owner + path
	case "bugs.java.com", "bugs.sun.com":
		return plainKey(u.Query().Get("bug_id"))
	}
	if m := githubPathRE.FindStringSubmatch(path); m != nil {
		return strings.ToLower(m[1]) + "#" + m[2]
	}
	if key := cmp.Or(u.Query().Get("selectedIssue"), u.Query().Get("issueKey")); jiraRefRE.MatchString(key) {
		return strings.ToUpper(key)
	}
	return ""
}

// currentHost follows OpenJDK's move from openjdk.java.net to openjdk.org.
func currentHost(host string) string {
	host = strings.TrimPrefix(strings.ToLower(host), "www.")
	if name, ok := strings.CutSuffix(host, "openjdk.java.net"); ok {
		return name + "openjdk.org"
	}
	return host
}
