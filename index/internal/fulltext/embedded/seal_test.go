package embedded

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestSealRereadsLargeFileOnlyIfItLooksChanged(t *testing.T) {
	dir := t.TempDir()
	path, written := filepath.Join(dir, "1.zap"), time.Unix(1e9, 0)
	write := func(first byte, at time.Time) {
		t.Helper()
		for _, err := range []error{os.WriteFile(path, []byte{first}, 0o600), os.Truncate(path, rereadBytes+1), os.Chtimes(path, at, at)} {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	write(1, written)
	if err := seal(nil).renew(dir); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name  string
		first byte
		at    time.Time
		sound bool
	}{
		{"copied", 1, written.Add(time.Hour), true},
		{"overwritten", 2, written.Add(time.Hour), false},
		{"rotten, which is left to Verify", 2, written, true},
	} {
		write(c.first, c.at)
		if err := readSeal(dir).verify(dir); (err == nil) != c.sound {
			t.Errorf("%s: verify = %v", c.name, err)
		}
	}
}
