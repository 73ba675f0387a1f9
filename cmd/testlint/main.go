// Testlint finds Go tests that cannot fail, pin implementation details or reach outside the process.
package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"testlint/cmd/testlint/internal/vet"
)

// An exitStatus ends the run with that status and no message.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const (
	statusFindings   exitStatus = 1
	statusIncomplete exitStatus = 2
)

func main() {
	var err error
	if vet.Invoked(os.Args[1:]) {
		err = vet.Run(os.Args[1:])
	} else {
		root := rootCommand()
		root.SetArgs(withTwoDashes(root, os.Args[1:]))
		err = root.Execute()
	}
	if err == nil {
		return
	}
	status := statusIncomplete
	if !errors.As(err, &status) {
		fmt.Fprintln(os.Stderr, "testlint:", err)
	}
	os.Exit(int(status))
}

// rootCommand returns the linting command with all others under it. Each is one file.
func rootCommand() *cobra.Command {
	root := lintCommand()
	root.SilenceUsage, root.SilenceErrors = true, true
	root.SuggestionsMinimumDistance = 2
	root.SetFlagErrorFunc(explainFlagError)
	root.Version = version()
	root.Flags().Bool("version", false, "print the version") // without cobra's -v, which users would type for "verbose"
	root.AddCommand(rulesCommand(), explainCommand(), versionCommand())
	root.AddCommand(cacheCommand(), effectsCommand(), reviewCommand(), testCommand())
	refuseUnknownTopics(root)
	return root
}

// refuseUnknownTopics mends cobra's help and completion, which answer any word with a page of help and status 0.
func refuseUnknownTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error { return checkTopic("command", root, args) }
		case "completion":
			cmd.Args = func(cmd *cobra.Command, args []string) error { return checkTopic("shell", cmd, args) }
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}

func checkTopic(kind string, parent *cobra.Command, args []string) error {
	var names []string
	for _, cmd := range parent.Commands() {
		names = append(names, cmd.Name())
	}
	if len(args) == 0 || slices.Contains(names, args[0]) {
		return nil
	}
	return fmt.Errorf("unknown %s %q; use one of %s", kind, args[0], strings.Join(names, ", "))
}
