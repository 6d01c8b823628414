package cases

import (
	"errors"
	"hash/maphash"
	"sync/atomic"

	jsoniter "github.com/json-iterator/go"

	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/store"
)

// Unmarshal reads one of the JSON texts of a stored case. A report reads every case, and
// encoding/json would be half of its time; bleve links this decoder already.
func Unmarshal(text []byte, into any) error { return jsoniter.Unmarshal(text, into) }

// Decode reads a row of the store.
func Decode(row *store.Case) (*Stored, error) {
	s := new(Stored)
	return s, errors.Join(Unmarshal(row.Data, s), Unmarshal(row.History, &s.History))
}

// versions holds what [versionOf] has parsed, since a verdict asks for each record's many times.
// A version has one slot, and pushes out whichever was there.
var (
	versions [1 << 12]atomic.Pointer[parsedVersion]
	seed     = maphash.MakeSeed()
)

type parsedVersion struct {
	name, build string
	jdk.Version
}

// versionOf reads a record's version. A [History] holds no others than can be read.
func versionOf(record fact.Fix) jdk.Version {
	slot := &versions[(maphash.String(seed, record.Version)+maphash.String(seed, record.Build))%uint64(len(versions))]
	p := slot.Load()
	if p == nil || p.name != record.Version || p.build != record.Build {
		v, _ := jdk.ParseRelease(record.Version, record.Build)
		p = &parsedVersion{record.Version, record.Build, v}
		slot.Store(p)
	}
	return p.Version
}
