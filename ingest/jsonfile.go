package ingest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/perflore/perflore/ingest/internal/jsonsplit"
)

// A jsonShape has the fields that tell what a JSON object is.
type jsonShape struct {
	githubShape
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
			more = yield(Record{}, line, sizeError("the JSON object", maxJSONPageSize))
		default:
			more = yield(Record{}, line, err) && (errors.Is(err, jsonsplit.ErrCutOff) || errors.Is(err, jsonsplit.ErrNotObject))
		}
		if !more {
			return
		}
	}
}

func yieldJSON(object []byte, line int, mayBePage bool, yield recordFunc) bool {
	if err := checkValues(object, ",", maxPageValues); err != nil {
		return yield(Record{}, line, err)
	}
	var shape jsonShape
	// A field of an unexpected type only means that the object is something else.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(object, &shape)); ok {
		return yield(Record{}, line, fmt.Errorf("bad JSON at byte %d of the object: %w", syntax.Offset, syntax))
	}
	if mayBePage && (shape.Issues != nil || shape.Items != nil) {
		return yieldJSONPage(append(shape.Issues, shape.Items...), line, yield)
	}
	format, err := shape.format()
	if err == nil && len(object) > maxRecordSize {
		err = sizeError("the issue", maxRecordSize)
	}
	if err != nil {
		return yield(Record{}, line, err)
	}
	return yield(Record{Format: format, Data: object}, line, nil)
}

func yieldJSONPage(elements []json.RawMessage, line int, yield recordFunc) bool {
	if len(elements) > maxPageIssues {
		return yield(Record{}, line, fmt.Errorf("the search page is %w of %d issues", errLimit, maxPageIssues))
	}
	for _, element := range elements {
		if !yieldJSON(element, line, false, yield) {
			return false
		}
	}
	return true
}

func (s *jsonShape) format() (Format, error) {
	switch {
	case s.Key != "" && s.Fields != nil:
		return JiraJSON, nil
	case s.topic() != "" && cmp.Or(s.HTMLURL, s.IssueURL, s.PullURL, s.State) != "":
		return GitHubJSON, nil
	case s.Message != "" || len(s.Errors) > 0:
		return "", fmt.Errorf("%w: the server said %.200q", errForeignJSON, s.Message+strings.Join(s.Errors, " "))
	}
	return "", errForeignJSON
}
