package ingest

import (
	"bytes"
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/htmltext"
	"github.com/perflore/perflore/ingest/internal/skara"
)

func parseMail(r Record) ([]Post, error) {
	h, raw := email.Split(bytes.TrimLeft(r.Data, " \t\r\n"))
	if h == (email.Header{}) {
		return nil, errors.New("it has no mail header")
	}
	text, attachments, err := email.Content(&h, raw)
	if err != nil {
		return nil, err
	}
	posts := []Post{{
		Source:    "mail",
		Rank:      mailRank(&h),
		MessageID: email.ID(h.MessageID),
		Title:     email.Decode(h.Subject),
		Date:      mailDate(email.ParseDate(h.Date), r.Date),
	}}
	p := &posts[0]
	p.Author, p.Address = email.Sender(h.From)
	p.setMail(undoArchive(text), h.Ancestors())
	p.appendAttachments(attachments)
	said := headerList(&h)
	p.placeInList(r, said)
	p.setAudience(&h, said)
	return posts, nil
}

// setAudience notes whom a mail was meant for.
func (p *Post) setAudience(h *email.Header, said mailingList) {
	p.Private, p.Withheld = cmp.Or(h.Withheld, h.Private), h.Withheld != ""
	if said.name != "" {
		p.To = []string{said.name}
	} else if names := h.Recipients(); len(names) > 0 && !slices.Contains(names, p.List) && p.Topic == "" {
		p.To, p.Direct = names, true
	}
}

func mailRank(h *email.Header) int {
	switch {
	case h.FromPipermail():
		return rankPipermailText
	case h.FromHyperKitty():
		return rankHyperKitty
	}
	return rankOriginalMail
}

// mailDate prefers the sender's clock, unless it says that the mail was written
// long after it arrived.
func mailDate(sent, arrived time.Time) time.Time {
	const slack = 30 * 24 * time.Hour
	if sent.IsZero() || !arrived.IsZero() && sent.Sub(arrived) > slack && arrived.Year() > 1990 {
		return arrived.UTC()
	}
	return sent
}

// undoArchive mends both archives' damage in any text, since HyperKitty imported
// Pipermail's and people paste from both.
func undoArchive(text string) string {
	return email.RestoreAtSigns(email.DropScrubNotices(text))
}

// setMail gives a mail its body and its keys. Its header fields are already set.
func (p *Post) setMail(text string, ancestors []string) {
	p.Body, p.Footer = email.CutListFooter(email.Trim(text))
	p.Bot = skara.IsPushNotice(p.Title, p.Body)
	if p.MessageID == "" {
		p.Key = hashKey("mail:", strings.Join([]string{p.Author, p.Date.Format(time.RFC3339), p.Title, p.Body}, "\n"))
	} else {
		p.Key = messageKey(p.MessageID)
	}
	p.Joins = make([]string, 0, len(ancestors))
	if hash := skara.MailHash(p.MessageID); hash != "" {
		p.setSkaraMail(hash)
	}
	for _, id := range ancestors {
		key := messageKey(id)
		p.join(key)
		if key != p.Key {
			p.Parent = key
		}
	}
	// A pull request's description is the one remark that is not keyed by its hash.
	if hash, ok := strings.CutPrefix(p.Parent, skaraKey("")); ok {
		if pull := skara.DescribedPull(hash, text); pull != "" && pull != p.Key {
			p.Parent = pull
			p.join(pull)
		}
	}
}

// setSkaraMail is for mail that Skara itself sent. A person's mail may quote or
// paste any footer, so there it proves nothing.
func (p *Post) setSkaraMail(hash string) {
	body, footer, pull := skara.CutFooter(p.Body)
	if pull != "" {
		p.Body, p.Footer, p.Topic = email.Trim(body), strings.TrimSpace(footer+"\n"+p.Footer), pull
		p.Site = GitHubSite
		switch hash {
		case skara.Hash(pull, skara.Description):
			p.Key = pull
		case skara.Hash(pull, skara.Integrated), skara.Hash(pull, skara.Closed):
			p.Bot = true
		default:
			p.Bot = skara.IsVerdict(p.Body)
		}
	}
	p.join(pull, skaraKey(hash), MailID(p.MessageID))
}

func (p *Post) appendAttachments(attachments []email.Attachment) {
	if len(attachments) == 0 {
		return
	}
	parts := []string{p.Body}
	for _, a := range attachments {
		parts = append(parts, email.Trim(email.AttachmentLine(a.Name)+"\n"+a.Text))
	}
	p.Body = email.Trim(strings.Join(parts, "\n\n"))
}

func parseMailAttachment(r Record) ([]Post, error) {
	parent := email.ID(r.Parent)
	if parent == "" {
		return nil, errors.New("it names no message that it belongs to")
	}
	name := email.Line(path.Base(cmp.Or(r.URL, "attachment")))
	p := Post{
		Key:        hashKey("file:", parent+"\n"+name+"\n"+string(r.Data)),
		Parent:     messageKey(parent),
		Rank:       rankPipermailPage,
		Source:     "mail",
		List:       listName(r.List),
		URL:        r.URL,
		Title:      name,
		Date:       r.Date,
		Body:       email.AttachmentText(r.Data),
		Attachment: true,
	}
	if ext := path.Ext(name); ext == ".html" || ext == ".htm" {
		p.Body = scrubbedHTMLText(p.Body)
	}
	p.join(p.Parent)
	return []Post{p}, nil
}

// scrubbedHTMLText reads an HTML part that Pipermail saved, by default as its
// own source code, escaped, within <tt>.
func scrubbedHTMLText(page string) string {
	if strings.HasPrefix(page, "<tt>") {
		page = htmltext.Mail(page)
	}
	return htmltext.Mail(page)
}
