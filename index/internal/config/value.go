package config

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// A URL is an HTTP address. Its Host is empty if none was given.
type URL struct{ url.URL }

// UnmarshalText refuses a password, which would end up in the link of every post.
func (u *URL) UnmarshalText(text []byte) error {
	parsed, err := url.Parse(strings.TrimSpace(string(text)))
	switch {
	case err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https":
		return fmt.Errorf("%q is not an address that starts with http:// or https://", text)
	case parsed.User != nil:
		return fmt.Errorf("%s must not hold a login; name a token's variable in token_env", parsed.Redacted())
	}
	u.URL = url.URL{Scheme: parsed.Scheme, Host: strings.ToLower(parsed.Host), Path: parsed.Path}
	return nil
}

func (u *URL) orElse(host, path string) {
	if u.Host == "" {
		u.URL = url.URL{Scheme: "https", Host: host, Path: path}
	}
}

// A Date is a midnight in UTC, or zero.
type Date struct {
	At   time.Time
	Text string // as written, which may be an age
}

var (
	dateRE = regexp.MustCompile(`^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[t ]\d\d:.*)?)?)?$`)
	ageRE  = regexp.MustCompile(`^(\d{1,4}) ?(d|w|mo|y)(?:ays?|eeks?|nths?|ears?)?$`)
)

// UnmarshalText reads a year, a month, a day, or an age. The year comes first,
// since 01/02/2024 means different days to different people.
func (d *Date) UnmarshalText(text []byte) error {
	s := strings.ToLower(strings.TrimSpace(string(text)))
	d.Text = s
	if m := ageRE.FindStringSubmatch(s); m != nil {
		n, _ := strconv.Atoi(m[1])
		unit := map[string]struct{ months, days int }{"d": {0, 1}, "w": {0, 7}, "mo": {1, 0}, "y": {12, 0}}[m[2]]
		d.At = time.Now().UTC().Truncate(24*time.Hour).AddDate(0, -n*unit.months, -n*unit.days)
		return nil
	}
	if m := dateRE.FindStringSubmatch(s); m != nil {
		at, err := time.Parse("2006-1-2", m[1]+"-"+cmp.Or(m[2], "1")+"-"+cmp.Or(m[3], "1"))
		if d.At = at; err == nil {
			return nil
		}
	}
	return fmt.Errorf("%q is not a date such as 2024, 2024-03 or 2024-03-15, or an age such as 90d, 6mo or 2y", text)
}

// UnmarshalTOML takes the same with or without quotes.
func (d *Date) UnmarshalTOML(raw []byte) error { return d.UnmarshalText(bytes.Trim(raw, `"'`)) }
