package ingest

import (
	"errors"
	"regexp"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/jiracsv"
)

const maxTitleRunes = 200

func parseText(r Record) ([]Post, error) {
	text := email.Trim(email.Text(r.Data))
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("it is empty")
	}
	p := Post{Key: hashKey("file:", text), Source: "file", List: listName(r.List), URL: r.URL, Date: r.Date}
	if !p.setFrontMatter(text) {
		p.setTitledText(text)
	}
	p.Body = email.Trim(undoArchive(p.Body))
	if jiracsv.HasSecuredRow(text) { // stores of format 1 have a whole export as one text
		p.Private = securityLevel
	}
	return []Post{p}, nil
}

var frontMatterRE = regexp.MustCompile(`^---\n((?:.*\n){1,40}?)---(?:\n|$)`)

// setFrontMatter reads a blog post, whose title is in a block of YAML at its top.
func (p *Post) setFrontMatter(text string) bool {
	m := frontMatterRE.FindStringSubmatch(text)
	if m == nil {
		return false
	}
	fields := map[string]string{}
	for line := range strings.Lines(m[1]) {
		name, value, _ := strings.Cut(line, ":")
		fields[strings.ToLower(name)] = strings.Trim(email.Line(value), `"'`)
	}
	if fields["title"] == "" {
		return false
	}
	p.Title, _ = shortTitle(fields["title"])
	p.Author, p.Date, p.Body, p.Markdown = fields["author"], email.ParseDate(fields["date"]), text[len(m[0]):], true
	return true
}

func (p *Post) setTitledText(text string) {
	first, rest, _ := strings.Cut(text, "\n")
	second, afterSecond, _ := strings.Cut(rest, "\n")
	second = strings.TrimSpace(second)
	underlined := len(second) >= 3 && strings.Trim(second, "=") == ""
	if underlined {
		rest = afterSecond
	}
	heading := strings.HasPrefix(first, "#") && strings.HasPrefix(strings.TrimLeft(first, "#"), " ")
	if heading {
		first = strings.TrimLeft(first, "#")
	}
	title, whole := shortTitle(email.Line(first))
	body, signed := p.cutByline(email.Trim(rest))
	// A first line that runs on into the text may be a table's header, or half a sentence.
	if !signed && (!whole || second != "" && !underlined) {
		body, heading = text, false
	}
	p.Title, p.Body = title, body
	p.Markdown = heading || underlined || strings.Contains(text, "\n```")
}

func shortTitle(line string) (title string, whole bool) {
	n := 0
	for i := range line {
		if n++; n > maxTitleRunes {
			if space := strings.LastIndexByte(line[:i], ' '); space > i/2 {
				i = space
			}
			return line[:i] + "…", false
		}
	}
	return line, true
}

var (
	// [Ada Example], and not [INFO] or [0.012s][info][gc]
	authorLineRE = regexp.MustCompile(`^\[(\p{Lu}[\p{L}.'’-]*\p{Ll}[\p{L}.'’-]*(?: [\p{L}.'’-]+){0,4}|\p{Lu}[\p{L}.]*(?: \p{Lu}[\p{L}.'’-]*\p{Ll}){1,4}|\p{Lo}[\p{Lo} ]+)\][ \t]*(?:\n|$)`)
	// As copied from a Pipermail page: name, address and date.
	pipermailBylineRE = regexp.MustCompile(`^(.{1,80}?)\s+([\w.+-]+(?: at |@)[\w.-]+)[ \t]*\n\s*(.{20,40})(?:\n|$)`)
)

// cutByline takes the author and date from the lines under the title.
func (p *Post) cutByline(text string) (body string, found bool) {
	if m := authorLineRE.FindStringSubmatch(text); m != nil {
		p.Author = m[1]
		return text[len(m[0]):], true
	}
	if m := pipermailBylineRE.FindStringSubmatch(text); m != nil {
		if date := email.ParseDate(m[3]); !date.IsZero() {
			p.Author, p.Address, p.Date = email.Line(m[1]), email.Address(m[2]), date
			return text[len(m[0]):], true
		}
	}
	return text, false
}
