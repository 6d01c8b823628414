// Perflore-scale measures a built perflore beside its peers, and at a million posts.
//
//	go build -o bin/ ./cmd/...
//	perflore-scale --work W --bin bin/perflore peers MBOX...
//	perflore-scale --work W grow --posts 1000000 MBOX... JIRA-XML...
//	perflore-scale --work W --bin bin/perflore load
//	perflore-scale --work W report
//
// Peers compares import and disk with notmuch, and queries with SQLite's FTS5.
// Grow multiplies archives into a corpus, which load imports and puts under
// load. Both peers and load are made of steps, and each step saves its figures
// in the work folder. A run takes the steps that have none yet, or those that
// --steps names, and ends with a Markdown table of all the figures so far.
//
// It needs Linux, whose /proc tells a process's memory, and for peers the
// programs notmuch and sqlite3. It contacts nothing but loopback.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// A harness holds the settings of one run.
type harness struct {
	work, bin string
	seed      uint64
	queries   int
	clients   int
	duration  time.Duration
	archives  []string
}

func (h *harness) path(names ...string) string {
	return filepath.Join(h.work, filepath.Join(names...))
}

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := new(harness).root().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "perflore-scale:", err)
		os.Exit(1)
	}
}

func (h *harness) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "perflore-scale",
		Short: "Measure perflore beside notmuch and FTS5, and at a million posts",
		Example: `  perflore-scale --work W --bin bin/perflore peers archives/r-devel
  perflore-scale --work W grow archives/r-devel archives/jbs
  perflore-scale --work W --bin bin/perflore load
  perflore-scale --work W --bin bin/perflore load --steps search,fresh`,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			h.work, err = filepath.Abs(h.work)
			return err
		},
	}
	flags := root.PersistentFlags()
	flags.StringVar(&h.work, "work", "", "the `folder` for corpora, indexes and figures, kept between runs")
	flags.StringVar(&h.bin, "bin", "perflore", "the `program` to measure")
	flags.Uint64Var(&h.seed, "seed", 1, "chooses the corpus and the queries")
	cobra.CheckErr(root.MarkPersistentFlagRequired("work"))
	root.AddCommand(h.peersCommand(), h.growCommand(), h.loadCommand(), &cobra.Command{
		Use:   "report",
		Short: "Print the figures that the work folder holds",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return h.report(cmd.OutOrStdout()) },
	})
	return root
}

func (h *harness) peersCommand() *cobra.Command {
	cmd := h.stepsCommand("peers MBOX...", "Compare with notmuch and SQLite FTS5 on the same mail",
		newStep("notmuch", "write the distinct messages to a Maildir; notmuch new; notmuch compact", h.indexWithNotmuch),
		newStep("import", "perflore import of the archives as they are, into an empty folder", h.importArchives),
		newStep("fts5", "the same threads and queries in sqlite3, and through perflore's HTTP API", h.raceFTS5))
	cmd.Args = cobra.MinimumNArgs(1)
	return cmd
}

func (h *harness) loadCommand() *cobra.Command {
	cmd := h.stepsCommand("load", "Import the grown corpus, and query it under load", h.loadSteps()...)
	cmd.Args = cobra.NoArgs
	cmd.Flags().IntVar(&h.clients, "clients", 32, "the size of the crowd")
	cmd.Flags().DurationVar(&h.duration, "duration", time.Minute, "how long the crowd stays")
	return cmd
}

func (h *harness) loadSteps() []step {
	return []step{
		newStep("tenth", "import a tenth of the corpus into an empty folder", h.importTenth),
		newStep("whole", "import all of it into another, which the later steps use", h.importWhole),
		newStep("search", "words, phrases and similar through HTTP; words on the command line", h.timeQueries),
		newStep("fresh", "import 100 more posts while serve runs, and wait until it finds them; five times", h.timeFreshPosts),
		newStep("crowd", "many clients at once, while sync adds posts from a list on loopback", h.runCrowd),
	}
}
