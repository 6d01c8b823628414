package pages

import (
	"net/http"
	"slices"

	"github.com/perflore/perflore/index"
)

type sourcesView struct{ *index.Stats }

func (v sourcesView) where(keep func(index.Source) bool) []index.Source {
	return slices.DeleteFunc(slices.Clone(v.Sources), func(s index.Source) bool { return !keep(s) })
}

// Syncing lists the sources that are being read now.
func (v sourcesView) Syncing() []index.Source {
	return v.where(func(s index.Source) bool { return s.Syncing != "" })
}

// Failing lists the sources whose last sync failed. One that waits out a rate limit has not.
func (v sourcesView) Failing() []index.Source {
	return v.where(func(s index.Source) bool { return s.LastError != "" && s.PausedUntil.IsZero() })
}

// Citations bring a few issues from each of many repositories.
const (
	fewThreads          = 10
	mostStrayReposShown = 20
)

func isStrayRepo(s index.Source) bool {
	return s.Kind == "github" && s.SyncedAs == "" && s.Threads < fewThreads
}

// Folded sums up the stray repositories, if there are too many to list.
func (v sourcesView) Folded() (sum struct{ Repos, Threads, Posts int }) {
	if stray := v.where(isStrayRepo); len(stray) > mostStrayReposShown {
		for _, s := range stray {
			sum.Repos, sum.Threads, sum.Posts = sum.Repos+1, sum.Threads+s.Threads, sum.Posts+s.Posts
		}
	}
	return sum
}

// Listed returns the sources that have a row of their own.
func (v sourcesView) Listed() []index.Source {
	folded := v.Folded().Repos > 0
	return v.where(func(s index.Source) bool { return !folded || !isStrayRepo(s) })
}

func (s *Site) sources(r *http.Request) (page, error) {
	stats, err := s.ix.Stats(r.Context())
	return page{template: "sources", Title: "Sources", Section: "sources", View: sourcesView{stats}}, err
}
