package main

import (
	"bufio"
	"flag"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestAsProcess is the command itself, in the processes that a folder starts.
func TestAsProcess(t *testing.T) {
	if os.Getenv("PERFLORE_TEST_PROCESS") == "" {
		t.Skip("runs only as another test's child")
	}
	os.Exit(run(flag.Args()))
}

// A folder runs the real command on one data folder.
type folder struct {
	t   *testing.T
	dir string
}

func (f folder) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		f.t.Fatal(err)
	}
	cmd := exec.CommandContext(f.t.Context(), self, append([]string{"-test.run=^TestAsProcess$", "--"}, args...)...)
	cmd.Env = append(os.Environ(), "PERFLORE_TEST_PROCESS=1", "PERFLORE_DATA="+f.dir, "GITHUB_TOKEN=")
	cmd.Stderr = new(strings.Builder)
	return cmd
}

func (f folder) output(args ...string) string {
	f.t.Helper()
	cmd := f.command(args...)
	out, err := cmd.Output()
	if err != nil {
		f.t.Fatalf("perflore %q: %v\n%s", args, err, cmd.Stderr)
	}
	return string(out)
}

// serve returns a way to read from a server, which must stop cleanly at an interrupt.
func (f folder) serve(args ...string) (get func(path string) string, interrupt func()) {
	f.t.Helper()
	cmd := f.command(append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	stdout, _ := cmd.StdoutPipe() // a failure shows below
	if err := cmd.Start(); err != nil {
		f.t.Fatal(err)
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	origin := regexp.MustCompile(`http://[\d.:]+`).FindString(line)
	if origin == "" {
		f.t.Fatalf("serve: %v\n%s", cmd.Wait(), cmd.Stderr)
	}
	get = func(path string) string {
		f.t.Helper()
		resp, err := http.Get(origin + path)
		if err != nil {
			f.t.Fatal(err)
		}
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		if err != nil || resp.StatusCode != http.StatusOK {
			f.t.Fatalf("%s: %s, %v\n%s", path, resp.Status, err, body)
		}
		return string(body)
	}
	return get, func() {
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			return // Windows has no such signal; the end of the test kills it
		}
		if err := cmd.Wait(); err != nil {
			f.t.Errorf("serve: %v\n%s", err, cmd.Stderr)
		}
	}
}
