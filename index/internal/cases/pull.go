package cases

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"github.com/perflore/perflore/index/internal/fact"
	"github.com/perflore/perflore/index/internal/link"
	"github.com/perflore/perflore/ingest"
)

// A PullState says what became of a pull request.
type PullState string

// The states. Of several pull requests to one repository, a bug's comments do
// not say which was integrated; it is nearly always the last.
const (
	Integrated            PullState = "integrated"
	ProbablyIntegrated    PullState = "probably integrated"
	Open                  PullState = "open"
	Submitted             PullState = "submitted" // and nothing more is known
	ProbablyNotIntegrated PullState = "probably not integrated"
	Withdrawn             PullState = "withdrawn"
	Refused               PullState = "refused" // by the maintainers of an update
)

// A Pull is a pull request that fixes a problem, or set out to.
type Pull struct {
	ID       string    `json:"id"`
	URL      string    `json:"url,omitempty"`
	Indexed  bool      `json:"indexed"`
	State    PullState `json:"state"`
	Backport bool      `json:"backport,omitempty"` // it went to a repository of updates or of stabilisation, after the fix itself
}

// Fixed reports whether the pull request is one that brought the fix in.
func (p Pull) Fixed() bool { return p.State == Integrated || p.State == ProbablyIntegrated }

func (g *graph) pullsOf(c *chain) (pulls []Pull) {
	if c.bug != nil {
		for _, bug := range append([]*node{c.bug}, c.redos()...) {
			pulls = appendPulls(pulls, g.edges(bug, link.FixedBy, link.ReviewedIn), bug)
		}
		return pulls
	}
	var edges []edge
	for _, n := range c.nodes() {
		if n.isReview() {
			edges = append(edges, edge{to: n})
		}
		edges = append(edges, g.edges(n, link.FixedBy, link.ReviewedIn)...)
	}
	return appendPulls(nil, edges, nil)
}

// appendPulls adds the pull requests of one bug, which may be nil.
func appendPulls(pulls []Pull, edges []edge, bug *node) []Pull {
	for _, e := range edges {
		// Reviews by mail alone have no number.
		if e.to.kind == ingest.GitHubIssue && !slices.ContainsFunc(pulls, func(p Pull) bool { return p.ID == e.to.Ref }) {
			pulls = append(pulls, Pull{e.to.Ref, cmp.Or(e.to.URL, e.URL), e.to.indexed(), pullState(e, edges, bug), isBackport(e.to, bug)})
		}
	}
	return pulls
}

func pullState(e edge, all []edge, bug *node) PullState {
	repo, _ := ingest.Ref(e.to.Ref).Split()
	rivalIs := func(linkType string) bool {
		return slices.ContainsFunc(all, func(o edge) bool {
			theirs, _ := ingest.Ref(o.to.Ref).Split()
			return o.to != e.to && theirs == repo && !o.to.Facts.Change.Withdrawn && (o.Type == linkType || o.to.Facts.Change.Integrated)
		})
	}
	switch change := e.to.Facts.Change; {
	case change.Integrated:
		return Integrated
	case e.Type != link.FixedBy && isRefused(repo, bug):
		return Refused
	case change.Withdrawn:
		return Withdrawn
	case e.Type == link.FixedBy && rivalIs(link.ReviewedIn):
		return ProbablyIntegrated
	case e.Type == link.FixedBy:
		return Integrated
	case e.to.Issue != nil && e.to.Issue.Status == "Open":
		return Open
	case rivalIs(link.FixedBy):
		return ProbablyNotIntegrated
	}
	return Submitted
}

// openjdk/jdk21 stabilised 21, and openjdk/jdk21u and jdk21u-dev make its updates.
var releaseRepoRE = regexp.MustCompile(`^openjdk/jdk(\d+)(u?)(?:-dev)?$`)

// isRefused goes by the maintainers' label, such as jdk17u-fix-no.
func isRefused(repo string, bug *node) bool {
	m := releaseRepoRE.FindStringSubmatch(repo)
	return m != nil && m[2] != "" && bug != nil && bug.Issue != nil && slices.Contains(bug.Issue.Labels, "jdk"+m[1]+"u-fix-no")
}

func isBackport(pull, bug *node) bool {
	repo, _ := ingest.Ref(pull.Ref).Split()
	m := releaseRepoRE.FindStringSubmatch(repo)
	return m != nil && bug != nil && !slices.ContainsFunc(bug.Facts.Change.Pushes, func(p fact.Fix) bool {
		v := versionOf(p)
		return p.Issue == bug.Ref && m[1] == strconv.Itoa(v.Feature) && (m[2] != "") == (v.Update > 0)
	})
}
