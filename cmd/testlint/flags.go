package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"testlint/analyzers"
)

// withTwoDashes rewrites -fix as --fix, since Go's own tools take long flags with one dash.
func withTwoDashes(root *cobra.Command, args []string) []string {
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if !strings.HasPrefix(args[i], "-") {
			continue
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		if len(name) > 1 && !strings.HasPrefix(args[i], "--") {
			args[i] = "-" + args[i]
		}
		if !hasValue && takesValue(root, name) {
			i++
		}
	}
	return args
}

func takesValue(cmd *cobra.Command, name string) bool {
	if flag := cmd.Flags().Lookup(name); flag != nil {
		return flag.NoOptDefVal == ""
	}
	return slices.ContainsFunc(cmd.Commands(), func(sub *cobra.Command) bool { return takesValue(sub, name) })
}

// explainFlagError adds the nearest name to the error for an unknown flag.
func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		name, choiceErr := analyzers.Choose("flag", "--"+unknown.GetSpecifiedName(), names)
		if choiceErr != nil {
			return choiceErr
		}
		return fmt.Errorf("%w; did you mean %q?", err, name) // only the letter case was wrong
	}
	return fmt.Errorf("%w; see %q", err, cmd.CommandPath()+" --help")
}

// completeFlag has shells offer the values of a flag, also after a comma.
func completeFlag(cmd *cobra.Command, flag string, values func() []string) {
	// The only errors are a flag that does not exist, or has a function already.
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		var offers []string
		for _, value := range values() {
			offers = append(offers, typed[:strings.LastIndex(typed, ",")+1]+value)
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}))
}

// withAdvice adds what the user may have meant to an error about an argument that go took for an import path.
func withAdvice(cmd *cobra.Command, patterns []string, err error) error {
	subject, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "pattern "), " ")
	pattern := strings.TrimSuffix(subject, ":")
	if first, _, _ := strings.Cut(pattern, "/"); first == "" || strings.Contains(first, ".") || !slices.Contains(patterns, pattern) {
		return err
	}
	if info, missing := os.Stat(strings.TrimSuffix(pattern, "/...")); missing == nil && info.IsDir() {
		return fmt.Errorf("%w; did you mean the directory %q?", err, "./"+pattern)
	}
	if !cmd.HasParent() && slices.Contains([]string{"run", "lint", "check"}, pattern) {
		return fmt.Errorf("%w; linting needs no command: leave out %q", err, pattern)
	}
	if commands := cmd.SuggestionsFor(pattern); len(commands) > 0 {
		return fmt.Errorf("%w; did you mean the command %q?", err, cmd.CommandPath()+" "+commands[0])
	}
	return err
}
