package ingest

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"regexp"
)

// HyperKitty draws the number in these MIME boundaries anew for each request.
var (
	boundaryRE    = regexp.MustCompile(`^={15}\d{19}==`)
	boundaryParam = []byte(`boundary="`)
)

// Digest is the record's identity: two records with one digest are the same
// delivery of the same thing, and one of them is enough.
func (r Record) Digest() [16]byte {
	fields := make([]byte, 0, 256)
	for _, field := range [...]string{string(r.Format), r.List, r.URL, r.Parent} {
		fields = append(binary.AppendUvarint(fields, uint64(len(field))), field...)
	}
	data := r.Data
	if r.Format == Mail {
		data = withFixedBoundaries(data)
	}
	h := sha256.New()
	h.Write(fields)
	h.Write(data)
	return [16]byte(h.Sum(fields[:0]))
}

func withFixedBoundaries(data []byte) []byte {
	const maxBoundaries = 20 // each costs a pass over the message
	rest := data
	for range maxBoundaries {
		var found bool
		if _, rest, found = bytes.Cut(rest, boundaryParam); !found {
			break
		}
		if boundary := boundaryRE.Find(rest); boundary != nil {
			data = bytes.ReplaceAll(data, boundary, []byte("=boundary="))
		}
	}
	return data
}
