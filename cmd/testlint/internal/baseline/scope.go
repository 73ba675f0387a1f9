package baseline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"testlint/analyzers"
)

// A Scope is what a run looked at. Only there does a missing finding mean that an entry is no longer needed.
type Scope struct {
	rules    []string
	analysed map[string]bool // files, and their directories
	trees    []string        // the directories of patterns such as ./...

	modules map[string]module // by directory
	roots   map[string]string // by module path
}

type module struct{ path, root string }

// NewScope takes the IDs of the rules that ran, the absolute test files that they saw, and the user's patterns.
func NewScope(rules, files, patterns []string) *Scope {
	s := &Scope{rules: rules, analysed: map[string]bool{}, modules: map[string]module{}, roots: map[string]string{}}
	for _, file := range files {
		s.analysed[file], s.analysed[filepath.Dir(file)] = true, true
		s.moduleOf(filepath.Dir(file))
	}
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	for _, pattern := range patterns {
		if dir, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/..."); ok {
			if dir, err := filepath.Abs(dir); err == nil && !missing(dir) {
				s.trees = append(s.trees, dir+string(filepath.Separator))
				s.moduleOf(dir)
			}
		}
	}
	return s
}

// moduleOf returns the module that holds a directory, and notes its root.
func (s *Scope) moduleOf(dir string) module {
	m, ok := s.modules[dir]
	if ok {
		return m
	}
	if gomod, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
		m = module{modfile.ModulePath(gomod), dir}
		s.roots[m.path] = dir
	} else if parent := filepath.Dir(dir); parent != dir {
		m = s.moduleOf(parent)
	}
	s.modules[dir] = m
	return m
}

func (s *Scope) entry(f analyzers.Finding) Entry {
	m := s.moduleOf(filepath.Dir(f.File))
	file := strings.TrimPrefix(filepath.ToSlash(strings.TrimPrefix(f.File, m.root)), "/")
	return Entry{Module: m.path, File: file, Test: f.Test, Rule: f.Rule, Fingerprint: f.Fingerprint}
}

// covers reports whether the run would have made an entry's finding, if it still existed.
// A file that exists but was not analysed belongs to other packages, build tags or systems.
func (s *Scope) covers(e Entry) bool {
	root, ok := s.roots[e.Module]
	if !ok || !slices.Contains(s.rules, e.Rule) {
		return false
	}
	file := filepath.Join(root, e.File)
	inTree := func(tree string) bool { return strings.HasPrefix(file, tree) }
	return s.analysed[file] || (s.analysed[filepath.Dir(file)] || slices.ContainsFunc(s.trees, inTree)) && missing(file)
}

func missing(file string) bool {
	_, err := os.Lstat(file)
	return errors.Is(err, fs.ErrNotExist)
}
