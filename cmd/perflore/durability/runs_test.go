//go:build unix

package durability

import (
	encoding "encoding/binary"
	"fmt"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract/extracttest"
)

const (
	xmlOpening = "<?xml version='1.0'?>\n<hotspot_log version='160 1'>\n" +
		"<task compile_id='1' method='a.B c ()V' bytes='9'>\n"
	wideName = 1 << 20
)

func logOpening() string { return extracttest.LongLog(100<<10, "too big") }

// longNames are n lines of a format that takes a number and a name of 1 MiB.
func longNames(format string, n int) string {
	return numbered(strings.ReplaceAll(format, "NAME", strings.Repeat("x", wideName)), n)
}

// stringsOnly is the metadata of a recording whose one class, with the id 9, is that of strings.
const stringsOnly = "\x00\x00\x00\x00" +
	"\x05\x03\x05class\x03\x02id\x03\x019\x03\x04name\x03\x10java.lang.String" + "\x00\x02\x01\x02\x03\x04\x00"

// chunk makes a recording of events, of which the first is its metadata.
func chunk(events ...string) string {
	const headerSize = 68
	data := make([]byte, headerSize)
	for _, e := range events {
		n := len(e) + 4 // with its size, which the JVM pads
		data = append(append(data, byte(n)|0x80, byte(n>>7)|0x80, byte(n>>14)|0x80, byte(n>>21)), e...)
	}
	copy(data, "FLR\x00\x00\x02")
	encoding.BigEndian.PutUint64(data[8:], uint64(len(data)))
	encoding.BigEndian.PutUint64(data[24:], headerSize)
	return string(data)
}

// A runExcess is a log or profile that is past a limit. Costly ones are tried only with -heavy.
type runExcess struct {
	refusal string
	costly  bool
	content func() string
}

var runExcesses = []runExcess{
	{"limit of 64 MB; only logs", false, func() string { return mebibytes(65) }},
	{"line after line", false, func() string { return logOpening() + strings.Repeat("a", 20<<20) }},
	{"line 2 is over the limit of 4 MB", false, func() string { return "a;b 1\n" + strings.Repeat("a;", 10<<20) + "b 1" }},
	{"limit of 10000 runs", false, func() string {
		return strings.Repeat("1    1       3       a.B::c (9 bytes)\n", 10_002)
	}},
	{"limit of 1000 levels", false, func() string { return xmlOpening + strings.Repeat("<parse method='1'>\n", 100_000) }},
	{"limit of 256 MB", false, func() string { return "FLR\x00\x00\x02\x00\x01" + strings.Repeat("\x7f", 60) }},
	{"metadata is over the limit of 4 MB", false, func() string { return chunk(strings.Repeat("\x00", 5<<20)) }},
	{"it is damaged", false, func() string { // metadata that claims 2³⁵ strings
		return chunk("\x00\x00\x00\x00\xff\xff\xff\xff\x7f")
	}},
	{"chunk 1: it is damaged", false, func() string { // elements within each other, a million deep
		return chunk("\x00\x00\x00\x00\x01\x01" + strings.Repeat("\x00\x00\x01", 1_000_000))
	}},
	{"event is over the limit of 16 MB", false, func() string {
		return `{"recording": {"events": [{"type": "` + strings.Repeat("a", 17<<20)
	}},
	{"compilation is over the limit of 64 MB", true, func() string {
		return xmlOpening + "<parse method='1'>\n" + strings.Repeat("<inline_success reason='a'/>\n", 2_500_000)
	}},
	{"limit of 5 million calls", true, func() string { return strings.Repeat("@ 1 a::b (1 bytes) inline\n", 5_000_001) }},
	{"limit of 128 MB of distinct names", true, func() string {
		return logOpening() + longNames("%[1]d 77 4 a.B%[2]d::NAME (9 bytes)\n", 130)
	}},
	{"limit of 64 MB of distinct symbols", true, func() string { return "a;b 1\n" + longNames("a;b%dNAME %d\n", 65) }},
	{"limit of 4 million distinct frames", true, func() string {
		return numbered("t%d"+strings.Repeat(";a", 1000)+" %d\n", 4001)
	}},
	{"limit of 4 million stacks, methods and names", true, func() string {
		const n = 4_000_001
		pool := encoding.AppendUvarint([]byte{1, 0, 0, 0, 0, 1, 9}, n) // a checkpoint with one pool, of class 9
		for key := range uint64(n) {
			pool = append(encoding.AppendUvarint(pool, key), 0) // a null string
		}
		return chunk(stringsOnly, string(pool))
	}},
}

func TestRunsPastTheLimits(t *testing.T) {
	t.Parallel()
	for _, e := range runExcesses {
		t.Run(e.refusal, func(t *testing.T) {
			if e.costly && !*heavy {
				t.Skip("needs -heavy")
			}
			f := newFolder(t)
			path := newFolder(t).write("run", e.content())
			f.capped(60, "diff", path, path).expect(t, 1, e.refusal)
		})
	}
}

func TestTwoLongLogsFitInAGigabyte(t *testing.T) {
	if !*heavy {
		t.Skip("needs -heavy")
	}
	const size = 200e6
	for format, log := range map[string]func(int, string) string{"text": extracttest.LongLog, "xml": extracttest.LongXML} {
		t.Run(format, func(t *testing.T) {
			files := newFolder(t)
			good, bad := files.write("a", log(size, "inline (hot)")), files.write("b", log(size, "virtual call"))
			p := newFolder(t).startUnder(ulimit(fmt.Sprint("-d ", 1_000_000_000>>10)), "diff", good, bad)
			p.wait().expect(t, 0, `went from "inline (hot)" to "virtual call"`)
			t.Logf("%.1f CPU-s", (p.ProcessState.UserTime() + p.ProcessState.SystemTime()).Seconds())
		})
	}
}
