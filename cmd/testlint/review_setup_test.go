//testlint:effects exec,fs-write

package main_test

import (
	"fmt"
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
	"testlint/cmd/testlint/internal/forge/forgetest"
)

// A job is a CI job's checkout of a request, with the forge that holds the request.
type job struct {
	*clitest.Project
	forge *forgetest.Server
	t     *testing.T
}

const reviewedModule = `
-- go.mod --
module example.com/shop

go 1.26
-- shop.go --
package shop

func Total() int { return 1 }
-- old_test.go --
package shop_test

import "testing"

func TestOld(t *testing.T) {}
`

func newJob(t *testing.T, start func(testing.TB) *forgetest.Server) *job {
	j := &job{clitest.NewProject(t, reviewedModule), start(t), t}
	j.Env = append(j.Env, j.forge.Env...)
	git(t, j.Project, "init", "-q")
	j.forge.Base = commitAll(t, j.Project)
	return j
}

func onEachForge(t *testing.T, test func(*testing.T, *job)) {
	t.Run("GitHub", func(t *testing.T) {
		t.Parallel()
		test(t, newJob(t, forgetest.GitHub))
	})
	t.Run("GitLab", func(t *testing.T) {
		t.Parallel()
		test(t, newJob(t, forgetest.GitLab))
	})
}

// git runs git in a project, and returns its output.
func git(t *testing.T, p *clitest.Project, args ...string) string {
	t.Helper()
	r := p.Exec("git", args...)
	if r.Status != 0 {
		t.Fatalf("git %q: %s", args, r.Stderr)
	}
	return r.Stdout
}

// commitAll returns the new commit.
func commitAll(t *testing.T, p *clitest.Project) string {
	t.Helper()
	git(t, p, "add", "-A")
	git(t, p, "commit", "-q", "--allow-empty", "-m", "work")
	return strings.TrimSpace(git(t, p, "rev-parse", "HEAD"))
}

// push commits, and shows the forge the new diff.
func (j *job) push() {
	j.forge.Head, j.forge.Files = commitAll(j.t, j.Project), nil
	fields := strings.Split(git(j.t, j.Project, "diff", "-z", "-M", "--name-status", j.forge.Base), "\x00")
	for len(fields) > 1 {
		paths := fields[1:2]
		if fields[0][0] == 'R' {
			paths = fields[1:3]
		}
		fields = fields[1+len(paths):]
		file := forgetest.File{OldPath: paths[0], NewPath: paths[len(paths)-1]}
		diff := git(j.t, j.Project, "--literal-pathspecs", "diff", "-M", j.forge.Base, "--", file.OldPath, file.NewPath)
		if _, hunks, ok := strings.Cut(diff, "\n@@"); ok {
			file.Patch = "@@" + hunks
		}
		j.forge.Files = append(j.forge.Files, file)
	}
}

// review runs the bot, and demands an exit status.
func (j *job) review(status int, args ...string) clitest.Result {
	j.t.Helper()
	r := j.Run(append([]string{"review"}, args...)...)
	if r.Status != status {
		j.t.Fatalf("status %d, want %d\n%s%s", r.Status, status, r.Stdout, r.Stderr)
	}
	return r
}

// reviewAgain runs the bot, and demands that it writes nothing.
func (j *job) reviewAgain(status int, args ...string) clitest.Result {
	j.t.Helper()
	before := j.forge.Writes
	r := j.review(status, args...)
	if writes := j.forge.Writes - before; writes > 0 {
		j.t.Errorf("%d writes, want none", writes)
	}
	return r
}

// notes returns those that hold a text.
func (j *job) notes(text string) (notes []*forgetest.Note) {
	for _, n := range j.forge.Notes {
		if strings.Contains(n.Body, text) {
			notes = append(notes, n)
		}
	}
	return notes
}

// note returns the only one that holds a text.
func (j *job) note(text string) *forgetest.Note {
	j.t.Helper()
	notes := j.notes(text)
	if len(notes) != 1 {
		j.t.Fatalf("%d of %d notes hold %q, want 1", len(notes), len(j.forge.Notes), text)
	}
	return notes[0]
}

// emptyTests returns a file of tests that check nothing: the first on line 5, the next on line 7, and so on.
func emptyTests(names ...string) string {
	var file strings.Builder
	file.WriteString("package shop_test\n\nimport \"testing\"\n")
	for _, name := range names {
		fmt.Fprintf(&file, "\nfunc Test%s(t *testing.T) {}\n", name)
	}
	return file.String()
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}
