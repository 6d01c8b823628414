package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

var (
	exampleRE   = regexp.MustCompile(`(?:^|[ (])perflore((?: +(?:'[^']*'|"[^"]*"|[^ |<>&)]+))+)`)
	shellWordRE = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
)

func TestEveryVerbHasExamplesThatParse(t *testing.T) {
	for verbs := []*cobra.Command{new(app).root()}; len(verbs) > 0; verbs = append(verbs[1:], verbs[0].Commands()...) {
		verb := verbs[0]
		if verb.Short == "" || !strings.Contains(verb.Example, verb.Name()) {
			t.Errorf("%s lacks a summary or an example", verb.CommandPath())
		}
		for line := range strings.Lines(verb.Example) {
			for _, example := range exampleRE.FindAllStringSubmatch(strings.TrimSpace(line), -1) {
				if err := parseExample(shellWordRE.FindAllString(example[1], -1)); err != nil {
					t.Errorf("perflore%s: %v", example[1], err)
				}
			}
		}
	}
}

func parseExample(args []string) error {
	cmd, args, err := new(app).root().Find(args)
	if err != nil {
		return err
	}
	if cmd.DisableFlagParsing {
		_, err = parseKnownFlags(cmd, args)
		return err
	}
	if err := cmd.ParseFlags(args); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}
