package forge

import (
	"fmt"
	"os"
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

// TakeToken returns a variable's value, and takes it out of the environment under
// any name, so that the go and git commands that follow do not inherit it.
func TakeToken(name string) (string, error) {
	token := strings.TrimSpace(os.Getenv(name))
	if token == "" {
		return "", nil
	}
	for _, entry := range os.Environ() {
		if other, value, _ := strings.Cut(entry, "="); strings.TrimSpace(value) == token {
			if err := os.Unsetenv(other); err != nil {
				return "", err
			}
		}
	}
	return token, nil
}
