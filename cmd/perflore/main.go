// Perflore collects what is known about JVM performance from OpenJDK's mailing
// lists, JBS and GitHub, and searches it. Run "perflore help" for the verbs.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/perflore/perflore/server/present"
)

// app holds the flags that all verbs share.
type app struct {
	dataFlag string
	json     bool
}

// A usageError is a mistake in the command line, as opposed to a failure of the work.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	tuneCollector(usualGCPercent)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// The first signal asks for a clean stop; a second one kills.
	context.AfterFunc(ctx, stop)

	// Cobra checks verbs, flags and argument counts before any hook runs.
	started := false
	root := new(app).root()
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "perflore:", present.Printable(err.Error()))
	if errors.As(err, new(gateError)) {
		return 3
	}
	if !started || errors.As(err, new(usageError)) {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "perflore",
		Short: "Search what is known about JVM performance regressions",
		Long: `perflore indexes OpenJDK's mailing lists, JBS and GitHub, and turns the benchmark
tables, inlining trees and assembly in them into data. Ask it whether a slowdown
is known, what caused it, whether your JDK has the fix, and what flag to set today.`,
		Example: `  perflore demo
  perflore serve --sync 15m
  perflore search 'MemorySegment jdk:23 has:inlining'
  perflore show JDK-8341127 --jdk 23.0.1
  perflore upgrade 17.0.9 21.0.2`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.PersistentFlags().StringVar(&a.dataFlag, "data", "", "the data `folder` (default $PERFLORE_DATA, else your user data directory)")
	root.AddCommand(
		a.syncCommand(),
		a.configCommand(),
		a.importCommand(),
		a.reindexCommand(),
		a.checkCommand(),
		a.searchCommand(),
		a.similarCommand(),
		a.showCommand(),
		a.upgradeCommand(),
		a.correctCommand(),
		a.statsCommand(),
		a.extractCommand(),
		a.diffCommand(),
		a.serveCommand(),
		a.demoCommand(),
		a.mcpCommand(),
		a.sqlCommand(),
		a.exportCommand(),
		a.backupCommand(),
		a.restoreCommand(),
		a.forgetCommand(),
	)
	addVersion(root)
	addCompletion(root)
	return root
}
