package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
	"github.com/perflore/perflore/server/present"
)

func (a *app) upgradeCommand() *cobra.Command {
	var req index.UpgradeRequest
	var format string
	var failOnNew bool
	var ownFlags []string
	cmd := &cobra.Command{
		Use:   "upgrade FROM TO",
		Short: "Report what will hit you between two JDKs",
		Long: `Sorts the known regressions into new, remaining, fixed and unknown, and says which
update of TO to take. FROM and TO are versions, image tags or the output of java -version.`,
		Example: `  perflore upgrade 17.0.9 21.0.2
  perflore upgrade "$(java -version 2>&1)" 21.0.5-tem --arch aarch64 --gc g1
  perflore upgrade 17.0.9 21.0.2 --flags config/jvm.options
  perflore upgrade 21.0.1 21.0.5 --format markdown --fail-on-new`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			req.From, req.To, a.json = args[0], args[1], a.json || format == "json"
			show, ok := upgradeFormats[format]
			if !ok {
				return usagef("unknown format %q (have text, markdown, json)", format)
			}
			var err error
			if req.Flags, err = readFlags(cmd, ownFlags); err != nil {
				return err
			}
			var u *index.Upgrade
			err = report(a, cmd, func(ix *index.Index) (_ *index.Upgrade, err error) {
				u, err = ix.Upgrade(cmd.Context(), req)
				return u, err
			}, show)
			if err != nil || !failOnNew {
				return err
			}
			return upgradeGate(u)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&req.Platform.Arch, "arch", "", "leave out what is confined to another `CPU`: "+strings.Join(index.PlatformChoices.Arch, ", "))
	flags.StringVar(&req.Platform.OS, "os", "", "likewise for the operating `system`: "+strings.Join(index.PlatformChoices.OS, ", "))
	flags.StringVar(&req.Platform.GC, "gc", "", "likewise for the `collector`: "+strings.Join(index.PlatformChoices.GC, ", "))
	flags.StringArrayVar(&ownFlags, "flags", nil, "check your own `options`: a string, a java command, or a file such as jvm.options")
	flags.StringVar(&format, "format", "text", "text, markdown or json")
	flags.BoolVar(&failOnNew, "fail-on-new", false, "exit with status 3 if the upgrade brings in a regression, or --flags stop the JVM")
	a.jsonFlag(cmd)
	return cmd
}

var upgradeFormats = map[string]func(io.Writer, *index.Upgrade){"text": printUpgrade, "markdown": printUpgradeMarkdown, "json": nil}

// upgradeGate does not let an index that knows nothing pass for a clean bill.
func upgradeGate(u *index.Upgrade) error {
	switch {
	case slices.ContainsFunc(u.Flags, func(f index.UpgradeFlag) bool { return f.Starts != nil && !*f.Starts }):
		return gateError{fmt.Errorf("%s does not start with these flags", u.To.Name)}
	case len(u.New) > 0:
		return gateError{fmt.Errorf("%s brings in %s", u.To.Name, count(len(u.New), "known regression"))}
	case u.Regressions == 0:
		return fmt.Errorf("--fail-on-new has nothing to go by: the index knows no regression of the JDK; run 'perflore sync'")
	}
	return nil
}

func printUpgrade(w io.Writer, u *index.Upgrade) {
	p := newPen(w)
	fmt.Fprintf(w, "%s\n%s\n", p.bold(present.UpgradeTitle(u)), p.dim(present.UpgradeReading(u)))
	printFlags(w, p, u)
	for _, group := range present.Groups(u) {
		fmt.Fprintf(w, "\n%s %s\n", p.bold(fmt.Sprintf("%s: %d", group.Title, len(group.Cases))), p.dim("("+group.Meaning+")"))
		for _, c := range group.Cases {
			fmt.Fprintf(w, "\n  %s  %s\n", p.bold(c.ID), singleLine(c.Title))
			for _, line := range caseLines(c) {
				fmt.Fprintf(w, "    %s\n", singleLine(line))
			}
		}
	}
	for _, section := range []struct {
		title     string
		sentences []string
	}{{"Advice", present.Advice(u)}, {"Sources", present.Basis(u)}} {
		fmt.Fprintf(w, "\n%s\n  %s\n", p.bold(section.title), present.Printable(strings.Join(section.sentences, "\n  ")))
	}
}

// caseLines gives what a report says under a case's title.
func caseLines(c index.UpgradeCase) (lines []string) {
	if symptom := present.Symptom(c); symptom != "" {
		lines = append(lines, symptom)
	}
	lines = append(lines, present.Joined(present.CaseFacts(c)...))
	if c.To == index.Unknown {
		lines = append(lines, "Unknown because "+c.Why+".")
	}
	return append(lines, remedyLines(c)...)
}

func printUpgradeMarkdown(w io.Writer, u *index.Upgrade) {
	fmt.Fprintf(w, "## JDK %s\n\n%s\n", markdownText(present.UpgradeTitle(u)), markdownText(present.UpgradeReading(u)))
	printFlagsMarkdown(w, u)
	for _, group := range present.Groups(u) {
		fmt.Fprintf(w, "\n### %s: %d\n\n_%s_\n\n", group.Title, len(group.Cases), markdownText(group.Meaning))
		for _, c := range group.Cases {
			fmt.Fprintf(w, "- **%s** %s\n", markdownLink(c.ID, c.URL), markdownText(c.Title))
			for _, line := range caseLines(c) {
				fmt.Fprintf(w, "  - %s\n", markdownText(line))
			}
		}
	}
	fmt.Fprintf(w, "\n### Advice\n\n%s\n", markdownText(strings.Join(present.Advice(u), " ")))
	fmt.Fprintf(w, "\n### Sources\n\n%s\n", markdownText(strings.Join(present.Basis(u), " ")))
}
