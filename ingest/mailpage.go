package ingest

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"github.com/emersion/go-message/charset"

	"github.com/perflore/perflore/ingest/internal/email"
	"github.com/perflore/perflore/ingest/internal/htmltext"
)

const (
	// ArticleStart is the mark by which a [MailPage] is known.
	ArticleStart = "<!--beginarticle-->"
	articleEnd   = "<!--endarticle-->"

	maxFrameSize = 64 << 10
)

// A messagePage is Pipermail's page for one message.
type messagePage struct {
	frame   *goquery.Document // all but the article
	article string
}

func parseMailPage(r Record) ([]Post, error) {
	page, err := readMessagePage(r.Data)
	if err != nil {
		return nil, err
	}
	written := email.ParseLocalDate(page.first("i"))
	p := Post{
		Source:  "mail",
		Rank:    rankPipermailPage,
		Title:   page.first("h1"),
		Author:  page.first("b"),
		Address: email.Address(page.first("b + a")),
		Date:    cmp.Or(written, r.Date).UTC(),
	}
	if p.Author == "" || email.Address(p.Author) == p.Address {
		p.Author = p.Address
	}
	list, id, ancestors := page.replyLink()
	p.MessageID = id
	p.setMail(undoArchive(page.text()), ancestors)
	r.URL = cmp.Or(r.URL, page.ownURL(written))
	p.placeInList(r, list)
	p.join(page.earlierInThread(&p, r.URL))
	return []Post{p}, nil
}

var metaCharsetRE = regexp.MustCompile(`(?i)<meta[^>]*charset="?([\w-]+)`)

func readMessagePage(data []byte) (*messagePage, error) {
	if m := metaCharsetRE.FindSubmatch(data); m != nil && !utf8.Valid(data) {
		if decoded, err := charset.Reader(string(m[1]), bytes.NewReader(data)); err == nil {
			data, _ = io.ReadAll(decoded) // replaces, never fails
		}
	}
	head, rest, ok := strings.Cut(email.Text(data), ArticleStart)
	if !ok {
		return nil, errors.New("it is not a Pipermail message page")
	}
	article, foot, ok := strings.Cut(rest, articleEnd)
	if !ok {
		return nil, errors.New("the page is cut off")
	}
	// All that is read of the frame is near its start, and more would only cost time.
	head, foot = head[:min(len(head), maxFrameSize)], foot[:min(len(foot), maxFrameSize)]
	frame, err := goquery.NewDocumentFromReader(strings.NewReader(head + foot))
	return &messagePage{frame, article}, err
}

func (m *messagePage) first(selector string) string {
	return email.Line(m.frame.Find(selector).First().Text())
}

func (m *messagePage) href(selector string) string {
	return m.frame.Find(selector).Last().AttrOr("href", "")
}

func (m *messagePage) text() string {
	// Within <pre>, links are Pipermail's own, and their targets add nothing.
	if doc, err := goquery.NewDocumentFromReader(strings.NewReader(m.article)); err == nil && doc.Find("pre").Length() > 0 {
		return email.Text([]byte(doc.Text()))
	}
	return htmltext.Mail(m.article)
}

// replyLink reads mailto:LIST?Subject=Re:...&In-Reply-To=ID. That is the page's
// own id; but Mailman before 2.1.10, which wrote neither "Re:" nor brackets,
// put the parent's there.
func (m *messagePage) replyLink() (list mailingList, id string, ancestors []string) {
	address, query, _ := strings.Cut(strings.TrimPrefix(m.href(`link[rel="made" i]`), "mailto:"), "?")
	name, domain, _ := strings.Cut(strings.ToLower(email.Address(unescapeMailto(address))), "@")
	list = mailingList{email.Line(name), currentHost(domain)}
	subject, field, _ := strings.Cut(query, "In-Reply-To=")
	field = unescapeMailto(field)
	id = email.ID(field)
	if id != "" && !strings.Contains(field, "<") && !strings.HasPrefix(subject, "Subject=Re") {
		return list, "", []string{id}
	}
	return list, id, nil
}

func unescapeMailto(s string) string {
	if plain, err := url.PathUnescape(s); err == nil {
		return plain
	}
	return s
}

// ownURL works out where a saved page came from, by its links to the list and
// to its own line in the month's index.
func (m *messagePage) ownURL(written time.Time) string {
	info, err := url.Parse(m.href(`a[href*="/listinfo/"]`))
	number := strings.TrimPrefix(m.href(`a[href^="date.html#"]`), "date.html#")
	if err != nil || info.Host == "" || number == "" || written.IsZero() {
		return ""
	}
	return fmt.Sprintf("https://%s/pipermail/%s/%s/%06s.html", currentHost(info.Host), path.Base(info.Path), written.Format("2006-January"), number)
}

// earlierInThread returns the key of the page before this one in thread order,
// if they are surely of one thread. A page has no references, and its neighbour
// may end another thread, so it must have the same subject and quote something.
func (m *messagePage) earlierInThread(p *Post, ownURL string) string {
	previous := m.href(`link[rel="previous" i]`)
	if previous == "" || ownURL == "" || !strings.Contains("\n"+p.Body, "\n>") {
		return ""
	}
	link := m.frame.Find("li a").FilterFunction(func(_ int, a *goquery.Selection) bool { return a.AttrOr("href", "") == previous })
	if email.Line(link.First().Text()) != p.Title {
		return ""
	}
	return urlKey(ownURL[:strings.LastIndexByte(ownURL, '/')+1] + previous)
}
