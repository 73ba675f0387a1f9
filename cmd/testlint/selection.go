package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"
	"golang.org/x/tools/go/analysis"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/driver"
)

// selection holds the flags that say what to analyse, and how. Every analysing command has them.
type selection struct {
	flags analyzers.Settings
	tags  []string
}

func (s *selection) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&s.tags, "tags", nil, "build tags")
}

// addRuleFlags adds the flags of the commands that report findings.
func (s *selection) addRuleFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.flags.Preset, "preset", "", "rules to start from: default or strict")
	cmd.Flags().StringSliceVar(&s.flags.Enable, "enable", nil, "rules or families to add")
	cmd.Flags().StringSliceVar(&s.flags.Disable, "disable", nil, "rules or families to leave out")
}

// analyse runs the analyzer that the settings give, and names the packages that it could not analyse.
func analyse[R any](cmd *cobra.Command, s *selection, patterns []string, build func(analyzers.Settings) (*analysis.Analyzer, error)) (*driver.Outcome[R], error) {
	analyzer, err := build(s.flags)
	if err != nil {
		return nil, err
	}
	key, err := json.Marshal(s.flags)
	if err != nil {
		return nil, err
	}
	outcome, err := driver.Run[R](cmd.Context(), analyzer, driver.Options{Patterns: patterns, Tags: s.tags, Key: string(key)})
	if err != nil {
		return nil, err
	}
	for _, problem := range outcome.Problems {
		fmt.Fprintln(cmd.ErrOrStderr(), "testlint:", problem)
	}
	return outcome, nil
}
