package listing

import (
	"strings"

	"github.com/perflore/perflore/extract/internal/asm"
	"github.com/perflore/perflore/extract/internal/figure"
)

// unwrap joins to line i what a mailer broke off it, given what it holds alone.
func (r *listingReader) unwrap(i int, in asm.Line) (text string, last int) {
	const mostPieces = 6
	text = r.doc.Lines[i].Text
	for last = i; last < i+mostPieces && r.doc.Wrapped(last); last++ {
		next := strings.TrimSpace(r.doc.Lines[last+1].Text)
		if !isUnfinished(text, next) && (in.Operands != "" || in.Comment != "" || !lacksOperands(text, next)) ||
			startsListingLine(next) {
			break
		}
		text += " " + next
	}
	return text, last
}

// isUnfinished reports whether a line of a listing needs next to make sense.
func isUnfinished(text, next string) bool {
	for _, pair := range [...]string{"()", "{}", "[]"} {
		if strings.Count(text, pair[:1]) > strings.Count(text, pair[1:]) {
			return true
		}
	}
	if at := strings.Index(text, " <"); at >= 0 && at+2 < len(text) && figure.IsLetter(text[at+2]) &&
		!strings.Contains(text[at:], ">") {
		return true
	}
	switch text[strings.LastIndexAny(text, " \t")+1:] {
	case ";", "-", ";-", "#", "//", "at", "to", "PTR", "ptr":
		return true
	}
	return strings.HasSuffix(text, ",") || strings.HasPrefix(next, "at ") || strings.HasPrefix(next, "(line") ||
		strings.HasPrefix(next, "(%") ||
		next != "" && strings.IndexByte("{%$<", next[0]) >= 0
}

// lacksOperands reports whether text stops at its address or mnemonic, and next has the rest.
func lacksOperands(text, next string) bool {
	in, ok := asm.Parse(text)
	if !ok || in.Operands != "" || in.Comment != "" {
		return false
	}
	whole, ok := asm.Parse(text + " " + next)
	return ok && whole.Sure &&
		(in.Mnemonic == "" || !strings.Contains(whole.Operands, " ") || strings.Contains(whole.Operands, ","))
}

func startsListingLine(text string) bool {
	in, ok := asm.Parse(text)
	rest := asm.Margin(text)
	return ok && in.Layout != asm.Bare && (in.Mnemonic != "" || in.Encoded) || strings.HasPrefix(rest, ";") ||
		strings.HasPrefix(rest, "....")
}
