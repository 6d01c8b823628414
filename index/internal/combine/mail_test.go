package combine

import (
	"fmt"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest"
)

func mailCopy(edit func(*ingest.Post)) *Copy {
	c := &Copy{Post: ingest.Post{
		Key: ingest.MailID("1@example.org"), MessageID: "1@example.org", Source: "mail", List: "demo-dev", Rank: 50,
		Title: "Re: Slow parsing", Author: "Ida Müller", Address: "ida@example.org", Date: time.Date(2025, 5, 1, 9, 0, 7, 0, time.UTC),
		Body: "Lexer::next@12 takes 3.5 ± 0.1 µs now.\nIs that known?\n\n[attachment: log.txt] https://example.org/1",
	}}
	edit(&c.Post)
	return c
}

func TestWhichCopiesAreOneMail(t *testing.T) {
	later := func(p *ingest.Post) { p.Date = p.Date.Add(100 * time.Second) }
	for name, c := range map[string]struct {
		edit  func(*ingest.Post)
		mails int
	}{
		"Pipermail's text": {func(p *ingest.Post) {
			p.Rank, p.Title, p.Author, p.Body = 20, "[Demo] Slow parsing", "Ida M?ller", "Lexer::next at 12 takes 3.5 ? 0.1 ??s now.\nIs that known?"
		}, 1},
		"its text scrubbed":      {func(p *ingest.Post) { p.Rank, p.Body = 20, "Some list's footer" }, 1},
		"a page in another zone": {func(p *ingest.Post) { p.Rank, p.Date = 30, p.Date.Add(-7*time.Hour) }, 1},
		"a list that rewrote From": {func(p *ingest.Post) {
			p.List, p.Author, p.Address = "other", "Ida Müller via Other", "other@example.org"
		}, 1},
		"a footer":                {func(p *ingest.Post) { p.Body += "\n-- \nUnsubscribe here" }, 1},
		"archived twice":          {func(p *ingest.Post) { later(p); p.Body = p.Body[:len(p.Body)-1] + "2" }, 1},
		"Skara's copy on GitHub":  {func(p *ingest.Post) { later(p); p.Source, p.Rank, p.Title = "github", 10, "" }, 1},
		"other figures":           {func(p *ingest.Post) { later(p); p.Body = "Lexer::next@12 takes 3.6 ± 0.1 µs now.\nIs that known?" }, 2},
		"other text, same second": {func(p *ingest.Post) { p.Body = "Never mind." }, 2},
		"another subject, later":  {func(p *ingest.Post) { later(p); p.Title = "Slow printing" }, 2},
		"another sender, later":   {func(p *ingest.Post) { later(p); p.Author, p.Address = "Oz", "oz@example.org" }, 2},
	} {
		if got := Copies([]*Copy{mailCopy(func(*ingest.Post) {}), mailCopy(c.edit)}, nil).Posts; len(got) != c.mails {
			t.Errorf("%s: %d mails, want %d", name, len(got), c.mails)
		}
	}
}

func TestMailsWithoutLatinWordsDiffer(t *testing.T) {
	saying := func(body string) *Copy { return mailCopy(func(p *ingest.Post) { p.Body = body }) }
	if got := Copies([]*Copy{saying("解析が遅い"), saying("印刷が遅い")}, nil).Posts; len(got) != 2 {
		t.Errorf("%d mails, want 2", len(got))
	}
}

func TestMailerWithOneMessageID(t *testing.T) {
	const n = 5000
	copies := make([]*Copy, n)
	for i := range copies {
		copies[i] = mailCopy(func(p *ingest.Post) { p.Date, p.Body = p.Date.Add(time.Duration(i)*time.Hour), fmt.Sprint("Score ", i) })
	}
	keys := map[string]bool{}
	for _, p := range Copies(copies, nil).Posts {
		keys[p.Key] = true
	}
	if len(keys) != n {
		t.Errorf("%d keys, want %d", len(keys), n)
	}
}
