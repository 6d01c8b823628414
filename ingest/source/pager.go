package source

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/perflore/perflore/ingest/internal/span"
)

// A Stage is one part of reading a source.
type Stage struct {
	Name     string `json:"name"`
	Complete bool   `json:"complete"`
}

// The names of the stages. Cases can be complete once StageRegressions is.
const (
	stageBackouts    = "backouts"
	stageStored      = "stored issues"
	StageRegressions = "regressions"
	stageRecent      = "recent"
	stageHistory     = "history"
)

// A progress is a cursor as it is saved. It names what it is a cursor of, so
// that a changed address or query starts afresh instead of skipping what the
// old one had covered.
type progress[C coverer] struct {
	Scope   string               `json:"scope"`
	At      C                    `json:"at"`
	Reached map[string]time.Time `json:"reached,omitempty"` // how far back each finished stage went
}

type coverer interface{ covers() string }

func progressOf[C coverer](scope, cursor string) progress[C] {
	var saved progress[C]
	if json.Unmarshal([]byte(cursor), &saved) != nil || saved.Scope != scope {
		saved = progress[C]{Scope: scope}
	}
	if saved.Reached == nil {
		saved.Reached = map[string]time.Time{}
	}
	return saved
}

func (p *progress[C]) complete(stage string, since time.Time) bool {
	floor, ok := p.Reached[stage]
	return ok && !floor.After(since)
}

func (p *progress[C]) reach(stage string, since time.Time) {
	if !p.complete(stage, since) {
		p.Reached[stage] = since
	}
}

func (p *progress[C]) stages(since time.Time, names ...string) (stages []Stage) {
	for _, name := range names {
		stages = append(stages, Stage{name, p.complete(name, since)})
	}
	return stages
}

// A pager is one call of Fetch: the cursor so far, and the way out for pages.
type pager[C coverer] struct {
	progress[C]
	since     time.Time
	yield     func(Page, error) bool
	inHistory bool
}

var errStopped = errors.New("the caller wants no more pages")

// paged turns a function that emits pages into what Fetch returns.
func paged[C coverer](scope, cursor string, since time.Time, fetch func(*pager[C]) error) iter.Seq2[Page, error] {
	return func(yield func(Page, error) bool) {
		p := &pager[C]{progress: progressOf[C](scope, cursor), since: since, yield: yield}
		err := fetch(p)
		if err == nil {
			p.reach(stageHistory, since)
			err = p.emit(Page{})
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(Page{}, err)
		}
	}
}

// emit yields page with the cursor as it now stands.
func (p *pager[C]) emit(page Page) error {
	cursor, err := json.Marshal(p.progress)
	if err != nil {
		return err
	}
	page.Cursor, page.Covers = string(cursor), p.At.covers()
	if floor, ended := p.Reached[stageHistory]; ended && page.Covers == latestOnly { // there was nothing older
		page.Covers = describe(span.Set{{From: floor}})
	}
	if !p.yield(page, nil) {
		return errStopped
	}
	return nil
}

// beginHistory ends the stage that goes first, which is complete unless a part of it failed.
func (p *pager[C]) beginHistory(after string, complete bool) error {
	if p.inHistory {
		return nil
	}
	if p.inHistory = true; complete {
		p.reach(after, p.since)
	}
	return p.emit(Page{HistoryAhead: true})
}

// AllHistory is what a [Page] covers once it reaches back to the start.
const AllHistory = "all history"

const latestOnly = "the latest only"

// describe puts in words how far back done reaches.
func describe(done span.Set) string {
	if len(done) == 0 {
		return latestOnly
	}
	text := AllHistory
	if from := done[len(done)-1].From; !from.IsZero() {
		text = "since " + from.Format(time.DateOnly)
	}
	if len(done) > 1 {
		text += fmt.Sprintf(", but for a gap before %s", done[0].From.Format(time.DateOnly))
	}
	return text
}
