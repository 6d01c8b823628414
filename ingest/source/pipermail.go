package source

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/internal/polite"
	"github.com/perflore/perflore/ingest/internal/span"
)

// Pipermail returns the source for a Mailman 2 archive. Its page is like
// https://mail.openjdk.org/pipermail/panama-dev/.
func (c *Client) Pipermail(list string, page *url.URL) Source {
	return &pipermail{c.mailArchive(list, page)}
}

type pipermail struct{ mailArchive }

// A volume is one row of the index page: a month, unless the site chose another period.
type volume struct {
	name, file string // "2022-September", "2022-September.txt"
	label      string // "[ Text 221 KB ]"
	period     span.Span
}

type pipermailCursor struct {
	Volumes map[string]volumeRead `json:"volumes"`
	Listed  int                   `json:"listed"`
}

type volumeRead struct {
	Label   string    `json:"label"`
	Mails   int       `json:"mails,omitempty"`
	Final   bool      `json:"final,omitempty"`
	Missing time.Time `json:"missing,omitzero"` // when it was last found to be
}

// A month that the index lists and the server lacks is asked for again after this.
const retryMissing = 7 * day

func (c pipermailCursor) covers() string {
	missing := 0
	for _, v := range c.Volumes {
		if !v.Missing.IsZero() {
			missing++
		}
	}
	read := len(c.Volumes) - missing
	switch {
	case missing > 0:
		return fmt.Sprintf("%d of %d months; %d missing upstream", read, c.Listed, missing)
	case read < c.Listed:
		return fmt.Sprintf("%d of %d months", read, c.Listed)
	}
	return AllHistory
}

func (a *pipermail) Fetch(ctx context.Context, cursor string, since time.Time) iter.Seq2[Page, error] {
	return paged(a.scope(), cursor, since, func(p *pager[pipermailCursor]) error {
		volumes, err := a.volumes(ctx)
		if err != nil {
			return fmt.Errorf("index page %s: %w", a.http.Base, err)
		}
		if p.At.Listed = len(volumes); p.At.Volumes == nil {
			p.At.Volumes = map[string]volumeRead{}
		}
		return a.readVolumes(ctx, p, volumes)
	})
}

func (a *pipermail) Stages(cursor string, since time.Time) []Stage {
	saved := progressOf[pipermailCursor](a.scope(), cursor)
	return saved.stages(since, stageRecent, stageHistory)
}

func (a *pipermail) readVolumes(ctx context.Context, p *pager[pipermailCursor], volumes []volume) error {
	var failed setbacks
	for i, v := range volumes {
		if !p.At.wants(v, p.since) {
			continue
		}
		final := i >= 2 && !v.period.To.After(recentMail())
		if final {
			if err := p.beginHistory(stageRecent, failed.count == 0); err != nil {
				return err
			}
		}
		err := a.readVolume(ctx, p, v, final)
		if err != nil {
			err = fmt.Errorf("mail of %s: %w", v.name, err)
		}
		if err := failed.note(ctx, err); err != nil {
			return err
		}
	}
	return cmp.Or(p.beginHistory(stageRecent, failed.count == 0), failed.err())
}

func (c pipermailCursor) wants(v volume, since time.Time) bool {
	return v.period.To.After(since) && !c.Volumes[v.name].settled(v)
}

// settled also notices, by the size in the label, a finished month that has grown.
func (r volumeRead) settled(v volume) bool {
	return r.Final && r.Label == v.label && (r.Missing.IsZero() || time.Since(r.Missing) < retryMissing)
}

func (a *pipermail) readVolume(ctx context.Context, p *pager[pipermailCursor], v volume, final bool) error {
	mails, warning, err := a.download(ctx, polite.Request{URL: a.at(v.file)})
	before, read := p.At.Volumes[v.name], volumeRead{Label: v.label, Mails: len(mails), Final: final}
	last := Page{Reading: v.name, Warning: warning}
	switch {
	case polite.Refused(err, http.StatusNotFound):
		read.Missing = time.Now().UTC()
		last.Warning = "the index page lists months that the server lacks (HTTP 404)"
	case err != nil:
		return err
	case len(mails) != before.Mails: // the text is only ever appended to
		if err := a.readMails(ctx, p, v, mails, before.Mails); err != nil {
			return err
		}
	}
	p.At.Volumes[v.name] = read
	return p.emit(last)
}

// readMails yields a volume's messages, and the attachments of all but the first known.
func (a *pipermail) readMails(ctx context.Context, p *pager[pipermailCursor], v volume, mails []ingest.Record, known int) error {
	if err := a.link(ctx, v, mails); err != nil {
		return err
	}
	if err := emitMails(p, v.name, mails); err != nil {
		return err
	}
	if known > len(mails) { // the archive was rebuilt
		known = 0
	}
	return a.readAttachments(ctx, p, v, mails[known:])
}

func (a *pipermail) at(elem ...string) string { return a.http.Base.JoinPath(elem...).String() }

// page fetches an HTML page, in which wanted must select something.
func (a *pipermail) page(ctx context.Context, url, wanted string) (found *goquery.Selection, err error) {
	_, err = a.http.Get(ctx, polite.Request{URL: url, Check: func(resp *polite.Response) error {
		doc, err := goquery.NewDocumentFromReader(bytes.NewReader(resp.Body))
		if err != nil {
			return err
		}
		if found = doc.Find(wanted); found.Length() == 0 {
			return fmt.Errorf("got %s that is not a Pipermail page", contentType(resp))
		}
		return nil
	}})
	return found, err
}

var volumeFileRE = regexp.MustCompile(`^(\w[\w-]*)\.txt(?:\.gz)?$`)

// volumes lists the archive, newest first. Only a link's last element is used,
// because old pages point at hosts that have since been renamed.
func (a *pipermail) volumes(ctx context.Context) ([]volume, error) {
	const emptyArchive = `p:contains("there are no archives"), p:contains("currently empty")`
	links, err := a.page(ctx, a.at(), `a[href$=".txt"], a[href$=".txt.gz"], `+emptyArchive)
	if err != nil {
		return nil, err
	}
	var volumes []volume
	for _, link := range links.EachIter() {
		if m := volumeFileRE.FindStringSubmatch(path.Base(link.AttrOr("href", ""))); m != nil {
			volumes = append(volumes, volume{m[1], m[0], link.Text(), volumePeriod(m[1])})
		}
	}
	slices.SortStableFunc(volumes, func(a, b volume) int {
		return cmp.Or(b.period.From.Compare(a.period.From), cmp.Compare(a.name, b.name))
	})
	return slices.CompactFunc(volumes, func(a, b volume) bool { return a.name == b.name }), nil
}

// volumePeriod reads Mailman's five ways to name a volume. Any other is never final.
func volumePeriod(name string) span.Span {
	for _, form := range []struct {
		layout       string
		months, days int
	}{{"2006-January", 1, 0}, {"2006", 12, 0}, {"Week-of-Mon-20060102", 0, 7}, {"20060102", 0, 1}} {
		if from, err := time.Parse(form.layout, name); err == nil {
			return span.Span{From: from, To: from.AddDate(0, form.months, form.days)}
		}
	}
	var year, quarter int
	if _, err := fmt.Sscanf(name, "%4dq%1d", &year, &quarter); err == nil {
		from := time.Date(year, time.Month(3*quarter-2), 1, 0, 0, 0, 0, time.UTC)
		return span.Span{From: from, To: from.AddDate(0, 3, 0)}
	}
	return span.Span{To: span.Forever}
}
