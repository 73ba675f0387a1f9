package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/format"
)

func rootCommand() *cobra.Command {
	var s selection
	cmd := &cobra.Command{
		Use:           "testlint [flags] [packages or files]",
		Args:          cobra.ArbitraryArgs,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, args []string) error { return lint(cmd, &s, args) },
	}
	s.addFlags(cmd)
	s.addRuleFlags(cmd)
	cmd.Flags().String("format", "json", "output format")
	cmd.AddCommand(effectsCommand())
	return cmd
}

func lint(cmd *cobra.Command, s *selection, patterns []string) error {
	outcome, err := analyse[[]analyzers.Finding](cmd, s, patterns, analyzers.New)
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	var findings []analyzers.Finding
	for _, pkg := range outcome.Packages {
		for _, f := range pkg.Result {
			if f.File, err = filepath.Rel(dir, f.File); err != nil {
				return err
			}
			findings = append(findings, f)
		}
	}
	if err := format.JSON(cmd.OutOrStdout(), findings); err != nil {
		return err
	}
	switch {
	case len(outcome.Problems) > 0:
		return statusIncomplete
	case len(findings) > 0:
		return statusFindings
	}
	return nil
}
