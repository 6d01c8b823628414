package pages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/perflore/perflore/server/internal/servertest"
)

// Both benchmarks time a whole request on loopback: reading the store,
// extracting, finding similar threads, and rendering.
func benchmarkPage(b *testing.B, mbox, selector string, want int) {
	s := servertest.Serve(b, servertest.Index(b, archive()+mbox))
	const path = "/thread/m0@example.org"
	if got := visit(b, s, path).Find(selector).Length(); got != want {
		b.Fatalf("the page has %d of %s, want %d", got, selector, want)
	}
	for b.Loop() {
		s.Ask(b, "GET "+path, "")
	}
}

// Each post has about 1.3 KB of prose and quote, and every tenth a table and a tree too.
func BenchmarkThreadOf500Posts(b *testing.B) {
	const paragraph = "The loop in Cursor::row is not unrolled since JDK-9900100, and the range\n" +
		"check stays in it. With -XX:+UseSuperWord I see the same on both of my\n" +
		"machines, so it is not noise. See https://example.org/runs for the logs.\n\n"
	var mbox strings.Builder
	for i := range 500 {
		body := "On Monday, Ada wrote:\n> " + strings.ReplaceAll(strings.Repeat(paragraph, 3), "\n", "\n> ") + "\n\n" + strings.Repeat(paragraph, 3)
		if i%10 == 0 {
			body += servertest.Table(float64(i+1)) + "\n" + badTree
		}
		var parent string
		if i > 0 {
			parent = fmt.Sprint("m", i/2)
		}
		mbox.WriteString(servertest.Mail(fmt.Sprint("m", i), parent, "A long thread", body))
	}
	benchmarkPage(b, mbox.String(), ".post", 500)
}

// Every instruction has samples, every fourth has Java frames, and every tenth jumps.
func BenchmarkListingOf5000Instructions(b *testing.B) {
	const start = 0x7f0000001000
	var listing strings.Builder
	for i := range 5000 {
		instruction := "vpaddd 0x10(%r11,%r8,4),%ymm0,%ymm0"
		if i%10 == 9 {
			instruction = fmt.Sprintf("jl     0x%016x", start+4*(i-9))
		}
		fmt.Fprintf(&listing, "  0.%02d%%    0x%016x:   %s", i%7, start+4*i, instruction)
		if i%4 == 0 {
			listing.WriteString("  ;*iaload\n            ; - org.example.Row::amount@7 (line 22)\n            ; - org.example.Cursor::sum@31 (line 48)")
		}
		listing.WriteString("\n")
	}
	benchmarkPage(b, servertest.Mail("m0", "", "A long listing", listing.String()), ".mnemonic", 5000)
}
