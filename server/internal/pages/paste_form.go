package pages

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/perflore/perflore/index/redact"
	"github.com/perflore/perflore/server/internal/public"
)

// A pasteForm is what the reader sent. With one side, that is the Candidate.
type pasteForm struct {
	Baseline, Candidate pastedSide
	JDK, Package        string
}

// A pastedSide is a text, or a file that stands in its place.
type pastedSide struct {
	Text           string
	file, fileName string
}

func (s pastedSide) data() string {
	if s.file != "" {
		return s.file
	}
	return s.Text
}

func (s pastedSide) name(otherwise string) string {
	if s.file != "" && s.fileName != "" {
		return redact.Text(s.fileName)
	}
	return otherwise
}

func (s pastedSide) empty() bool { return strings.TrimSpace(s.data()) == "" }

func readPasteForm(r *http.Request) (pasteForm, error) {
	values, err := formValues(r)
	if errors.As(err, new(*http.MaxBytesError)) {
		return pasteForm{}, public.ErrTooLong
	} else if err != nil {
		return pasteForm{}, public.BadRequest("the form could not be read: %v", err)
	}
	side := func(name string) pastedSide {
		text := strings.ReplaceAll(values.Get(name), "\r\n", "\n")
		return pastedSide{text, values.Get(name + "_file"), values.Get(name + "_file" + fileNameSuffix)}
	}
	f := pasteForm{
		Baseline: side("baseline"), Candidate: side("text"),
		JDK: strings.TrimSpace(values.Get("jdk")), Package: strings.TrimSpace(values.Get("package")),
	}
	if values.Has("swap") && !f.Baseline.empty() || f.Candidate.empty() {
		f.Baseline, f.Candidate = f.Candidate, f.Baseline
	}
	return f, nil
}

const fileNameSuffix = "_name"

// formValues keeps files in memory, where ParseMultipartForm could spill them to disk.
func formValues(r *http.Request) (url.Values, error) {
	parts, err := r.MultipartReader()
	if err != nil {
		err = r.ParseForm()
		return r.PostForm, err
	}
	const mostFields = 16
	values := url.Values{}
	for range mostFields {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		data, err := unpacked(part)
		if err != nil {
			return nil, err
		}
		values.Set(part.FormName(), string(data))
		values.Set(part.FormName()+fileNameSuffix, part.FileName())
	}
	return nil, errors.New("it has too many fields")
}

// unpacked reads a field. Of a gzipped file it unpacks no more than shows it to be too long.
func unpacked(field io.Reader) ([]byte, error) {
	data, err := io.ReadAll(field)
	if err != nil || !bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return data, err
	}
	packed, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(packed, public.MaxText+1))
}
