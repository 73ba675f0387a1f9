package main

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/format"
)

// linting holds the flags of the main command.
type linting struct {
	search
	fixing
	format string
}

func lintCommand() *cobra.Command {
	var l linting
	cmd := &cobra.Command{
		Use: "testlint [flags] [packages or files]",
		Long: `Testlint finds Go tests that cannot fail, mocks that pin implementation details,
white-box tests that could be black-box, and unit tests that reach the network,
files, processes, the environment or a sleep.

With no argument it lints ./... and a file stands for its package. It needs no
configuration, and reads the nearest .testlint.yml if there is one. To silence
a finding, write above its line, its test or the package clause:

  //testlint:ignore RULE reason

The exit status is 0 for no findings or only hints, 1 for findings, and 2 if
the run failed or was incomplete.`,
		Example: `  testlint                                           lint all below this directory
  testlint --disable mocks ./store/...               leave a family of rules out
  testlint explain no-assertion                      read about a rule
  testlint --new-from-rev origin/main                see only what a branch brought
  testlint --baseline known.json --write-baseline    accept today's findings,
  testlint --baseline known.json                     then see only new ones`,
		Args: cobra.ArbitraryArgs,
		RunE: l.run,
	}
	l.addFlags(cmd)
	l.addFixFlags(cmd)
	cmd.Flags().StringVar(&l.format, "format", "text", "the `name` of the output format: "+strings.Join(formatNames(), ", "))
	completeFlag(cmd, "format", formatNames)
	cmd.Flags().BoolVar(&l.writeBaseline, "write-baseline", false, "record the findings in the file of --baseline")
	return cmd
}

// run finds, fixes and prints, in that order.
func (l *linting) run(cmd *cobra.Command, patterns []string) error {
	name, err := analyzers.Choose("format", l.format, formatNames())
	if err != nil {
		return err
	}
	if l.writeBaseline && (l.fix || l.diff || l.newFromRev != "") {
		return errors.New("--write-baseline records all findings as they are: leave out --fix, --diff and --new-from-rev")
	}
	if l.diff && name != "text" {
		return errors.New("--diff prints a patch and no findings: leave out --format")
	}
	found, err := l.find(cmd, patterns)
	if err != nil {
		return err
	}

	if l.diff {
		return newFixer(cmd, &l.search, patterns, found).printDiff()
	}
	if l.fix {
		if found, err = newFixer(cmd, &l.search, patterns, found).apply(); err != nil {
			return err
		}
	}

	out := cmd.OutOrStdout()
	run := format.Run{Findings: found.findings, Incomplete: found.incomplete, Version: version(), Colour: wantsColour(out)}
	if err := format.Printers[name](out, run); err != nil {
		return err
	}
	if l.writeBaseline { // All findings are known now, so a count would mislead.
		found.printNotes(cmd.ErrOrStderr())
	} else {
		found.summarise(cmd.ErrOrStderr())
	}
	return found.status()
}

func formatNames() []string { return slices.Sorted(maps.Keys(format.Printers)) }
