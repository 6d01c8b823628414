package body

import (
	"strings"

	"github.com/yuin/goldmark"
	emoji "github.com/yuin/goldmark-emoji"
	emojiast "github.com/yuin/goldmark-emoji/ast"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/perflore/perflore/index/redact"
)

// Goldmark only parses. The tree is written here, so that all that a post can put on a page is in one list.
var markdownParser = goldmark.New(goldmark.WithExtensions(extension.GFM, emoji.Emoji)).Parser()

// isCostly knows the shapes that take the parser quadratic time or memory: a very long line, and
// a wide table or deep nesting above many lines. They are set as plain text.
func isCostly(source string) bool {
	const maxBytes, maxLine, maxCells = 64 << 10, 4 << 10, 32 << 10
	lines, longest, widest := 0, 0, 0
	for line := range strings.Lines(source) {
		marks := line[:len(line)-len(strings.TrimLeft(line, " \t>-*+.)0123456789"))]
		width := strings.Count(line, "|") + strings.Count(marks, ">") + len(strings.Fields(marks))
		lines, longest, widest = lines+1, max(longest, len(line)), max(widest, width)
	}
	return len(source) > maxBytes || longest > maxLine || lines*widest > maxCells
}

// The elements that need nothing but their children.
var elements = map[ast.NodeKind]string{
	ast.KindParagraph: "p", ast.KindHeading: "h3", ast.KindBlockquote: "blockquote", ast.KindListItem: "li",
	gfm.KindStrikethrough: "del",
	gfm.KindTable:         "table", gfm.KindTableHeader: "thead", gfm.KindTableRow: "tr", gfm.KindTableCell: "td",
}

type markdown struct {
	*text
	source []byte
	inLink bool
}

func (t *text) writeMarkdown(source string) {
	if isCostly(source) {
		t.writePlain(strings.Split(source, "\n"))
		return
	}
	m := markdown{text: t, source: []byte(source)}
	known := parser.NewContext()
	for _, definition := range t.definitions {
		known.AddReference(definition)
	}
	m.children(markdownParser.Parse(mdtext.NewReader(m.source), parser.WithContext(known)))
}

// linkDefinitions finds a post's "[1]: https://...". A figure or a quote may stand between one and its use.
func linkDefinitions(source string) []parser.Reference {
	const most = 500
	if !strings.Contains(source, "]:") || isCostly(source) {
		return nil
	}
	found := parser.NewContext()
	markdownParser.Parse(mdtext.NewReader([]byte(source)), parser.WithContext(found))
	if all := found.References(); len(all) <= most {
		return all
	}
	return nil
}

func (m markdown) children(n ast.Node) { m.nodes(n.FirstChild(), nil) }

// nodes writes siblings, from first up to but not including end.
func (m markdown) nodes(first, end ast.Node) {
	for n := first; n != end && n != nil; n = n.NextSibling() {
		if raw, ok := n.(*ast.RawHTML); ok {
			n = m.inlineHTML(raw)
		} else {
			m.node(n)
		}
	}
}

func (m markdown) element(name string, n ast.Node) {
	if name == "" {
		m.children(n)
		return
	}
	m.Add("<{}>", name)
	m.children(n)
	m.Add("</{}>", name)
}

func (m markdown) node(node ast.Node) {
	switch n := node.(type) {
	case *ast.Text:
		m.words(n)
	case *ast.CodeSpan:
		m.element("code", n)
	case *ast.Emphasis:
		m.element([]string{"em", "strong"}[min(n.Level, 2)-1], n)
	case *ast.List:
		m.list(n)
	case *ast.ThematicBreak:
		m.Add("<hr>")
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		// A block is empty when a figure has taken its lines.
		m.AddIf("<pre>\n{}</pre>", strings.Join(trimBlank(strings.Split(string(n.Lines().Value(m.source)), "\n")), "\n"))
	case *ast.HTMLBlock:
		m.htmlBlock(n)
	case *gfm.TaskCheckBox:
		m.Text(map[bool]string{false: "☐ ", true: "☑ "}[n.IsChecked])
	case *emojiast.Emoji:
		m.emoji(n)
	case *ast.AutoLink:
		m.link(string(n.URL(m.source)), func(m markdown) { m.Text(string(n.Label(m.source))) })
	case *ast.Link:
		m.link(string(n.Destination), func(m markdown) { m.children(n) })
	case *ast.Image: // loading it would tell its host who is reading
		m.link(string(n.Destination), func(m markdown) { m.Add("[image: "); m.children(n); m.Add("]") })
	default:
		m.element(elements[n.Kind()], n)
	}
}

func (m markdown) words(n *ast.Text) {
	value := n.Value(m.source)
	if !n.IsRaw() {
		value = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value)))
	}
	// An address may have been spelled with entities.
	if words := redact.Text(string(value)); m.inLink {
		m.Text(words)
	} else if n.IsRaw() {
		m.links.write(m.Builder, words, m.Text)
	} else {
		m.links.write(m.Builder, words, m.Prose)
	}
	if n.SoftLineBreak() || n.HardLineBreak() { // as in GitHub's comments
		m.Add("<br>\n")
	}
}

// emoji leaves alone what only looks like one, inside -Xlog:gc:link:uptime or 10:100:1000.
func (m markdown) emoji(n *emojiast.Emoji) {
	before, isText := n.PreviousSibling().(*ast.Text)
	inWord := isText && before.Segment.Len() > 0 && !before.SoftLineBreak() && isAlphanumeric(m.source[before.Segment.Stop-1])
	if inWord || !n.Value.IsUnicode() {
		m.Text(":" + string(n.ShortName) + ":")
	} else {
		m.Text(string(n.Value.Unicode))
	}
}

func (m markdown) list(n *ast.List) {
	if !n.IsOrdered() {
		m.element("ul", n)
		return
	}
	m.Add(`<ol start="{}">`, n.Start)
	m.children(n)
	m.Add("</ol>")
}

func (m markdown) link(destination string, label func(markdown)) {
	linked := !m.inLink && m.links.open(m.Builder, destination)
	m.inLink = true
	label(m)
	if linked {
		m.Add("</a>")
	}
}
