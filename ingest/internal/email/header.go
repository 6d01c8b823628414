// Package email reads one message as archives really hold it: with malformed
// headers, broken MIME, and the damage that Pipermail and HyperKitty do.
package email

import (
	"bytes"
	"io"
	"mime"
	"strings"
	"unicode"

	"github.com/emersion/go-message/charset"
)

// maxFieldSize is how much of a header field is read.
const maxFieldSize = 64 << 10

// A Header holds the first value of each field that matters, unfolded but not
// decoded. Mail libraries refuse a whole message for one malformed line, so
// this one is read here.
type Header struct {
	From, To, Cc, Subject, Date      string
	MessageID, InReplyTo, References string
	ListID, ListPost, BeenThere      string
	ContentType, Encoding            string
	Disposition, Received            string

	Private  string // why a field says that the message is not public
	Withheld string // why perflore kept only the ids of this message
}

// note reads the fields that only mark a message.
func (h *Header) note(name, value []byte) {
	if first := name[0] | 0x20; h.Private == "" && (first == 'x' || first == 's') {
		h.Private = privateMark(bytes.ToLower(name), value)
	}
}

func (h *Header) field(name []byte) *string {
	var buf [len("content-transfer-encoding")]byte
	if len(name) > len(buf) {
		return nil
	}
	for i, c := range name {
		buf[i] = c | 0x20 // lower case, for letters and "-"
	}
	switch string(buf[:len(name)]) {
	case "from":
		return &h.From
	case "to":
		return &h.To
	case "cc":
		return &h.Cc
	case "subject":
		return &h.Subject
	case "date":
		return &h.Date
	case "message-id":
		return &h.MessageID
	case "in-reply-to":
		return &h.InReplyTo
	case "references":
		return &h.References
	case "list-id":
		return &h.ListID
	case "list-post":
		return &h.ListPost
	case "x-beenthere":
		return &h.BeenThere
	case "content-type":
		return &h.ContentType
	case "content-transfer-encoding":
		return &h.Encoding
	case "content-disposition":
		return &h.Disposition
	case "received":
		return &h.Received
	case "x-perflore-withheld":
		return &h.Withheld
	}
	return nil
}

// Split returns the header of a message and its undecoded body.
func Split(data []byte) (h Header, body []byte) {
	for len(data) > 0 {
		line, rest := cutField(data)
		if len(bytes.TrimRight(line, "\r\n")) == 0 {
			return h, rest
		}
		name, value, ok := nameAndValue(line)
		if !ok {
			// Either a fold lost its indent, or the blank line is missing.
			if next, _ := cutField(rest); !isKnownField(next) {
				break
			}
		} else if field := h.field(name); field == nil {
			h.note(name, value)
		} else if *field == "" {
			*field = unfold(value)
		}
		data = rest
	}
	return h, data
}

// cutField cuts after the first line and its continuation lines.
func cutField(data []byte) (field, rest []byte) {
	for end := 0; ; {
		i := bytes.IndexByte(data[end:], '\n')
		if i < 0 {
			return data, nil
		}
		end += i + 1
		blank := end <= 2 && (data[0] == '\n' || data[0] == '\r')
		if blank || end == len(data) || data[end] != ' ' && data[end] != '\t' {
			return data[:end], data[end:]
		}
	}
}

func nameAndValue(line []byte) (name, value []byte, ok bool) {
	for i, c := range line {
		if c == ':' {
			return line[:i], line[i+1:], i > 0
		}
		if c <= ' ' || c > '~' {
			break
		}
	}
	return nil, nil, false
}

func isKnownField(line []byte) bool {
	name, _, ok := nameAndValue(line)
	return ok && new(Header).field(name) != nil
}

var lineBreaks = strings.NewReplacer("\r", "", "\n", "")

func unfold(value []byte) string {
	value = bytes.TrimSpace(value[:min(len(value), maxFieldSize)])
	if bytes.IndexByte(value, '\n') < 0 {
		return string(value)
	}
	return lineBreaks.Replace(string(value))
}

// StartsWithHeader reports whether text, which may be cut short, opens with
// header fields of which at least one belongs to mail.
func StartsWithHeader(text []byte) bool {
	for len(text) > 0 {
		line, rest := cutField(text)
		name, _, ok := nameAndValue(line)
		if !ok {
			return false
		}
		if isKnownField(line) || bytes.EqualFold(name, []byte("Return-Path")) ||
			bytes.EqualFold(name, []byte("Delivered-To")) || bytes.HasPrefix(name, []byte("X-")) {
			return true
		}
		text = rest
	}
	return false
}

// IsMessage reports whether text opens like a whole message, and not like a
// note whose first line happens to hold a colon.
func IsMessage(text []byte) bool {
	if !StartsWithHeader(text) {
		return false
	}
	h, _ := Split(text)
	return h.MessageID != "" || h.Received != "" || h.From != "" && (h.Date != "" || h.Subject != "")
}

var words = mime.WordDecoder{CharsetReader: func(name string, r io.Reader) (io.Reader, error) {
	if decoded, err := charset.Reader(name, r); err == nil {
		return decoded, nil
	}
	return r, nil // most of an unknown charset is ASCII
}}

// Decode returns a field's value as one line of text, without RFC 2047 encoding.
func Decode(value string) string {
	if decoded, err := words.DecodeHeader(value); err == nil {
		value = decoded
	}
	return Line(value)
}

// Line returns s as valid UTF-8 with single spaces for all white space and
// control characters.
func Line(s string) string {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == ' ' && i > 0 && s[i-1] == ' ' {
			return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(s, "\ufffd"), isGap), " ")
		}
	}
	return strings.TrimSpace(s)
}

func isGap(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }

// FromHyperKitty reports whether the message was rebuilt by HyperKitty's export,
// which wraps everything in Python's multipart and keeps no trace of delivery.
func (h *Header) FromHyperKitty() bool {
	return h.Received == "" && h.References == "" && h.ListID == "" && h.To != "" &&
		strings.HasPrefix(h.ContentType, "multipart/mixed") && strings.Contains(h.ContentType, `"===============`)
}

// FromPipermail reports whether only the few fields that Pipermail writes are there.
func (h *Header) FromPipermail() bool {
	return h.To == "" && h.Received == "" && h.ContentType == ""
}

// List returns the name and domain of the mailing list that the header names.
func (h *Header) List() (name, domain string) {
	address := ""
	switch {
	case strings.Contains(h.ListPost, "mailto:"):
		_, address, _ = strings.Cut(h.ListPost, "mailto:")
		address, _, _ = strings.Cut(address, ">")
		address, _, _ = strings.Cut(address, "?")
	case h.ListID != "":
		address = strings.Replace(strings.Trim(h.ListID[strings.LastIndexByte(h.ListID, '<')+1:], "> "), ".", "@", 1)
	case h.BeenThere != "":
		address = h.BeenThere
	case h.FromHyperKitty():
		_, address = Sender(h.To)
	}
	name, domain, _ = strings.Cut(strings.ToLower(Line(address)), "@")
	return name, domain
}
