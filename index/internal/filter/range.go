package filter

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/index/internal/fulltext"
)

// A span parses one value into the terms that it covers: from low up to but not including high.
type span func(value string) (low, high string, err error)

// between reads "a", "a..b", "a..", "..b", ">a", ">=a", "<a" and "<=a".
func between(field, typed string, parse span) (n fulltext.Node, err error) {
	low, high := "0", ":" // around all digits
	value := strings.TrimLeft(typed, "<>=")
	switch from, to, bothEnds := strings.Cut(value, ".."); typed[:len(typed)-len(value)] {
	case ">":
		_, low, err = parse(value)
	case ">=":
		low, _, err = parse(value)
	case "<":
		high, _, err = parse(value)
	case "<=":
		_, high, err = parse(value)
	default:
		if !bothEnds {
			to = from
		}
		if from != "" || to == "" {
			low, _, err = parse(from)
		}
		if to != "" && err == nil {
			_, high, err = parse(to)
		}
	}
	if err == nil && low >= high && strings.Contains(value, "..") {
		err = errors.New("write a range from its lower end to its higher")
	}
	return fulltext.Node{Op: fulltext.Range, Field: field, Terms: []string{low, high}}, err
}

func isRange(typed string) bool {
	return strings.IndexAny(typed, "<>") == 0 || strings.Contains(typed, "..")
}

func onOrAfter(date string) (fulltext.Node, error) { return dateRange(">=" + date) }
func before(date string) (fulltext.Node, error)    { return dateRange("<" + date) }

// Undated is the year of a thread that has no date.
const Undated = "undated"

func dateRange(typed string) (fulltext.Node, error) {
	if Fold(typed) == Undated {
		return fulltext.HasKeyword("year", Undated), nil
	}
	n, err := between(fulltext.DayField, typed, dateSpan)
	// Each search counts every year for its facet, so whole years are not looked up by their days.
	low, high := strings.TrimSuffix(n.Terms[0], "-01-01"), strings.TrimSuffix(n.Terms[1], "-01-01")
	if !strings.Contains(low+high, "-") {
		n.Field, n.Terms = "year", []string{low, high}
	}
	return n, err
}

func updatedRange(typed string) (fulltext.Node, error) {
	return between(fulltext.UpdatedDayField, typed, dateSpan)
}

// days cuts instants down to their days, of which a range has few enough to visit.
func days(instants []string) (all []string) {
	for _, instant := range instants {
		day, _, _ := strings.Cut(instant, "T")
		all = append(all, day)
	}
	return all
}

func dateSpan(value string) (low, high string, err error) {
	value = strings.NewReplacer("/", "-", ".", "-").Replace(value)
	for _, unit := range []struct {
		layout              string
		years, months, days int
	}{{"2006", 1, 0, 0}, {"2006-1", 0, 1, 0}, {"2006-1-2", 0, 0, 1}, {"20060102", 0, 0, 1}} {
		if t, err := time.Parse(unit.layout, value); err == nil && t.Year() < 9999 {
			return t.Format(time.DateOnly), t.AddDate(unit.years, unit.months, unit.days).Format(time.DateOnly), nil
		}
	}
	return "", "", errors.New("write dates year first: 2024, 2024-03 or 2024-03-15")
}

// SlowdownTerm is the term of a ratio of costs: tenths of a percent over 1, padded to sort.
func SlowdownTerm(ratio float64) string { return permille(math.Round((ratio - 1) * 1000)) }

func permille(n float64) string { return fmt.Sprintf("%09.0f", min(max(n, 0), 999_999_998)) }

func slowdownRange(typed string) (fulltext.Node, error) {
	typed = strings.ReplaceAll(strings.ToLower(typed), "×", "x")
	if !isRange(typed) {
		typed = ">=" + typed
	}
	times := strings.HasSuffix(typed, "x")
	return between(rangeField("slower"), typed, func(value string) (low, high string, err error) {
		n, err := strconv.ParseFloat(strings.TrimRight(value, "%x"), 64)
		if err != nil || !(n >= 0) {
			return "", "", errors.New("write a slowdown as >20% or >2x")
		}
		if strings.HasSuffix(value, "x") || times && !strings.HasSuffix(value, "%") {
			n = 100 * (n - 1)
		}
		return permille(math.Round(10 * n)), permille(math.Round(10*n) + 1), nil
	})
}
