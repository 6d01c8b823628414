package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A cost is what one run of a program took.
type cost struct {
	CPU, Wall time.Duration
	Peak      memory
}

// memory is a process's resident bytes. Own leaves out mapped files, which the
// kernel takes back when it needs to.
type memory struct{ Own, Resident int64 }

func (h *harness) perflore(ctx context.Context, data string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, h.bin, append([]string{"--data", data}, args...)...)
}

// measure runs cmd to its end. Memory is polled, since a child's rusage starts
// from the peak of its parent.
func measure(cmd *exec.Cmd) (c cost, err error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return c, err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for tick := time.Tick(50 * time.Millisecond); ; {
		select {
		case <-tick:
			now := memoryOf(cmd.Process)
			c.Peak = memory{max(c.Peak.Own, now.Own), max(c.Peak.Resident, now.Resident)}
		case err := <-done:
			c.Wall, c.CPU = time.Since(start), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
			if err != nil {
				const tail = 1000
				return c, fmt.Errorf("%s: %w\n%s", cmd.Path, err, stderr.Bytes()[max(0, stderr.Len()-tail):])
			}
			return c, nil
		}
	}
}

// output runs cmd, and returns what it printed.
func output(cmd *exec.Cmd) ([]byte, error) {
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	_, err := measure(cmd)
	return bytes.TrimSpace(stdout.Bytes()), err
}

func memoryOf(p *os.Process) memory {
	status := readProc(strconv.Itoa(p.Pid) + "/status")
	return memory{Own: status.bytes("RssAnon"), Resident: status.bytes("VmRSS")}
}

// A procFile has a "name: value" on each line. It is empty once its process has gone.
type procFile string

func readProc(name string) procFile {
	data, _ := os.ReadFile("/proc/" + name)
	return procFile(data)
}

func (f procFile) field(name string) string {
	for line := range strings.Lines(string(f)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func (f procFile) bytes(name string) int64 {
	kB, _ := strconv.ParseInt(strings.TrimSuffix(f.field(name), " kB"), 10, 64)
	return kB << 10
}
