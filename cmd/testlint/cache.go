package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"testlint/cmd/testlint/internal/cache"
)

func cacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Manage the cache",
		Long:  "The cache lies in $TESTLINT_CACHE, or else in the user's cache directory. It drops what went unused for five days.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return fmt.Errorf("name a command, such as %q; to lint a package, write ./cache", cmd.CommandPath()+" clean")
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "clean",
		Short: "Remove all that testlint has cached",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return cache.Clean() },
	})
	return cmd
}
