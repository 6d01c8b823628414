package embedded

import (
	"encoding/binary"

	bleve "github.com/blevesearch/bleve_index_api"

	"github.com/perflore/perflore/index/internal/fulltext"
)

const (
	idField   = "_id"
	dateField = "_date" // stored, to order the hits of one day
	// lengthTerm is in every text field that is not empty, so that its postings list the fields' lengths.
	lengthTerm = " "
)

// A document hands bleve terms that are already analysed.
type document struct {
	id     string
	fields []field
}

func newDocument(d *fulltext.Doc) *document {
	const keyword = bleve.IndexField | bleve.SkipFreqNorm
	doc := &document{id: d.ID, fields: make([]field, 0, len(d.Keywords)+fulltext.TextFields+2)}
	doc.fields = append(doc.fields,
		field{name: idField, options: bleve.IndexField | bleve.StoreField, value: []byte(d.ID), terms: []string{d.ID}},
		field{name: dateField, options: bleve.StoreField, value: binary.AppendVarint(nil, d.Date.Unix())})
	for i, terms := range d.Text {
		if len(terms) > 0 {
			doc.fields = append(doc.fields, field{name: fulltext.FieldNames[i], options: bleve.IndexField | bleve.IncludeTermVectors, terms: terms})
		}
	}
	for name, terms := range d.Keywords {
		doc.fields = append(doc.fields, field{name: name, options: keyword, terms: terms})
	}
	return doc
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
	terms   []string
	length  int
	freqs   bleve.TokenFrequencies
}

func (f *field) Name() string                                     { return f.name }
func (f *field) Value() []byte                                    { return f.value }
func (f *field) ArrayPositions() []uint64                         { return nil }
func (f *field) EncodedFieldType() byte                           { return 't' }
func (f *field) Options() bleve.FieldIndexingOptions              { return f.options }
func (f *field) AnalyzedLength() int                              { return f.length }
func (f *field) AnalyzedTokenFrequencies() bleve.TokenFrequencies { return f.freqs }
func (f *field) NumPlainTextBytes() uint64                        { return 0 }

// Analyze groups the terms, in a few allocations where bleve's own takes several for each token.
func (f *field) Analyze() {
	if !f.options.IncludeTermVectors() {
		f.length, f.freqs = len(f.terms), make(bleve.TokenFrequencies, len(f.terms))
		for _, term := range f.terms {
			f.freqs[term] = once
		}
		return
	}
	f.freqs = make(bleve.TokenFrequencies, len(f.terms)/3+2)
	f.freqs[lengthTerm] = once
	owners := make([]*bleve.TokenFreq, len(f.terms))
	var spare []bleve.TokenFreq
	for i, term := range f.terms {
		if term == fulltext.Gap {
			continue
		}
		tf := f.freqs[term]
		if tf == nil {
			if len(spare) == 0 {
				spare = make([]bleve.TokenFreq, min(64, len(f.terms)-i))
			}
			tf, spare = &spare[0], spare[1:]
			f.freqs[term] = tf
		}
		tf.SetFrequency(tf.Frequency() + 1)
		owners[i] = tf
		f.length++
	}
	pointers := make([]*bleve.TokenLocation, f.length)
	for i, tf := range owners {
		if tf == nil {
			continue
		}
		if tf.Locations == nil {
			tf.Locations, pointers = pointers[:0:tf.Frequency()], pointers[tf.Frequency():]
		}
		tf.Locations = append(tf.Locations, location(i))
	}
	f.terms = nil
}

// bleve only reads these, so all documents share them.
var (
	once = func() *bleve.TokenFreq {
		tf := new(bleve.TokenFreq)
		tf.SetFrequency(1)
		return tf
	}()
	locations = func() []bleve.TokenLocation {
		all := make([]bleve.TokenLocation, 1<<13)
		for i := range all {
			all[i].Position = i
		}
		return all
	}()
)

func location(position int) *bleve.TokenLocation {
	if position < len(locations) {
		return &locations[position]
	}
	return &bleve.TokenLocation{Position: position}
}
