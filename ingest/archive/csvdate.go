package archive

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest/internal/email"
)

// A dateOrder is what a file's dates show of whether the day or the month comes first.
type dateOrder struct{ dayFirst, monthFirst bool }

var (
	numericDateRE   = regexp.MustCompile(`^(\d\d?)([-/.])(\d\d?)[-/.](\d{4}|\d\d)\b(.*)`)
	yearFirstDateRE = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(.*)`)
	namedDateRE     = regexp.MustCompile(`^(\d\d?)[-/.]([A-Za-z]+)[-/.](\d+)`) // Jira's own: 04/Mar/24
	serialDateRE    = regexp.MustCompile(`^\d{5}(?:[.,]\d+)?$`)
)

func (o *dateOrder) learn(dates []string) {
	for _, date := range dates {
		if m := numericDateRE.FindStringSubmatch(date); m != nil {
			o.dayFirst = o.dayFirst || number(m[1]) > 12 || m[2] == "."
			o.monthFirst = o.monthFirst || number(m[3]) > 12 && m[2] != "."
		}
	}
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// parse returns a date in RFC 3339. An export has its user's time zone without naming it, and is read as UTC.
func (o dateOrder) parse(text string) (string, error) {
	date := email.ParseDate(namedDateRE.ReplaceAllString(text, "$1 $2 $3"))
	if m := numericDateRE.FindStringSubmatch(text); m != nil {
		day, month := m[1], m[3]
		if o.dayFirst == o.monthFirst && number(day) != number(month) {
			return "", fmt.Errorf("%q may have the day or the month first, and the file's other dates do not settle it; "+
				"import the file as Jira wrote it, or write dates as 2024-03-15", text)
		}
		if o.monthFirst {
			day, month = month, day
		}
		date = dateOf(m[4], month, day, m[5])
	} else if m := yearFirstDateRE.FindStringSubmatch(text); m != nil && date.IsZero() {
		date = dateOf(m[1], m[2], m[3], strings.Replace(m[4], "T", " ", 1))
	} else if serialDateRE.MatchString(text) {
		date = spreadsheetDate(text)
	}
	if date.IsZero() {
		return "", fmt.Errorf("%.40q is not a date such as 15/Mar/24 2:30 PM or 2024-03-15 14:30", text)
	}
	return date.Format(time.RFC3339), nil
}

func dateOf(year, month, day, clock string) time.Time {
	return email.ParseDate(fmt.Sprint(day, " ", time.Month(number(month)), " ", year, " ", clock))
}

// spreadsheetDate reads a count of days, as a cell shows it that has lost its format.
func spreadsheetDate(text string) time.Time {
	days, _ := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return time.Date(1899, 12, 30, 0, int(math.Round(days*24*60)), 0, 0, time.UTC)
}
