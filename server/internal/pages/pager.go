package pages

import (
	"cmp"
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

// turnPage has fetch read the page that r asks for. A page past the last gives the last.
func turnPage(r *http.Request, fetch func(offset int) (total int, err error)) (pager, error) {
	n, err := strconv.Atoi(cmp.Or(r.FormValue("page"), "1"))
	if err != nil || n < 1 || n > lastPage {
		return pager{}, public.BadRequest("page is a number from 1 to %d; to see more, narrow the query or export it", lastPage)
	}
	total, err := fetch((n - 1) * pageSize)
	if last := max(1, pagesOf(total)); n > last && err == nil {
		n = last
		total, err = fetch((n - 1) * pageSize)
	}
	return pager{Number: n}.over(total, r), err
}

func pagesOf(total int) int { return min(lastPage, (total+pageSize-1)/pageSize) }

// over fills in the links, once the number of results is known.
func (p pager) over(total int, r *http.Request) pager {
	link := func(n int) string {
		query := r.URL.Query()
		query.Set("page", strconv.Itoa(n))
		return r.URL.Path + "?" + query.Encode()
	}
	p.Pages = pagesOf(total)
	if p.Number > 1 {
		p.Previous = link(p.Number - 1)
	}
	if p.Number < p.Pages {
		p.Next = link(p.Number + 1)
	}
	return p
}
