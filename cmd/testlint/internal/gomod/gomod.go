// Package gomod finds modules on disk.
package gomod

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Root returns the nearest directory with a go.mod at or above a path, or "".
func Root(path string) string { return Above(path, "go.mod") }

// Above returns the nearest directory at or above a path that holds an entry of some name, or "".
func Above(path, name string) string {
	for {
		if _, err := os.Stat(filepath.Join(path, name)); err == nil {
			return path
		}
		if path == filepath.Dir(path) {
			return ""
		}
		path = filepath.Dir(path)
	}
}

// Main returns the roots of the working directory's module, or of all in its workspace. Outside a module there are none.
func Main(ctx context.Context) []string {
	out, _ := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}").Output() // Loading the packages says what is wrong.
	return strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })
}
