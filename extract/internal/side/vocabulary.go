package side

import (
	"slices"
	"strings"

	"github.com/perflore/perflore/extract/internal/lex"
)

// The plain words name a side wherever they stand alone: over a column, beside a row, in a path.
// This is the one list of them; the rest of the file has the words that need more context.
var (
	earlier  = strings.Fields("before base baseline unpatched old orig original")
	mainline = strings.Fields("master main mainline trunk current")
	later    = strings.Fields("after patch patched new optimized")
)

var plainWords = slices.Concat(earlier, mainline, later)

// IsWord reports whether word, in any letter case, is one of the plain words.
func IsWord(word string) bool { return slices.Contains(plainWords, strings.ToLower(word)) }

var (
	changeNouns = lex.Set(`patch patches fix fixes change changes changeset pr mr commit opt
		optimization optimisation optimizations webrev prototype proposal modification enhancement backport`)
	buildNouns = lex.Set(`implementation impl code version build jdk branch approach algorithm
		behavior behaviour one binary repo repository`)

	// These name a side in a terse label, or before one of buildNouns.
	oldWords = lex.Set(`old older original orig previous prev base existing legacy ref reference control
		unoptimized unoptimised origin good`)
	newWords = lex.Set(`new newer changed proposed optimized optimised modified improved fixed updated
		candidate experiment contender mine refactored regressed bad`)
	headWords = lex.Set(strings.Join(mainline, " ") + " currently head tip upstream default latest today")

	comparing = lex.Set("than against over vs versus unlike relative compared")
	joining   = lex.Set("and vs versus then or")
	articles  = lex.Set("the this my a that these our to with proposed")
	measures  = lex.Set("throughput time times score scores latency result results performance perf runtime numbers")
	others    = lex.Set("other further config configuration")
	sources   = lex.Set("of on for from using")
	ordinals  = lex.Set("second following next latter last then")
	// A branch with one of these before it is not a proposed change.
	longLived = lex.Set(`parent target develop development dev stable release released maintenance lts
		update updates same each per cold hot slow fast`)
)
