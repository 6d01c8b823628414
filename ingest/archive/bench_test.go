package archive

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perflore/perflore/ingest"
)

// benchmarkImport times reading, digesting and parsing. Its rate is of unpacked bytes.
func benchmarkImport(b *testing.B, path string) {
	b.ReportAllocs()
	for b.Loop() {
		size := 0
		for item := range ReadFiles([]string{path}, FileOptions{}) {
			if item.Skipped != "" {
				continue
			}
			if _, err := ingest.Parse(item.Record); err != nil || item.Err != nil {
				b.Fatal(item.Place, item.Err, err)
			}
			item.Record.Digest()
			size += len(item.Record.Data)
		}
		b.SetBytes(int64(size))
	}
}

func BenchmarkImport(b *testing.B) {
	var month strings.Builder
	for i := range 500 {
		month.WriteString(pipermailText(fmt.Sprint("m", i), strings.Repeat("> The loop is slow at that size, so I looked at the listing.\n", 40)))
	}
	samples := [][2]string{{"pipermail.txt.gz", gzipped(month.String())}, {"page.html", fixture(b, "page.html")}}
	for _, name := range []string{"hyperkitty.mbox", "issues.xml", "issue.json", "pull.json"} {
		samples = append(samples, [2]string{name, strings.Repeat(fixture(b, name), 200)})
	}
	for _, sample := range samples {
		path := filepath.Join(b.TempDir(), sample[0])
		if err := os.WriteFile(path, []byte(sample[1]), 0o666); err != nil {
			b.Fatal(err)
		}
		b.Run(sample[0], func(b *testing.B) { benchmarkImport(b, path) })
	}
}

func BenchmarkArchive(b *testing.B) {
	path := os.Getenv("PERFLORE_BENCH_ARCHIVE")
	if path == "" {
		b.Skip("set PERFLORE_BENCH_ARCHIVE to a file or folder")
	}
	benchmarkImport(b, path)
}
