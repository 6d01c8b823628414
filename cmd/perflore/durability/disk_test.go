//go:build unix

package durability

import (
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

// ulimit wraps a command in resource limits, such as "-f 100".
func ulimit(limits ...string) []string {
	script := ""
	for _, limit := range limits {
		script += "ulimit " + limit + " && "
	}
	return []string{"sh", "-c", script + `exec "$@"`, "sh"}
}

// onSmallDisk wraps a command so that f is on a tmpfs of that size while it
// runs. The mount is in a namespace of its own, and goes with it.
func (f folder) onSmallDisk(bytes int64) []string {
	const script = `dir=$1 size=$2 disk=$3; shift 3
		mount -t tmpfs -o size="$size" tmpfs "$disk" && cp -a "$dir/." "$disk" || exit 99
		"$@" --data "$disk"; status=$?
		rm -r "$dir" && cp -a "$disk" "$dir" && exit $status`
	return []string{"unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", f.dir, fmt.Sprint(bytes), f.t.TempDir()}
}

// size counts whole pages, as a disk does.
func (f folder) size() (bytes int64) {
	must(f.t, filepath.Walk(f.dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			bytes += (info.Size() + 4095) &^ 4095
		}
		return err
	}))
	return bytes
}

var saysFull = regexp.MustCompile(`disk is full|is the disk full|no space left|file too large`)

// starve runs the job with less and less room, until it has failed in every round.
func starve(t *testing.T, j job, wrapper func(f folder, room int64) []string) {
	clean, r := j.from.copy(t), dice(t)
	clean.run(j.args...)
	want := reference(clean)
	for round := range *rounds {
		// The write-ahead log takes as much again as the store.
		room := int64((float64(round) + r.Float64()) / float64(*rounds) * 2 * float64(clean.size()))
		for ; ; room = room * 3 / 4 {
			f := j.from.copy(t)
			o := f.startUnder(wrapper(f, room), j.args...).wait()
			if o.status == 0 && room > 0 {
				f.wantAnswers(want) // success must be true
				continue
			}
			t.Logf("with %d bytes: %s", room, o.stderr)
			if o.expect(t, 1); !saysFull.MatchString(o.stdout + o.stderr) {
				t.Errorf("the cause is not named: %s", o.stderr)
			}
			j.finish(f, want)
			break
		}
	}
}

func TestFileSizeLimit(t *testing.T) {
	eachJob(t, func(t *testing.T, j job) {
		starve(t, j, func(_ folder, room int64) []string { return ulimit(fmt.Sprint("-f ", room/2/512)) })
	})
}

func needSmallDisk(t *testing.T) {
	if out, err := exec.Command("unshare", "--map-root-user", "--mount", "mount", "-t", "tmpfs", "tmpfs", t.TempDir()).CombinedOutput(); err != nil {
		t.Skipf("cannot mount a tmpfs in a user namespace: %v %s", err, out)
	}
}

func TestFullDisk(t *testing.T) {
	needSmallDisk(t)
	eachJob(t, func(t *testing.T, j job) {
		starve(t, j, func(f folder, room int64) []string { return f.onSmallDisk(f.size() + 4096 + room) })
	})
}

// The store is written first and is the larger, so the tests above seldom fail inside the full-text index.
func TestFullDiskWhileIndexing(t *testing.T) {
	needSmallDisk(t)
	t.Parallel()
	whole := filled(t)
	want, r, indexSize := reference(whole), dice(t), folder{t, whole.path("fulltext")}.size()
	for range *rounds {
		f := whole.copy(t)
		f.remove("fulltext")
		const walIndex = 32 << 10
		o := f.startUnder(f.onSmallDisk(f.size()+walIndex+r.Int64N(indexSize/2)), "search", "loop").wait()
		o.expect(t, 1, "no space left")
		f.wantAnswers(want)
		f.wantSound()
	}
}
