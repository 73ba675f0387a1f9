package changes

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"testlint/analyzers"
)

// A Linter analyses the packages of some files.
type Linter func(files []string) (findings []analyzers.Finding, complete bool)

// Brought returns the findings that the change brought.
//
// A finding is new if a line of it or of its call chain is, and old if no package that it
// involves has changed. The lines cannot tell about the rest: a check may be gone from a
// test or its helper, or a fake from its set-up. So their packages are linted as they were
// before. Where that fails, any change to a finding's files counts, and exact is false.
func (c *Change) Brought(ctx context.Context, findings []analyzers.Finding, lint Linter) (brought []analyzers.Finding, exact bool, err error) {
	changedDirs := c.changedDirs()
	inChangedDir := func(p Place) bool { return changedDirs[path.Dir(p.Path)] }
	doubted := map[string]bool{}
	brought = slices.DeleteFunc(slices.Clone(findings), func(f analyzers.Finding) bool {
		return !slices.ContainsFunc(c.Places(f), inChangedDir)
	})
	for _, f := range brought {
		if !c.onNewLine(f) {
			doubted[c.before(f).Path] = true
		}
	}
	if len(doubted) == 0 {
		return brought, true, nil
	}
	old, exact, err := c.lintBase(ctx, slices.Sorted(maps.Keys(doubted)), lint)
	if err != nil {
		return nil, false, err
	}
	return slices.DeleteFunc(brought, func(f analyzers.Finding) bool {
		byLine, byText := identities(f, c.before(f))
		return !c.onNewLine(f) && (old[byLine] || old[byText] || !exact && !c.inChangedFile(f))
	}), exact, nil
}

// Places returns the lines of a finding, then those of its call chain.
func (c *Change) Places(f analyzers.Finding) []Place {
	var places []Place
	for line := f.Line; line <= max(f.Line, f.EndLine); line++ {
		places = append(places, Place{c.Path(f.File), line})
	}
	for _, step := range f.Trace {
		if filepath.IsAbs(step.File) {
			places = append(places, Place{c.Path(step.File), step.Line})
		}
	}
	return places
}

func (c *Change) changedDirs() map[string]bool {
	dirs := map[string]bool{}
	for name, file := range c.Diff {
		dirs[path.Dir(name)] = true
		if file.OldPath != "" {
			dirs[path.Dir(file.OldPath)] = true
		}
	}
	for _, name := range c.deleted {
		dirs[path.Dir(name)] = true
	}
	return dirs
}

func (c *Change) onNewLine(f analyzers.Finding) bool {
	return slices.ContainsFunc(c.Places(f), func(p Place) bool { return c.Diff[p.Path].Added(p.Line) })
}

func (c *Change) inChangedFile(f analyzers.Finding) bool {
	return slices.ContainsFunc(c.Places(f), func(p Place) bool { return len(c.Diff[p.Path].hunks) > 0 })
}

// before returns where a finding's line was before the change.
func (c *Change) before(f analyzers.Finding) Place {
	name := c.Path(f.File)
	if file, changed := c.Diff[name]; changed {
		return Place{file.OldPath, file.OldLine(f.Line)}
	}
	return Place{name, f.Line}
}

// An identity recognises a finding across the change.
type identity struct {
	Place
	rule, test, message string
}

// identities returns one that survives a test's renaming, and one that survives a move within the test.
func identities(f analyzers.Finding, at Place) (byLine, byText identity) {
	return identity{Place: at, rule: f.Rule}, identity{Place{Path: at.Path}, f.Rule, f.Test, f.Message}
}

// lintBase returns the findings that the packages of some files had before the change.
func (c *Change) lintBase(ctx context.Context, paths []string, lint Linter) (old map[identity]bool, complete bool, err error) {
	scratch, err := os.MkdirTemp("", "testlint-base")
	if err != nil {
		return nil, false, err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // A leftover in the temporary directory is harmless.
	dir, err := filepath.EvalSymlinks(scratch)
	if err != nil {
		return nil, false, err
	}
	root, err := c.repo.export(ctx, c.base, dir)
	if err != nil {
		return nil, false, err
	}
	var files []string
	for _, name := range paths {
		files = append(files, filepath.Join(root, name))
	}
	findings, complete := lint(files)
	old = map[identity]bool{}
	for _, f := range findings {
		byLine, byText := identities(f, Place{under(root, f.File), f.Line})
		old[byLine], old[byText] = true, true
	}
	return old, complete, nil
}
