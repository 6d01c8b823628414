package main

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

var unlocks = []string{"-XX:+UnlockDiagnosticVMOptions", "-XX:+UnlockExperimentalVMOptions"}

// A jvm is an installed JDK.
type jvm struct {
	home    string
	cache   string
	version string // "8u402", "21.0.2"
	feature string
}

var versionRE = regexp.MustCompile(`version "(?:1\.(8)\.0_(\d+)|((\d+)[\d.]*))`)

func open(home, cache string) *jvm {
	home, err := filepath.Abs(home)
	must(err)
	j := &jvm{home: home, cache: cache}
	output, _ := j.start()
	m := versionRE.FindStringSubmatch(output)
	if m == nil {
		log.Fatalf("%s is no JDK's home: %s", home, output)
	}
	j.version, j.feature = cmp.Or(m[3], "8u"+m[2]), m[1]+m[4]
	return j
}

// start runs java -version with options, and reports whether it got that far.
func (j *jvm) start(options ...string) (output string, ok bool) { return j.startWith("", options...) }

// startUnlocked is start with every flag unlocked.
func (j *jvm) startUnlocked(options ...string) (output string, ok bool) {
	return j.start(slices.Concat(unlocks, options)...)
}

const settingsFile = "settings"

// startWith is start in a folder whose settingsFile holds settings.
func (j *jvm) startWith(settings string, options ...string) (output string, ok bool) {
	kept := filepath.Join(j.cache, fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, j.home, settings, options))))
	if saved, err := os.ReadFile(kept); j.cache != "" && err == nil {
		outcome, output, _ := strings.Cut(string(saved), "\n")
		return output, outcome == "true"
	}
	output, ok = j.run(settings, options)
	if j.cache != "" {
		const longest = 1 << 20 // some flags print without end
		must(os.WriteFile(kept, fmt.Appendf(nil, "%t\n%s", ok, output[:min(len(output), longest)]), 0o600))
	}
	return output, ok
}

func (j *jvm) run(settings string, options []string) (output string, ok bool) {
	dir, err := os.MkdirTemp("", "flaggen") // for the logs and dumps that some flags write
	must(err)
	defer os.RemoveAll(dir)
	must(os.WriteFile(filepath.Join(dir, settingsFile), []byte(settings), 0o600))
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, filepath.Join(j.home, "bin", "java"), append(slices.Clone(options), "-version")...)
	cmd.Dir, cmd.Env = dir, []string{"LC_ALL=C"} // and no JAVA_TOOL_OPTIONS
	printed, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		log.Printf("%s hung with %s", j.version, options)
	}
	return string(printed), err == nil && versionRE.Match(printed)
}

// strings returns the C strings of libjvm in their order, among other runs of bytes.
func (j *jvm) strings() []string {
	for _, dir := range []string{"lib", "jre/lib/amd64"} {
		if library, err := os.ReadFile(filepath.Join(j.home, dir, "server", "libjvm.so")); err == nil {
			return strings.FieldsFunc(string(library), func(r rune) bool { return r == 0 })
		}
	}
	log.Fatalf("%s has no libjvm.so", j.home)
	return nil
}
