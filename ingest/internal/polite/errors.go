package polite

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
)

// The ways in which a request fails without a status to blame.
var (
	ErrUnreachable = errors.New("cannot reach")
	ErrOtherHost   = errors.New("refused to leave the configured host")
	ErrTimeout     = errors.New("timed out")
	ErrCutOff      = errors.New("the response was cut off")
	ErrTooLarge    = errors.New("the response is too large")
)

// maxErrorBytes is how much of an error page is looked at.
const maxErrorBytes = 64 << 10

// A PauseError says that the server wants no requests for longer than is worth waiting.
type PauseError struct{ Until time.Time }

func (e *PauseError) Error() string {
	return "rate limit spent; paused until " + e.Until.Local().Format("2006-01-02 15:04:05 MST")
}

// A StatusError is an answer other than 200.
type StatusError struct {
	Code    int
	Reason  string // the server's own words, where they are short
	page    string // where it came from, if there are no such words
	limited bool   // a rate limit, whatever the code
}

func (e *StatusError) Error() string {
	text := fmt.Sprintf("HTTP %d %s", e.Code, http.StatusText(e.Code))
	if e.Reason != "" {
		text += fmt.Sprintf(": %q", e.Reason)
	}
	if e.page != "" {
		text += " (" + e.page + ")"
	}
	return text
}

func (e *StatusError) passing() bool {
	return e.limited || e.Code == http.StatusRequestTimeout || e.Code >= 500
}

// Refused reports whether err is one of these statuses, and not because of a rate limit.
func Refused(err error, codes ...int) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && !status.limited && slices.Contains(codes, status.Code)
}

// Forbids reports whether err is a 403 from the API itself, which explains it,
// and not a front proxy's page, which says nothing about what was asked for.
func Forbids(err error) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && Refused(err, http.StatusForbidden) && status.Reason != ""
}

// reason finds the explanation in GitHub's, Jira's or HyperKitty's error body.
func reason(body []byte, token string) string {
	var doc struct {
		Message       string   `json:"message"`
		ErrorMessages []string `json:"errorMessages"`
		// GitHub says "Validation Failed", and here why. Jira has an object under this name.
		Errors json.RawMessage `json:"errors"`
	}
	text := string(body)
	if json.Unmarshal(body, &doc) == nil {
		text = doc.Message + strings.Join(doc.ErrorMessages, " ")
		var details []struct{ Message string }
		_ = json.Unmarshal(doc.Errors, &details)
		for _, d := range details {
			text += ": " + d.Message
		}
	}
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "<") {
		return ""
	}
	return fmt.Sprintf("%.300s", hideToken(text, token))
}

var pageTitleRE = regexp.MustCompile(`(?i)<(?:title|h1)\b[^>]*>\s*([^<\s][^<]*)`)

// describePage says where an unexpected body came from, and what it calls itself. A query would be too long.
func describePage(from *url.URL, body []byte, token string) string {
	text := "from " + (&url.URL{Scheme: from.Scheme, Host: from.Host, Path: from.Path}).String()
	if m := pageTitleRE.FindSubmatch(body[:min(len(body), maxErrorBytes)]); m != nil {
		title := strings.Join(strings.Fields(html.UnescapeString(string(m[1]))), " ")
		text += fmt.Sprintf(", a page titled %.100q", hideToken(title, token))
	}
	return text
}
