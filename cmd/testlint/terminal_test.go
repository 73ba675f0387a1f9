//go:build unix

//testlint:effects exec,fs-write

package main_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"testlint/cmd/testlint/internal/clitest"
)

const emptyTestProject = `
-- go.mod --
module example.com/shop

go 1.26
-- shop_test.go --
package shop_test

import "testing"

func TestEmpty(t *testing.T) {}
`

// onTerminal starts testlint and returns the terminal's other end.
func onTerminal(t *testing.T, project *clitest.Project, env ...string) *os.File {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), clitest.Binary(t))
	cmd.Dir, cmd.Env = project.Dir, slices.Concat(project.Env, env)
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = cmd.Wait(), terminal.Close() })
	return terminal
}

func TestColourOnlyOnATerminalThatWantsIt(t *testing.T) {
	t.Parallel()
	project := clitest.NewProject(t, emptyTestProject)
	if got := project.Run(); got.Status != 1 || strings.Contains(got.Stdout+got.Stderr, "\x1b") {
		t.Errorf("in a pipe: %+v", got)
	}
	for env, want := range map[string]bool{"TERM=xterm": true, "NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
		out, _ := io.ReadAll(onTerminal(t, project, env)) // On Linux, the end is an error.
		if !strings.Contains(string(out), "no-assertion") || strings.Contains(string(out), "\x1b[0m") != want {
			t.Errorf("with %s: %q", env, out)
		}
	}
}

func TestProgressShowsWhileWaitingAndIsErased(t *testing.T) {
	t.Parallel()
	project := clitest.NewProject(t, emptyTestProject)
	goCommand, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	// This go command waits until the test has seen the progress.
	bin := t.TempDir()
	script := "#!/bin/sh\nfor i in $(seq 300); do [ -e '" + bin + "/seen' ] || sleep 0.1; done\nexec '" + goCommand + "' \"$@\"\n"
	if err := os.WriteFile(filepath.Join(bin, "go"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	terminal := onTerminal(t, project, "NO_COLOR=1", "PATH="+bin+":"+os.Getenv("PATH"))

	const want = "\r\x1b[Ktestlint: loading packages"
	first := make([]byte, len(want))
	if _, err := io.ReadFull(terminal, first); err != nil || string(first) != want {
		t.Errorf("got %q, %v, want %q", first, err, want)
	}
	if err := os.WriteFile(filepath.Join(bin, "seen"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if rest, _ := io.ReadAll(terminal); !strings.Contains(string(rest), "\r\x1b[Kshop_test.go:5:6: ") {
		t.Errorf("the progress is not erased before the finding: %q", rest)
	}
}
