package index

import (
	"fmt"
	"io"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/index/internal/export"
)

// WriteArtifact writes one artifact in a format: "csv", which is safe to open
// in a spreadsheet; for a benchmark "jmh", JMH's JSON; and for a benchmark with
// iterations "gobench", which benchstat reads. If the artifact has no such
// form, nothing is written.
func WriteArtifact(w io.Writer, a extract.Artifact, format string) error {
	one := func(write func(extract.Artifact) error) error { return write(a) }
	switch format {
	case "csv":
		return export.ArtifactCSV(w, a)
	case "jmh":
		return export.JMH(w, one)
	case "gobench":
		return export.GoBench(w, one)
	}
	return fmt.Errorf("unknown format %q for an artifact (have csv, jmh, gobench)", format)
}
