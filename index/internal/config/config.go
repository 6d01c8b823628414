// Package config reads and writes perflore.toml.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is the configuration's name in the data folder.
const File = "perflore.toml"

// A Config is checked, and has its defaults filled in.
type Config struct {
	Mail   []Mail   `toml:"mail"`
	Jira   []Jira   `toml:"jira"`
	GitHub []GitHub `toml:"github"`
	Sync   Sync     `toml:"sync"`
	Search Search   `toml:"search"`
}

// Sync holds for all sources.
type Sync struct {
	RequestsPerSecond float64 `toml:"requests_per_second"`
	TimeoutSeconds    float64 `toml:"timeout_seconds"`
	BackoffSeconds    float64 `toml:"backoff_seconds"`
	Citations         int     `toml:"citations"`
	Since             Date    `toml:"since"`
}

// Search chooses the full-text index. Without OpenSearch it is the embedded one.
type Search struct {
	OpenSearch string `toml:"opensearch"`
	Index      string `toml:"index"`
	Shards     int    `toml:"shards"`
	Replicas   int    `toml:"replicas"`
}

// Load returns the configuration in force for a data folder.
func Load(dir string) (*Config, error) {
	path := filepath.Join(dir, File)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	}
	if err != nil {
		return nil, err
	}
	c, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// Parse reads a file's content. It has only the sources that it lists.
func Parse(data []byte) (*Config, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	c := &Config{
		Sync:   Sync{RequestsPerSecond: 2, TimeoutSeconds: 60, BackoffSeconds: 0.5, Citations: 200},
		Search: Search{Index: "perflore", Shards: 1},
	}
	if err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().EnableUnmarshalerInterface().Decode(c); err != nil {
		return nil, locate(err)
	}
	return c, c.check()
}

// locate says where in the file the decoder stopped.
func locate(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var keys []string
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			keys = append(keys, fmt.Sprintf("line %d: unknown key %q (have %s)", line, strings.Join(e.Key(), "."), keysBeside(e.Key())))
		}
		return errors.New(strings.Join(keys, "; "))
	}
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := e.Position()
		return fmt.Errorf("line %d: %s", line, strings.TrimPrefix(e.Error(), "toml: "))
	}
	return err
}
