//go:build unix

package durability

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"
)

// capped runs perflore with 1.5 GiB of memory and that many seconds of CPU time.
func (f folder) capped(seconds int, args ...string) outcome {
	f.t.Helper()
	p := f.startUnder(ulimit(fmt.Sprint("-d ", 1536<<10), fmt.Sprint("-t ", seconds)), args...)
	o := p.wait()
	f.t.Logf("%s: %.1f CPU-s", args[0], (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds())
	return o
}

const separator = "From ada@example.org Mon Jan  1 12:00:00 2024\n"

func message(id, headers, body string) string {
	return fmt.Sprintf("%sFrom: ada@example.org\nSubject: About %s\nMessage-ID: <%[2]s@example.org>\n%s\n%s\n\n", separator, id, headers, body)
}

// numbered joins n copies of a format that takes the number of the copy, and of the next one.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i, i+1)
	}
	return b.String()
}

func gzipped(text string, layers int) string {
	for range layers {
		var b bytes.Buffer
		z := gzip.NewWriter(&b)
		_, _ = z.Write([]byte(text)) // a buffer takes anything
		_ = z.Close()
		text = b.String()
	}
	return text
}

const (
	multipart = "Content-Type: multipart/mixed; boundary=b0\n"
	html      = "Content-Type: text/html\n"
	logLine   = "a line of a log that goes on and on and says nothing new at all\n" // 64 bytes
)

func mebibytes(n int) string { return strings.Repeat(logLine, n<<20/len(logLine)) }

// An excess is a file, and what import must say of it.
type excess struct {
	name    string
	content func() string
	refusal string // "" if it is imported
	shows   string // in what import prints and the thread "big", if it is
}

func mail(headers, body string) string {
	return message("before", "", "One.") + message("big", headers, body) + message("after", "", "Two.")
}

var excesses = []excess{
	{"message size.mbox", func() string { return mail("", mebibytes(65)) }, "the message is over the limit of 64 MiB", ""},
	{"line length.mbox", func() string { return mail("", strings.Repeat("a", 65<<20)) }, "the message is over the limit of 64 MiB", ""},
	{"attachment size.mbox", func() string {
		return mail(multipart, "--b0\n\nSee the log.\n--b0\nContent-Type: text/plain; name=gc.log\n\n"+mebibytes(9)+"--b0--")
	}, "", "not read: over the limit of 8 MiB"},
	{"post size.mbox", func() string { return mail("", mebibytes(9)) }, "", "the rest is not read: over the limit of 8 MiB"},
	{"post lines.mbox", func() string { return mail("", strings.Repeat("a\n", 50_001)) }, "", "over the limit of 50000 lines in a post"},
	{"vocabulary.mbox", func() string { return mail("", numbered("%[1]d ", 200_001)) }, "", "200000 different ones"},
	{"filter values.mbox", func() string { return mail("", numbered("-XX:+UseTrick%[1]d\n", 10_001)) }, "", "over the limit of 10000 values of flag:"},
	{"MIME nesting.mbox", func() string {
		return mail(multipart, numbered("--b%d\nContent-Type: multipart/mixed; boundary=b%d\n\n", 10_000))
	}, "nested over the limit of 20 deep", ""},
	{"forwarding.mbox", func() string {
		const forward = "Content-Type: message/rfc822\n"
		return mail(forward, strings.Repeat(forward+"\n", 10_000))
	}, "nested over the limit of 20 deep", ""},
	{"MIME parts.mbox", func() string { return mail(multipart, strings.Repeat("--b0\n\ntext\n", 100_000)) }, "over the limit of 1000 MIME parts", ""},
	{"quote nesting.mbox", func() string { return mail("", strings.Repeat(strings.Repeat("> ", 20_000)+"deep\n", 10)+"shallow") }, "", "shallow"},
	{"HTML quote nesting.mbox", func() string { return mail(html, strings.Repeat("<blockquote>deep", 20_000)) }, "", "deep"},
	{"header size.mbox", func() string { return mail("Cc: "+strings.Repeat("ben@example.org,\n ", 100_000)+"\n", "Hello.") }, "", "Hello."},
	{"references.mbox", func() string { return mail("References:"+numbered(" <%d.%d@example.org>\n", 100_000), "Hello.") }, "", "Hello."},
	{"reference cycle.mbox", func() string {
		return mail("In-Reply-To: <r0@example.org>\nReferences: <big@example.org>\n", "Hello.") +
			numbered(message("r%[1]d", "In-Reply-To: <r%[2]d@example.org>\n", "Round."), 500) + message("r500", "In-Reply-To: <big@example.org>\n", "The last.")
	}, "", "The last."},
	{"thread size.mbox", func() string {
		return mail("", "Hello.") + numbered(message("r%[1]d", "Date: 2 Jan 2024 12:00 +0000\nIn-Reply-To: <big@example.org>\n", "%[2]d"), 10_006)
	}, "", "its last 7 posts are stored but not searched"},
	// Gzip streams may be joined, so this is 4 GiB.
	{"expansion.mbox.gz", func() string {
		return gzipped(message("big", "", ""), 1) + strings.Repeat(gzipped(strings.Repeat("a", 1<<20), 1), 4096)
	}, "its expansion is over the limit of 200 times", ""},
	{"layers.mbox.gz", func() string { return gzipped(message("big", "", "Hello."), 6) }, "nested over the limit of 5 layers", ""},
	{"JSON nesting.json", func() string {
		return `{"key": "JDK-9900001", "fields": {"labels": ` + strings.Repeat("[", 100_000) + strings.Repeat("]", 100_000) + "}}"
	}, "exceeded max depth", ""},
	{"JSON values.json", func() string {
		return `{"key": "JDK-9900001", "fields": {"labels": [` + strings.Repeat(`"",`, 1_100_000) + `""]}}`
	}, "over the limit of 1000000 values", ""},
	{"comments.xml", func() string {
		return "<rss><item><key>JDK-9900001</key><comments>" + numbered(`<comment id="%d">%d</comment>`, 20_001) + "</comments></item></rss>"
	}, "over the limit of 20000 comments", ""},
}

