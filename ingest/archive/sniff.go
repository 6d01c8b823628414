package archive

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/mboxguard"
)

// sniffSize is how much of a file tells what it is.
const sniffSize = 64 << 10

type fileKind int

const (
	kindUnusable fileKind = iota
	kindGzip
	kindTar
	kindMarkedText // starts with a byte order mark, and is any of the kinds below
	kindMbox
	kindMessage
	kindMailPage
	kindJiraXML
	kindJiraCSV
	kindJSON
	kindText
)

const (
	reasonEmpty   = "empty file"
	reasonForeign = "not an archive"
)

// sniff tells a file's kind from its first bytes, and why if it is unusable.
// The name matters only where the content leaves a doubt.
func sniff(head []byte, in input) (fileKind, string) {
	start := bytes.TrimLeft(head, " \t\r\n")
	switch {
	case hasAnyPrefix(head, "\x1f\x8b"):
		return kindGzip, ""
	case len(head) >= 512 && hasAnyPrefix(head[257:], "ustar\x00", "ustar  \x00"):
		return kindTar, ""
	case hasAnyPrefix(head, "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff") && !in.decoded:
		return kindMarkedText, ""
	case len(start) == 0:
		return kindUnusable, reasonEmpty
	case hasAnyPrefix(head, "PK\x03\x04", "BZh91AY", "\xfd7zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf"):
		return kindUnusable, "packed other than by gzip or tar (unpack it first)"
	case mboxguard.FirstSeparator(start) == 0:
		return kindMbox, ""
	case (promisesMail(in.path) || hasExtension(in.path, ".csv", ".tsv")) &&
		containsAny(start, "\r") && !containsAny(start, "\n") && !email.IsBinary(head):
		return kindUnusable, "its lines end in a bare CR (convert them to LF)"
	case email.IsMessage(start):
		return kindMessage, ""
	case email.IsBinary(head):
		return kindUnusable, "binary file"
	case markupStartRE.Match(start) && !hasExtension(in.path, ".md", ".markdown"), hasExtension(in.path, ".xml"):
		return sniffMarkup(start)
	case jsonStartRE.Match(start), hasExtension(in.path, ".json", ".jsonl", ".ndjson"):
		return sniffJSON(start)
	case newCSVFile(head).Header != nil && !hasExtension(in.path, ".md", ".markdown"):
		return kindJiraCSV, ""
	case isMboxAfterText(start, in.path):
		return kindMbox, ""
	case isTextPost(in):
		return kindText, ""
	}
	return kindUnusable, reasonForeign
}

func hasAnyPrefix(data []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return bytes.HasPrefix(data, []byte(p)) })
}

func containsAny(data []byte, marks ...string) bool {
	return slices.ContainsFunc(marks, func(m string) bool { return bytes.Contains(data, []byte(m)) })
}

// isMboxAfterText tells an mbox with something above it from a post in which
// somebody pasted a mail.
func isMboxAfterText(head []byte, file string) bool {
	first := mboxguard.FirstSeparator(head)
	return first > 0 && (promisesMail(file) || !hasExtension(file, ".md", ".markdown", ".jira") && mboxguard.FirstSeparator(head[first+1:]) >= 0)
}

var (
	markupStartRE = regexp.MustCompile(`(?i)^<(?:!doctype|!--|\?xml|html|head|body|rss|item|svg)`)
	jsonStartRE   = regexp.MustCompile(`^(?:\[\s*)*(?:\{\s*["}]|\]\s*$)`)
	indexPageRE   = regexp.MustCompile(`(?i)<title>[^<]*\bArchives?\b`)
)

func sniffMarkup(head []byte) (fileKind, string) {
	switch {
	case containsAny(head, "<rss") && containsAny(head, "JIRA", "<build-info", "<key"), containsAny(head, "<item") && containsAny(head, "</key>"):
		return kindJiraXML, ""
	case containsAny(head, ingest.ArticleStart):
		return kindMailPage, ""
	case indexPageRE.Match(head):
		return kindUnusable, "index page"
	}
	return kindUnusable, "HTML or XML of another kind"
}

