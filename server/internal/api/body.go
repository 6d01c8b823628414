package api

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/perflore/perflore/server/internal/public"
)

// textField names the field of a route's JSON body that a plain text stands for.
func textField(path string) string {
	if path == prefix+"/diff" {
		return "a"
	}
	return "text"
}

// takingPlainText lets a log be posted as it is, since a shell cannot easily put one into JSON.
func takingPlainText(field string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		declared := r.Header.Get("Content-Type")
		switch mediaType, _, _ := mime.ParseMediaType(declared); {
		case declared == "" || mediaType == "application/json":
			next(w, r)
		case mediaType == "text/plain":
			body, err := asJSON(field, r.Body)
			if refusal, ok := errors.AsType[public.Refusal](err); ok {
				Refuse(w, refusal)
				return
			}
			r.Header.Set("Content-Type", "application/json")
			r.Body, r.ContentLength = io.NopCloser(body), int64(body.Len())
			next(w, r)
		default:
			Refuse(w, public.Refusal{Status: http.StatusUnsupportedMediaType, Message: fmt.Sprintf(
				`send the text itself with "Content-Type: text/plain", or {%q: ...} as application/json, and not %.100q`,
				field, declared)})
		}
	}
}

// asJSON fails only with a [public.Refusal].
func asJSON(field string, plain io.Reader) (*bytes.Buffer, error) {
	decoded := transform.NewReader(plain, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, public.MaxText+1))
	if len(text) > public.MaxText {
		return nil, public.ErrTooLong
	}
	var body bytes.Buffer
	if err = errors.Join(err, writeJSON(&body, map[string]string{field: string(text)})); err != nil {
		return nil, public.BadRequest("the text did not arrive whole: %v", err)
	}
	return &body, nil
}

func documentPlainText(op *huma.Operation) {
	op.RequestBody.Content["text/plain"] = &huma.MediaType{Schema: &huma.Schema{
		Type: huma.TypeString, Description: "the value of `" + textField(op.Path) + "`, in UTF-8",
	}}
}
