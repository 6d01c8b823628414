package main

import (
	"bytes"
	"cmp"
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/perflore/perflore/ingest"
)

// A template is a message or an issue, with the places where its copies differ.
// They are found once, so that making a copy costs little more than moving bytes.
type template struct {
	text  []byte
	slots []slot
	posts int
	mail  bool
	plain bool // mail to which text can be appended
}

type slot struct {
	start, end int32 // what is replaced
	kind       slotKind
	value      uint32 // an issue's ordinal, or a word's hash
}

type slotKind uint8

const (
	listSlot slotKind = iota
	messageIDSlot
	issueNumberSlot
	wordSlot // at a word's end
)

var (
	messageIDRE = regexp.MustCompile(`(?im)^Message-ID:\s*<[^\s>]`)
	threadingRE = regexp.MustCompile(`(?im)^(?:Message-ID|In-Reply-To|References):.*(?:\n[ \t].*)*`)
	encodedRE   = regexp.MustCompile(`(?im)^Content-(?:Type:\s*multipart|Transfer-Encoding:\s*base64)`)
)

// mailTemplate reports false for a message without an id, whose copies would be one post.
func mailTemplate(r ingest.Record) (template, bool) {
	head := separator(r.Date) + "List-Id: <scale-"
	t := template{text: slices.Concat([]byte(head+"-dev.example.org>\n"), escapeFrom(r.Data)), posts: 1, mail: true}
	t.add(len(head), len(head), listSlot, 0)
	header, _, _ := bytes.Cut(t.text, []byte("\n\n"))
	for _, field := range threadingRE.FindAllIndex(header, -1) {
		for i := field[0]; i < field[1]; i++ {
			if header[i] == '<' {
				t.add(i+1, i+1, messageIDSlot, 0)
			}
		}
	}
	if t.plain = !encodedRE.Match(header); t.plain {
		t.addWords(len(header), len(t.text))
	}
	return t, messageIDRE.Match(header)
}

// issueTemplate renumbers every key of the issue's project. Ordinals collects them across issues.
func issueTemplate(o original, ordinals map[string]uint32) template {
	t := template{text: o.Data, posts: o.posts}
	project, _, _ := strings.Cut(o.key, "-")
	for at := 0; ; {
		i := bytes.Index(t.text[at:], []byte(project+"-"))
		if i < 0 {
			break
		}
		start := at + i + len(project) + 1
		if at = len(t.text) - len(bytes.TrimLeft(t.text[start:], "0123456789")); at > start {
			key := project + string(t.text[start:at])
			if ordinals[key] == 0 {
				ordinals[key] = uint32(len(ordinals) + 1)
			}
			t.add(start, at, issueNumberSlot, ordinals[key])
		}
	}
	for _, tag := range []string{"<summary", "<description", "<comment "} {
		t.addElementWords([]byte(tag))
	}
	slices.SortFunc(t.slots, func(a, b slot) int { return cmp.Compare(a.start, b.start) })
	return t
}

func (t *template) addElementWords(tag []byte) {
	for rest := t.text; ; {
		_, element, found := bytes.Cut(rest, tag)
		if !found {
			return
		}
		_, rest, _ = bytes.Cut(element, []byte(">"))
		start := len(t.text) - len(rest)
		t.addWords(start, start+bytes.IndexByte(rest, '<'))
	}
}

// addWords marks each run of four letters or more, but for the name of an entity.
func (t *template) addWords(from, to int) {
	hash := fnv.New32a()
	for start, i := from, from; i < to; i++ {
		if c := t.text[i] | 0x20; 'a' <= c && c <= 'z' {
			continue
		}
		if i-start >= 4 && t.text[i] != ';' {
			hash.Reset()
			hash.Write(t.text[start:i])
			t.add(i, i, wordSlot, hash.Sum32())
		}
		start = i + 1
	}
}

func (t *template) add(start, end int, kind slotKind, value uint32) {
	t.slots = append(t.slots, slot{int32(start), int32(end), kind, value})
}

// An edition is one copy of all the templates. Its replies, links and quotes
// stay true, since an id or a word changes in the same way throughout it.
type edition struct {
	name       string // letters
	firstIssue int
	respells   func(word uint32) bool
}

func (t *template) appendCopy(out []byte, e edition) []byte {
	var at int32
	for _, s := range t.slots {
		out, at = append(out, t.text[at:s.start]...), s.end
		switch s.kind {
		case listSlot:
			out = append(out, e.name...)
		case messageIDSlot:
			out = append(append(out, e.name...), '.')
		case issueNumberSlot:
			out = strconv.AppendInt(out, int64(e.firstIssue)+int64(s.value), 10)
		case wordSlot:
			if e.respells(s.value) {
				out = append(append(out, 'q'), e.name...)
			}
		}
	}
	return append(out, t.text[at:]...)
}

// letters writes n in base 26.
func letters(n int) string {
	if n < 26 {
		return string(rune('a' + n))
	}
	return letters(n/26) + letters(n%26)
}

func separator(date time.Time) string {
	if date.IsZero() {
		date = time.Unix(1e9, 0)
	}
	return "From scale@example.org " + date.UTC().Format(time.ANSIC) + "\n"
}

func escapeFrom(message []byte) []byte {
	return bytes.ReplaceAll(message, []byte("\nFrom "), []byte("\n>From "))
}
