package embedded

import (
	"encoding/binary"
	"time"

	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/perflore/perflore/index/internal/fulltext"
)

const (
	idField   = "_id"
	dateField = "_date" // stored, to order the hits of one day: when the doc began, and when it last changed
)

// A document hands bleve terms that are already analysed.
type document struct {
	id     string
	fields []field
}

func newDocument(d *fulltext.Doc) *document {
	const keyword = bleve.IndexField | bleve.SkipFreqNorm
	doc := &document{id: d.ID, fields: make([]field, 0, len(d.Keywords)+3)}
	doc.fields = append(doc.fields,
		field{name: idField, options: bleve.IndexField | bleve.StoreField, value: []byte(d.ID), terms: []string{d.ID}},
		field{name: dateField, options: bleve.StoreField, value: packDates(d)},
		field{name: textField, options: bleve.IndexField | bleve.IncludeTermVectors, text: &d.Text})
	for name, terms := range d.Keywords {
		doc.fields = append(doc.fields, field{name: name, options: keyword, terms: terms})
	}
	return doc
}

func packDates(d *fulltext.Doc) []byte {
	return binary.AppendVarint(binary.AppendVarint(nil, d.Date.Unix()), d.Updated.Unix())
}

// orderedDate unpacks the date that an order goes by.
func orderedDate(packed []byte, order fulltext.Order) time.Time {
	seconds, n := binary.Varint(packed)
	if order == fulltext.LastUpdated && n > 0 {
		seconds, _ = binary.Varint(packed[n:])
	}
	return time.Unix(seconds, 0)
}

func (d *document) ID() string                                 { return d.id }
func (d *document) Size() int                                  { return 0 }
func (d *document) VisitComposite(bleve.CompositeFieldVisitor) {}
func (d *document) HasComposite() bool                         { return false }
func (d *document) NumPlainTextBytes() uint64                  { return 0 }
func (d *document) AddIDField()                                {}
func (d *document) StoredFieldsBytes() uint64                  { return 0 }
func (d *document) Indexed() bool                              { return true }

func (d *document) VisitFields(visit bleve.FieldVisitor) {
	for i := range d.fields {
		visit(&d.fields[i])
	}
}

type field struct {
	name    string
	options bleve.FieldIndexingOptions
	value   []byte
	terms   []string // of a keyword field
	text    *[fulltext.TextFields]fulltext.Terms
	freqs   bleve.TokenFrequencies
}

func (f *field) Name() string                                     { return f.name }
func (f *field) Value() []byte                                    { return f.value }
func (f *field) ArrayPositions() []uint64                         { return nil }
func (f *field) EncodedFieldType() byte                           { return 't' }
func (f *field) Options() bleve.FieldIndexingOptions              { return f.options }
func (f *field) AnalyzedLength() int                              { return 1 }
func (f *field) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.freqs }
func (f *field) NumPlainTextBytes() uint64                        { return 0 }

// Analyze runs on bleve's workers.
func (f *field) Analyze() {
	if f.text != nil {
		f.freqs = newPostings(f.text)
		return
	}
	f.freqs = make(bleve.TokenFrequencies, len(f.terms))
	for _, term := range f.terms {
		f.freqs[term] = once
	}
}

// bleve only reads this, so all keywords share it.
var once = func() *bleve.TokenFreq {
	tf := new(bleve.TokenFreq)
	tf.SetFrequency(1)
	return tf
}()
