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
	config string
	flags  analyzers.Settings
	tags   []string
}

func (s *selection) addFlags(cmd *cobra.Command) {
	s.addConfigFlag(cmd)
	cmd.Flags().StringSliceVar(&s.tags, "tags", nil, "build `tags`, separated by commas")
}

func (s *selection) addConfigFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.config, "config", "", "read this `file` instead of the nearest .testlint.yml")
}

// addRuleFlags adds the flags of the commands that report findings.
func (s *selection) addRuleFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.flags.Preset, "preset", "", "the `name` of the rules to start from: default or strict")
	cmd.Flags().StringSliceVar(&s.flags.Enable, "enable", nil, "`rules` or families to add, separated by commas")
	cmd.Flags().StringSliceVar(&s.flags.Disable, "disable", nil, "`rules` or families to leave out, separated by commas")
	completeFlag(cmd, "preset", func() []string { return analyzers.Names().Presets })
	completeFlag(cmd, "enable", func() []string { return analyzers.Names().RuleNames() })
	completeFlag(cmd, "disable", func() []string { return analyzers.Names().RuleNames() })
}

// settings returns the configuration file's settings, overridden by the flags.
func (s *selection) settings() (analyzers.Settings, error) {
	settings, err := analyzers.LoadSettings(s.config)
	if err != nil {
		return settings, err
	}
	return analyzers.Overlay(settings, s.flags)
}

// analyse runs the analyzer that the settings give, and names the packages that it could not analyse.
func analyse[R any](cmd *cobra.Command, s *selection, patterns []string, build func(analyzers.Settings) (*analysis.Analyzer, error)) (*driver.Outcome[R], error) {
	settings, err := s.settings()
	if err != nil {
		return nil, err
	}
	analyzer, err := build(settings)
	if err != nil {
		return nil, err
	}
	key, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	progress, stop := showProgress(cmd.ErrOrStderr())
	outcome, err := driver.Run[R](cmd.Context(), analyzer, driver.Options{Patterns: patterns, Tags: s.tags, Key: string(key), Progress: progress})
	stop()
	if err != nil {
		return nil, withAdvice(cmd, patterns, err)
	}
	for _, problem := range outcome.Problems {
		fmt.Fprintln(cmd.ErrOrStderr(), "testlint:", withAdvice(cmd, patterns, problem))
	}
	return outcome, nil
}
