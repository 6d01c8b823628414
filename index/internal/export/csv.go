package export

import (
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"io"
	"iter"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// CSV writes a header and rows that are safe to open in a spreadsheet.
func CSV(w io.Writer, columns []string, rows iter.Seq2[[]any, error]) error {
	out := csv.NewWriter(w)
	cells := make([]string, len(columns))
	for i, name := range columns {
		cells[i] = defuse(name)
	}
	if err := out.Write(cells); err != nil {
		return err
	}
	for row, err := range rows {
		if err != nil {
			return err
		}
		for i, v := range row {
			if cells[i] = cellText(v); !isNumber(v) {
				cells[i] = defuse(cells[i])
			}
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

var signedNumberRE = regexp.MustCompile(`^[-+]\d+([.,]\d+)*([eE][-+]?\d+)?$`)

// defuse puts an apostrophe before text that a spreadsheet would evaluate,
// which includes every -XX flag.
func defuse(s string) string {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(s, unicode.IsSpace))
	risky := strings.ContainsRune("=+-@＝＋－＠", first) || strings.HasPrefix(s, "\t") || strings.HasPrefix(s, "\r")
	if risky && !signedNumberRE.MatchString(s) {
		return "'" + s
	}
	return s
}

func isNumber(v any) bool {
	switch v := v.(type) {
	case int, int64:
		return true
	case float64:
		return !math.IsInf(v, 0)
	}
	return false
}

func cellText(v any) string {
	switch v := v.(type) {
	case nil:
		return ""
	case string:
		return v
	case []byte:
		return hex.EncodeToString(v)
	case float64:
		return formatReal(v)
	case time.Time:
		return v.Format(time.RFC3339)
	}
	return fmt.Sprint(v)
}

// formatReal keeps a decimal point, so that a reader who guesses a column's
// type from its first rows does not take it for integers.
func formatReal(f float64) string {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.FormatFloat(f, 'g', -1, 64)
	}
	s := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(s, ".") {
		s += ".0"
	}
	return s
}
