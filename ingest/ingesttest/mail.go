package ingesttest

import (
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// A Mail is one message to the list.
type Mail struct {
	ID, Parent    string // Message-IDs, without angle brackets
	Subject, Body string
	Date          time.Time
	Attachment    string // the text of a file, which only Pipermail serves
	Poison        bool   // HyperKitty fails when it comes to write this one
}

// An Archive holds one list, in order of arrival.
type Archive struct {
	Server
	Mails []Mail
	Page  *url.URL // the list's page
}

// NewHyperKitty serves the export of a Mailman 3 list.
func NewHyperKitty(t testing.TB, mails ...Mail) *Archive {
	a := &Archive{Mails: mails}
	mux := http.NewServeMux()
	mux.HandleFunc("/archives/list/demo-dev@example.org/export/{name}", a.export)
	a.start(t, mux)
	a.Do(func() { a.Page = a.URL.JoinPath("archives/list/demo-dev@example.org/") })
	return a
}

func (a *Archive) export(w http.ResponseWriter, r *http.Request) {
	start, err1 := time.Parse(time.DateOnly, r.FormValue("start"))
	end, err2 := time.Parse(time.DateOnly, r.FormValue("end"))
	if err1 != nil || err2 != nil {
		http.Error(w, "Invalid dates", http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/gzip")
	z := gzip.NewWriter(w)
	for _, m := range a.Mails {
		if m.Date.Before(start) || !m.Date.Before(end) {
			continue
		}
		if m.Poison {
			_ = z.Flush()
			return
		}
		arrival := time.Unix(max(m.Date.Unix(), 1e9), 0).UTC()
		boundary := fmt.Sprintf("===============%019d==", rand.Int64())
		fmt.Fprintf(z, "From ada@example.org %s\nFrom: Ada Example <ada@example.org>\nTo: demo-dev@example.org\n%s"+
			"MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=\"%s\"\n\n--%[3]s\nContent-Type: text/plain; charset=\"utf-8\"\n\n%s\n--%[3]s--\n\n\n",
			arrival.Format(time.ANSIC), m.headers(), boundary, m.Body)
	}
	_ = z.Close()
}

func (m Mail) headers() string {
	text := fmt.Sprintf("Date: %s\nSubject: %s\n", m.Date.Format(time.RFC1123Z), m.Subject)
	if m.Parent != "" {
		text += "In-Reply-To: <" + m.Parent + ">\n"
	}
	return text + "Message-ID: <" + m.ID + ">\n"
}

// Mbox returns the messages as a mail program would save them.
func Mbox(mails ...Mail) string {
	var b strings.Builder
	for _, m := range mails {
		fmt.Fprintf(&b, "From ada@example.org %s\nFrom: Ada Example <ada@example.org>\n%s\n%s\n\n", m.Date.UTC().Format(time.ANSIC), m.headers(), m.Body)
	}
	return b.String()
}

// NewPipermail serves a Mailman 2 archive. Its even months are gzipped, and the
// page of Mails[i] has the number i.
func NewPipermail(t testing.TB, mails ...Mail) *Archive {
	a := &Archive{Mails: mails}
	mux := http.NewServeMux()
	mux.HandleFunc("/pipermail/demo-dev/{$}", a.index)
	mux.HandleFunc("/pipermail/demo-dev/{file}", a.text)
	mux.HandleFunc("/pipermail/demo-dev/{month}/date.html", a.byDate)
	mux.HandleFunc("/pipermail/demo-dev/{month}/{page}", a.message)
	mux.HandleFunc("/pipermail/demo-dev/attachments/{day}/{number}/{name}", a.attachment)
	a.start(t, mux)
	a.Do(func() { a.Page = a.URL.JoinPath("pipermail/demo-dev/") })
	return a
}

func (m Mail) month() string { return m.Date.UTC().Format("2006-January") }

func (m Mail) file() string {
	if m.Date.UTC().Month()%2 == 0 {
		return m.month() + ".txt.gz"
	}
	return m.month() + ".txt"
}

func (a *Archive) index(w http.ResponseWriter, _ *http.Request) {
	fmt.Fprint(w, "<HTML><BODY><h1>The demo-dev Archives</h1><table>")
	mails := slices.SortedFunc(slices.Values(a.Mails), func(x, y Mail) int { return y.Date.Compare(x.Date) })
	for _, m := range slices.CompactFunc(mails, func(x, y Mail) bool { return x.month() == y.month() }) {
		fmt.Fprintf(w, `<tr><td><A href="%s/thread.html">[ Thread ]</a><td><A href="%s">[ Text %d bytes ]</a>`, m.month(), m.file(), len(a.volume(m.file())))
	}
}

func (a *Archive) volume(file string) string {
	var b strings.Builder
	for i, m := range a.Mails {
		if m.file() != file {
			continue
		}
		fmt.Fprintf(&b, "From ada at example.org  %s\nFrom: ada at example.org (Ada Example)\n%s\n%s\n", m.Date.UTC().Format(time.ANSIC), m.headers(), m.Body)
		if m.Attachment != "" { // under the site's former name, which must not be contacted
			fmt.Fprintf(&b, "-------------- next part --------------\nA non-text attachment was scrubbed...\nName: results.txt\nType: text/plain\n"+
				"Size: %d bytes\nDesc: not available\nURL: <http://old.example.org/pipermail/demo-dev/attachments/%s/%08d/results.txt>\n",
				len(m.Attachment), m.Date.Format("20060102"), i)
		}
		b.WriteString("\n")
	}
	return b.String()
}

func (a *Archive) text(w http.ResponseWriter, r *http.Request) {
	text := a.volume(r.PathValue("file"))
	switch {
	case text == "":
		http.NotFound(w, r)
	case strings.HasSuffix(r.URL.Path, ".gz"):
		z := gzip.NewWriter(w)
		_, _ = io.WriteString(z, text)
		_ = z.Close()
	default:
		_, _ = io.WriteString(w, text)
	}
}

func (a *Archive) byDate(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, `<HTML><BODY><a href="thread.html#start">[ thread ]</a><ul>`)
	for i, m := range slices.Backward(a.Mails) { // the order of dates need not be that of numbers
		if m.month() == r.PathValue("month") {
			fmt.Fprintf(w, `<LI><A HREF="%06d.html">%s</A>`, i, m.Subject)
		}
	}
}

func (a *Archive) message(w http.ResponseWriter, r *http.Request) {
	if m, ok := a.numbered(w, strings.TrimSuffix(r.PathValue("page"), ".html")); ok {
		fmt.Fprintf(w, `<HTML><HEAD><LINK REL="made" HREF="mailto:demo-dev%%40example.org?Subject=Re&In-Reply-To=%s"></HEAD><BODY><PRE>%s</PRE>`,
			url.QueryEscape("<"+m.ID+">"), m.Body)
	}
}

func (a *Archive) attachment(w http.ResponseWriter, r *http.Request) {
	if m, ok := a.numbered(w, r.PathValue("number")); ok {
		w.Header().Set("Content-Type", "text/plain")
		fmt.Fprint(w, m.Attachment)
	}
}

func (a *Archive) numbered(w http.ResponseWriter, number string) (Mail, bool) {
	i, err := strconv.Atoi(number)
	if err != nil || i >= len(a.Mails) {
		ErrorPage(w, http.StatusNotFound)
		return Mail{}, false
	}
	return a.Mails[i], true
}
