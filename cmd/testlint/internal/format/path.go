package format

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"

	"testlint/analyzers"
	"testlint/cmd/testlint/internal/gomod"
)

var workingDir = sync.OnceValue(func() string {
	dir, _ := os.Getwd() // Without one, files stay absolute.
	return dir
})

// Relative names an absolute file from the working directory, with slashes. Other names stay as they are.
func Relative(file string) string { return relativeTo(workingDir(), file) }

// root is the top of the git checkout that holds the working directory, or else that directory.
var root = sync.OnceValue(func() string { return cmp.Or(gomod.Above(workingDir(), ".git"), workingDir()) })

// fromRoot names a file as forges do, wherever in the repository testlint runs.
func fromRoot(file string) string { return relativeTo(root(), file) }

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
