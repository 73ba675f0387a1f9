package changes

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A repository runs git in a directory.
type repository struct {
	dir   string // empty for the working directory
	index string // empty for the repository's own
	stdin string
}

func (r repository) run(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = r.dir, strings.NewReader(r.stdin), &stderr
	// GIT_DIFF_OPTS would outrank --unified, and an export has no use for large files.
	cmd.Env = append(cmd.Environ(), "GIT_DIFF_OPTS=", "GIT_LFS_SKIP_SMUDGE=1")
	if r.index != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+r.index)
	}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git: %s", cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return string(out), nil
}

// value runs a command that prints one line.
func (r repository) value(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, args...)
	return strings.TrimSuffix(out, "\n"), err
}

// forkPoint returns the last commit that HEAD shares with a revision, so that
// what happened on the other branch since then is no part of the change.
func (r repository) forkPoint(ctx context.Context, rev string) (string, error) {
	commit, unknown := r.value(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if unknown == nil {
		if base, err := r.value(ctx, "merge-base", commit, "HEAD"); err == nil {
			return base, nil
		}
	} else if rev == "HEAD" {
		// Before the first commit everything is new.
		return r.value(ctx, "hash-object", "-t", "tree", "--stdin")
	}
	if shallow, _ := r.value(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "", fmt.Errorf("this shallow clone does not reach back to %q: run git fetch --unshallow, or set fetch-depth: 0 on GitHub or GIT_DEPTH: 0 on GitLab", rev)
	}
	if unknown != nil {
		return "", fmt.Errorf("unknown revision %q: check the spelling, or run git fetch; a remote's branch is named like origin/main", rev)
	}
	return "", fmt.Errorf("%q shares no history with HEAD: name a revision that this branch started from", rev)
}

// diff compares the Go files of a commit with those on disk, whatever the user's git settings.
func (r repository) diff(ctx context.Context, base string) (string, error) {
	untracked, err := r.run(ctx, "ls-files", "-z", "--others", "--exclude-standard", "--", "*.go")
	if err != nil {
		return "", err
	}
	if untracked != "" {
		// Announced in a copy of the index, these files show up in the diff, also as renames.
		scratch, err := os.MkdirTemp("", "testlint-index")
		if err != nil {
			return "", err
		}
		defer os.RemoveAll(scratch) //nolint:errcheck // A leftover in the temporary directory is harmless.
		if r.index, err = r.copyIndex(ctx, scratch); err != nil {
			return "", err
		}
		r.stdin = untracked
		if _, err := r.run(ctx, "-c", "core.splitIndex=false", "--literal-pathspecs", "add", "--intent-to-add", "--pathspec-from-file=-", "--pathspec-file-nul"); err != nil {
			return "", err
		}
	}
	return r.run(ctx, "diff", "--no-color", "--no-ext-diff", "--no-textconv", "--text", "--ignore-submodules", "--ignore-cr-at-eol",
		"--src-prefix=a/", "--dst-prefix=b/", "--unified=3", "--inter-hunk-context=0", "--find-renames", "-l0", base, "--", "*.go")
}

func (r repository) copyIndex(ctx context.Context, dir string) (string, error) {
	target := filepath.Join(dir, "index")
	source, err := r.value(ctx, "rev-parse", "--path-format=absolute", "--git-path", "index")
	if err != nil {
		return "", err
	}
	info, err := os.Stat(source)
	if errors.Is(err, fs.ErrNotExist) {
		return target, nil // Nothing was ever added.
	} else if err != nil {
		return "", err
	}
	content, err := os.ReadFile(source)
	if err != nil {
		return "", err
	}
	if err := os.WriteFile(target, content, 0o600); err != nil {
		return "", err
	}
	// By the index's time, git notices a file that was edited in the instant of its adding.
	return target, os.Chtimes(target, info.ModTime(), info.ModTime())
}

// export writes the files of a commit under dir, and returns their root.
// Unlike git archive it leaves nothing out, and unlike git worktree it changes nothing in the repository.
func (r repository) export(ctx context.Context, commit, dir string) (string, error) {
	r.index = filepath.Join(dir, "index")
	root := filepath.Join(dir, "tree")
	if _, err := r.run(ctx, "-c", "core.splitIndex=false", "read-tree", commit); err != nil {
		return "", err
	}
	_, err := r.run(ctx, "checkout-index", "--all", "--prefix="+root+"/")
	return root, err
}
