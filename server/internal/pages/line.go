package pages

import (
	"html/template"
	"regexp"
	"strings"

	"github.com/perflore/perflore/server/internal/markup"
)

// marked writes a title or a snippet with its highlights.
func marked(text string, marks [][2]int) template.HTML {
	var b markup.Builder
	b.Marked(text, marks)
	return tidy(b.HTML())
}

// prose writes a sentence with its flags as code.
func prose(text string) template.HTML {
	var b markup.Builder
	b.Prose(strings.ReplaceAll(text, "`", ""))
	return tidy(b.HTML())
}

var bugKeyRE = regexp.MustCompile(`\bJDK-\d{7}\b`)

// tidy drops Markdown's backticks, which a cut may have left unpaired, and keeps each bug's key on one line.
func tidy(line template.HTML) template.HTML {
	return template.HTML(bugKeyRE.ReplaceAllString(strings.ReplaceAll(string(line), "`", ""), `<span class="nowrap">$0</span>`))
}
