package main

import (
	"fmt"

	"github.com/spf13/cobra"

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
		Use:  "testlint [flags] [packages or files]",
		Args: cobra.ArbitraryArgs,
		RunE: l.run,
	}
	l.addFlags(cmd)
	l.addFixFlags(cmd)
	cmd.Flags().StringVar(&l.format, "format", "text", "output format")
	return cmd
}

// run finds, fixes and prints, in that order.
func (l *linting) run(cmd *cobra.Command, patterns []string) error {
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

	if l.format == "json" {
		if err := format.JSON(cmd.OutOrStdout(), found.findings); err != nil {
			return err
		}
	} else {
		for _, f := range found.findings {
			fmt.Fprintf(cmd.OutOrStdout(), "%s:%d:%d: %s (%s)\n", format.Relative(f.File), f.Line, f.Column, f.Message, f.Rule)
		}
	}
	if len(found.dirs) == 0 && !found.incomplete {
		fmt.Fprintln(cmd.ErrOrStderr(), "testlint: no tests found")
	}
	return found.status()
}
