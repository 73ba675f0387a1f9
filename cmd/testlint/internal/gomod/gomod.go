// Package gomod finds the module that holds a file.
package gomod

import (
	"os"
	"path/filepath"
)

// Root returns the nearest directory with a go.mod at or above a path, or "".
func Root(path string) string {
	for {
		if _, err := os.Stat(filepath.Join(path, "go.mod")); err == nil {
			return path
		}
		if path == filepath.Dir(path) {
			return ""
		}
		path = filepath.Dir(path)
	}
}
