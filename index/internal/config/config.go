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

// Source is what every kind of source has.
type Source struct {
	Name  string `toml:"name"` // unique
	Since Date   `toml:"since"`
	// Private also takes what the source marks as not public.
	Private bool `toml:"private"`
}

// Mail is one list's archive.
type Mail struct {
	Source
	List    string `toml:"list"`
	Archive string `toml:"archive"` // HyperKitty or Pipermail
	URL     URL    `toml:"url"`
}

// The kinds of mail archive.
const (
	HyperKitty = "hyperkitty"
	Pipermail  = "pipermail"
)

// Jira is one query of a site.
type Jira struct {
	Source
	URL      URL    `toml:"url"`
	JQL      string `toml:"jql"`
	TokenEnv string `toml:"token_env"`
}

// GitHub is one repository.
type GitHub struct {
	Source
	Repo     string `toml:"repo"`
	API      URL    `toml:"api"`
	TokenEnv string `toml:"token_env"`
	Reviews  bool   `toml:"reviews"`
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

// The label "performance" marks about one in six performance issues, so titles and text count too.
const jbsQuery = `project = JDK AND issuetype != Backport AND (` +
	`labels in (performance, startup, footprint, noreg-perf, gc-performance, perf-regression, jmh, vectorapi) ` +
	`OR component = performance OR summary ~ performance OR summary ~ regression OR summary ~ slow OR summary ~ slower ` +
	`OR summary ~ slowdown OR summary ~ speed OR summary ~ faster OR summary ~ throughput OR summary ~ latency ` +
	`OR summary ~ overhead OR summary ~ footprint OR summary ~ startup OR summary ~ optimize OR summary ~ vectorize ` +
	`OR summary ~ inlining OR summary ~ intrinsic OR text ~ JMH OR text ~ SPECjbb OR text ~ SPECjvm OR text ~ PrintInlining)`

const builtIn = `
mail = [{list = "panama-dev"}, {list = "hotspot-dev"}, {list = "hotspot-compiler-dev"}]
jira = [{url = "https://bugs.openjdk.org"}]
github = [{repo = "openjdk/panama-foreign"}, {repo = "openjdk/jdk"}]
`

// Default returns what applies without a file.
func Default() *Config {
	c, err := Parse([]byte(builtIn))
	if err != nil {
		panic(err)
	}
	return c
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
