package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"testlint/analyzers"
	"testlint/analyzers/effects"
	"testlint/cmd/testlint/internal/survey"
)

func effectsCommand() *cobra.Command {
	var (
		s      selection
		format string
	)
	cmd := &cobra.Command{
		Use:   "effects [flags] [packages]",
		Short: "List what each test reaches, and which functions to fake",
		RunE: func(cmd *cobra.Command, patterns []string) error {
			if format != "json" {
				return fmt.Errorf("unknown format %q: use json", format)
			}
			outcome, err := analyse[effects.Report](cmd, &s, patterns, analyzers.Effects)
			if err != nil {
				return err
			}
			dir, err := os.Getwd()
			if err != nil {
				return err
			}
			var reports []effects.Report
			for _, pkg := range outcome.Packages {
				reports = append(reports, pkg.Result)
			}
			if err := survey.New(dir, reports).JSON(cmd.OutOrStdout()); err != nil {
				return err
			}
			if len(outcome.Problems) > 0 {
				return statusIncomplete
			}
			return nil
		},
	}
	s.addFlags(cmd)
	cmd.Flags().StringVar(&format, "format", "json", "output format")
	return cmd
}
