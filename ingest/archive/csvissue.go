package archive

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/jiracsv"
)

// A csvField says which columns fill a field of the REST API, and how.
type csvField struct {
	rest    string
	columns []string // as Jira Server and Jira Cloud name them
	shape   int
}

const (
	asText = iota
	asDate
	asName  // an object with a name, or null
	asNames // a list of those
	asWords
)

var csvFields = []csvField{
	{"summary", []string{"summary"}, asText},
	{"description", []string{"description"}, asText},
	{"environment", []string{"environment"}, asText},
	{"created", []string{"created"}, asDate},
	{"updated", []string{"updated"}, asDate},
	{"resolutiondate", []string{"resolved"}, asDate},
	{"reporter", []string{"reporter"}, asName},
	{"issuetype", []string{"issue type"}, asName},
	{"status", []string{"status"}, asName},
	{"resolution", []string{"resolution"}, asName},
	{"priority", []string{"priority"}, asName},
	{"security", []string{jiracsv.SecurityColumn}, asName},
	{"labels", []string{"labels"}, asWords},
	{"components", []string{"component/s", "components"}, asNames},
	{"versions", []string{"affects version/s", "affects versions"}, asNames},
	{"fixVersions", []string{"fix version/s", "fix versions"}, asNames},
	{"customfield_10000", custom("cpu"), asNames},
	{"customfield_10003", custom("introduced in build"), asName},
	{"customfield_10004", custom("introduced in version"), asName},
	{"customfield_10005", custom("os"), asNames},
	{"customfield_10006", custom("resolved in build"), asName},
	{"customfield_10008", custom("subcomponent"), asName},
	{"customfield_10100", custom("verification"), asName},
}

func custom(name string) []string { return []string{"custom field (" + name + ")", name} }

type (
	restIssue struct {
		Key    string                     `json:"key"`
		Fields map[string]json.RawMessage `json:"fields,omitempty"`
	}
	restName struct {
		Name string `json:"name"`
	}
	restComments struct {
		Total    int           `json:"total"`
		Comments []restComment `json:"comments"`
	}
	restComment struct {
		Author  restName `json:"author"`
		Body    string   `json:"body"`
		Created string   `json:"created,omitempty"`
	}
	restLink struct {
		Type    linkPhrases `json:"type"`
		Inward  *restIssue  `json:"inwardIssue,omitempty"`
		Outward *restIssue  `json:"outwardIssue,omitempty"`
	}
	linkPhrases struct {
		Inward  string `json:"inward"`
		Outward string `json:"outward"`
	}
)

// values returns nil if the export has none of the columns.
func (row csvRow) values(columns []string) []string {
	for _, name := range columns {
		if row[name] != nil {
			return row[name]
		}
	}
	return nil
}

// restIssue leaves out a field whose column the export lacks, since that is not known to be empty.
func (row csvRow) restIssue(order dateOrder) (data []byte, err error) {
	issue := restIssue{strings.ToUpper(cmp.Or(row[jiracsv.KeyColumn]...)), map[string]json.RawMessage{}}
	if ingest.Ref(issue.Key).Kind() != ingest.JiraIssue {
		return nil, fmt.Errorf("the row's issue key is %.40q; want one such as JDK-8317692", issue.Key)
	}
	for _, f := range csvFields {
		if values := row.values(f.columns); values != nil {
			if issue.Fields[f.rest], err = f.encode(values, order); err != nil {
				return nil, fmt.Errorf("%s: %w", f.columns[0], err)
			}
		}
	}
	if links := row.links(strings.HasPrefix(issue.Key, "JDK-")); links != nil {
		issue.Fields["issuelinks"], _ = json.Marshal(links)
	}
	if row["comment"] != nil {
		comments, err := row.comments(order)
		if err != nil {
			return nil, fmt.Errorf("comment: %w", err)
		}
		issue.Fields["comment"], _ = json.Marshal(restComments{len(comments), comments})
	}
	return json.Marshal(issue)
}

func (f csvField) encode(values []string, order dateOrder) (json.RawMessage, error) {
	switch {
	case len(values) == 0 || f.rest == "resolution" && strings.EqualFold(values[0], "Unresolved"):
		return json.RawMessage("null"), nil
	case f.shape == asText:
		return json.Marshal(values[0])
	case f.shape == asName:
		return json.Marshal(restName{values[0]})
	case f.shape == asWords:
		return json.Marshal(strings.Fields(strings.ReplaceAll(strings.Join(values, " "), ",", " ")))
	case f.shape == asDate:
		date, err := order.parse(values[0])
		if err != nil {
			return nil, err
		}
		return json.Marshal(date)
	}
	var names []restName
	for name := range strings.SplitSeq(strings.Join(values, ","), ",") {
		names = append(names, restName{strings.TrimSpace(name)})
	}
	return json.Marshal(names)
}

// A comment's cell is "05/Mar/24 10:00 AM;login;text".
var commentCellRE = regexp.MustCompile(`(?s)^([^;\n]*\d:\d\d[^;\n]{0,12}|\d+[-/.]\w+[-/.]\d+);([^;\n]{0,200});(.*)`)

func (row csvRow) comments(order dateOrder) (comments []restComment, err error) {
	comments = make([]restComment, len(row["comment"]))
	for i, cell := range row["comment"] {
		c := &comments[i]
		if m := commentCellRE.FindStringSubmatch(cell); m == nil {
			c.Body = cell
		} else if c.Created, err = order.parse(m[1]); err != nil {
			return nil, err
		} else {
			c.Author.Name, c.Body = m[2], m[3]
		}
	}
	return comments, nil
}

func (row csvRow) dates() []string {
	dates := slices.Concat(row["created"], row["updated"], row["resolved"])
	for _, cell := range row["comment"] {
		if m := commentCellRE.FindStringSubmatch(cell); m != nil {
			dates = append(dates, m[1])
		}
	}
	return dates
}

var linkColumnRE = regexp.MustCompile(`^(inward|outward) issue link \((.+)\)$`)

// The export names only a link's type. These are the phrases of JBS's types, and of Jira's own.
var linkTypes = map[string]linkPhrases{
	"backport":         {"backport of", "backported by"},
	"blocks":           {"is blocked by", "blocks"},
	"causes":           {"caused by", "causes"},
	"cloners":          {"is cloned by", "clones"},
	"csr":              {"csr of", "csr for"},
	"duplicate":        {"is duplicated by", "duplicates"},
	"problem/incident": {"is caused by", "causes"},
}

func (row csvRow) links(inJBS bool) (links []restLink) {
	for _, column := range slices.Sorted(maps.Keys(row)) {
		m := linkColumnRE.FindStringSubmatch(column)
		if m == nil {
			continue
		}
		phrases := cmp.Or(linkTypes[m[2]], linkPhrases{"relates to", "relates to"})
		if inJBS && m[2] == "duplicate" { // JBS's reads the same from both sides
			phrases.Inward = phrases.Outward
		}
		for _, key := range row[column] {
			link := restLink{Type: phrases, Outward: &restIssue{Key: key}}
			if m[1] == "inward" {
				link.Inward, link.Outward = link.Outward, nil
			}
			links = append(links, link)
		}
	}
	return links
}
