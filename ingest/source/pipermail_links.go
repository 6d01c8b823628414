package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
)

// link points each message at its own page, or failing that at its month's.
//
// A page's number cannot be computed from a message, but numbers are given out
// in the order in which the text is appended. One message more or less on
// either side would shift the rest, so the pairing is confirmed at its middle and end.
func (a *pipermail) link(ctx context.Context, v volume, mails []ingest.Record) error {
	pages, err := a.messagePages(ctx, v)
	paired := len(mails) > 0 && len(pages) >= len(mails)
	for _, i := range slices.Compact([]int{len(mails) - 1, len(mails) / 2}) {
		if err == nil && paired {
			paired, err = a.pageShows(ctx, a.at(v.name, pages[i]), mails[i])
		}
	}
	if err != nil && !polite.Refused(err, http.StatusNotFound, http.StatusForbidden) {
		return fmt.Errorf("finding the message pages: %w", err)
	}
	for i := range mails {
		mails[i].URL = a.at(v.name, "thread.html")
		if paired {
			mails[i].URL = a.at(v.name, pages[i])
		}
	}
	return nil
}

var messagePageRE = regexp.MustCompile(`^\d+\.html$`)

func (a *pipermail) messagePages(ctx context.Context, v volume) ([]string, error) {
	links, err := a.page(ctx, a.at(v.name, "date.html"), `a[href*=".html"]`)
	if err != nil {
		return nil, err
	}
	var pages []string
	for _, link := range links.EachIter() {
		if href := link.AttrOr("href", ""); messagePageRE.MatchString(href) {
			pages = append(pages, href)
		}
	}
	slices.SortFunc(pages, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return slices.Compact(pages), nil
}

// pageShows relies on the page's reply link, which quotes its own Message-ID.
func (a *pipermail) pageShows(ctx context.Context, page string, mail ingest.Record) (bool, error) {
	found, err := a.page(ctx, page, `link[rel="made"], pre`)
	if err != nil {
		return false, err
	}
	_, quoted, _ := strings.Cut(found.AttrOr("href", ""), "In-Reply-To=")
	id, _ := url.PathUnescape(quoted) // malformed is as good as different
	return id != "" && strings.Trim(id, "<>") == rawMessageID(mail), nil
}

var rawMessageIDRE = regexp.MustCompile(`(?im)^Message-ID:\s*<?([^<>\s]+)`)

func rawMessageID(mail ingest.Record) string {
	if m := rawMessageIDRE.FindSubmatch(mail.Data); m != nil {
		return string(m[1])
	}
	return ""
}

// A non-text attachment was scrubbed...
// Name: inlining.log
// Type: text/x-log
// Size: 1570 bytes
// Desc: not available
// URL: <https://mail.openjdk.org/pipermail/panama-dev/attachments/20200521/ba0612b3/inlining.log>
var scrubbedFileRE = regexp.MustCompile(`(?m)^An? (non-text attachment|HTML attachment|embedded and charset-unspecified text) was scrubbed\.\.\.\r?\n` +
	`((?:.+\n){0,8}?)(?i:URL) ?: <?\S*/(attachments/\d{8}/[0-9a-f]+/\w[\w.+-]*)>?\s*$`)

// Mailers send many a text file as application/octet-stream, so the name counts too.
var textFileRE = regexp.MustCompile(`(?im)^Type: text/(?:plain|x-|csv|markdown)|^Name: .*\.(?:txt|log|out|java|csv|md|asm|s|patch|diff|json)\s*$`)

// scrubbedTexts returns the paths, within the archive, of a message's text attachments.
// The host in the notice is the sender's to forge, and is never used.
func scrubbedTexts(mail ingest.Record) []string {
	if !bytes.Contains(mail.Data, []byte("was scrubbed...")) {
		return nil
	}
	// An HTML part repeats the text, unless there is none.
	_, body, _ := bytes.Cut(mail.Data, []byte("\n\n"))
	htmlOnly := bytes.HasPrefix(bytes.TrimSpace(body), []byte("An HTML attachment was scrubbed"))
	var paths []string
	for _, m := range scrubbedFileRE.FindAllSubmatch(mail.Data, -1) {
		if bytes.HasPrefix(m[1], []byte("embedded")) || textFileRE.Match(m[2]) || bytes.HasPrefix(m[1], []byte("HTML")) && htmlOnly {
			paths = append(paths, string(m[3]))
		}
	}
	return paths
}

func (a *pipermail) readAttachments(ctx context.Context, p *pager[pipermailCursor], v volume, mails []ingest.Record) error {
	for _, mail := range mails {
		for _, file := range scrubbedTexts(mail) {
			page, err := a.attachment(ctx, mail, file)
			if err != nil {
				return fmt.Errorf("attachment %s: %w", path.Base(file), err)
			}
			page.Reading = v.name
			if err := p.emit(page); err != nil {
				return err
			}
		}
	}
	return nil
}

func (a *pipermail) attachment(ctx context.Context, mail ingest.Record, file string) (Page, error) {
	client := a.http
	client.MaxBytes = maxAttachmentBytes
	resp, err := client.Get(ctx, polite.Request{URL: a.at(file), Check: func(resp *polite.Response) error {
		if strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html") && !strings.HasPrefix(path.Ext(file), ".htm") {
			return fmt.Errorf("got %s instead of a text file", contentType(resp))
		}
		return nil
	}})
	switch {
	case polite.Refused(err, http.StatusNotFound, http.StatusGone, http.StatusForbidden):
		return Page{Warning: "some text attachments are no longer served"}, nil
	case errors.Is(err, polite.ErrTooLarge):
		return Page{Warning: fmt.Sprintf("text attachments over %d MiB were left out", maxAttachmentBytes>>20)}, nil
	case err != nil:
		return Page{}, err
	}
	return Page{Records: []ingest.Record{{Format: ingest.MailAttachment, List: a.list, URL: a.at(file), Parent: rawMessageID(mail), Data: resp.Body}}}, nil
}
