package extract

import (
	"github.com/perflore/perflore/extract/internal/mention"
	"github.com/perflore/perflore/extract/internal/repair"
)

// A MentionKind says what a [Mention] names, and so the form of its Value.
type MentionKind string

// The kinds of mention.
const (
	BugMention    MentionKind = "bug"    // "JDK-8341127"
	GitHubMention MentionKind = "github" // "openjdk/jdk#21283"
	MailMention   MentionKind = "mail"   // the URL of a list post or thread
	JDKMention    MentionKind = "jdk"    // "23", "21.0.2", "8u271", "24-b25"
	FlagMention   MentionKind = "flag"   // "-XX:+UseZGC", "-XX:MaxInlineLevel=15", "-Xss1m", "-Dkey=value"
	SymbolMention MentionKind = "symbol" // "java.lang.invoke.MethodHandle::asType", "Ticks::now"
	ArchMention   MentionKind = "arch"   // "x86-64", "x86", "aarch64", "arm", "riscv", "ppc", "s390"
	OSMention     MentionKind = "os"     // "linux", "macos", "windows", "aix"
	GCMention     MentionKind = "gc"     // "g1", "zgc", "shenandoah", "parallel", "serial", "cms", "epsilon"
)

// A Mention is one place where the text names something.
type Mention struct {
	Kind       MentionKind `json:"kind"`
	Value      string      `json:"value"` // in one spelling
	Text       string      `json:"text"`  // as written
	Line       int         `json:"line"`
	QuoteDepth int         `json:"quote_depth"`
}

// Mentions returns what text names, in order, without looking for artifacts.
// It suits a subject line or a query; [All] gives the same for a whole post.
func Mentions(text string) []Mention {
	return findMentions(repair.New(text))
}

func findMentions(doc *repair.Text) (all []Mention) {
	var scanner mention.Scanner
	for _, l := range doc.Lines {
		text := l.Prefix + l.Text
		for _, m := range scanner.Scan(text) {
			all = append(all, Mention{MentionKind(m.Kind), m.Value, text[m.Start:m.End], l.No, l.Depth})
		}
	}
	return all
}

// distinctBugs lists the bugs among mentions, each once, in order of appearance.
func distinctBugs(mentions []Mention) []string {
	var bugs []string
	seen := map[string]bool{}
	for _, m := range mentions {
		if m.Kind == BugMention && !seen[m.Value] {
			seen[m.Value] = true
			bugs = append(bugs, m.Value)
		}
	}
	return bugs
}
