package pages

import (
	"net/http"
	"strconv"

	"github.com/perflore/perflore/server/internal/public"
)

// The index gives hits down to the 10,000th.
const (
	pageSize = 20
	lastPage = 500
)

// A pager links the pages beside this one.
type pager struct {
	Number, Pages  int
	Previous, Next string
}

func newPager(r *http.Request) (pager, error) {
	text := r.FormValue("page")
	if text == "" {
		return pager{Number: 1}, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > lastPage {
		return pager{}, public.BadRequest("page is a number from 1 to %d; to see more, narrow the query or export it", lastPage)
	}
	return pager{Number: n}, nil
}

func (p pager) offset() int { return (p.Number - 1) * pageSize }

// over fills in the links, once the number of results is known.
func (p pager) over(total int, r *http.Request) pager {
	link := func(n int) string {
		query := r.URL.Query()
		query.Set("page", strconv.Itoa(n))
		return r.URL.Path + "?" + query.Encode()
	}
	p.Pages = min(lastPage, (total+pageSize-1)/pageSize)
	if p.Number > 1 && p.Pages > 0 {
		p.Previous = link(min(p.Number-1, p.Pages))
	}
	if p.Number < p.Pages {
		p.Next = link(p.Number + 1)
	}
	return p
}
