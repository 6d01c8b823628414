package pages

import (
	"slices"
	"strconv"

	"github.com/perflore/perflore/index"
)

// A year is one column of the histogram.
type year struct {
	choice
	Top, Height int // in percent
	Labelled    bool
}

// histogram lists the years from the oldest. A gap of many years, which a wrong clock makes, is cut short.
func (v *searchView) histogram(values []index.FacetValue) (years []year) {
	const longestGap, shortest, labels = 5, 4, 5
	most, previous := 1, 0
	for _, value := range values {
		most = max(most, value.Count)
	}
	for _, value := range slices.Backward(values) {
		number, _ := strconv.Atoi(value.Value)
		for empty := max(previous+1, number-longestGap); previous > 0 && empty < number; empty++ {
			years = append(years, year{choice: choice{Text: strconv.Itoa(empty)}})
		}
		height := max(shortest, 100*value.Count/most)
		years, previous = append(years, year{choice: v.choice(value), Top: 100 - height, Height: height}), number
	}
	for i := range years {
		years[i].Labelled = len(years) <= labels+1 || i == 0 || i == len(years)-1
	}
	return years
}
