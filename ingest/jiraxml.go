package ingest

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/htmltext"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// An rssItem is an issue in Jira's XML view. Its long texts are HTML.
type rssItem struct {
	Key         string       `xml:"key"`
	Link        string       `xml:"link"`
	Summary     string       `xml:"summary"`
	Description string       `xml:"description"`
	Environment string       `xml:"environment"`
	Type        string       `xml:"type"`
	Priority    string       `xml:"priority"`
	Status      string       `xml:"status"`
	Resolution  string       `xml:"resolution"`
	Reporter    rssUser      `xml:"reporter"`
	Assignee    rssUser      `xml:"assignee"`
	Labels      []string     `xml:"labels>label"`
	Created     string       `xml:"created"`
	Updated     string       `xml:"updated"`
	Resolved    string       `xml:"resolved"`
	Versions    []string     `xml:"version"`
	FixVersions []string     `xml:"fixVersion"`
	Components  []string     `xml:"component"`
	Security    string       `xml:"security"`
	Comments    []rssComment `xml:"comments>comment"`
	// Nobody asks for these by name, so they mark the whole view.
	Votes    *struct{} `xml:"votes"`
	Watches  *struct{} `xml:"watches"`
	Subtasks *struct{} `xml:"subtasks"`

	LinkTypes []struct {
		Sides []struct { // <outwardlinks> and <inwardlinks>
			Phrase string   `xml:"description,attr"`
			Keys   []string `xml:"issuelink>issuekey"`
		} `xml:",any"`
	} `xml:"issuelinks>issuelinktype"`
	CustomFields []struct {
		ID     string   `xml:"id,attr"`
		Values []string `xml:"customfieldvalues>customfieldvalue"`
	} `xml:"customfields>customfield"`
}

type rssComment struct {
	ID      string     `xml:"id,attr"`
	Author  string     `xml:"author,attr"`
	Created string     `xml:"created,attr"`
	Body    string     `xml:",chardata"`
	Others  []xml.Attr `xml:",any,attr"`
}

func (c *rssComment) remark() jiraRemark {
	remark := jiraRemark{id: c.ID, login: c.Author, body: htmltext.Jira(c.Body), created: email.ParseDate(c.Created)}
	for _, attr := range c.Others {
		if strings.HasSuffix(strings.ToLower(attr.Name.Local), "level") { // "rolelevel" or "grouplevel"
			remark.restriction = cmp.Or(remark.restriction, attr.Value)
		}
	}
	return remark
}

type rssUser struct {
	Login string `xml:"username,attr"`
	Name  string `xml:",chardata"`
}

func parseJiraXML(r Record) ([]Post, error) {
	if err := limit.CheckValues(r.Data, "<", maxRecordValues); err != nil {
		return nil, err
	}
	var item rssItem
	if err := decodeXML(r.Data, &item); err != nil {
		return nil, err
	}
	j := item.report()
	j.site = cmp.Or(j.site, r.URL)
	j.self, j.security = j.site, email.Line(item.Security)
	j.absent, j.allComments = item.absent(r.Data)
	for _, field := range item.CustomFields {
		j.setCustomField(field.ID, trimmedValues(field.Values))
	}
	return j.posts()
}

func decodeXML(data []byte, into any) error {
	decoder := xml.NewDecoder(bytes.NewReader(legalXML(withoutIndent(data))))
	decoder.Entity = xml.HTMLEntity
	return decoder.Decode(into)
}

// absent returns the fields that the item leaves out. The whole view has no
// element for most empty fields; an export of chosen fields has none for the others.
func (item *rssItem) absent(data []byte) (absent fieldSet, allComments bool) {
	if item.Subtasks != nil && (item.Votes != nil || item.Watches != nil) {
		return 0, true
	}
	var elements struct {
		All []struct{ XMLName xml.Name } `xml:",any"`
	}
	_ = decodeXML(data, &elements) // it has been read once already
	has := map[string]bool{}
	for _, e := range elements.All {
		has[e.XMLName.Local] = true
	}
	for _, f := range item.CustomFields {
		has[f.ID] = true
	}
	return fieldsWhere(func(f *field) bool { return !has[f.xml] }), has["comments"]
}

// withoutIndent drops the white space between tags, which is half of Jira's XML
// and as slow to decode as any other text.
func withoutIndent(data []byte) []byte {
	out := make([]byte, 0, len(data))
	for {
		text, rest, found := bytes.Cut(data, []byte(">"))
		if !found || bytes.Contains(text, []byte("<![CDATA[")) && !bytes.HasSuffix(text, []byte("]]")) {
			return append(out, data...)
		}
		out, data = append(append(out, text...), '>'), rest
		if next := bytes.TrimLeft(rest, " \t\r\n"); bytes.HasPrefix(next, []byte("<")) {
			data = next
		}
	}
}

var controlReferenceRE = regexp.MustCompile(`&#(?:0*(?:[0-8]|1[124-9]|2\d|3[01])|x0*(?i:[0-8bcef]|1[\da-f]));`)

// legalXML blanks, in place, the control characters of pasted logs, which Jira lets through.
func legalXML(data []byte) []byte {
	for i, c := range data {
		if c < ' ' && c != '\n' && c != '\t' && c != '\r' {
			data[i] = ' '
		}
	}
	if !utf8.Valid(data) {
		data = []byte(email.Text(data))
	}
	if bytes.Contains(data, []byte("&#")) {
		data = controlReferenceRE.ReplaceAll(data, []byte(" "))
	}
	return data
}

func (item *rssItem) report() *jiraReport {
	j := &jiraReport{
		Issue: Issue{
			Key:         item.Key,
			Type:        email.Line(item.Type),
			Status:      email.Line(item.Status),
			Priority:    email.Line(item.Priority),
			Components:  trimmedValues(item.Components),
			Labels:      trimmedValues(item.Labels),
			Affects:     trimmedValues(item.Versions),
			FixVersions: trimmedValues(item.FixVersions),
			Resolved:    email.ParseDate(item.Resolved),
		},
		rank:        rankJiraXML,
		summary:     item.Summary,
		description: htmltext.Jira(item.Description),
		environment: htmltext.Jira(item.Environment),
		reporter:    item.Reporter.Name,
		created:     email.ParseDate(item.Created),
		updated:     email.ParseDate(item.Updated),
	}
	if resolution := email.Line(item.Resolution); resolution != "Unresolved" {
		j.Resolution = resolution
	}
	if site, _, ok := strings.Cut(strings.TrimSpace(item.Link), "/browse/"); ok {
		j.site = site
	}
	for _, linkType := range item.LinkTypes {
		for _, side := range linkType.Sides {
			for _, key := range side.Keys {
				j.addLink(side.Phrase, key, "")
			}
		}
	}
	// Comments name only a login. The item has display names for two people.
	names := map[string]string{item.Reporter.Login: item.Reporter.Name, item.Assignee.Login: item.Assignee.Name}
	delete(names, "")
	for _, c := range item.Comments {
		remark := c.remark()
		remark.author = names[c.Author]
		j.remarks = append(j.remarks, remark)
	}
	return j
}

func trimmedValues(values []string) (kept []string) {
	for _, v := range values {
		if v = email.Line(v); v != "" {
			kept = append(kept, v)
		}
	}
	return kept
}
