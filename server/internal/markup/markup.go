// Package markup builds the HTML of posts and artifacts. Pages use
// html/template; these parts are recursive and run to thousands of rows, for
// which its reflection is too slow.
package markup

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"
)

// Only a constant converts to this type from outside, so no post can become a pattern.
type pattern string

// A Builder collects HTML. Its zero value is empty.
type Builder struct{ html strings.Builder }

// Add writes a pattern, with an escaped value for each {}. Values belong in
// text or in quoted attributes, and a link's scheme is the caller's to check.
func (b *Builder) Add(p pattern, values ...any) {
	rest := string(p)
	for _, value := range values {
		var before string
		before, rest, _ = strings.Cut(rest, "{}")
		b.html.WriteString(before)
		switch v := value.(type) {
		case template.HTML:
			b.html.WriteString(string(v))
		case string:
			b.Text(v)
		case int:
			b.html.WriteString(strconv.Itoa(v))
		case float64: // a coordinate
			b.html.WriteString(strconv.FormatFloat(v, 'f', 1, 64))
		default:
			b.Text(fmt.Sprint(v))
		}
	}
	b.html.WriteString(rest)
}

// AddIf writes a pattern with its one value, unless the value is empty.
func (b *Builder) AddIf(p pattern, value string) {
	if value != "" {
		b.Add(p, value)
	}
}

// Text writes text as text.
func (b *Builder) Text(text string) { b.html.WriteString(template.HTMLEscapeString(text)) }

// Prose writes text with its VM flags set as code, which also keeps a line from breaking at their dashes.
func (b *Builder) Prose(text string) {
	for {
		start := strings.Index(text, "-X")
		if start < 0 {
			b.Text(text)
			return
		}
		end := len(text)
		if n := strings.IndexAny(text[start:], " \t\n"); n >= 0 {
			end = start + n
		}
		flag := strings.TrimRight(text[start:end], `.,;:?!)"'`)
		if len(flag) > 3 && (start == 0 || strings.IndexByte(" \t\n(\"'", text[start-1]) >= 0) {
			b.Add(`{}<code class="option">{}</code>{}`, text[:start], flag, text[start+len(flag):end])
		} else {
			b.Text(text[:end])
		}
		text = text[end:]
	}
}

// Marked writes text with its byte ranges, which are in order, highlighted.
func (b *Builder) Marked(text string, marks [][2]int) {
	at := 0
	for _, m := range marks {
		if at <= m[0] && m[0] < m[1] && m[1] <= len(text) {
			b.Add("{}<mark>{}</mark>", text[at:m[0]], text[m[0]:m[1]])
			at = m[1]
		}
	}
	b.Text(text[at:])
}

// HTML returns what has been written.
func (b *Builder) HTML() template.HTML { return template.HTML(b.html.String()) }
