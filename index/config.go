package index

import (
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/perflore/perflore/index/internal/config"
)

// WriteConfig writes the configuration in force for the data folder dir, as a
// commented perflore.toml. It does not need the folder to exist.
func WriteConfig(w io.Writer, dir string) error {
	cfg, err := config.Load(dir)
	if err != nil {
		return err
	}
	path := filepath.Join(dir, config.File)
	// In "perflore config > perflore.toml" the shell has just made the file.
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		cfg = config.Default()
	}
	return cfg.Print(w, path)
}

// ParseSince reads a bound for [SyncOptions]: "2024", "2024-03", "2024-03-15",
// or an age such as "90d", "6mo" or "2y".
func ParseSince(text string) (time.Time, error) {
	var date config.Date
	err := date.UnmarshalText([]byte(text))
	return date.At, err
}
