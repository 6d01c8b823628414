package archive

import (
	"strings"
	"testing"
	"testing/iotest"
)

var sampleFiles = []string{"hyperkitty.mbox", "page.html", "issues.xml", "issue.json", "pull.json"}

// FuzzMbox puts any text between two messages, which must both come out whole,
// however the bytes arrive.
func FuzzMbox(f *testing.F) {
	f.Add("From here\n>From there\r\n\n\nFrom \n")
	f.Add(pipermailText("2", "two"))
	f.Fuzz(func(t *testing.T, middle string) {
		text := pipermailText("1", "one") + pipermailText("2", middle) + pipermailText("3", "three")
		bodies, errs := mboxBodies(strings.NewReader(text))
		if errs != nil || len(bodies) < 3 || bodies[0] != "one" || bodies[len(bodies)-1] != "three" {
			t.Fatalf("got %q, %v", bodies, errs)
		}
		slowly, _ := mboxBodies(iotest.OneByteReader(strings.NewReader(text)))
		expect(t, "a byte at a time", slowly, bodies)
	})
}

func FuzzFile(f *testing.F) {
	for _, name := range sampleFiles {
		f.Add(fixture(f, name))
	}
	f.Add(gzipped(tarred("a.eml", emlSample)))
	f.Add(csvSample)
	f.Add(ghSample)
	f.Add(tarred("a", issueLine+issueLine))
	f.Fuzz(func(t *testing.T, content string) {
		for _, item := range itemsIn("a", content) {
			if item.Place == "" || item.Err == nil && item.Skipped == "" && len(item.Record.Data) == 0 {
				t.Errorf("item = %+v", item)
			}
		}
	})
}
