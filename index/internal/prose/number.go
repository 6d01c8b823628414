package prose

import (
	"strconv"
	"strings"
)

// A Dimension is what a quantity measures.
type Dimension int

// The dimensions. More of a rate is better, and more of the others worse.
const (
	Duration Dimension = iota + 1
	Size
	Rate
)

// A unit turns the number before it into another placeholder.
type unit struct {
	placeholder string
	dimension   Dimension
	scale       float64 // in seconds, bytes, or operations a second
}

var units = func() map[string]unit {
	all := map[string]unit{}
	for names, u := range map[string]unit{
		"% percent":                         {placeholder: Percent},
		"x × times fold -fold":              {placeholder: Times},
		"ns nanoseconds ns/op":              {Quantity, Duration, 1e-9},
		"us µs microseconds us/op":          {Quantity, Duration, 1e-6},
		"ms msec milliseconds ms/op":        {Quantity, Duration, 1e-3},
		"s sec secs second seconds s/op":    {Quantity, Duration, 1},
		"min mins minute minutes":           {Quantity, Duration, 60},
		"h hr hrs -hr hour hours":           {Quantity, Duration, 3600},
		"kb kib":                            {Quantity, Size, 1 << 10},
		"mb mib":                            {Quantity, Size, 1 << 20},
		"gb gib":                            {Quantity, Size, 1 << 30},
		"ops/s req/s msg/s qps tps rps fps": {Quantity, Rate, 1},
		"ops/ms":                            {Quantity, Rate, 1e3},
		"ops/us mb/s":                       {Quantity, Rate, 1e6},
		"gb/s":                              {Quantity, Rate, 1e9},
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = u
		}
	}
	return all
}()

// Amount returns the number of a percentage, ratio or quantity, the last in
// one scale for each dimension. It is 0 where the number is unclear, as "1,500" is.
func (w Word) Amount() (float64, Dimension) {
	n, _ := strconv.ParseFloat(w.Value, 64)
	if w.Stem != Quantity {
		return n, 0
	}
	u := units[w.Text]
	return n * u.scale, u.dimension
}

func (w Words) awaitsUnit(lower string) bool {
	return len(w) > 0 && w[len(w)-1].Stem == Number && units[lower].placeholder != ""
}

// spelledOut reads the words that stand for a number or for another word.
func spelledOut(lower string) (Word, bool) {
	number := ""
	switch lower {
	case "cannot", "cant", "dont", "doesnt", "didnt", "isnt", "wasnt", "wont", "havent", "hasnt":
		return Word{Stem: "not"}, true
	case "wrt", "versus":
		return Word{Stem: "vs"}, true
	case "twice":
		return Word{Stem: Times, Value: "2"}, true
	case "two":
		number = "2"
	case "three":
		number = "3"
	case "four":
		number = "4"
	case "five":
		number = "5"
	case "six":
		number = "6"
	case "seven":
		number = "7"
	case "eight":
		number = "8"
	case "nine":
		number = "9"
	case "ten":
		number = "10"
	}
	return Word{Stem: Number, Value: number, Text: lower}, number != ""
}

// addNumber adds a field that opens with a digit. Of a range it keeps the upper end.
func (w Words) addNumber(field string) Words {
	if isBugNumber(field) {
		return append(w, Word{Bug, "JDK-" + field, field})
	}
	if last := len(w) - 1; last >= 0 && w[last].Stem == "jep" {
		return append(w[:last], Word{Change, "JEP " + field, field})
	}
	end := len(field) - len(strings.TrimLeft(field, "0123456789.,"))
	value, rest := field[:end], strings.ToLower(field[end:])
	if upper := strings.TrimLeft(rest, "%x-–~"); digits(upper) > 0 && strings.ContainsAny(rest, "-–") {
		return w.addNumber(strings.ReplaceAll(upper, "-", " "))
	}
	switch {
	case strings.Count(value, ".") >= 2, strings.HasSuffix(value, ".") && rest == "x":
		return append(w, Word{Version, value, field})
	case rest == "":
		return append(w, Word{Number, value, field})
	case units[rest].placeholder != "":
		return append(w, Word{units[rest].placeholder, value, rest})
	}
	return append(w, Word{Stem: Code, Text: field})
}

// IsHash recognises a commit, whole or abbreviated.
func IsHash(field string) bool {
	return len(field) >= 7 && len(field) <= 40 && strings.Trim(field, "0123456789abcdef") == "" &&
		strings.ContainsAny(field, "abcdef") && strings.ContainsAny(field, "0123456789")
}

// isIssueKey recognises "LUCENE-10662", and not "AVX-512" or "SHA-256".
func isIssueKey(field string) bool {
	project, number, _ := strings.Cut(field, "-")
	return len(project) >= 4 && len(number) >= 3 && digits(number) == len(number) && project == strings.ToUpper(project)
}
