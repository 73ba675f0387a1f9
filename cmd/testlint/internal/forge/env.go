package forge

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// Require returns an error that names the first of the variables that is not set.
func Require(names ...string) error {
	for _, name := range names {
		if os.Getenv(name) == "" {
			return fmt.Errorf("%s is not set: run testlint review in a job for a pull or merge request", name)
		}
	}
	return nil
}

// Token returns a variable's value, less the white space that pasting leaves.
func Token(name string) string { return strings.TrimSpace(os.Getenv(name)) }

// Hide takes tokens out of the environment, under whatever names, so that go and git do not inherit them.
func Hide(tokens []string) error {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); Token(name) != "" && slices.Contains(tokens, Token(name)) {
			if err := os.Unsetenv(name); err != nil {
				return err
			}
		}
	}
	return nil
}
