package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/emersion/go-mbox"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/limit"
	"github.com/perflore/perflore/ingest/internal/mboxguard"
)

var (
	errNotMbox   = errors.New(`not an mbox: no "From " line opens a message`)
	errStrayText = errors.New("the text before the first message is not mail, and was left out")
)

// ReadMbox yields the messages of a decompressed mbox. It goes on after a
// message that is too large ([limit.Err]). An error from r ends it, and the
// message that was being read is not yielded.
func ReadMbox(r io.Reader, list, url string) iter.Seq2[ingest.Record, error] {
	return func(yield func(ingest.Record, error) bool) {
		splitMbox(r, func(rec ingest.Record, line int, err error) bool {
			if err != nil {
				return yield(ingest.Record{}, fmt.Errorf("line %d: %w", line, err))
			}
			rec.List, rec.URL = list, url
			return yield(rec, nil)
		})
	}
}

// A recordFunc receives a record, or an error, with the line where it starts.
// It returns false to stop the reading.
type recordFunc func(rec ingest.Record, line int, err error) bool

func splitMbox(r io.Reader, yield recordFunc) {
	guard := mboxguard.New(r)
	messages := mbox.NewReader(guard)
	var buf bytes.Buffer
	for first := true; ; first = false {
		message, err := messages.NextMessage()
		if errors.Is(err, io.EOF) {
			if first && guard.Stray() {
				yield(ingest.Record{}, 1, errNotMbox)
			}
			return
		}
		if err == nil && first && guard.Stray() && !yield(ingest.Record{}, 1, errStrayText) {
			return
		}
		sep := guard.Next()
		if err == nil {
			buf.Reset()
			_, err = buf.ReadFrom(io.LimitReader(message, limit.RecordSize+1))
		}
		if err != nil {
			yield(ingest.Record{}, sep.Line, err)
			return
		}
		rec := ingest.Record{Format: ingest.Mail, Date: sep.Date}
		if buf.Len() > limit.RecordSize {
			err = limit.SizeError("the message", limit.RecordSize)
		} else {
			rec.Data = unixMessage(buf.Bytes())
		}
		if !yield(rec, sep.Line, err) {
			return
		}
	}
}

// unixMessage copies a message from go-mbox, which ends every line with CRLF
// and keeps some of the blank lines before a separator.
func unixMessage(crlf []byte) []byte {
	crlf = bytes.TrimRight(crlf, "\r\n")
	data := make([]byte, 0, len(crlf)+1)
	for line := range bytes.Lines(crlf) {
		if line[len(line)-1] == '\n' {
			line = line[:max(0, len(line)-2)]
		}
		data = append(append(data, line...), '\n')
	}
	return data
}
