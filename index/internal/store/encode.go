package store

import (
	"crypto/sha256"
	"database/sql/driver"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/s2"
	"github.com/klauspost/compress/zstd"
)

// Neither constructor can fail with these options.
var (
	packer, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest))
	unpacker, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(0))
)

// pack never returns nil, which SQL would take for NULL.
func pack(data []byte) []byte { return packer.EncodeAll(data, make([]byte, 0, len(data)/2+256)) }

func unpack(packed []byte) ([]byte, error) {
	data, err := unpacker.DecodeAll(packed, nil)
	if err != nil {
		return nil, damaged(err)
	}
	return data, nil
}

func damaged(err error) error { return fmt.Errorf("the store holds damaged data: %w", err) }

// A body is bytes only on its way from or to a string.
var bodyBuffers = sync.Pool{New: func() any { return new([]byte) }}

// packBody uses S2, since a body is read to be analysed, to be indexed and for each snippet.
// It takes a third more room than zstd, and a quarter of the time.
func packBody(body string) []byte {
	buf := bodyBuffers.Get().(*[]byte)
	defer bodyBuffers.Put(buf)
	*buf = append((*buf)[:0], body...)
	return s2.Encode(nil, *buf)
}

func unpackBody(packed []byte) (string, error) {
	if len(packed) == 0 {
		return "", nil
	}
	buf := bodyBuffers.Get().(*[]byte)
	defer bodyBuffers.Put(buf)
	body, err := s2.Decode((*buf)[:cap(*buf)], packed)
	if err != nil {
		return "", damaged(err)
	}
	*buf = body
	return string(body), nil
}

func hash(key string) int64 {
	sum := sha256.Sum256([]byte(key))
	return int64(binary.BigEndian.Uint64(sum[:]))
}

// unixTime stores a time as seconds, and the zero time as NULL.
type unixTime struct{ t *time.Time }

func (u unixTime) Value() (driver.Value, error) {
	if u.t.IsZero() {
		return nil, nil
	}
	return u.t.Unix(), nil
}

func (u unixTime) Scan(src any) error {
	*u.t = time.Time{}
	if seconds, ok := src.(int64); ok {
		*u.t = time.Unix(seconds, 0).UTC()
	}
	return nil
}

// jsonText stores a value as JSON, and nil as NULL.
type jsonText[T any] struct{ v *T }

func asJSON[T any](v *T) jsonText[T] { return jsonText[T]{v} }

func (j jsonText[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(j.v)
	if err != nil || string(text) == "null" {
		return nil, err
	}
	return string(text), nil
}

func (j jsonText[T]) Scan(src any) error {
	*j.v = *new(T)
	if text, ok := src.(string); ok {
		return json.Unmarshal([]byte(text), j.v)
	}
	return nil
}

// lines splits a set that is stored sorted, a member a line.
func lines(set string) []string {
	if set == "" {
		return nil
	}
	return strings.Split(set, "\n")
}
