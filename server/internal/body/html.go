package body

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"

	"github.com/perflore/perflore/index/redact"
)

// No HTML of a post reaches the page. Comments, and the tags that people use for layout, are
// dropped; links and images are written anew; and all else, such as List<String>, is text.
var (
	layoutHTML = regexp.MustCompile(`(?is)<!--.*?-->|</?(?:details|summary|br|div|sub|sup|pre|code|(?-i:p|b))` +
		`(?: open| align="\w+")? ?/?>`)
	imageHTML = regexp.MustCompile(`(?i)<img\s[^<>]*>`)
	linkHTML  = regexp.MustCompile(`(?is)(<a\s[^<>]*>)(.*?)</a>`)
)

// mutedMention is how Skara, and people who quote it, write @name so that GitHub notifies nobody.
const mutedMention = "@<!-- -->"

// unmute spells mentions plainly. That may make an address whole again, which must then be hidden.
func unmute(lines []string) {
	for i, line := range lines {
		if strings.Contains(line, mutedMention) {
			lines[i] = redact.Text(strings.ReplaceAll(line, mutedMention, "@"))
		}
	}
}

// attribute returns a value from a tag with some name, or "". An address may have been spelled with entities.
func attribute(tag, name, key string) string {
	tokens := html.NewTokenizer(strings.NewReader(tag))
	tokens.Next()
	if token := tokens.Token(); token.Data == name {
		for _, a := range token.Attr {
			if a.Key == key {
				return redact.Text(a.Val)
			}
		}
	}
	return ""
}

func imageLabel(tag string) string {
	return strings.TrimSuffix("image: "+attribute(tag, "img", "alt"), ": ")
}

// htmlBlock spells links and images as Markdown does, which plain text links too.
func (m markdown) htmlBlock(n *ast.HTMLBlock) {
	source := string(n.Lines().Value(m.source))
	if n.HasClosure() {
		source += string(n.ClosureLine.Value(m.source))
	}
	source = layoutHTML.ReplaceAllString(source, "")
	linked := linkHTML.ReplaceAllStringFunc(source, func(link string) string {
		parts := linkHTML.FindStringSubmatch(link)
		label := imageHTML.ReplaceAllStringFunc(parts[2], imageLabel)
		return markdownLink(label, attribute(parts[1], "a", "href"))
	})
	linked = imageHTML.ReplaceAllStringFunc(linked, func(tag string) string {
		return markdownLink(imageLabel(tag), attribute(tag, "img", "src"))
	})
	lines := strings.Split(linked, "\n")
	if linked == source {
		m.writePlain(lines)
	} else if lines = trimBlank(lines); len(lines) > 0 {
		m.writeProse(lines) // its indentation is the markup's, and no code's
	}
}

func markdownLink(label, destination string) string {
	label = strings.Join(strings.Fields(label), " ")
	if link := "[" + label + "](" + destination + ")"; inlineRE.FindString(link) == link {
		return link
	}
	return label
}

// inlineHTML writes a tag within a paragraph, and returns the last node that it took.
func (m markdown) inlineHTML(n *ast.RawHTML) ast.Node {
	tag := m.tag(n)
	if source := attribute(tag, "img", "src"); source != "" {
		m.link(source, func(m markdown) { m.Add("[{}]", imageLabel(tag)) })
		return n
	}
	if href := attribute(tag, "a", "href"); href != "" {
		if end := m.linkEnd(n); end != nil {
			m.link(href, func(m markdown) { m.nodes(n.NextSibling(), end) })
			return end
		}
	}
	m.Text(layoutHTML.ReplaceAllString(tag, " "))
	return n
}

func (m markdown) tag(n ast.Node) string {
	if raw, ok := n.(*ast.RawHTML); ok {
		return string(raw.Segments.Value(m.source))
	}
	return ""
}

// linkEnd finds the </a> of an <a>. Links do not nest, so the search ends at the next one.
func (m markdown) linkEnd(start ast.Node) ast.Node {
	for n := start.NextSibling(); n != nil; n = n.NextSibling() {
		if tag := strings.ToLower(m.tag(n)); tag == "</a>" {
			return n
		} else if strings.HasPrefix(tag, "<a") {
			break
		}
	}
	return nil
}
