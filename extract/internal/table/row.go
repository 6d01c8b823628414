package table

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/perflore/perflore/extract/internal/figure"
	"github.com/perflore/perflore/extract/internal/lex"
	"github.com/perflore/perflore/extract/internal/side"
)

// start reads what may stand before the name: the sign of a diff, a bullet or
// a label. It returns the tokens from the name on.
func (r *gridRow) start(tokens []token) []token {
	if len(tokens) < 2 {
		return nil
	}
	if first := tokens[0].text; first[0] == '-' || first[0] == '+' || first == "<" || first == "*" || first == "#" ||
		first == "//" {
		if first[0] == '-' || first[0] == '+' || first == "<" {
			r.Sign = first[0]
		}
		if tokens[0].text = strings.TrimLeft(first, "-+<*#/"); tokens[0].text == "" {
			tokens = tokens[1:]
		}
	}
	if file, name, _ := strings.Cut(tokens[0].text, ":"); name != "" && lex.HasAnySuffix(file, ".log", ".txt", ".out") {
		// from grep
		r.Label, tokens[0].text = file, name
		return tokens
	} else if figure.IsInteger(file) && isQualified(name) { // from grep -n
		tokens[0].text = name
		return tokens
	}
	// A number or a log's tag may stand before a row: "4 - Pad.fill", "// [info] Pad.fill".
	if n := slices.IndexFunc(tokens[:min(4, len(tokens))], func(t token) bool { return isName(t.text) }); n > 0 &&
		isQualified(tokens[n].text) && modeAt(tokens[n:]) > 0 {
		if label := strings.Trim(joinTokens(tokens[:n]), " -:"); figure.IsInteger(label) {
			r.Label = "#" + label // a count of threads as often as a release, so no side
		} else if tokens[0].kind == number || side.Read(label).Phrase != "" {
			r.Label = unwrap(label)
		}
		return tokens[n:]
	}
	for n := 1; n < min(4, len(tokens)) &&
		(!isQualified(tokens[n-1].text) || strings.HasSuffix(tokens[n-1].text, ":")) && tokens[n].kind != mode; n++ {
		if isQualified(tokens[n].text) || strings.HasSuffix(tokens[n-1].text, ":") && tokens[n].kind == word {
			label := strings.TrimSuffix(joinTokens(tokens[:n]), ":")
			if s := side.Read(label); s.Known() || strings.HasSuffix(tokens[n-1].text, ":") {
				r.Label = unwrap(label)
				return tokens[n:]
			}
		}
	}
	return tokens
}

func joinTokens(tokens []token) string {
	words := make([]string, len(tokens))
	for i, t := range tokens {
		words[i] = t.text + t.unit
	}
	return strings.Join(words, " ")
}

// isQualified reports whether s reads as Class.method.
func isQualified(s string) bool {
	i := strings.IndexByte(s, '.')
	return i > 0 && i+1 < len(s) && figure.IsLetter(s[0]) && (figure.IsLetter(s[i+1]) || s[i+1] == '_') &&
		!strings.ContainsAny(s, "/(=\"")
}

func isName(s string) bool {
	return s != "" &&
		(figure.IsLetter(s[0]) || len(s) > 1 && strings.IndexByte("_.:", s[0]) >= 0 || strings.HasPrefix(s, "…") ||
			strings.HasPrefix(s, "·"))
}

func indexOf(tokens []token, k kind) int {
	for i := range tokens {
		if tokens[i].kind == k {
			return i
		}
	}
	return -1
}

// modeAt returns the place of the mode, which a number follows, or -1.
func modeAt(tokens []token) int {
	for i := 1; i+1 < len(tokens); i++ {
		if tokens[i].kind != mode || tokens[i+1].kind != number {
			continue
		}
		// A param's value may be "avgt" too, with others after it.
		if rest := tokens[i+2:]; len(rest) == 0 || rest[0].kind != word || tokens[i+1].err != "" ||
			indexOf(rest, mode) < 0 {
			return i
		}
	}
	return -1
}

// readJMH reads a row that needs no header:
//
//	Pad.fill  true  256  avgt  30  19.870 ± 0.302  ns/op
//
// It returns the params' tokens, for the caller to name.
func readJMH(line string, tokens []token) (r gridRow, params []token, ok bool) {
	if tokens = r.start(tokens); len(tokens) < 3 || !isName(tokens[0].text) {
		return r, nil, false
	}
	r.Name = tokens[0].text
	at := modeAt(tokens)
	if at < 0 {
		return readModeless(r, line, tokens)
	}
	params, r.Mode = tokens[1:at], tokens[at].text
	rest := tokens[at+1:]
	if len(rest) > 4 && rest[0].isCount() && rest[1].isCount() && rest[2].isCount() && rest[3].kind == number &&
		!rest[3].isCount() && rest[3].err == "" {
		r.Threads, _ = strconv.Atoi(rest[0].text)
		r.Count, _ = strconv.Atoi(rest[1].text) // Thr, Cnt and Sec, in the first releases
		rest = rest[3:]
	} else if len(rest) > 1 && rest[0].isCount() && rest[1].kind == number {
		r.Count, _ = strconv.Atoi(rest[0].text)
		rest = rest[1:]
	}
	r.readValues(line, rest)
	return r, params, len(r.Values) > 0
}

