package pages

import (
	"crypto/sha256"
	"encoding/hex"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/perflore/perflore/extract"
	"github.com/perflore/perflore/server/internal/draw"
	"github.com/perflore/perflore/server/internal/route"
	"github.com/perflore/perflore/server/internal/spell"
)

// glob lists embedded files. The patterns are constants, so it cannot fail.
func glob(pattern string) []string {
	names, _ := fs.Glob(files, pattern)
	return names
}

func registerStatic(mux *http.ServeMux) {
	for _, name := range glob("static/*") {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
			http.ServeFileFS(w, r, files, name)
		})
	}
}

// staticURLs puts a hash of each file in its URL, so that browsers may keep it for good.
func staticURLs() map[string]string {
	urls := map[string]string{}
	for _, name := range glob("static/*") {
		content, _ := fs.ReadFile(files, name)
		sum := sha256.Sum256(content)
		urls[path.Base(name)] = "/" + name + "?v=" + hex.EncodeToString(sum[:4])
	}
	return urls
}

// parseTemplates gives each page the shared templates, whose files start with "shared-".
func parseTemplates() map[string]*template.Template {
	urls := staticURLs()
	shared := template.Must(template.New("").Funcs(template.FuncMap{
		"static": func(name string) string { return urls[name] },
		"search": route.Search, "filter": route.Filter, "thread": route.Thread, "post": route.Post, "url": route.With,
		"artifact": route.Artifact, "download": route.Download, "diff": route.Diff, "isWeb": route.IsWeb,
		"int": spell.Int, "count": spell.Count, "day": spell.Day, "minute": spell.Minute,
		"ratio": spell.Ratio, "sentence": spell.Sentence,
		"kind": extract.Kind.Title, "facts": draw.Facts, "subject": draw.Subject,
		"join": strings.Join, "marked": marked, "prose": prose, "clip": spell.Clip, "contains": strings.Contains,
		"place": place, "key": key, "likeness": likeness, "evidence": evidence,
	}).Funcs(caseWording).ParseFS(files, "templates/shared-*.html"))
	pages := map[string]*template.Template{}
	for _, file := range glob("templates/*.html") {
		if name := strings.TrimSuffix(path.Base(file), ".html"); !strings.HasPrefix(name, "shared-") {
			pages[name] = template.Must(template.Must(shared.Clone()).ParseFS(files, file))
		}
	}
	return pages
}
