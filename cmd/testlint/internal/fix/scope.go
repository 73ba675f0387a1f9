package fix

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"testlint/cmd/testlint/internal/gomod"
)

// A Scope holds the modules that fixes may change: the user's own, never a dependency.
type Scope struct {
	modules []string // roots
	trees   []string // directories whose nested modules count too
}

// NewScope admits the modules of the working directory or its workspace, and those that patterns name by their place on disk.
func NewScope(ctx context.Context, patterns []string) *Scope {
	s := &Scope{modules: gomod.Main(ctx)}
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		name, isTree := strings.CutSuffix(pattern, "...")
		path, err := filepath.Abs(name)
		if _, missing := os.Stat(path); err != nil || missing != nil {
			continue
		}
		s.modules = append(s.modules, gomod.Root(path))
		if isTree {
			s.trees = append(s.trees, path)
		}
	}
	return s
}

// Read returns the content of a file, or says why it must not be changed.
func (s *Scope) Read(file string) ([]byte, error) {
	if err := s.admit(file); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}

func (s *Scope) admit(file string) error {
	root := gomod.Root(file)
	named := slices.Contains(s.modules, root) || slices.ContainsFunc(s.trees, func(tree string) bool { return within(tree, root) })
	if root == "" || !named || within(filepath.Join(root, "vendor"), file) {
		return errors.New("it lies outside the module")
	}
	realRoot, err := filepath.EvalSymlinks(root)
	if err != nil {
		return err
	}
	realFile, err := filepath.EvalSymlinks(file)
	if err != nil {
		return err
	}
	if realFile != filepath.Join(realRoot, strings.TrimPrefix(file, root)) {
		return errors.New("it lies behind a symbolic link")
	}
	return nil
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
