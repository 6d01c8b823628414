package ingest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// A restText is a long text of Jira's REST API: a string in version 2, and a
// tree in the Atlassian Document Format in version 3.
type restText string

func (t *restText) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(t))
	}
	var doc adfNode
	if err := json.Unmarshal(data, &doc); err != nil {
		return errors.New("a text is neither a string nor in the Atlassian Document Format")
	}
	if doc.deeperThan(maxDocumentDepth) {
		return fmt.Errorf("a text is nested %w of %d levels", limit.Err, maxDocumentDepth)
	}
	*t = restText(doc.text())
	return nil
}

// maxDocumentDepth bounds the copying, since each level indents all below it.
const maxDocumentDepth = 40

type adfNode struct {
	Type, Text string
	Attrs      adfAttrs
	Marks      []struct{ Attrs adfAttrs }
	Content    []adfNode
}

type adfAttrs struct{ Text, URL, Href, Title, ShortName, Alt string }

func (n *adfNode) deeperThan(levels int) bool {
	return levels == 0 || slices.ContainsFunc(n.Content, func(c adfNode) bool { return c.deeperThan(levels - 1) })
}

// text keeps what the extractors need: the lines of code blocks, the rows of tables, and the targets of links.
func (n *adfNode) text() string {
	switch n.Type {
	case "text":
		return n.linkedText()
	case "hardBreak":
		return "\n"
	case "paragraph", "heading", "codeBlock", "taskItem", "decisionItem", "caption":
		return n.join("")
	case "bulletList", "orderedList", "taskList", "decisionList", "table":
		return n.join("\n")
	case "listItem":
		return "- " + strings.ReplaceAll(n.join("\n"), "\n", "\n  ")
	case "blockquote":
		return "> " + strings.ReplaceAll(n.join("\n\n"), "\n", "\n> ")
	case "tableRow":
		return n.row()
	case "tableCell", "tableHeader":
		return strings.Join(strings.Fields(n.join(" ")), " ")
	case "media":
		return email.AttachmentLine(cmp.Or(n.Attrs.Alt, "media"))
	}
	// A mention, card, emoji or status has its text in an attribute, and a panel has content.
	own := cmp.Or(n.Attrs.Text, n.Attrs.URL, n.Attrs.Title, n.Attrs.ShortName)
	if own != "" && len(n.Content) > 0 {
		own += "\n\n"
	}
	return own + n.join("\n\n")
}

func (n *adfNode) linkedText() string {
	for _, mark := range n.Marks {
		if href := mark.Attrs.Href; href != "" && href != n.Text {
			return n.Text + " (" + href + ")"
		}
	}
	return n.Text
}

func (n *adfNode) row() string {
	row := "| " + n.join(" | ") + " |"
	if len(n.Content) > 0 && !slices.ContainsFunc(n.Content, func(c adfNode) bool { return c.Type != "tableHeader" }) {
		row += "\n|" + strings.Repeat("---|", len(n.Content))
	}
	return row
}

func (n *adfNode) join(separator string) string {
	parts := make([]string, len(n.Content))
	for i := range n.Content {
		parts[i] = n.Content[i].text()
	}
	return strings.Join(parts, separator)
}
