package polite

import (
	"regexp"
	"strings"
)

// Servers and proxies quote the request in their errors: whole, cut short or
// escaped. So any word that has this many of the token's characters in a row is hidden.
const tellingLength = 8

const hiddenToken = "[token]"

var tokenWordRE = regexp.MustCompile(`[\w+/=%\\.~-]+`)

func hideToken(text, token string) string {
	if token == "" {
		return text
	}
	return tokenWordRE.ReplaceAllStringFunc(strings.ReplaceAll(text, token, hiddenToken), func(word string) string {
		for i := 0; i+tellingLength <= len(token); i++ {
			if strings.Contains(word, token[i:i+tellingLength]) {
				return hiddenToken
			}
		}
		return word
	})
}

// Hide returns err with the service's token taken out of its text. Get applies
// it, and so must whoever makes an error from a response.
func (s Service) Hide(err error) error {
	if err == nil {
		return nil
	}
	return &hiddenError{hideToken(err.Error(), s.Token), err}
}

type hiddenError struct {
	text  string
	cause error
}

func (e *hiddenError) Error() string { return e.text }
func (e *hiddenError) Unwrap() error { return e.cause }
