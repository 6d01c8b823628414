package mention

import (
	"net/url"
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

// link reads a URL, with or without its scheme, or "openjdk/jdk#21283".
func (s *Scanner) link(start, end int) int {
	switch word := s.line[start:end]; {
	case strings.HasPrefix(s.line[end:], "://"):
	case s.at(end) == '.' && lex.HasAnyPrefix(s.line[start:], knownHosts...):
	case s.at(end) == '/' && word != "pull":
		return s.shortGitHub(start, end)
	default:
		return 0
	}
	stop := start
	for stop < len(s.line) && s.line[stop] > ' ' && s.line[stop] < 0x7f && !endsURL[s.line[stop]] {
		stop++
	}
	stop = start + len(strings.TrimRight(s.line[start:stop], ".,;:!?*'"))
	s.address(unwrap(s.line[start:stop]), start, stop)
	return stop
}

var endsURL = [256]bool{'<': true, '>': true, '"': true, ')': true, ']': true, '|': true, '`': true, '}': true}

// knownHosts are those whose addresses people write without "https://".
var knownHosts = []string{
	"bugs.openjdk.", "bugs.sun.com", "bugs.java.com", "cr.openjdk.", "mail.openjdk.", "git.openjdk.", "github.com/",
}

// unwrap returns the address that a mail gateway's redirect stands for.
func unwrap(link string) string {
	switch {
	case strings.Contains(link, "urldefense.com/v3/__"):
		_, link, _ = strings.Cut(link, "/v3/__")
		link, _, _ = strings.Cut(link, "__;")
	case strings.Contains(link, "urldefense.proofpoint.com/v2/"):
		link = unescapeParam(proofpointEscapes.Replace(link), "?u=")
	case strings.Contains(link, "safelinks.protection.outlook.com"):
		link = unescapeParam(link, "?url=")
	}
	return link
}

var proofpointEscapes = strings.NewReplacer("-", "%", "_", "/")

func unescapeParam(link, name string) string {
	_, value, _ := strings.Cut(link, name)
	value, _, _ = strings.Cut(value, "&")
	if plain, err := url.PathUnescape(value); err == nil {
		return plain
	}
	return value
}

// address records what link, written at line[start:end], points to.
func (s *Scanner) address(link string, start, end int) {
	rest := link
	if _, after, ok := strings.Cut(link, "://"); ok {
		rest = after
	}
	host, path, _ := strings.Cut(rest, "/")
	host = strings.TrimPrefix(strings.ToLower(host), "www.")
	if ref := gitHubRef(host, path); ref != "" {
		s.add(GitHub, ref, start, end)
	} else if isListPage(path) {
		if rest == link {
			link = "https://" + link
		}
		s.add(Mail, link, start, end)
	}
	for i := 0; i < len(path); i++ {
		if !isDigit(path[i]) {
			continue
		}
		if n := bugNumberAt(path, i); n != "" && pathNamesBug(host, path[:i], path[i:]) {
			s.add(Bug, "JDK-"+n, start, end)
		}
		i = span(path, i, digit)
	}
}

// pathNamesBug reports whether the seven digits that open rest are a bug.
func pathNamesBug(host, before, rest string) bool {
	switch {
	case len(before) >= 4 && strings.EqualFold(before[len(before)-4:], "JDK-"):
		return true
	case strings.HasPrefix(host, "cr.openjdk."): // webrevs are filed under their bug
		return rest[0] >= '4' && (before == "" || class[before[len(before)-1]]&letter == 0) &&
			span(rest, 0, digit|letter) == bugDigits
	case strings.HasSuffix(host, ".sun.com"), host == "bugs.java.com":
		return strings.HasSuffix(before, "bug_id=") || strings.HasSuffix(before, "/bugs/") ||
			strings.HasSuffix(before, "cr=")
	}
	return false
}

// gitHubRef returns "owner/repo#N" for the page of an issue or pull request.
func gitHubRef(host, path string) string {
	owner := "openjdk"
	switch host {
	case "github.com":
		owner, path, _ = strings.Cut(path, "/")
	case "git.openjdk.org", "git.openjdk.java.net":
	default:
		return ""
	}
	repo, path, _ := strings.Cut(path, "/")
	page, path, _ := strings.Cut(path, "/")
	number := path[:span(path, 0, digit)]
	if page != "pull" && page != "issues" || number == "" {
		return ""
	}
	return owner + "/" + repo + "#" + number
}

// isListPage recognises a Pipermail message and a HyperKitty message or thread.
func isListPage(path string) bool {
	path, _, _ = strings.Cut(path, "#")
	if strings.HasPrefix(path, "pipermail/") {
		page, ok := strings.CutSuffix(path[strings.LastIndexByte(path, '/')+1:], ".html")
		return ok && page != "" && span(page, 0, digit) == len(page)
	}
	return strings.Contains(path, "list/") && strings.ContainsAny(path, "@%") &&
		(strings.Contains(path, "/message/") || strings.Contains(path, "/thread/"))
}

// shortGitHub reads "openjdk/jdk#21283", of which line[start:slash] is the
// owner, or the owner's last word.
func (s *Scanner) shortGitHub(start, slash int) int {
	const longestName = 100
	hash := slash + 1
	for hash < slash+longestName && (class[s.at(hash)] != 0 || s.at(hash) == '-') {
		hash++
	}
	if s.at(hash) != '#' || hash == slash+1 {
		return 0
	}
	for start > slash-longestName && (class[s.at(start-1)] != 0 || s.at(start-1) == '-') {
		start--
	}
	end := span(s.line, hash+1, digit)
	if end == hash+1 || class[s.at(end)] != 0 || s.at(start-1) == '/' || s.line[slash+1:hash] == "PR" {
		return 0
	}
	if s.line[slash+1:hash] == s.line[hash+1:end] {
		// the rest of a wrapped link to an answer: "some-title/2464479#2464479"
		return 0
	}
	return s.add(GitHub, s.line[start:end], start, end)
}
