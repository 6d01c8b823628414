package index

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/extract/jdk"
	"github.com/perflore/perflore/index/internal/cases"
)

const (
	maxSimilar   = 200
	maxPasted    = 16 << 20
	nothingClose = "Nothing in the index is close."
)

// CloseEnough is the confidence below which a thread shares little more than common words.
const CloseEnough = 0.03

// A SimilarRequest gives a thread, or else pasted text, to find the like of.
type SimilarRequest struct {
	Ref    string
	Text   string
	Report *extract.Report // in place of Text, if that has been read
	// JDK is the version to judge each hit for. It defaults to the one that a recording, an XML log or JMH's output names.
	JDK    string
	Filter string // a query that hits must satisfy, such as "source:jira"
	Limit  int    // defaults to 10
}

// Similarities are the threads most like a subject, the likest first.
type Similarities struct {
	Hits []SimilarHit `json:"hits"`
	// Note says so when nothing is close, when the input has a log that is not read, and when the index is behind.
	Note string `json:"note,omitempty"`
}

// A SimilarHit is a thread that is like the subject, and why.
type SimilarHit struct {
	Summary
	Confidence float64  `json:"confidence"` // from 0 to 1
	Reasons    []string `json:"reasons"`
	// Answer says whether the request's JDK has the hit's problem.
	Answer *Answer `json:"answer,omitempty"`

	words float64 // the confidence without artifacts
}

// Similar finds threads like a thread or a text, from their content alone. Nothing is stored.
func (ix *Index) Similar(ctx context.Context, req SimilarRequest) (*Similarities, error) {
	if req.Limit = cmp.Or(req.Limit, 10); req.Limit < 0 || req.Limit > maxSimilar {
		return nil, badRequest("the limit is from 1 to %d", maxSimilar)
	}
	if err := req.read(); err != nil {
		return nil, err
	}
	if err := ix.searchable(ctx); err != nil {
		return nil, err
	}
	behind := ix.behind(ctx)
	ranked, err := ix.likest(ctx, req)
	if err != nil {
		return nil, err
	}
	like := &Similarities{Hits: []SimilarHit{}}
	for _, c := range ranked[:min(len(ranked), req.Limit)] {
		hit := SimilarHit{Summary: c.Summary, Confidence: math.Round(1000*c.Confidence) / 1000, Reasons: c.Reasons()}
		hit.words = c.Words
		if hit.Answer, err = ix.judge(ctx, hit.ID, req.JDK); err != nil {
			return nil, err
		}
		like.Hits = append(like.Hits, hit)
	}
	like.Note = strings.Join(strings.Fields(inputNote(req.Report)+" "+distanceNote(like.Hits)+" "+behind), " ")
	return like, nil
}

// read checks the request, and puts a Report in place of its Text.
func (req *SimilarRequest) read() error {
	pasted := strings.TrimSpace(req.Text) != ""
	switch {
	case (req.Ref != "") == (pasted || req.Report != nil):
		return badRequest("give either a thread or some text")
	case len(req.Text) > maxPasted:
		return badRequest("the text is over the limit of %d MB", maxPasted>>20)
	case pasted && req.Report == nil:
		found, err := extract.Read(strings.NewReader(req.Text))
		if err != nil {
			return badRequest("%v", err)
		}
		req.Report = &found
	}
	if req.JDK == "" {
		req.JDK = jdkOf(req.Report)
	} else if _, err := jdk.Parse(req.JDK); err != nil {
		return badRequest("%v", err)
	}
	return nil
}

// jdkOf returns the version of the one JVM that wrote an input, or "".
func jdkOf(r *extract.Report) string {
	if r == nil || r.JVM() == nil {
		return ""
	}
	v, err := jdk.Parse(r.JVM().VMVersion)
	if err != nil {
		return ""
	}
	return v.Name()
}

func (ix *Index) judge(ctx context.Context, id, version string) (*Answer, error) {
	if version == "" {
		return nil, nil
	}
	c, err := cases.Show(ix.store.Reader(ctx), id, func(string, string, int) []cases.Likeness { return nil })
	if err != nil {
		return nil, err
	}
	answer, err := c.Judge(version)
	return &answer, err
}

func inputNote(r *extract.Report) string {
	switch {
	case r == nil:
	case r.Unread != "":
		return "The input has " + r.Unread + ", which perflore cannot read, so its lines were left out."
	case len(r.Logs) > 0 && r.Logs[0].Calls == 0:
		return "The log shows no inlining; add -XX:+PrintInlining."
	}
	return ""
}

func distanceNote(hits []SimilarHit) string {
	if len(hits) == 0 {
		return nothingClose
	} else if hits[0].Confidence < CloseEnough {
		return nothingClose + " These are the least distant."
	}
	return ""
}
