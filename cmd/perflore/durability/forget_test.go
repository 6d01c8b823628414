package durability

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest/ingesttest"
)

// Each invented post has a word of its own.
const (
	opener = "zqopenerqz"
	secret = "xqsecretqx"
	third  = "vqthirdqv"
)

// leak is a thread whose second mail has a table and an attachment, and is quoted by the third.
func leak() []ingesttest.Mail {
	mail := func(n int, parent, body string) ingesttest.Mail {
		return ingesttest.Mail{ID: fmt.Sprintf("leak%d@example.org", n), Parent: parent, Subject: "A kiln is slower",
			Body: body, Date: epoch.Add(time.Duration(n) * time.Hour)}
	}
	mails := []ingesttest.Mail{
		mail(1, "", opener+" "+report(1)),
		mail(2, "leak1@example.org", "Our customer runs it in the hall next to the harbour.\n"+
			strings.ReplaceAll(report(2), "Loop.sum", secret+".sum")+"The password is "+secret+".\n"),
		mail(3, "leak2@example.org", "> Our customer runs it in\n> the hall next to the harbour.\n\n"+third+" says hello.\n"),
	}
	mails[1].Attachment = "log of " + secret
	return mails
}

func mboxOf(t *testing.T, mails ...ingesttest.Mail) string {
	return newFolder(t).write("mail.mbox", ingesttest.Mbox(mails...))
}

// forgetJob takes a post, which came by two lists, out of the middle of a store.
func forgetJob(t *testing.T) job {
	f := newFolder(t)
	f.run("import", "--list", "demo-dev", mboxOf(t, append(leak(), archive()...)...))
	f.run("import", "--list", "other-dev", mboxOf(t, leak()[1]))
	return job{from: f, args: []string{"forget", "--yes", "<leak2@example.org>"}, erases: []string{secret}}
}

func TestForgetPost(t *testing.T) {
	t.Parallel()
	j := forgetJob(t)
	f, ask := j.from, []string{"forget", "leak2@example.org"}
	f.try(ask...).expect(t, 1, "(1 post)", "A kiln is slower", "quoted in 1 other post", "nothing was forgotten")
	f.try("forget", "--yes", "leak2@example.org", "mistyped@example.org").expect(t, 1, "nothing was forgotten")
	f.wantFound(secret)
	if traces := fmt.Sprint(f.traces(secret)); !strings.Contains(traces, ".zap") || !strings.Contains(traces, "perflore.db") {
		t.Fatalf("the word is only seen in %s", traces)
	}

	// A server keeps the log, its caches and the search index open.
	f.start("serve", "--addr", "127.0.0.1:0")
	f.await(func() bool { return f.has("holder.json") })
	p := f.command(nil, ask...)
	p.Stdin = strings.NewReader("y\n")
	p.ended(p.Run()).expect(t, 0, "Forgotten")
	f.wantNoTrace(secret)
	f.wantSound()
	never := newFolder(t)
	never.run("import", "--list", "demo-dev", mboxOf(t, append(archive(), leak()[0], leak()[2])...))
	f.wantAnswers(reference(never))

	f.run(j.args...).expect(t, 0, "forgotten already")
	again := []string{"import", "--list", "third-dev", mboxOf(t, leak()...)}
	f.run(again...).expect(t, 0, "1 forgotten post")
	f.wantNoTrace(secret)
	f.run("forget", "list").expect(t, 0, "1  ", "post mail:")
	f.run("forget", "undo", "1")
	f.run(again...)
	f.wantFound(secret)
}

func TestForgetReach(t *testing.T) {
	t.Parallel()
	whole := forgetJob(t).from
	id := strings.Fields(whole.run("sql", "--format", "csv", "SELECT id FROM threads WHERE title LIKE '%kiln%'").stdout)[1]
	for refs, c := range map[string]struct{ gone, stay []string }{
		"leak1@example.org":          {[]string{opener}, []string{secret, third}},
		"leak2@example.org --quotes": {[]string{secret, third, "harbour"}, []string{opener}},
		id:                           {[]string{opener, secret, third, "kiln"}, []string{"word0"}},
		"thread:leak3@example.org":   {[]string{opener, secret, third}, []string{"word0"}},
		"list:Demo-Dev":              {[]string{opener, third, "word0"}, []string{secret}},
		"other-dev demo-dev":         {[]string{opener, secret}, nil},
		"source:mail":                {[]string{opener, secret}, nil},
	} {
		t.Run(refs, func(t *testing.T) {
			f := whole.copy(t)
			f.run(append([]string{"forget", "--yes"}, strings.Fields(refs)...)...)
			f.run("import", "--list", "demo-dev", mboxOf(t, leak()...))
			f.wantNoTrace(c.gone...)
			f.wantFound(c.stay...)
			f.wantSound()
		})
	}
}

func TestForgottenThreadTakesNoNewReplies(t *testing.T) {
	t.Parallel()
	f, mails := newFolder(t), leak()
	f.run("import", mboxOf(t, mails[:2]...))
	f.run("forget", "--yes", "thread:leak1@example.org")
	f.run("import", mboxOf(t, mails[2]))
	f.wantNoTrace(third)
}

func TestForgetSparesMailThatReusesTheMessageID(t *testing.T) {
	t.Parallel()
	f, first := newFolder(t), leak()[0]
	other := ingesttest.Mail{ID: first.ID, Subject: "Something else", Body: third, Date: epoch.AddDate(0, 1, 0)}
	f.run("import", mboxOf(t, first, other))
	for range 2 { // by the second time, the other has its id
		f.run("forget", "--yes", first.ID)
		f.run("import", mboxOf(t, first, other))
		f.wantNoTrace(opener)
		f.wantFound(third)
	}
}

// Only the list's own mail shows that a reply went to no list.
func TestForgetUncoversNoPrivateReply(t *testing.T) {
	t.Parallel()
	f, files := newFolder(t), newFolder(t)
	f.run("import", files.write("reply.eml", "Message-ID: <aside@example.org>\nIn-Reply-To: <leak1@example.org>\n"+
		"From: ben@example.org\nTo: ada@example.org\nReceived: by mx.example.org\nSubject: Re: A kiln is slower\n\n"+secret+"\n"))
	f.run("import", "--list", "demo-dev", mboxOf(t, leak()[0]))
	if strings.Contains(f.run("search", "--json", secret).stdout, `"snippet"`) || f.traces(secret) == nil {
		t.Fatal("the reply is not stored and hidden")
	}
	f.run("forget", "--yes", "list:demo-dev").expect(t, 0, "Re: A kiln is slower")
	f.wantNoTrace(opener, secret)
}

func TestRestoreKeepsForgetting(t *testing.T) {
	t.Parallel()
	j := forgetJob(t)
	f, before := j.from, j.from.backUp()
	f.run(j.args...)
	f.run("restore", "--force", before).expect(t, 0, "stays forgotten")
	f.wantNoTrace(secret)
	f.wantSound()

	colleague := newFolder(t)
	colleague.run("restore", f.backUp())
	colleague.run("import", mboxOf(t, leak()...))
	colleague.wantNoTrace(secret)

	f.run("forget", "undo", "1")
	f.run("restore", "--force", before)
	f.wantFound(secret)
}
