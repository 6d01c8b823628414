package archive

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/jsonsplit"
	"github.com/perflore/perflore/ingest/internal/limit"
)

// A jsonShape has the fields that tell what a JSON object is.
type jsonShape struct {
	HTMLURL  string `json:"html_url"`
	URL      string `json:"url"`
	IssueURL string `json:"issue_url"`
	PullURL  string `json:"pull_request_url"`
	State    string `json:"state"`
	Title    string `json:"title"`
	Number   int    `json:"number"`

	Key    string            `json:"key"`
	Fields *struct{}         `json:"fields"`
	Issues []json.RawMessage `json:"issues"` // a page of Jira's search
	Items  []json.RawMessage `json:"items"`  // a page of GitHub's

	Message string   `json:"message"` // an error response of GitHub
	Errors  []string `json:"errorMessages"`
}

var errForeignJSON = errors.New("not a Jira or GitHub issue or comment")

// splitJSON yields the issues and comments in a stream of JSON.
func splitJSON(in *bufio.Reader, yield recordFunc) {
	objects := jsonsplit.New(in, maxJSONPageSize)
	for {
		object, line, err := objects.Next()
		more := false
		switch {
		case errors.Is(err, io.EOF):
		case err == nil:
			more = yieldJSON(object, line, true, yield)
		case errors.Is(err, jsonsplit.ErrTooLarge):
			more = yield(ingest.Record{}, line, limit.SizeError("the JSON object", maxJSONPageSize))
		default:
			more = yield(ingest.Record{}, line, err) && (errors.Is(err, jsonsplit.ErrCutOff) || errors.Is(err, jsonsplit.ErrNotObject))
		}
		if !more {
			return
		}
	}
}

func yieldJSON(object []byte, line int, mayBePage bool, yield recordFunc) bool {
	if err := limit.CheckValues(object, ",", maxPageValues); err != nil {
		return yield(ingest.Record{}, line, err)
	}
	var shape jsonShape
	// A field of an unexpected type only means that the object is something else.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(object, &shape)); ok {
		return yield(ingest.Record{}, line, fmt.Errorf("bad JSON at byte %d of the object: %w", syntax.Offset, syntax))
	}
	if mayBePage && (shape.Issues != nil || shape.Items != nil) {
		return yieldJSONPage(append(shape.Issues, shape.Items...), line, yield)
	}
	if shape.isFromGH() {
		return yieldGH(object, line, yield)
	}
	format, err := shape.format()
	if err == nil && len(object) > limit.RecordSize {
		err = limit.SizeError("the issue", limit.RecordSize)
	}
	if err != nil {
		return yield(ingest.Record{}, line, err)
	}
	return yield(ingest.Record{Format: format, Data: object}, line, nil)
}

func yieldJSONPage(elements []json.RawMessage, line int, yield recordFunc) bool {
	if len(elements) > maxPageIssues {
		return yield(ingest.Record{}, line, fmt.Errorf("the search page is %w of %d issues", limit.Err, maxPageIssues))
	}
	for _, element := range elements {
		if !yieldJSON(element, line, false, yield) {
			return false
		}
	}
	return true
}

func (s *jsonShape) format() (ingest.Format, error) {
	switch {
	case s.Key != "" && s.Fields != nil:
		return ingest.JiraJSON, nil
	case slices.ContainsFunc([]string{s.HTMLURL, s.IssueURL, s.PullURL, s.URL}, isGitHubIssue) &&
		cmp.Or(s.HTMLURL, s.IssueURL, s.PullURL, s.State) != "":
		return ingest.GitHubJSON, nil
	case s.Message != "" || len(s.Errors) > 0:
		return "", fmt.Errorf("%w: the server said %.200q", errForeignJSON, s.Message+strings.Join(s.Errors, " "))
	}
	return "", errForeignJSON
}

// isFromGH tells the output of gh by its one URL, which is the page's and not the API's.
func (s *jsonShape) isFromGH() bool {
	if cmp.Or(s.HTMLURL, s.IssueURL, s.PullURL, s.Key) != "" {
		return false
	}
	return s.URL == "" && s.Number != 0 && s.Title != "" || isGitHubIssue(s.URL) && !strings.Contains(s.URL, "/repos/")
}

func isGitHubIssue(link string) bool {
	key, _ := ingest.RefKey(link)
	return ingest.Ref(key).Kind() == ingest.GitHubIssue
}
