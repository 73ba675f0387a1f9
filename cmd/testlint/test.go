package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"testlint/cmd/testlint/internal/hermetic"
)

// testRun holds the flags of the test command.
type testRun struct {
	selection
	pure, list bool
}

func testCommand() *cobra.Command {
	var t testRun
	cmd := &cobra.Command{
		Use:   "test [flags] [packages] [-- go test flags]",
		Short: "Run go test without the tests that reach outside the process",
		Example: `  testlint test
  testlint test --pure ./notify/... -- -race -count=1
  testlint test --list`,
		RunE: t.run,
	}
	t.addFlags(cmd)
	cmd.Flags().BoolVar(&t.pure, "pure", false, "run only the tests that are proved to have no effect")
	cmd.Flags().BoolVar(&t.list, "list", false, "print the tests that would run, and run nothing")
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nthe flags of go test follow --, as in: testlint test ./... -- -v", explainFlagError(cmd, err))
	})
	return cmd
}

func (t *testRun) run(cmd *cobra.Command, args []string) error {
	dash := cmd.ArgsLenAtDash()
	if dash < 0 {
		dash = len(args)
	}
	flags, err := hermetic.ParseFlags(args[dash:], t.tags)
	if err != nil {
		return err
	}
	t.tags = flags.Tags
	surveyed, err := t.survey(cmd, args[:dash])
	if err != nil {
		return err
	}
	plan, err := hermetic.New(surveyed, t.pure)
	if err != nil {
		return err
	}

	summary, status := plan.Explain(cmd.ErrOrStderr(), flags), 0
	if t.list {
		err = plan.List(cmd.OutOrStdout(), flags)
	} else {
		status, err = plan.Run(cmd.Context(), flags)
	}
	if err != nil {
		return err
	}
	if surveyed.Incomplete {
		summary, status = summary+", and all tests that could not be analysed", int(statusIncomplete)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "testlint:", summary)
	if status != 0 {
		return exitStatus(status)
	}
	return nil
}