func sniffJSON(head []byte) (fileKind, string) {
	jira := containsAny(head, `"fields"`, `"startAt"`) && containsAny(head, `"key"`, `"issues"`) || containsAny(head, "/rest/api/2/issue/")
	github := containsAny(head, `"html_url"`, `"issue_url"`, `"pull_request_url"`, `"repository_url"`) &&
		containsAny(head, `"body"`, `"title"`) && containsAny(head, "/issues/", "/pull", `\/issues\/`, `\/pull`)
	gh := containsAny(head, `"url"`) && containsAny(head, "/issues/", "/pull/") && containsAny(head, `"title"`, `"createdAt"`, `"number"`) ||
		containsAny(head, `"number"`) && containsAny(head, `"title"`) && containsAny(head, `"createdAt"`, `"body"`, `"state"`)
	switch {
	case jira || github || gh || containsAny(head, `"incomplete_results"`):
		return kindJSON, ""
	case len(bytes.Trim(head, "[] \t\r\n")) == 0:
		return kindUnusable, reasonEmpty
	}
	return kindUnusable, "JSON of another kind"
}

// plainName is a file's name in lower case, without ".gz".
func plainName(file string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(file)), ".gz")
}

func hasExtension(file string, extensions ...string) bool {
	return slices.Contains(extensions, path.Ext(plainName(file)))
}

var (
	monthFileRE = regexp.MustCompile(`^\d{4}(?:-(?:january|february|march|april|may|june|july|august|september|october|november|december)|q[1-4])\.txt$`)
	sideFileRE  = regexp.MustCompile(`^(?:readme|licen[cs]e|copying|notice|authors|contributing|changelog|robots|requirements|sha\d*sums|md5sums)(?:\.\w+)*$`)
)

// promisesMail reports whether a file is named as mail, so that anything else
// in it, such as a saved error page, is a fault.
func promisesMail(file string) bool {
	return hasExtension(file, ".mbox", ".mbx", ".eml") || monthFileRE.MatchString(plainName(file))
}

func isTextPost(in input) bool {
	if promisesMail(in.path) || hasExtension(in.path, ".html", ".htm", ".tar", ".tgz") {
		return false
	}
	return in.named || hasExtension(in.path, ".txt", ".text", ".md", ".markdown", ".jira") && !sideFileRE.MatchString(plainName(in.path))
}

var (
	// panama-dev, panama-dev.mbox, or HyperKitty's panama-dev@openjdk.org-2026-03.mbox
	listNameRE   = regexp.MustCompile(`^([a-z][a-z0-9-]*-(?:dev|devel|discuss|users?|use|experts|observers|announce|changes))(?:$|[@._]|-\d)`)
	folderNameRE = regexp.MustCompile(`^[a-z]+\d{0,2}(?:-[a-z]+\d{0,2})*$`)
	volumeNameRE = regexp.MustCompile(`^(?:cur|new|\d{4}(?:-\w+)?)$`)
	commonNames  = []string{"archive", "archives", "data", "desktop", "documents", "download", "downloads", "home", "import", "in", "input", "lists", "mail", "mbox", "pipermail", "root", "temp", "testdata", "tmp", "work"}
)

// listFromPath returns the list that a file or its folder is named for, or "".
// Pipermail's monthly files say nothing of their list, so for them any folder
// with a name of its own will do.
func listFromPath(file string) string {
	folder := path.Dir(file)
	for volumeNameRE.MatchString(path.Base(folder)) {
		folder = path.Dir(folder)
	}
	name, folderName := plainName(file), strings.TrimPrefix(strings.ToLower(path.Base(folder)), ".")
	for _, candidate := range []string{name, folderName} {
		if m := listNameRE.FindStringSubmatch(candidate); m != nil {
			return m[1]
		}
	}
	if monthFileRE.MatchString(name) && folderNameRE.MatchString(folderName) && !slices.Contains(commonNames, folderName) {
		return folderName
	}
	return ""
}
