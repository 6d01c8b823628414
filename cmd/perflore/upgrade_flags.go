package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

// readFlags gives the text of each value of --flags: the options themselves, or a file of them.
func readFlags(cmd *cobra.Command, values []string) (texts []string, err error) {
	for _, value := range values {
		if path, ok := flagsFile(value); ok {
			if value, err = readText(cmd, path); err != nil {
				return nil, fmt.Errorf("--flags: %w", err)
			}
		}
		texts = append(texts, value)
	}
	return texts, nil
}

// flagsFile takes for a file whatever is one, and a single word that is no option.
func flagsFile(value string) (path string, ok bool) {
	if value == "-" || value == "" || value[0] == '-' {
		return value, value == "-"
	}
	path = strings.TrimPrefix(value, "@")
	_, err := os.Stat(path)
	return path, err == nil || !strings.ContainsAny(value, " \t\n=:")
}

func printFlags(w io.Writer, p pen, u *index.Upgrade) {
	if len(u.Flags) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s %s\n", p.bold("Your flags:"), present.FlagSummary(u))
	for _, n := range present.FlagNotes(u) {
		fmt.Fprintf(w, "  %-10s  %s\n", n.Verdict, p.bold(singleLine(n.Flag)))
		fmt.Fprintf(w, "  %-10s  %s\n", "", singleLine(strings.Join(n.Sentences, " ")))
	}
}

func printFlagsMarkdown(w io.Writer, u *index.Upgrade) {
	if len(u.Flags) == 0 {
		return
	}
	fmt.Fprintf(w, "\n### Your flags\n\n%s\n\n", markdownText(present.FlagSummary(u)))
	for _, n := range present.FlagNotes(u) {
		fmt.Fprintf(w, "- **%s** %s: %s\n", n.Verdict, markdownText(n.Flag), markdownText(strings.Join(n.Sentences, " ")))
	}
}

// remedyLines gives the flags to add and to remove for a case that the target may have.
func remedyLines(c index.UpgradeCase) (lines []string) {
	if c.To != index.Affected && c.To != index.Unknown {
		return nil
	}
	for _, w := range c.Workarounds {
		lines = append(append(lines, "Add: "+present.CommandLine(w)), present.Cautions(w)...)
	}
	for _, w := range c.DropFlags {
		lines = append(append(lines, "Remove: "+w.Flag), present.Cautions(w)...)
	}
	return lines
}
