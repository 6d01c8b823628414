package email

import (
	"strconv"
	"strings"
	"time"
)

// Hours east of UTC. time.Parse would take these from the machine's own zone, or as 0.
var zones = map[string]float64{
	"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
	"BST": 1, "WEST": 1, "CET": 1, "MET": 1, "CEST": 2, "MEST": 2, "EET": 2, "EEST": 3, "MSK": 3,
	"IST": 5.5, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}

// ParseDate reads a date in UTC from RFC 5322, ctime, ISO 8601, or any of their
// common corruptions. It returns the zero time if there is no such date.
func ParseDate(s string) time.Time {
	return ParseLocalDate(s).UTC()
}

// ParseLocalDate is like [ParseDate], but keeps the zone that s was written in.
func ParseLocalDate(s string) time.Time {
	s = strings.TrimSpace(s)
	if len(s) >= 10 && s[4] == '-' {
		return parseISO(s)
	}
	s, _, _ = strings.Cut(s, "(")
	d := dateParts{year: -1}
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return r <= ' ' || r == ',' }) {
		d.add(word)
	}
	return d.time()
}

var isoLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05-0700", "2006-01-02 15:04:05 -0700", "2006-01-02 15:04:05Z07:00",
	"2006-01-02T15:04:05", time.DateTime, "2006-01-02 15:04", time.DateOnly,
}

func parseISO(s string) time.Time {
	for _, layout := range isoLayouts {
		if t, err := time.Parse(layout, s); err == nil {
			return t
		}
	}
	return time.Time{}
}

// dateParts gathers the words of a date, each known by its shape.
type dateParts struct {
	year, day int
	month     time.Month
	clock     [3]int
	hasClock  bool
	offset    int // seconds
	hasOffset bool
}

func (d *dateParts) add(word string) {
	switch c := word[0]; {
	case c == '+' || c == '-':
		d.addOffset(word)
	case c >= '0' && c <= '9':
		d.addNumber(word)
	default:
		d.addName(word)
	}
}

func (d *dateParts) addOffset(word string) {
	digits := strings.ReplaceAll(strings.TrimLeft(word, "+-"), ":", "")
	n, err := strconv.Atoi(digits[:min(4, len(digits))])
	if len(digits) <= 2 {
		n *= 100
	}
	if err != nil || d.hasOffset || n > 1400 {
		return
	}
	d.offset, d.hasOffset = n/100*3600+n%100*60, true
	if word[0] == '-' {
		d.offset = -d.offset
	}
}

func (d *dateParts) addNumber(word string) {
	if strings.Contains(word, ":") && !d.hasClock {
		d.hasClock = true
		for i := range d.clock {
			var part string
			part, word, _ = strings.Cut(word, ":")
			d.clock[i], _ = strconv.Atoi(part)
		}
		return
	}
	switch n, err := strconv.Atoi(word); {
	case err != nil:
	case d.day == 0 && len(word) <= 2:
		d.day = n
	case d.year < 0:
		d.year = n
	}
}

func (d *dateParts) addName(word string) {
	for m := time.January; m <= time.December; m++ {
		if len(word) >= 3 && strings.EqualFold(word[:3], m.String()[:3]) {
			d.month = m
			return
		}
	}
	switch hours, ok := zones[word]; {
	case ok && !d.hasOffset:
		d.offset = int(hours * 3600)
	case strings.EqualFold(word, "PM") && d.clock[0] < 12:
		d.clock[0] += 12
	case strings.EqualFold(word, "AM") && d.clock[0] == 12:
		d.clock[0] = 0
	case len(word) > 4 && (word[:3] == "GMT" || word[:3] == "UTC"):
		d.addOffset(word[3:])
	}
}

func (d *dateParts) time() time.Time {
	switch {
	case d.year < 0:
		return time.Time{}
	case d.year < 70:
		d.year += 2000
	case d.year < 140: // "99", and the "100" of programs that met the year 2000 unprepared; JBS has a "0176"
		d.year += 1900
	}
	zone := time.UTC
	if d.offset != 0 {
		zone = time.FixedZone("", d.offset)
	}
	t := time.Date(d.year, d.month, d.day, d.clock[0], d.clock[1], min(d.clock[2], 59), 0, zone)
	if t.Day() != d.day || t.Month() != d.month || t.Year() != d.year || d.year <= 1970 || d.year > 2200 {
		return time.Time{}
	}
	return t
}
