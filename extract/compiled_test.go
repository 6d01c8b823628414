package extract

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/perflore/perflore/extract/internal/inlining"
	"github.com/perflore/perflore/extract/internal/listing"
	"github.com/perflore/perflore/extract/internal/profile"
	"github.com/perflore/perflore/extract/internal/repair"
)

var updateGoldens = flag.Bool("update", false, "rewrite the golden files")

// compiledParsers read what the compilers and profilers print. The key is the
// folder of testdata that holds their samples.
var compiledParsers = map[string]parser{"inlining": inlining.Parse, "assembly": listing.Parse, "profile": profile.Parse}

func compiledSamples(tb testing.TB, folder string) map[string]string {
	tb.Helper()
	paths, _ := filepath.Glob(filepath.Join("testdata", folder, "*.txt"))
	if len(paths) == 0 {
		tb.Fatalf("no samples in %s", folder)
	}
	samples := map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		samples[path] = string(text)
	}
	return samples
}

// itemPerLine writes each artifact as a line of JSON, and under it a line for each item.
func itemPerLine(artifacts []Artifact) string {
	var out strings.Builder
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(false)
	for _, a := range artifacts {
		head := a
		head.Calls, head.Instructions, head.Hotspots = nil, nil, nil
		_ = enc.Encode(head)
		encodeIndented(&out, enc, a.Calls)
		encodeIndented(&out, enc, a.Instructions)
		encodeIndented(&out, enc, a.Hotspots)
	}
	return out.String()
}

func encodeIndented[T any](out *strings.Builder, enc *json.Encoder, items []T) {
	for _, item := range items {
		out.WriteString("  ")
		_ = enc.Encode(item)
	}
}

func TestCompiledGoldens(t *testing.T) {
	for folder, parse := range compiledParsers {
		for path, text := range compiledSamples(t, folder) {
			got, golden := itemPerLine(inOrder(parse(repair.New(text)))), strings.TrimSuffix(path, ".txt")+".golden"
			if *updateGoldens {
				if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, err := os.ReadFile(golden); err != nil || got != string(want) {
				t.Errorf("%s differs from its golden file (%v); got:\n%s", path, err, got)
			}
		}
	}
}

func TestCompiledLookalikes(t *testing.T) {
	for path, text := range compiledSamples(t, "nothing") {
		for _, parse := range compiledParsers {
			if found := inOrder(parse(repair.New(text))); len(found) > 0 {
				t.Errorf("%s gave\n%s", path, itemPerLine(found))
			}
		}
	}
}

func FuzzInlining(f *testing.F) { fuzzCompiled(f, "inlining") }
func FuzzAssembly(f *testing.F) { fuzzCompiled(f, "assembly") }
func FuzzProfiles(f *testing.F) { fuzzCompiled(f, "profile") }

func fuzzCompiled(f *testing.F, folder string) {
	for _, text := range compiledSamples(f, folder) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var previous Artifact
		for _, a := range inOrder(compiledParsers[folder](repair.New(text))) {
			if err := checkCompiled(a); err != nil {
				t.Fatalf("%v in\n%s", err, itemPerLine([]Artifact{a}))
			}
			if d := DiffTrees(a, a); d.FirstDivergence >= 0 {
				t.Fatalf("a tree differs from itself: %s", d.Summary)
			}
			if DiffTrees(previous, a).Summary == "" {
				t.Fatal("no summary")
			}
			previous = a
		}
	})
}

// checkCompiled checks what those who draw an artifact rely on.
func checkCompiled(a Artifact) error {
	if len(a.Calls)+len(a.Instructions)+len(a.Hotspots) == 0 || a.FirstLine < 1 || a.LastLine < a.FirstLine {
		return fmt.Errorf("no items, or lines %d to %d", a.FirstLine, a.LastLine)
	}
	for i, c := range a.Calls {
		if c.Depth < 0 || c.Parent >= i || c.Parent >= 0 && a.Calls[c.Parent].Depth != c.Depth-1 {
			return fmt.Errorf("call %d has depth %d and parent %d", i, c.Depth, c.Parent)
		}
	}
	for _, r := range a.Regions {
		if r.Start >= r.End || r.End > len(a.Instructions) {
			return fmt.Errorf("region %d:%d", r.Start, r.End)
		}
	}
	return nil
}

func BenchmarkCompiled(b *testing.B) {
	const prose = "I looked at this again on Tuesday, and the 2 loops differ only in how\n" +
		"they were warmed up. Could you try it once more with a larger heap?\n\n"
	for folder, parse := range compiledParsers {
		var dense strings.Builder
		for _, text := range compiledSamples(b, folder) {
			dense.WriteString(text + "\n")
		}
		for name, text := range map[string]string{
			"mail":      strings.Repeat(prose, 1e6/len(prose)),
			"dense-1MB": strings.Repeat(dense.String(), 1e6/dense.Len()),
			"dense-8MB": strings.Repeat(dense.String(), 8e6/dense.Len()),
			"line-10MB": strings.Repeat(strings.ReplaceAll(dense.String(), "\n", " "), 1e7/dense.Len()),
		} {
			b.Run(folder+"/"+name, func(b *testing.B) {
				doc := repair.New(text)
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					parse(doc)
				}
			})
		}
	}
}
