package ingest

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/htmltext"
)

// An rssItem is an issue in Jira's XML view. Its long texts are HTML.
type rssItem struct {
	Key         string   `xml:"key"`
	Link        string   `xml:"link"`
	Summary     string   `xml:"summary"`
	Description string   `xml:"description"`
	Environment string   `xml:"environment"`
	Type        string   `xml:"type"`
	Priority    string   `xml:"priority"`
	Status      string   `xml:"status"`
	Resolution  string   `xml:"resolution"`
	Reporter    rssUser  `xml:"reporter"`
	Assignee    rssUser  `xml:"assignee"`
	Labels      []string `xml:"labels>label"`
	Created     string   `xml:"created"`
	Updated     string   `xml:"updated"`
	Resolved    string   `xml:"resolved"`
	Versions    []string `xml:"version"`
	FixVersions []string `xml:"fixVersion"`
	Components  []string `xml:"component"`
	Comments    []struct {
		ID      string `xml:"id,attr"`
		Author  string `xml:"author,attr"`
		Created string `xml:"created,attr"`
		Body    string `xml:",chardata"`
	} `xml:"comments>comment"`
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

type rssUser struct {
	Login string `xml:"username,attr"`
	Name  string `xml:",chardata"`
}

func parseJiraXML(r Record) ([]Post, error) {
	if err := checkValues(r.Data, "<", maxRecordValues); err != nil {
		return nil, err
	}
	var item rssItem
	decoder := xml.NewDecoder(bytes.NewReader(legalXML(r.Data)))
	decoder.Entity = xml.HTMLEntity
	if err := decoder.Decode(&item); err != nil {
		return nil, err
	}
	j := item.report()
	j.site = cmp.Or(j.site, r.URL)
	for _, field := range item.CustomFields {
		if j.hasJBSFields() {
			j.setCustomField(field.ID, trimmedValues(field.Values))
		}
	}
	return j.posts()
}

// legalXML blanks the control characters of pasted logs, which Jira lets through.
func legalXML(data []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' && r != '\r' || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, data)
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
				j.addLink(side.Phrase, key)
			}
		}
	}
	// Comments name only a login. The item has display names for two people.
	names := map[string]string{item.Reporter.Login: item.Reporter.Name, item.Assignee.Login: item.Assignee.Name}
	delete(names, "")
	for _, c := range item.Comments {
		j.remarks = append(j.remarks, jiraRemark{id: c.ID, login: c.Author, author: names[c.Author], body: htmltext.Jira(c.Body), created: email.ParseDate(c.Created)})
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

// splitJiraXML yields each <item> of a feed. It only looks for those tags, so
// that an item that is malformed does not take the later ones with it.
func splitJiraXML(in *bufio.Reader, yield recordFunc) {
	var (
		item          []byte
		inItem, cdata bool
		inFeed        bool
		line, start   = 1, 0
	)
	for {
		piece, err := in.ReadSlice('<')
		line += bytes.Count(piece, []byte("\n"))
		if inItem && len(item) <= maxRecordSize {
			item = append(item, piece...)
		}
		cdata = cdata && !bytes.Contains(piece, []byte("]]>"))
		if errors.Is(err, bufio.ErrBufferFull) || err == nil && cdata {
			continue
		}
		if errors.Is(err, io.EOF) {
			if !inItem && !inFeed {
				return
			}
			err = errors.New("the XML is cut off")
		}
		if err != nil {
			yield(Record{}, line, err)
			return
		}
		switch next, _ := in.Peek(len("![CDATA[")); {
		case string(next) == "![CDATA[":
			cdata = true
		case opensWithTag(next, "item"):
			if inItem && !yield(Record{}, start, errors.New("the <item> is not closed")) {
				return
			}
			item, inItem, start = append(item[:0], '<'), true, line
		case opensWithTag(next, "/item") && inItem:
			inItem = false
			if !yieldItem(append(item, "/item>"...), start, yield) {
				return
			}
		case opensWithTag(next, "rss"), opensWithTag(next, "/rss"):
			inFeed = next[0] != '/'
		}
	}
}

func opensWithTag(text []byte, name string) bool {
	return len(text) > len(name) && string(text[:len(name)]) == name && (text[len(name)] == '>' || text[len(name)] <= ' ')
}

func yieldItem(item []byte, line int, yield recordFunc) bool {
	if len(item) > maxRecordSize {
		return yield(Record{}, line, sizeError("the issue", maxRecordSize))
	}
	return yield(Record{Format: JiraXML, Data: bytes.Clone(item)}, line, nil)
}
