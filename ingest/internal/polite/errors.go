package polite

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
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

// A PauseError says that the server wants no requests for longer than is worth waiting.
type PauseError struct{ Until time.Time }

func (e *PauseError) Error() string {
	return "rate limit spent; paused until " + e.Until.Local().Format("2006-01-02 15:04:05 MST")
}

// A StatusError is an answer other than 200.
type StatusError struct {
	Code    int
	Reason  string // the server's own words, where they are short
	limited bool   // a rate limit, whatever the code
}

func (e *StatusError) Error() string {
	text := fmt.Sprintf("HTTP %d %s", e.Code, http.StatusText(e.Code))
	if e.Reason != "" {
		text += fmt.Sprintf(": %q", e.Reason)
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