// readValues reads scores up to their unit, and any that follow side by side.
func (r *gridRow) readValues(line string, rest []token) {
	for len(rest) > 0 && rest[0].kind == number {
		v, n := rest[0].value(), 1
		if v.Error == "" && len(rest) > 2 && rest[1].kind == number && rest[1].err == "" && rest[2].kind == unit {
			v.Error, n = rest[1].text, 2 // before JMH 1.1.1 there was no sign
		}
		if n < len(rest) && rest[n].kind == word && v.Unit == "" && isOtherUnit(rest[n].text) {
			rest[n].kind = unit
		}
		united := n < len(rest) && rest[n].kind == unit
		if !united && v.Error == "" && v.Unit == "" && !leadsOn(rest[n:]) {
			break
		}
		r.Values = append(r.Values, v)
		if united {
			r.setUnit(rest[n].text)
			n++
		}
		rest = rest[n:]
		if at := modeAt(rest); at > 0 && rest[0].text == r.Name { // a second table to the right
			if rest = rest[at+1:]; len(rest) > 1 && rest[0].isCount() {
				rest = rest[1:]
			}
		} else if len(rest) > 1 && isDivider(rest[0].text) && rest[1].kind == number {
			r.arrow, rest = figure.IsArrow(rest[0].text), rest[1:]
		}
	}
	r.readRemark(line, rest)
}

// leadsOn reports whether tokens open with an arrow to another score.
func leadsOn(tokens []token) bool {
	return len(tokens) > 1 && tokens[1].kind == number && figure.IsArrow(tokens[0].text)
}

// isDivider recognises what people put between two scores in a row.
func isDivider(s string) bool {
	return figure.IsArrow(s) || s == "/" || s == "//" || s == "vs" || s == "vs."
}

// isOtherUnit accepts the units of profilers and counters that are not listed.
func isOtherUnit(s string) bool {
	return s == "%" || s == "classes" || len(s) < 16 && figure.IsLetter(s[0]) && strings.Count(s, "/") == 1
}

// setUnit gives a unit to the scores that have none yet.
func (r *gridRow) setUnit(unit string) {
	for i := range r.Values {
		if r.Values[i].Unit == "" {
			r.Values[i].Unit = unit
		}
	}
}

// readModeless reads a row whose author cut the mode. With so little left to
// go by, the name must look like code and the unit like JMH's.
func readModeless(r gridRow, line string, tokens []token) (gridRow, []token, bool) {
	end := indexOf(tokens, unit)
	camel := strings.ToLower(r.Name[1:]) != r.Name[1:] && strings.ToUpper(r.Name) != r.Name ||
		strings.Contains(r.Name, "_")
	if end < 2 || !figure.PerOperation(tokens[end].text) || !isQualified(r.Name) && !camel ||
		strings.HasSuffix(r.Name, ":") {
		return r, nil, false
	}
	score := end - 1
	if score > 1 && tokens[score].err == "" && isErrorOf(tokens[score-1], tokens[score]) {
		score--
	}
	for score > 1 && tokens[score-1].err != "" {
		score--
	}
	if score > 2 && leadsOn(tokens[score-1:]) && tokens[score-2].kind == number &&
		figure.Successive(tokens[score-2].text, tokens[score].text) {
		score -= 2
	}
	for _, t := range tokens[1:score] {
		if !t.isCount() && (t.kind != word || tokens[score].err == "" || score > 4) {
			return r, nil, false
		}
	}
	r.readValues(line, tokens[score:])
	return r, tokens[1:score], len(r.Values) > 0
}

// isErrorOf reports whether two bare numbers are a score and its error, and
// not a param and a score, or two scores.
func isErrorOf(score, err token) bool {
	s, _ := figure.Ungrouped(score.text)
	e, _ := figure.Ungrouped(err.text)
	return score.kind == number && err.kind == number && !score.isCount() && score.err == "" && e < s/4
}

var pValueRE = regexp.MustCompile(`\bp ?[=<] ?([01][.,]\d+) ?(\*?)`)

// readRemark reads what follows the last column: a p-value, or a label such as
// "<- patched".
func (r *gridRow) readRemark(line string, rest []token) {
	if len(rest) == 0 {
		return
	}
	if strings.Contains(line, "p =") || strings.Contains(line, "p=") || strings.Contains(line, "p <") {
		if m := pValueRE.FindStringSubmatch(line); m != nil {
			r.PValue, r.Starred = m[1], m[2] != ""
			return
		}
	}
	rated := rest[len(rest)-1].kind == ratio
	if len(rest) > 6 || r.Label != "" || rated && rest[0].text != "#" && rest[0].text != "//" {
		return
	}
	// Beside a ratio, "baseline" is what the row was measured against.
	if remark := unwrap(strings.TrimLeft(joinTokens(rest), " <-=#/;*←")); !rated || side.Read(remark).Changed() {
		r.Remark = remark
	}
}
