package cluster

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// Fields beside [fulltext.FieldNames].
const (
	idField       = "id"
	dateField     = "date"
	updatedField  = "updated"
	anyTextField  = "text"      // all text fields, to match with one clause instead of three
	keywordPrefix = "keywords." // mapped as they come
)

type indexDefinition struct {
	Aliases  map[string]struct{} `json:"aliases"`
	Settings settings            `json:"settings"`
	Mappings mappings            `json:"mappings"`
}

type settings struct {
	Shards         int    `json:"number_of_shards,omitempty"`
	Replicas       int    `json:"number_of_replicas"`
	SimilarityType string `json:"similarity.tf.type,omitempty"`
	Similarity     string `json:"similarity.tf.script.source,omitempty"`
}

type mappings struct {
	Meta          meta                `json:"_meta"`
	Source        json.RawMessage     `json:"_source,omitempty"`
	DateDetection *bool               `json:"date_detection,omitempty"`
	Templates     json.RawMessage     `json:"dynamic_templates,omitempty"`
	Properties    map[string]property `json:"properties,omitempty"`
}

type property struct {
	Type       string `json:"type"`
	Analyzer   string `json:"analyzer,omitempty"`
	Similarity string `json:"similarity,omitempty"`
	CopyTo     string `json:"copy_to,omitempty"`
}

// A text field scores only its frequency, normalised by length. The query sums
// the fields and saturates the sum, which is BM25F, for phrases too.
var normalisedFrequency = fmt.Sprintf(
	"double average = (double) field.sumTotalTermFreq / field.docCount; return query.boost * doc.freq / (1 - %[1]v + %[1]v * doc.length / average);", fulltext.B)

// writeAlias is how bulk requests name an index: one that was deleted would be created anew, without its mapping.
func (p physical) writeAlias() string { return p.name + "-write" }

func definition(p physical, shards int) indexDefinition {
	d := indexDefinition{
		Aliases:  map[string]struct{}{p.writeAlias(): {}},
		Settings: settings{shards, p.meta.Replicas, "scripted", normalisedFrequency},
		Mappings: mappings{
			Meta:          p.meta,
			Source:        json.RawMessage(`{"enabled": false}`),
			DateDetection: new(false),
			Templates:     json.RawMessage(`[{"keywords": {"match_mapping_type": "string", "mapping": {"type": "keyword"}}}]`),
			Properties: map[string]property{
				idField:      {Type: "keyword"},
				dateField:    {Type: "long"},
				updatedField: {Type: "long"},
				anyTextField: {Type: "text", Analyzer: "whitespace"},
			},
		},
	}
	for _, name := range fulltext.FieldNames {
		d.Mappings.Properties[name] = property{"text", "whitespace", "tf", anyTextField}
	}
	if p.live {
		d.Aliases[p.meta.Alias] = struct{}{}
	}
	return d
}

// layout stamps all that cannot change without a rebuild.
func layout(shards int) string { return digest(encode(definition(physical{}, shards))) }

func digest(text []byte) string { return fmt.Sprintf("%.15x", sha256.Sum256(text)) }

type document struct {
	ID       string              `json:"id"`
	Date     *int64              `json:"date,omitempty"` // a doc without one sorts last, in either direction
	Updated  *int64              `json:"updated,omitempty"`
	Title    []string            `json:"title,omitempty"`
	Lead     []string            `json:"lead,omitempty"`
	Replies  []string            `json:"replies,omitempty"`
	Keywords map[string][]string `json:"keywords,omitempty"`
}

func newDocument(d *fulltext.Doc) document {
	return document{
		ID: d.ID, Date: seconds(d.Date), Updated: seconds(d.Updated), Keywords: d.Keywords,
		Title: runs(d.Text[fulltext.Title]), Lead: runs(d.Text[fulltext.Lead]), Replies: runs(d.Text[fulltext.Replies]),
	}
}

func seconds(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.Unix())
}

// runs joins the terms between gaps. No phrase spans two values of a field.
func runs(all fulltext.Terms) (values []string) {
	for terms := slices.Collect(all.All); len(terms) > 0; {
		end := slices.Index(terms, fulltext.Gap)
		if end < 0 {
			end = len(terms)
		}
		values, terms = append(values, strings.Join(terms[:end], " ")), terms[min(end+1, len(terms)):]
	}
	return values
}
