package index_test

import (
	"errors"
	"testing"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/ingest/ingesttest"
)

func TestCorrectionsSurviveReindexUntilUndone(t *testing.T) {
	b, ctx := newCasebook(t, ledgerChain()...), t.Context()
	_, err := b.CorrectClass(ctx, "9900150", "Other")
	b.must(err)
	_, err = b.CorrectLink(ctx, causeBug, "none", ownBug) // from the end that did not write it
	b.must(err)
	_, err = b.CorrectLink(ctx, ownBug, "caused by", "9900007")
	b.must(err)
	for _, when := range []string{"at once", "after reindex"} {
		b.want(when+": other", b.find("class:other Startup"), siblingBug)
		b.want(when+": cause", b.show(userMail).CausedBy, "JDK-9900007")
		b.want(when+": bug filter", b.find("bug:9900007"), ownBug)
		b.want(when+": victims", b.targets(b.show(causeBug).Regressions))
		b.must(b.Reindex(ctx))
	}
	all, err := b.Corrections(ctx)
	if b.must(err); len(all) != 3 || all[0].Thread != siblingBug || all[1].Type != "none" {
		t.Fatalf("got %+v", all)
	}
	for _, c := range all {
		b.must(b.UndoCorrection(ctx, c.ID))
	}
	b.want("undone: cause", b.show(userMail).CausedBy, causeBug)
	b.want("undone: victims", b.targets(b.show(causeBug).Regressions), ownBug, siblingBug)
}

func TestCorrectionFollowsAThreadWhoseIDChanges(t *testing.T) {
	b := newCasebook(t, mailPaper(ingesttest.Mail{ID: "second@example.org", Parent: "first@example.org", Date: caseDay(2), Subject: "Re: Odd", Body: "Me too."}))
	_, err := b.CorrectClass(t.Context(), "second@example.org", "regression")
	b.must(err)
	b.add(mailPaper(ingesttest.Mail{ID: "first@example.org", Date: caseDay(1), Subject: "Odd", Body: "Look at this."}))
	b.want("regressions", b.find("class:regression"), "first@example.org")
}

func TestCorrectionOverrulesAFixedBugsOwnRecord(t *testing.T) {
	b := newCasebook(t, append(ledgerBugs(), ticket{number: 9900142, day: 113, title: "Slow ledger", fix: "25", resolution: "Fixed"}.paper())...)
	_, err := b.CorrectLink(t.Context(), "9900142", "duplicate-of", ownBug)
	b.must(err)
	b.want("bug", []string{b.show("9900142").Bug}, ownBug)
	b.want("chain", b.targets(b.show(ownBug).Chain), copyBug, "JDK-9900142", mainPull, olderPull)
}

func TestBadCorrectionsAreRefused(t *testing.T) {
	b, ctx := newCasebook(t, ledgerBugs()...), t.Context()
	refused := func(want error) func(index.Correction, error) {
		return func(c index.Correction, err error) {
			if t.Helper(); !errors.Is(err, want) {
				t.Errorf("got %+v, %v, want %v", c, err, want)
			}
		}
	}
	refused(index.ErrBadRequest)(b.CorrectClass(ctx, ownBug, "slow"))
	refused(index.ErrNotFound)(b.CorrectClass(ctx, "9900999", "other"))
	refused(index.ErrBadRequest)(b.CorrectLink(ctx, ownBug, "likes", causeBug))
	refused(index.ErrBadRequest)(b.CorrectLink(ctx, ownBug, "relates", "the other one"))
	refused(index.ErrBadRequest)(b.CorrectLink(ctx, ownBug, "relates", "9900160"))
	refused(index.ErrNotFound)(index.Correction{}, b.UndoCorrection(ctx, 1))
	if all, err := b.Corrections(ctx); len(all) > 0 || err != nil {
		t.Errorf("stored %+v, %v", all, err)
	}
}
