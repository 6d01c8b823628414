package combine

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A gist is what survives of a mail in any archive.
type gist struct {
	*Copy
	subject, words []string // sorted
	sameAs         *gist
}

func gistOf(c *Copy) *gist {
	return &gist{Copy: c, subject: subjectWords(c.Title), words: lastingWords(attachmentRE.ReplaceAllString(c.Body, ""))}
}

func (g *gist) root() *gist {
	for g.sameAs != nil {
		if g.sameAs.sameAs != nil {
			g.sameAs = g.sameAs.sameAs
		}
		g = g.sameAs
	}
	return g
}

// The share of its words that one copy may lack in another.
const (
	damagedShare = 0.1
	bridgedShare = 0.5 // Skara turns a mail into Markdown, and wraps its links
)

// sameMail reports whether two copies with one Message-ID differ only as
// archives and lists make them differ. In doubt they are two: a mail shown
// twice costs less than one lost.
func sameMail(a, b *gist) bool {
	if a.Source != b.Source { // Skara's copy on GitHub has no subject, and the date of the copying
		return within(a.words, b.words, bridgedShare)
	}
	sameSubject := within(a.subject, b.subject, 0)
	if sameInstant(a.Date, b.Date) {
		// One archive may have lost the text, or all but a footer, where another kept it.
		if sameSubject && sameSender(a, b) && !sameWay(a, b) {
			return true
		}
		return sameText(a, b, damagedShare) && (sameSubject || sameSender(a, b) && min(len(a.words), len(b.words)) > 0)
	}
	// It was sent again, or an archive put its own date on it.
	return sameSubject && sameSender(a, b) && sameText(a, b, 0)
}

// sameWay reports whether two copies are of one kind and from one list, and so are damaged alike.
func sameWay(a, b *gist) bool { return a.Rank == b.Rank && a.List == b.List }

// sameText allows for a footer or a lost end, and between different kinds of copy for some damaged words.
func sameText(a, b *gist, damaged float64) bool {
	if sameWay(a, b) {
		return within(a.words, b.words, 0) && within(foreignWords(a.Body), foreignWords(b.Body), 0)
	}
	return within(a.words, b.words, damaged)
}

// sameInstant allows for a page whose time zone is ambiguous.
func sameInstant(a, b time.Time) bool {
	apart := a.Sub(b).Abs()
	return a.IsZero() || b.IsZero() || apart <= 26*time.Hour && apart%(15*time.Minute) == 0
}

// sameSender allows for archives that disguise addresses, and for lists that put their own in their place.
func sameSender(a, b *gist) bool {
	return strings.EqualFold(a.Address, b.Address) || within(lastingWords(a.Author), lastingWords(b.Author), 0)
}

// within reports whether the shorter of two sorted lists is in the longer, but for a share of its words.
func within(a, b []string, share float64) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	spare := int(share * float64(len(a)))
	for _, word := range a {
		for len(b) > 0 && b[0] < word {
			b = b[1:]
		}
		if len(b) > 0 && b[0] == word {
			b = b[1:]
		} else if spare--; spare < 0 {
			return false
		}
	}
	return true
}

var (
	// Archives keep an attachment, drop it, or leave this line in its place.
	attachmentRE = regexp.MustCompile(`(?m)^\[attachment: .*$`)
	// "Re: [Rd] Fwd: "
	subjectPrefixRE = regexp.MustCompile(`^(?i:\s*(?:\[[^\]]*\]|(?:re|fwd?|aw|sv):))+`)
)

func subjectWords(title string) []string {
	return lastingWords(subjectPrefixRE.ReplaceAllString(title, ""))
}

// lastingWords leaves out the words that Pipermail garbles, and what archives write for "@".
func lastingWords(text string) []string {
	return sortedWords(text, func(word string) bool {
		return word != "at" && word != "a" && !isForeign(word) && !strings.Contains(word, "?")
	})
}

func foreignWords(text string) []string { return sortedWords(text, isForeign) }

func isForeign(word string) bool { return utf8.RuneCountInString(word) < len(word) }

func sortedWords(text string, keep func(string) bool) []string {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r < utf8.RuneSelf && r != '?' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	words = slices.DeleteFunc(words, func(word string) bool { return !keep(word) })
	slices.Sort(words)
	return words
}
