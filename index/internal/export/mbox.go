package export

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/emersion/go-mbox"
	"github.com/emersion/go-message/mail"

	"github.com/perflore/perflore/index/internal/thread"
	"github.com/perflore/perflore/index/redact"
	"github.com/perflore/perflore/ingest"
)

// noAddress stands in where an address is unknown or withheld.
const noAddress = "nobody@perflore.invalid"

// Mbox writes a thread as mail, whatever its source. Several calls may share a writer.
func Mbox(w io.Writer, t *thread.Thread, addresses bool) error {
	hide := redact.Whole
	if addresses {
		hide = func(s string) string { return s }
	}
	ids := make(map[string]string, len(t.Posts))
	for _, p := range t.Posts {
		ids[p.Key] = cmp.Or(word(p.MessageID), strings.TrimPrefix(ingest.MailID(p.Key), "mail:")+"@perflore.invalid")
	}
	buffered := bufio.NewWriter(w)
	out := mbox.NewWriter(buffered)
	for _, p := range t.Posts {
		from := &mail.Address{Name: oneLine(hide(p.Author)), Address: noAddress}
		if addresses && strings.Contains(p.Address, "@") {
			from.Address = word(p.Address)
		}
		h := threadHeader(t, p, ids)
		if p.URL != "" {
			h.Set("Archived-At", "<"+word(hide(p.URL))+">")
		}
		h.SetAddressList("From", []*mail.Address{from})
		h.SetSubject(oneLine(hide(cmp.Or(p.Title, "Re: "+t.Title))))
		message, err := out.CreateMessage(from.Address, cmp.Or(p.Date, t.Updated()))
		if err != nil {
			return err
		}
		if err := writeMessage(message, h, hide(strings.TrimRight(p.Body+"\n\n"+p.Footer, "\n")+"\n")); err != nil {
			return err
		}
	}
	return errors.Join(out.Close(), buffered.Flush())
}

// threadHeader refers each post to the opening one, so that a mail client makes one thread of them too.
func threadHeader(t *thread.Thread, p *thread.Post, ids map[string]string) (h mail.Header) {
	h.SetContentType("text/plain", map[string]string{"charset": "utf-8"})
	h.SetMessageID(ids[p.Key])
	h.SetDate(p.Date)
	if p == t.Lead() {
		return h
	}
	references := []string{ids[t.Lead().Key]}
	if parent := ids[p.Parent]; parent != "" {
		h.SetMsgIDList("In-Reply-To", []string{parent})
		if parent != references[0] {
			references = append(references, parent)
		}
	}
	h.SetMsgIDList("References", references)
	return h
}

func writeMessage(w io.Writer, h mail.Header, text string) error {
	body, err := mail.CreateSingleInlineWriter(w, h)
	if err != nil {
		return err
	}
	_, err = io.WriteString(body, text)
	return errors.Join(err, body.Close())
}
