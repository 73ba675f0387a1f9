// Package changes tells which findings a change to a git repository brought.
package changes

import (
	"context"
	"fmt"
	"path/filepath"
)

// A Change is all that happened to the Go files of a repository since a commit,
// uncommitted and untracked files included.
type Change struct {
	Diff Diff
	Head string // the commit that is checked out; empty before the first

	repo    repository
	base    string
	deleted []string
	paths   map[string]string // Path's answers
}

// Since returns the change to the working directory's repository since it forked from a revision.
func Since(ctx context.Context, rev string) (*Change, error) {
	root, err := repository{}.value(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("finding what changed needs a git checkout: %w", err)
	}
	c := &Change{repo: repository{dir: root}, paths: map[string]string{}}
	if c.base, err = c.repo.forkPoint(ctx, rev); err != nil {
		return nil, err
	}
	c.Head, _ = c.repo.value(ctx, "rev-parse", "--verify", "--quiet", "HEAD")
	patch, err := c.repo.diff(ctx, c.base)
	if err != nil {
		return nil, err
	}
	c.Diff, c.deleted, err = parseDiff([]byte(patch))
	return c, err
}

// Path names an absolute file as a Diff does. Other names stay as they are.
func (c *Change) Path(file string) string {
	if !filepath.IsAbs(file) {
		return file
	}
	if _, known := c.paths[file]; !known {
		c.paths[file] = under(c.repo.dir, file)
	}
	return c.paths[file]
}

// under names a file from a root. Git resolves links in the root's path, and go does not.
func under(root, file string) string {
	if dir, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
		file = filepath.Join(dir, filepath.Base(file))
	}
	if rel, err := filepath.Rel(root, file); err == nil {
		file = rel
	}
	return filepath.ToSlash(file)
}

// A Place is a line of a file, which is named as in a Diff.
type Place struct {
	Path string
	Line int
}
