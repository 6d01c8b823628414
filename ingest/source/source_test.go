package source_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/ingest"
	"github.com/perflore/perflore/ingest/source"
)

func quickClient() *source.Client {
	return source.NewClient(source.ClientOptions{RequestsPerSecond: 1e6, Backoff: time.Microsecond})
}

// A mirror saves pages as a store would.
type mirror struct {
	source   source.Source
	since    time.Time
	last     source.Page
	warnings []string
	order    []string                 // the names of the records, as they came
	records  map[string]ingest.Record // the latest of each name
}

func mirrorOf(from source.Source) *mirror {
	return &mirror{source: from, records: map[string]ingest.Record{}}
}

func (m *mirror) sync(t *testing.T) error {
	for page, err := range m.source.Fetch(t.Context(), m.last.Cursor, m.since) {
		if err != nil {
			return err
		}
		if m.last = page; page.Warning != "" {
			m.warnings = append(m.warnings, page.Warning)
		}
		for i, name := range recordNames(page.Records) {
			m.order, m.records[name] = append(m.order, name), page.Records[i]
		}
	}
	return nil
}

func (m *mirror) mustSync(t *testing.T) *mirror {
	t.Helper()
	if err := m.sync(t); err != nil {
		t.Fatal(err)
	}
	return m
}

func (m *mirror) mustFail(t *testing.T, want string) error {
	t.Helper()
	err := m.sync(t)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("error = %v, want one with %q", err, want)
	}
	return err
}

func (m *mirror) wantNames(t *testing.T, want ...string) {
	t.Helper()
	if got, want := slices.Sorted(maps.Keys(m.records)), slices.Sorted(slices.Values(want)); !slices.Equal(got, want) {
		t.Errorf("records = %q\nwant      %q", got, want)
	}
}

func (m *mirror) wantText(t *testing.T, name, want string) {
	t.Helper()
	if data := string(m.records[name].Data); !strings.Contains(data, want) {
		t.Errorf("%s lacks %q:\n%s", name, want, data)
	}
}

var sourceMessageID = regexp.MustCompile(`Message-ID: <(.+)@`)

// recordNames gives the local part of a Message-ID, a Jira key, or a GitHub id.
func recordNames(records []ingest.Record) (names []string) {
	for _, r := range records {
		var item struct {
			Key string
			ID  int
		}
		_ = json.Unmarshal(r.Data, &item)
		switch r.Format {
		case ingest.Mail:
			names = append(names, string(sourceMessageID.FindSubmatch(r.Data)[1]))
		case ingest.MailAttachment:
			names = append(names, "file of "+r.Parent)
		case ingest.JiraJSON:
			names = append(names, item.Key)
		default:
			names = append(names, fmt.Sprint(item.ID))
		}
	}
	return names
}

func wantFewRequests(t *testing.T, requests []string, most int) {
	t.Helper()
	if len(requests) > most {
		t.Errorf("%d requests, want at most %d:\n%s", len(requests), most, strings.Join(requests, "\n"))
	}
}

// monthsAgo returns the first instant of a month, in UTC.
func monthsAgo(n int) time.Time {
	now := time.Now().UTC()
	return time.Date(now.Year(), now.Month()-time.Month(n), 1, 0, 0, 0, 0, time.UTC)
}
