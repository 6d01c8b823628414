package jdk

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract/jdk/internal/flagtable"
)

// TestRealJDKs starts each JDK of $PERFLORE_TEST_JDKS with options on which the table has a verdict.
func TestRealJDKs(t *testing.T) {
	homes := filepath.SplitList(os.Getenv("PERFLORE_TEST_JDKS"))
	if len(homes) == 0 && os.Getenv("PERFLORE_TEST_ALL") == "" {
		t.Skip("PERFLORE_TEST_JDKS names no JDK's home")
	} else if len(homes) == 0 {
		t.Fatal("PERFLORE_TEST_JDKS names no JDK's home")
	}
	lines := sampleOptions(60)
	for _, tt := range commandLines {
		lines = append(append(lines, tt[1]), strings.Fields(tt[1])...)
	}
	slices.Sort(lines)
	for _, home := range homes {
		output, _ := startJava(t, home)
		to := target(t, output+"/x86/linux")
		claims := 0
		for _, line := range slices.Compact(slices.Clone(lines)) {
			args, claim := claimOf(line, to)
			if claim == Maybe {
				continue
			}
			claims++
			if output, ok := startJava(t, home, args...); ok != (claim == Yes) {
				t.Errorf("JDK %s with %s: starts = %t, against the table\n%.300s", to.Number(), args, ok, output)
			}
		}
		if t.Logf("JDK %s: %d claims", to.Number(), claims); claims < len(lines)/3 {
			t.Errorf("JDK %s: only %d claims", to.Number(), claims)
		}
	}
}

func claimOf(line string, to Target) (args []string, starts Certainty) {
	options, _ := ReadOptions(line)
	if len(options) == 0 {
		return nil, Maybe
	}
	starts = Yes
	for _, c := range CheckOptions(options, to.Version, to) {
		if starts = min(starts, c.Status.Starts()); c.Status != FlagNotApplied {
			args = append(args, c.Flag)
		}
	}
	return args, starts
}

// sampleOptions sets flags of any JDK, with values that the generator did not try.
func sampleOptions(n int) []string {
	random, names := rand.New(rand.NewPCG(1, 2)), slices.Sorted(flagtable.Names())
	var options []string
	for len(options) < n {
		name := names[random.IntN(len(names))]
		switch e := latest(flagtable.Lookup(name)); e.Type {
		case flagtable.Bool:
			options = append(options, "-XX:"+[]string{"+", "-"}[random.IntN(2)]+name)
		case flagtable.Int, flagtable.Uint:
			options = append(options, "-XX:"+name+"="+[]string{"3", "50", "1000", "64m"}[random.IntN(4)])
		}
	}
	return options
}

func startJava(t *testing.T, home string, args ...string) (output string, ok bool) {
	cmd := exec.CommandContext(t.Context(), filepath.Join(home, "bin", "java"), append(args, "-version")...)
	cmd.Dir = t.TempDir()
	printed, err := cmd.CombinedOutput()
	return strings.ReplaceAll(string(printed), "/", " "), err == nil
}
