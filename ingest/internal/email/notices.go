package email

import (
	"path"
	"strings"
)

const (
	nextPart   = "-------------- next part --------------"
	scrubbed   = " was scrubbed..."
	footerRule = "______________________________"
)

// DropScrubNotices removes what Pipermail writes in place of an attachment:
//
//	-------------- next part --------------
//	A non-text attachment was scrubbed...
//	Name: results.txt
//	URL: <https://example.org/pipermail/demo-dev/attachments/20260302/1a2b3c4d/results.txt>
//
// One line remains for a file that the sender meant to attach, and none for a
// signature or the HTML twin of the text.
func DropScrubNotices(text string) string {
	// A notice opens the body or a further part.
	if first, _, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n"); !isScrubNotice(first) && !strings.Contains(text, nextPart) {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	blank := true
	for text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		if isScrubNotice(line) {
			var n notice
			if n, rest = readNotice(rest); n.worthALine() || blank && n.url != "" {
				line = n.String()
			} else {
				line = ""
			}
		} else if !strings.HasPrefix(line, ">") {
			line = strings.TrimSuffix(line, nextPart)
		}
		out.WriteString(line)
		out.WriteByte('\n')
		text, blank = rest, blank && strings.TrimSpace(line) == ""
	}
	return out.String()
}

func isScrubNotice(line string) bool {
	return strings.HasSuffix(strings.TrimRight(line, " "), scrubbed) && (strings.HasPrefix(line, "A ") || strings.HasPrefix(line, "An "))
}

type notice struct{ name, kind, url string }

// readNotice reads the fields of a notice. It ends with the URL.
func readNotice(text string) (n notice, rest string) {
	for n.url == "" && text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		field, value, _ := strings.Cut(line, ":")
		switch value = strings.TrimSpace(value); strings.ToLower(strings.TrimRight(field, " ")) {
		case "name", "subject":
			n.name = value
		case "type":
			n.kind = value
		case "url":
			n.url = strings.Trim(value, "<> ")
		case "from", "date", "size", "desc":
		default:
			if !strings.HasPrefix(line, "\t") && !strings.HasPrefix(line, " ") {
				return n, text
			}
		}
		text = rest
	}
	return n, text
}

func (n notice) named() bool { return n.name != "" && n.name != "not available" }

func (n notice) worthALine() bool {
	return n.named() && !strings.Contains(n.kind, "signature") && !strings.HasSuffix(n.kind, "vcard")
}

func (n notice) String() string {
	if !n.named() {
		n.name = path.Base(n.url)
	}
	return strings.TrimSpace(AttachmentLine(n.name) + " " + n.url)
}

// AttachmentLine is the line that names an attachment within a post.
func AttachmentLine(name string) string { return "[attachment: " + name + "]" }

// CutListFooter cuts off the few lines that Mailman adds under a rule of underscores.
func CutListFooter(text string) (body, footer string) {
	const longest = 500
	tail := max(0, len(text)-longest)
	i := strings.LastIndex(text[tail:], "\n"+footerRule)
	if i < 0 {
		return text, ""
	}
	footer = text[tail+i+1:]
	lines := strings.Split(footer, "\n")
	if len(lines) < 3 || len(lines) > 6 || !strings.Contains(lines[1], "mailing list") {
		return text, ""
	}
	if last := lines[len(lines)-1]; !strings.Contains(last, "/listinfo/") && !strings.Contains(last, "unsubscribe") {
		return text, ""
	}
	return Trim(text[:tail+i]), footer
}
