package config

import (
	_ "embed"
	"encoding/json"
	"io"
	"strings"
	"text/template"
)

//go:embed perflore.toml.tmpl
var layout string

// Print writes c as a commented file that [Parse] reads back as c.
// Its first line says that it belongs at path.
func (c *Config) Print(w io.Writer, path string) error {
	t := template.Must(template.New(File).Funcs(template.FuncMap{"quote": quote}).Parse(layout))
	return t.Execute(w, struct {
		*Config
		Path string
	}{c, path})
}

// quote relies on a JSON string being a TOML one.
func quote(s string) (string, error) {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	err := enc.Encode(s)
	return strings.TrimSuffix(b.String(), "\n"), err
}
