package pattern

import (
	"math/rand/v2"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"testing"
)

func TestStems(t *testing.T) {
	for expr, want := range map[string]string{
		`(?i)\b(?:regress|reduc|r[io]se)`: "reduc regress rise rose",
		`speed.?up|[%Δ]`:                  "% speed Δ",
		`(?:open)?JDK\d+`:                 "jdk",
		`\w+ (?:is|are) better`:           " are better  is better",
	} {
		tree, err := syntax.Parse(expr, syntax.Perl)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(stemsOf(tree), " "); got != want {
			t.Errorf("%s: stems are %q, want %q", expr, got, want)
		}
	}
}

func TestPatternWithNoStemIsRefused(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error(`"fix|\w*" was accepted`)
		}
	}()
	MustCompile(`fix|\w*`)
}

func randomExpr(r *rand.Rand, depth int) string {
	if depth == 0 {
		atoms := []string{"a", "B", "ab", "Δ", "[ab]", "[^a]", ".", `\b`, "^", "$", " ", `\d`}
		return atoms[r.IntN(len(atoms))]
	}
	forms := []string{"XY", "XY", "XY", "(?:X|Y)", "(X)Y", "(?:X)?Y", "X(?:Y)*", "(?:X)+Y", "(?:X){2}Y", "(?i:X)Y"}
	return strings.NewReplacer("X", randomExpr(r, depth-1), "Y", randomExpr(r, r.IntN(depth))).Replace(forms[r.IntN(len(forms))])
}

func TestAgreesWithRegexp(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 0))
	signs := []rune("aabABΔδ 1")
	matches := 0
	for range 1500 {
		expr := randomExpr(r, 3)
		if tree, _ := syntax.Parse(expr, syntax.Perl); shortest(required(tree)) == 0 {
			continue
		}
		p, re := MustCompile(expr), regexp.MustCompile(expr)
		for range 40 {
			text := make([]rune, r.IntN(9))
			for i := range text {
				text[i] = signs[r.IntN(len(signs))]
			}
			s := string(text)
			want := re.FindStringSubmatch(s)
			if !slices.Equal(p.FindStringSubmatch(s), want) || p.MatchString(s) != (want != nil) ||
				len(p.FindAllStringSubmatch(s, -1)) != len(re.FindAllString(s, -1)) || p.ReplaceAllString(s, "-") != re.ReplaceAllString(s, "-") {
				t.Fatalf("%s differs from regexp on %q", expr, s)
			}
			matches += min(len(want), 1)
		}
	}
	if matches < 1000 {
		t.Errorf("only %d texts matched, which proves little", matches)
	}
}
