package feed_test

import (
	"encoding/xml"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/perflore/perflore/server/internal/servertest"
)

type text struct {
	Type     string     `xml:"type,attr"`
	Value    string     `xml:",chardata"`
	Children []xml.Name `xml:",any"`
}

type atom struct {
	XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
	Title   text     `xml:"title"`
	Updated string   `xml:"updated"`
	Entries []struct {
		ID      string `xml:"id"`
		Title   text   `xml:"title"`
		Summary text   `xml:"summary"`
		Links   []struct {
			Href string `xml:"href,attr"`
		} `xml:"link"`
	} `xml:"entry"`
}

func read(t *testing.T, s servertest.Server, query string) (atom, servertest.Reply) {
	t.Helper()
	r := s.Ask(t, "GET /feed?q="+url.QueryEscape(query), "")
	var f atom
	if err := xml.Unmarshal([]byte(r.Body), &f); err != nil || !strings.HasPrefix(r.Header.Get("Content-Type"), "application/atom+xml") || f.Updated == "" {
		t.Fatalf("%v: %+v", err, r)
	}
	return f, r
}

func TestFeedHasTheThreadsOfTheSearch(t *testing.T) {
	s := servertest.Serve(t, servertest.Index(t,
		strings.Replace(servertest.Mail("old", "", "Old", "Wombat segment copies"), " 2026\n", " 2024\n", 1)+
			servertest.Mail("new", "", "New", "Wombat segment copies are slower.\n\nJDK 22:\n"+servertest.Table(10)+"\nJDK 23:\n"+servertest.Table(25))+
			servertest.Mail("some", "", "Other", "Nothing of the kind")))
	f, r := read(t, s, "wombat segment copies")
	if len(f.Entries) != 2 || f.Entries[0].Title.Value != "New" || !strings.Contains(f.Entries[0].Summary.Value, "First bad JDK 23. Up to 2.50 times") {
		t.Fatal(r.Body)
	}
	if link := f.Entries[0].Links[0].Href; !strings.HasPrefix(link, string(s)+"/thread/mail:") {
		t.Errorf("link = %s", link)
	}
	unchanged := "If-None-Match: " + r.Header.Get("ETag")
	if r := s.Ask(t, "GET /feed?q=wombat+segment+copies", "", unchanged); r.Status != http.StatusNotModified {
		t.Errorf("asked again: %+v", r)
	}
	if r := s.Ask(t, "GET /feed?q=segment", "", unchanged); r.Status != http.StatusOK {
		t.Errorf("other content: %+v", r)
	}
	if f, r := read(t, s, "zzyzx"); len(f.Entries) > 0 {
		t.Error(r.Body)
	}
	if r := s.Ask(t, "GET /feed?q="+strings.Repeat("x", 5000), ""); r.Status != http.StatusBadRequest || !strings.Contains(r.Body, "limit") {
		t.Errorf("a long query: %+v", r)
	}
}

func TestHostileTextStaysText(t *testing.T) {
	const markup = "</title></entry><script>alert(1)</script>]]>&amp;"
	const hostile = "Wombat " + markup + " \x1b[2J \u009b \u202e \uffff bob@private.example.org"
	s := servertest.Serve(t, servertest.Index(t, servertest.Mail("a", "", hostile, hostile)))
	f, r := read(t, s, "wombat")
	if len(f.Entries) != 1 || strings.ContainsAny(r.Body, "\x1b\u009b\u202e") || strings.Contains(r.Body, "private.example.org") {
		t.Fatalf("%q", r.Body)
	}
	asked, _ := read(t, s, markup+"\x00")
	for _, field := range []text{f.Entries[0].Title, f.Entries[0].Summary, asked.Title} {
		if field.Type != "text" || len(field.Children) > 0 || !strings.Contains(field.Value, markup) {
			t.Errorf("%+v", field)
		}
	}
}

func TestOldThreadWithNewsIsANewEntry(t *testing.T) {
	dated := func(year, mail string) string { return strings.Replace(mail, " 2026\n", " "+year+"\n", 1) }
	const report = "A performance regression: wombat copies are 3x slower on JDK 21 than on JDK 17."
	mails := dated("2020", servertest.Mail("old", "", "Old", report)) + dated("2022", servertest.Mail("new", "", "New", report))
	first := func(mails string) (title, id string) {
		f, _ := read(t, servertest.Serve(t, servertest.Index(t, mails)), "why did our wombat copies get so glacial")
		if len(f.Entries) != 2 {
			t.Fatalf("a sentence's feed has %d entries", len(f.Entries))
		}
		return f.Entries[0].Title.Value, f.Entries[0].ID
	}
	mails += dated("2023", servertest.Mail("chat", "old", "Re: Old", "Thanks."))
	title, id := first(mails)
	news, newID := first(mails + servertest.Mail("cure", "old", "Re: Old", "As a workaround, use -XX:FreqInlineSize=340."))
	if title != "Old" || news != "Workaround -XX:FreqInlineSize=340: Old" || newID == id {
		t.Errorf("%q (%s), then %q (%s)", title, id, news, newID)
	}
}
