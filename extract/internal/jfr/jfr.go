// Package jfr reads the execution samples of a Java Flight Recorder file, and
// the version and options of its JVM.
//
// A file is a series of chunks. Each describes its own types, and holds events
// and the pools of constants that they refer to. No count in a file is trusted
// further than the bytes that are there.
package jfr

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/perflore/perflore/extract/internal/artifact"
)

// The limits on one chunk. The JVM starts a new chunk at 12 MB, and async-profiler at 100 MB.
const (
	MaxChunkBytes    = 256 << 20
	MaxMetadataBytes = 4 << 20
	MaxConstants     = 4_000_000
)

const (
	magic      = "FLR\x00"
	headerSize = 68
)

// Is recognises a recording by its first bytes.
func Is(head string) bool { return strings.HasPrefix(head, magic) }

var errCutShort = errors.New("the recording is cut short; a JVM that is killed leaves it so")

// Read makes one profile of a recording. If the last of several chunks is cut short, the profile has a warning.
func Read(in io.Reader) ([]artifact.Artifact, error) {
	var r recording
	var warnings []artifact.Warning
	var data bytes.Buffer
	for n := 1; ; n++ {
		err := nextChunk(in, &data)
		if errors.Is(err, io.EOF) {
			break
		}
		if errors.Is(err, errCutShort) && !r.Empty() {
			warnings = append(warnings, artifact.Warning{Msg: fmt.Sprintf("chunk %d is cut short, and was left out", n)})
			break
		}
		if err == nil {
			err = r.readChunk(data.Bytes())
		}
		if err != nil {
			return nil, fmt.Errorf("chunk %d: %w", n, err)
		}
	}
	found, err := r.Recording("jfr-recording", r.run)
	if err == nil {
		found[0].Warnings = warnings
	}
	return found, err
}

// nextChunk reads a chunk into data, or returns io.EOF.
func nextChunk(in io.Reader, data *bytes.Buffer) error {
	data.Reset()
	if n, err := io.CopyN(data, in, headerSize); n == 0 {
		return err
	} else if err != nil {
		return cutShort(err)
	}
	header := data.Bytes()
	major, size := binary.BigEndian.Uint16(header[4:]), binary.BigEndian.Uint64(header[8:])
	switch {
	case !Is(string(header)):
		return errors.New("it does not start as a chunk does")
	case major != 2:
		return fmt.Errorf("it has version %d of the format; version 2 is read, which JDK 8u262 and later write", major)
	case size > MaxChunkBytes:
		return fmt.Errorf("it is over the limit of %d MB", MaxChunkBytes>>20)
	case size <= headerSize:
		return errCutShort
	}
	_, err := io.CopyN(data, in, int64(size)-headerSize)
	return cutShort(err)
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) {
		return errCutShort
	}
	return err
}
