// Testlint finds Go tests that cannot fail, pin implementation details or reach outside the process.
package main

import (
	"errors"
	"fmt"
	"os"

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
	return root
}
