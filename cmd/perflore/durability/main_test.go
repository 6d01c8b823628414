package durability

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/perflore/perflore/index"
)

var (
	seed    = flag.Uint64("seed", 1, "chooses the points of failure")
	rounds  = flag.Int("rounds", 2, "failures of each kind")
	heavy   = flag.Bool("heavy", false, "also run the tests that take minutes")
	threads = flag.Int("threads", 60, "mail threads in the invented archive")
)

// scratch outlives single tests. It holds the binary.
var scratch, binary string

func TestMain(m *testing.M) {
	flag.Parse()
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

func build() (err error) {
	if scratch, err = os.MkdirTemp("", "perflore-durability"); err != nil {
		return err
	}
	binary = filepath.Join(scratch, "perflore.exe") // Windows needs the suffix, and the others do not mind it
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s", "-o", binary, "..").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	return nil
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// dice depend on the seed and the test alone.
func dice(t *testing.T) *rand.Rand {
	h := fnv.New64()
	h.Write([]byte(t.Name()))
	return rand.New(rand.NewPCG(*seed, h.Sum64()))
}

// A folder is a data folder.
type folder struct {
	t   *testing.T
	dir string
}

func newFolder(t *testing.T) folder { return folder{t, t.TempDir()} }

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name, content string) string {
	must(f.t, os.WriteFile(f.path(name), []byte(content), 0o600))
	return f.path(name)
}

func (f folder) read(name string) string {
	data, err := os.ReadFile(f.path(name))
	must(f.t, err)
	return string(data)
}

func (f folder) has(name string) bool {
	info, err := os.Stat(f.path(name))
	return err == nil && info.Size() > 0
}

func (f folder) hasStore() bool { return f.has("perflore.db") }

// await gives another process far more time than it needs.
func (f folder) await(happened func() bool) {
	f.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.t.Fatal("it did not happen")
		}
	}
}

func (f folder) copy(t *testing.T) folder {
	twin := newFolder(t)
	must(t, os.CopyFS(twin.dir, os.DirFS(f.dir)))
	return twin
}

// A process is a running perflore.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr bytes.Buffer
}

// An outcome is how one ended.
type outcome struct {
	status         int // -1 after a signal
	stdout, stderr string
}

// command readies perflore as the last arguments of wrapper.
func (f folder) command(wrapper []string, args ...string) *process {
	words := slices.Concat(wrapper, []string{binary, "--data", f.dir}, args)
	p := &process{Cmd: exec.CommandContext(f.t.Context(), words[0], words[1:]...), t: f.t}
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	p.Env = append(os.Environ(), "GITHUB_TOKEN=", "GOMAXPROCS=2") // so that the caps on memory mean the same everywhere
	return p
}

func (f folder) startUnder(wrapper []string, args ...string) *process {
	p := f.command(wrapper, args...)
	must(f.t, p.Start())
	return p
}

func (f folder) start(args ...string) *process { return f.startUnder(nil, args...) }

func (p *process) wait() outcome {
	p.t.Helper()
	return p.ended(p.Wait())
}

// ended fails the test on any panic, whatever else was expected.
func (p *process) ended(err error) outcome {
	p.t.Helper()
	if !errors.As(err, new(*exec.ExitError)) {
		must(p.t, err)
	}
	o := outcome{p.ProcessState.ExitCode(), p.stdout.String(), p.stderr.String()}
	for _, sign := range []string{"goroutine ", "fatal error", "a fault in perflore", "internal error"} {
		if strings.Contains(o.stderr, sign) {
			p.t.Fatalf("%.200q crashed:\n%.3000s", p.Args[1:], o.stderr)
		}
	}
	return o
}

// expect fails unless the status is as given, and the output has all the phrases.
func (o outcome) expect(t *testing.T, status int, phrases ...string) outcome {
	t.Helper()
	missing := slices.DeleteFunc(slices.Clone(phrases), func(p string) bool { return strings.Contains(o.stdout+o.stderr, p) })
	if o.status != status || len(missing) > 0 {
		t.Fatalf("exit status %d, want %d; missing %q in:\n%.3000s%.3000s", o.status, status, missing, o.stdout, o.stderr)
	}
	return o
}

func (f folder) try(args ...string) outcome {
	f.t.Helper()
	return f.start(args...).wait()
}

func (f folder) run(args ...string) outcome {
	f.t.Helper()
	return f.try(args...).expect(f.t, 0)
}

// health returns the state of each part, as check reports them.
func (f folder) health(status int) (states string, h index.Health) {
	f.t.Helper()
	must(f.t, json.Unmarshal([]byte(f.try("check", "--json").expect(f.t, status).stdout), &h))
	for _, part := range h.Parts {
		states += part.State + " "
	}
	return strings.TrimSpace(states), h
}

// wantSound does not accept an index that had to be rebuilt.
func (f folder) wantSound() {
	f.t.Helper()
	if states, h := f.health(0); states != "ok ok ok ok" || !h.OK {
		f.t.Fatalf("check: %+v", h)
	}
}

// answers are every row of every SQL view, and a search that ranks every thread with its facets.
type answers map[string]string

func (f folder) answers() answers {
	f.t.Helper()
	all := answers{"search": f.run("search", "--json", "--limit", "1000", "slower OR loop OR inlining").stdout}
	out := newFolder(f.t)
	f.run("export", "--format", "csv", "--addresses", "--out", out.dir)
	files, err := os.ReadDir(out.dir)
	must(f.t, err)
	for _, file := range files {
		all[file.Name()] = out.read(file.Name())
	}
	return all
}

func (f folder) wantAnswers(want answers) {
	f.t.Helper()
	want.mustEqual(f.t, f.answers())
}

func (want answers) mustEqual(t *testing.T, got answers) {
	t.Helper()
	for _, name := range slices.Sorted(maps.Keys(want)) {
		a, b := strings.Split(got[name]+"\n(end)", "\n"), strings.Split(want[name]+"\n(end)", "\n")
		for i := range min(len(a), len(b)) {
			if a[i] != b[i] {
				t.Fatalf("%s, line %d:\n got %s\nwant %s", name, i+1, a[i], b[i])
			}
		}
	}
}
