// Package clitest runs the real testlint binary in tests.
//
// Keep such tests in cmd/testlint: elsewhere, go test's cache does not know that they depend on the command.
package clitest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"

	"golang.org/x/tools/txtar"
)

// binDir holds the binary while Main runs.
var binDir string

// Main is the TestMain of a package that uses this one.
func Main(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "testlint-bin"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(binDir) //nolint:errcheck // It is in the temporary directory.
	m.Run()
}

var build = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(binDir, "testlint")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	// Without debugging information the linker takes half the time.
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "testlint/cmd/testlint").CombinedOutput(); err != nil {
		return "", fmt.Errorf("go build: %w\n%s", err, out)
	}
	return binary, nil
})

// Binary returns the path of testlint, which is built once for all tests.
func Binary(t testing.TB) string {
	t.Helper()
	if binDir == "" {
		t.Fatal("TestMain must call clitest.Main")
	}
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

var goEnv = sync.OnceValues(func() (env map[string]string, err error) {
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	return env, json.Unmarshal(out, &env)
})

// Env returns an environment with testlint on PATH, Go's caches, an empty cache and home of
// its own, no module proxy, and nothing of the user's settings or of a CI job's variables.
func Env(t testing.TB) []string {
	t.Helper()
	home := t.TempDir()
	vars, err := goEnv()
	if err != nil {
		t.Fatal(err)
	}
	env := []string{
		"PATH=" + filepath.Dir(Binary(t)) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + home, "TESTLINT_CACHE=" + filepath.Join(home, "cache"),
		"GOPROXY=off", "GOTOOLCHAIN=local", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	for _, name := range slices.Sorted(maps.Keys(vars)) {
		env = append(env, name+"="+vars[name])
	}
	// Telemetry starts a process that would still write to the home while it is being removed.
	for _, config := range []string{".config", "Library/Application Support"} {
		write(t, filepath.Join(home, config, "go", "telemetry", "mode"), []byte("off"))
	}
	return env
}

// A Project is a directory in which to run commands.
type Project struct {
	Dir string
	Env []string // append to it to set more

	t testing.TB
}

// NewProject makes a temporary directory from a txtar archive.
func NewProject(t testing.TB, archive string) *Project {
	t.Helper()
	p := &Project{Dir: t.TempDir(), Env: Env(t), t: t}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		p.Write(file.Name, string(file.Data))
	}
	return p
}

// Write creates or replaces a file, named with slashes.
func (p *Project) Write(name, content string) {
	p.t.Helper()
	write(p.t, filepath.Join(p.Dir, name), []byte(content))
}

func write(t testing.TB, path string, content []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
}

// A Result is what a command did.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Run runs testlint.
func (p *Project) Run(args ...string) Result {
	p.t.Helper()
	return p.Exec(Binary(p.t), args...)
}

// Exec runs any program, such as git.
func (p *Project) Exec(program string, args ...string) Result {
	p.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(p.t.Context(), program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = p.Dir, p.Env, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		p.t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}