func TestPastTheLimits(t *testing.T) {
	t.Parallel()
	for _, e := range excesses {
		t.Run(e.name, func(t *testing.T) { e.try(t, 10) })
	}
}

func (e excess) try(t *testing.T, seconds int) {
	f, files := newFolder(t), newFolder(t)
	o := f.capped(seconds, "import", files.write(e.name, e.content()), files.write("next.mbox", message("next", "", "Three.")))
	if e.refusal != "" {
		o.expect(t, 1, e.name, e.refusal, "the rest is imported")
	} else {
		shown := f.capped(seconds, "show", "--json", "big@example.org").expect(t, 0)
		o.stdout += shown.stdout
		o.expect(t, 0, e.shows)
	}
	rest := []string{"About next"}
	if strings.HasSuffix(e.name, ".mbox") {
		rest = append(rest, "About before", "About after")
	}
	f.capped(seconds, "search", "one OR two OR three").expect(t, 0, rest...)
}

func TestJustInsideTheLimits(t *testing.T) {
	if !*heavy {
		t.Skip("takes minutes; give -heavy")
	}
	for _, e := range []excess{
		{"log.mbox", func() string { return mail("", mebibytes(62)) }, "", "nothing new"},
		{"one line.mbox", func() string { return mail("", strings.Repeat("word ", 62<<20/5)) }, "", "word"},
		{"short lines.mbox", func() string { return mail("", strings.Repeat("a\n", 20<<20)) }, "", "a"},
		{"distinct words.mbox", func() string { return mail("", numbered("w%d x%d\n", 3_000_000)) }, "", "w1"},
		{"thread of words.mbox", func() string {
			return mail("", numbered("w%d x%d\n", 500_000)) + message("r", "In-Reply-To: <big@example.org>\n", numbered("y%d z%d\n", 500_000))
		}, "", "z1"},
		{"table.mbox", func() string {
			return mail("", "Benchmark Mode Cnt Score Error Units\n"+numbered("Loop.sum%d avgt 5 %d.250 ± 0.125 ns/op\n", 1_100_000))
		}, "", "Loop.sum1"},
		{"HTML.mbox", func() string { return mail(html, strings.Repeat("<p><b>bold</b></p>\n", 3_000_000)) }, "", "bold"},
		{"thread.mbox", func() string {
			return mail("", "Hello.") + numbered(message("r%[1]d", "In-Reply-To: <big@example.org>\n", mebibytes(1)+"%[2]d"), 140)
		}, "", "omitted"},
		{"thread of tables.mbox", func() string {
			rows := numbered("Loop.sum%d avgt 5 %d.250 ± 0.125 ns/op\n", 150_000)
			return mail("", "Hello.") + numbered(message("r%[1]d", "In-Reply-To: <big@example.org>\n", "Benchmark Mode Cnt Score Error Units\nA.b%[2]d avgt 5 1.2 ± 0.1 ns/op\n"+rows), 20)
		}, "", "100000 lines of artifacts"},
	} {
		t.Run(e.name, func(t *testing.T) { e.try(t, 120) })
	}
}

func TestQuerySize(t *testing.T) {
	t.Parallel()
	f := filled(t)
	f.capped(5, "search", strings.Repeat("a", 4097)).expect(t, 2, "the limit is 4096")
	f.capped(5, "search", numbered("w%d w%d ", 101)).expect(t, 2, "the limit is 200")
	f.capped(5, "search", strings.Repeat("loop OR ", 90)+"inlining").expect(t, 0, "is slower")
	f.capped(5, "search", strings.Repeat(`("`, 2000)).expect(t, 2, "limit of 20 deep")
	f.capped(5, "search", "--offset", "1000000000", "loop").expect(t, 2, "10000")
	f.capped(5, "similar", newFolder(t).write("long.txt", mebibytes(65))).expect(t, 1, "limit of 64 M")
	f.capped(5, "extract", newFolder(t).write("long.txt", mebibytes(65))).expect(t, 1, "limit of 64 M")
}
