// Package format prints findings. It takes them as the analyzers give them, with absolute files.
package format

import (
	"os"
	"path/filepath"
	"sync"

	"testlint/analyzers"
)

var workingDir = sync.OnceValue(func() string {
	dir, _ := os.Getwd() // Without one, files stay absolute.
	return dir
})

// Relative names an absolute file from the working directory, with slashes. Other names stay as they are.
func Relative(file string) string { return relativeTo(workingDir(), file) }

func relativeTo(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil && filepath.IsAbs(file) {
		file = rel
	}
	return filepath.ToSlash(file)
}

// RelativeTrace returns a copy of a call chain with Relative files. It is never nil.
func RelativeTrace(trace []analyzers.Step) []analyzers.Step {
	steps := make([]analyzers.Step, len(trace))
	for i, step := range trace {
		step.File = Relative(step.File)
		steps[i] = step
	}
	return steps
}
