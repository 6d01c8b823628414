// Package extracttest gives tests the output of a real JVM, and invented logs of any length.
package extracttest

import (
	_ "embed" // for the program
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

//go:embed Words.java
var program []byte

// What the program has, and the options that change it.
const (
	HotCallee   = "Words::mix"
	NoInlining  = "-XX:CompileCommand=dontinline," + HotCallee
	HeavyMethod = "Words.checksum"
	Heavy       = "-Dheavy=true"
)

// A JVM runs a small program in a folder of its own.
type JVM struct {
	tb        testing.TB
	home, dir string
}

// NewJVM takes the last JDK of $PERFLORE_TEST_JDKS, which must be 21 or later, or skips the test.
func NewJVM(tb testing.TB) JVM {
	homes := filepath.SplitList(os.Getenv("PERFLORE_TEST_JDKS"))
	if len(homes) == 0 && os.Getenv("PERFLORE_TEST_ALL") == "" {
		tb.Skip("PERFLORE_TEST_JDKS names no JDK's home")
	} else if len(homes) == 0 {
		tb.Fatal("PERFLORE_TEST_JDKS names no JDK's home")
	}
	j := JVM{tb, homes[len(homes)-1], tb.TempDir()}
	j.Tool("javac", j.save("Words.java", program))
	return j
}

// Tool runs one of the JDK's programs, and returns its output.
func (j JVM) Tool(name string, args ...string) []byte {
	j.tb.Helper()
	cmd := exec.CommandContext(j.tb.Context(), filepath.Join(j.home, "bin", name), args...)
	cmd.Dir = j.dir
	out, err := cmd.Output()
	if err != nil {
		j.tb.Fatalf("%s: %v", cmd, err)
	}
	return out
}

func (j JVM) save(name string, data []byte) string {
	path := filepath.Join(j.dir, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		j.tb.Fatal(err)
	}
	return path
}

func (j JVM) run(options []string, more ...string) []byte {
	first := []string{"-XX:+UnlockDiagnosticVMOptions", "-XX:CompileCommand=quiet", "-cp", "."}
	return j.Tool("java", slices.Concat(first, options, more, []string{"Words"})...)
}

// Inlining returns the path of the program's output under PrintInlining.
func (j JVM) Inlining(name string, options ...string) string {
	return j.save(name, j.run(options, "-XX:+PrintCompilation", "-XX:+PrintInlining"))
}

// LogCompilation returns the path of an XML log.
func (j JVM) LogCompilation(name string, options ...string) string {
	j.run(options, "-XX:+LogCompilation", "-XX:LogFile="+name)
	return filepath.Join(j.dir, name)
}

// Record returns the path of a recording, with a sample in each millisecond.
func (j JVM) Record(name string, options ...string) string {
	j.run(options, "-XX:+DebugNonSafepoints",
		"-XX:StartFlightRecording=settings=profile,jdk.ExecutionSample#period=1ms,filename="+name)
	return filepath.Join(j.dir, name)
}
