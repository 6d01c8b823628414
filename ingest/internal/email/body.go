package email

import (
	"bytes"
	"fmt"
	"iter"
	"path"
	"strings"

	"github.com/emersion/go-message"

	"github.com/perflore/perflore/ingest/internal/htmltext"
)

// The limits on a message's structure.
const (
	maxNesting        = 20      // multiparts and forwarded messages within each other
	maxParts          = 1000    // in all of one message
	maxAttachmentSize = 8 << 20 // a longer text attachment is named but not read
)

// An Attachment is a file sent with a message. Text is empty unless it is text.
type Attachment struct {
	Name, Text string
}

// Content returns what the sender wrote and attached. A broken part gives what
// can be read of it; only a message past a limit is an error.
func Content(h *Header, body []byte) (text string, attachments []Attachment, err error) {
	if h.ContentType == "" && h.Encoding == "" {
		return Text(body), nil, nil
	}
	c := content{parts: new(int)}
	err = c.add(h.mime(), body, 0)
	return c.text(), c.attachments, err
}

func (h *Header) mime() (mh message.Header) {
	mh.Set("Content-Type", h.ContentType)
	mh.Set("Content-Transfer-Encoding", h.Encoding)
	mh.Set("Content-Disposition", h.Disposition)
	return mh
}

type content struct {
	plain       []string
	html        []string // used only if plain is blank
	attachments []Attachment
	parts       *int
}

func (c *content) text() string {
	if len(c.plain) > 0 {
		return strings.Join(c.plain, "\n\n")
	}
	return htmltext.Mail(strings.Join(c.html, "<p>"))
}

func (c *content) add(h message.Header, raw []byte, depth int) error {
	if depth > maxNesting {
		return fmt.Errorf("MIME parts are nested over the limit of %d deep", maxNesting)
	}
	if *c.parts++; *c.parts > maxParts {
		return fmt.Errorf("the message is over the limit of %d MIME parts", maxParts)
	}
	kind, params := mediaType(h)
	if strings.HasPrefix(kind, "multipart/") {
		return c.addMultipart(kind, params["boundary"], raw, depth)
	}
	name := fileName(h, params)
	switch {
	case strings.Contains(kind, "signature") || strings.HasSuffix(kind, "vcard"):
	case kind == "message/rfc822":
		return c.addForwarded(decode(h, raw), depth)
	case kind == "text/html" && (name == "" || name == "attachment.html" || name == "attachment.htm"):
		c.html = append(c.html, Text(decode(h, raw)))
	case kind == "text/plain" && name == "":
		c.addPlain(Text(decode(h, raw)), params)
	default:
		c.attachments = append(c.attachments, attachment(h, kind, name, raw))
	}
	return nil
}

func (c *content) addPlain(text string, params map[string]string) {
	if strings.EqualFold(params["format"], "flowed") {
		text = unflow(text, strings.EqualFold(params["delsp"], "yes"))
	}
	if text = Trim(text); text == "" {
		return
	}
	// Mailman adds its footer as a part, which must not pass for the text of HTML mail.
	if len(c.plain) == 0 && len(c.html) > 0 && strings.HasPrefix(text, footerRule) {
		c.plain = append(c.plain, c.text())
	}
	c.plain = append(c.plain, text)
}

func (c *content) addMultipart(kind, boundary string, raw []byte, depth int) error {
	before, found := len(c.plain), false
	for part := range parts(raw, boundary) {
		if found = true; kind == "multipart/alternative" && len(c.plain) > before {
			break
		}
		h, body := Split(part)
		if err := c.add(h.mime(), body, depth+1); err != nil {
			return err
		}
	}
	if !found { // the boundary never came, so all of it is text
		c.addPlain(Text(raw), nil)
	}
	return nil
}

// parts yields the parts of a multipart body. go-message's reader gives up at
// the first part with a malformed header, and puts no limit on that header.
func parts(body []byte, boundary string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		delimiter := []byte("--" + boundary)
		start, end := -1, 0
		for line := range bytes.Lines(body) {
			end += len(line)
			rest, ok := bytes.CutPrefix(line, delimiter)
			rest, last := bytes.CutPrefix(rest, []byte("--"))
			if !ok || boundary == "" || len(bytes.TrimSpace(rest)) > 0 {
				continue
			}
			if start >= 0 && !yield(body[start:end-len(line)]) || last {
				return
			}
			start = end
		}
		if start >= 0 {
			yield(body[start:])
		}
	}
}

func (c *content) addForwarded(data []byte, depth int) error {
	h, body := Split(data)
	inner := content{parts: c.parts}
	if err := inner.add(h.mime(), body, depth+1); err != nil {
		return err
	}
	text := fmt.Sprintf("From: %s\nSubject: %s\n\n%s", Decode(h.From), Decode(h.Subject), inner.text())
	c.attachments = append(append(c.attachments, Attachment{"forwarded message", text}), inner.attachments...)
	return nil
}

func mediaType(h message.Header) (string, map[string]string) {
	kind, params, err := h.ContentType()
	if err != nil {
		kind, _, _ = strings.Cut(strings.ToLower(kind), ";")
	}
	if kind = strings.TrimSpace(kind); !strings.Contains(kind, "/") {
		kind = "text/plain"
	}
	return kind, params
}

func fileName(h message.Header, typeParams map[string]string) string {
	if _, params, _ := h.ContentDisposition(); params["filename"] != "" {
		return Line(params["filename"])
	}
	return Line(typeParams["name"])
}

// decode undoes the transfer encoding and charset, as far as they are known and intact.
func decode(h message.Header, raw []byte) []byte {
	entity, _ := message.New(h, bytes.NewReader(raw))
	var buf bytes.Buffer
	buf.Grow(len(raw) + bytes.MinRead)
	_, err := buf.ReadFrom(entity.Body)
	if err != nil && (buf.Len() == 0 || !strings.EqualFold(h.Get("Content-Transfer-Encoding"), "base64")) {
		return raw // still legible, and whole
	}
	return buf.Bytes()
}

// attachment goes by content, since mailers call any .log or .java an octet stream.
func attachment(h message.Header, kind, name string, raw []byte) Attachment {
	a := Attachment{Name: name}
	if name == "" {
		a.Name = Line(kind)
	}
	switch major, _ := path.Split(kind); major {
	case "image/", "audio/", "video/":
		return a
	}
	if data := decode(h, raw); !strings.HasSuffix(kind, "pdf") && !strings.HasSuffix(kind, "postscript") {
		a.Text = AttachmentText(data)
	}
	if kind == "text/html" {
		a.Text = htmltext.Mail(a.Text)
	}
	return a
}

// AttachmentText returns the text of an attached file, nothing for a binary
// one, and a note for one that is too long.
func AttachmentText(data []byte) string {
	if IsBinary(data) {
		return ""
	}
	if len(data) > maxAttachmentSize {
		return fmt.Sprintf("(not read: over the limit of %d MiB)", maxAttachmentSize>>20)
	}
	return Trim(Text(data))
}
