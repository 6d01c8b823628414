package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/index"
)

func completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Print a script that makes a shell complete verbs, flags and filters",
		Long: `Load the script from your shell's startup file, as below. Bash needs the
bash-completion package, and zsh needs compinit to have run.`,
		Example: `  source <(perflore completion bash)
  source <(perflore completion zsh)
  perflore completion fish | source
  perflore completion powershell | Out-String | Invoke-Expression`,
		Args:      cobra.ExactArgs(1),
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(cmd *cobra.Command, args []string) error {
			root, out := cmd.Root(), cmd.OutOrStdout()
			switch strings.ToLower(args[0]) {
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(out)
			}
			return usagef("unknown shell %q (have %s)", args[0], strings.Join(cmd.ValidArgs, ", "))
		},
	}
}

// completers are keyed by a verb, for its arguments, or by a verb and a flag.
// All else completes to nothing. None opens the data folder, where a Tab could start a long rebuild.
var completers = map[string]cobra.CompletionFunc{
	"--data":           completeFolder,
	"backup":           completeFile,
	"correct class":    completeSecond(choices("regression", "performance", "other")),
	"correct link":     completeSecond(choices("caused-by", "causes", "tracked-by", "tracks", "fixes", "fixed-by", "duplicate-of", "relates", "none")),
	"diff":             completeFile,
	"export --format":  choices("sqlite", "parquet", "csv", "jsonl", "jmh", "gobench", "mbox"),
	"export --out":     completeFile,
	"export --query":   completeFilter,
	"extract":          completeFile,
	"import":           completeFile,
	"search":           completeSearch,
	"similar":          completeFile,
	"similar --filter": completeFilter,
	"sql --format":     choices("table", "csv", "json", "jsonl"),
	"sync":             choices("mail", "jira", "github", "citations"),
}

func addCompletion(root *cobra.Command) {
	root.AddCommand(completionCommand())
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	for key, complete := range completers {
		verb, flag, isFlag := strings.Cut(key, "--")
		// A test checks the keys, so neither call can fail.
		if cmd, _, _ := root.Find(strings.Fields(verb)); isFlag {
			_ = cmd.RegisterFlagCompletionFunc(flag, complete)
		} else {
			cmd.ValidArgsFunction = complete
		}
	}
}

var (
	completeFile   = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	completeFolder = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
)

func choices(words ...string) cobra.CompletionFunc {
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}

func completeSecond(complete cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) != 1 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return complete(cmd, args, typed)
	}
}

// completeSearch sees to the flags' values too, since search parses its own flags.
func completeSearch(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	complete := completeFilter
	if len(args) > 0 {
		switch args[len(args)-1] {
		case "--data":
			complete = completeFolder
		case "--sort":
			complete = choices("relevance", "date", "oldest")
		case "--limit", "--offset":
			complete = cobra.NoFileCompletions
		}
	}
	return complete(cmd, args, typed)
}

// completeFilter offers the filters' names, and then the values of one that has fixed values.
func completeFilter(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
	named := strings.Contains(typed, ":")
	for _, f := range index.Fields() {
		if !named {
			words = append(words, cobra.CompletionWithDesc(f.Name+":", f.Help))
			continue
		}
		for _, value := range f.Choices {
			words = append(words, f.Name+":"+value)
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) })
	if named || len(words) == 0 {
		return words, cobra.ShellCompDirectiveNoFileComp
	}
	return words, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}
