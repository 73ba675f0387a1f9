//go:build integration

//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
)

const repositoryRoot = "../.."

func readRepositoryFile(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(repositoryRoot, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// snippet returns a page's nth block of a language, from 0, so that tests run what readers copy.
func snippet(t *testing.T, page, language string, n int) string {
	t.Helper()
	blocks := regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(readRepositoryFile(t, "docs/"+page), -1)
	if n >= len(blocks) {
		t.Fatalf("%s has %d blocks of %s", page, len(blocks), language)
	}
	return blocks[n][1]
}

// published returns a git repository with the product as it is on disk, and its commit.
func published(t *testing.T) (url, commit string) {
	t.Helper()
	p := clitest.NewProject(t, "")
	for _, dir := range []string{"analyzers", "cmd"} {
		if err := os.CopyFS(filepath.Join(p.Dir, dir), os.DirFS(filepath.Join(repositoryRoot, dir))); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"go.mod", "go.sum", ".pre-commit-hooks.yaml"} {
		p.Write(name, readRepositoryFile(t, name))
	}
	git(t, p, "init", "-q")
	return "file://" + p.Dir, commitAll(t, p)
}

// shell runs a script, demands an exit status, and returns all that it printed.
func shell(t *testing.T, p *clitest.Project, status int, script string) string {
	t.Helper()
	r := p.Exec("bash", "-e", "-o", "pipefail", "-c", script)
	if r.Status != status {
		t.Fatalf("%s\nstatus %d, want %d\n%s%s", script, r.Status, status, r.Stdout, r.Stderr)
	}
	return r.Stdout + r.Stderr
}

// withoutTestlint takes the tests' binary off PATH, so that only an installed one can run.
func withoutTestlint(p *clitest.Project) { p.Env = append(p.Env, "PATH="+os.Getenv("PATH")) }

func wantNoText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("want no %q in:\n%s", part, text)
		}
	}
}
