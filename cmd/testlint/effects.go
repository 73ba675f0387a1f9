package main

import (
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"testlint/analyzers"
	"testlint/analyzers/effects"
	"testlint/cmd/testlint/internal/survey"
)

// surveying holds the flags of the effects command.
type surveying struct {
	selection
	format, pattern string
}

func effectsCommand() *cobra.Command {
	var s surveying
	cmd := &cobra.Command{
		Use:   "effects [flags] [packages]",
		Short: "List what each test reaches, and which functions to fake",
		Example: `  testlint effects
  testlint effects --run TestAlertIsSent ./notify
  testlint effects --format html > effects.html`,
		RunE: s.run,
	}
	s.addFlags(cmd)
	cmd.Flags().StringVar(&s.format, "format", "text", "the `name` of the output format: text, json or html")
	completeFlag(cmd, "format", surveyFormats)
	cmd.Flags().StringVar(&s.pattern, "run", "", "list only the tests that match `regexp`, with their call chains")
	return cmd
}

func surveyFormats() []string { return []string{"text", "json", "html"} }

func (s *surveying) run(cmd *cobra.Command, patterns []string) error {
	name, err := analyzers.Choose("format", s.format, surveyFormats())
	if err != nil {
		return err
	}
	pattern, err := regexp.Compile(s.pattern)
	if err != nil {
		return fmt.Errorf("--run: %w", err)
	}
	found, err := s.survey(cmd, patterns)
	if err != nil {
		return err
	}
	hadTests := len(found.Packages) > 0
	found.Keep(pattern)
	switch out := cmd.OutOrStdout(); name {
	case "json":
		err = found.JSON(out)
	case "html":
		err = found.HTML(out)
	default:
		err = found.Text(out, s.pattern != "")
	}
	if err != nil {
		return err
	}
	summary := found.Summary()
	if s.pattern != "" && hadTests && len(found.Packages) == 0 {
		summary = fmt.Sprintf("no test matches %q", s.pattern)
	}
	if found.Incomplete {
		summary += incompleteNote
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "testlint:", summary)
	if found.Incomplete {
		return statusIncomplete
	}
	return nil
}

// survey finds the effects of the packages' tests.
func (s *selection) survey(cmd *cobra.Command, patterns []string) (*survey.Survey, error) {
	outcome, err := analyse[effects.Report](cmd, s, patterns, analyzers.Effects)
	if err != nil {
		return nil, err
	}
	return survey.New(outcome), nil
}
