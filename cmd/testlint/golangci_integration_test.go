//go:build integration

//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
)

var buildGolangci sync.Mutex

// golangci returns a command that runs a real golangci-lint with the plugin, configured as in the documentation.
func golangci(t *testing.T, p *clitest.Project) string {
	t.Helper()
	p.Write(".golangci.yml", snippet(t, "golangci-lint.md", "yaml", 0))
	binary := filepath.Join(filepath.Dir(clitest.Binary(t)), "custom-gcl")
	buildGolangci.Lock()
	defer buildGolangci.Unlock()
	if _, err := os.Stat(binary); err != nil {
		build := exec.Command("go", "build", "-C", filepath.Join(repositoryRoot, "tools/golangci-lint"), "-ldflags=-s -w", "-o", binary)
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	return "custom-gcl run --allow-parallel-runners --enable-only testlint --show-stats=false --output.text.print-issued-lines=false"
}

func TestGolangciLintsFixLeavesNoUnusedImport(t *testing.T) {
	t.Parallel()
	p := clitest.NewProject(t, reviewedModule)
	p.Write("env_test.go", "package shop_test\n\nimport (\n\t\"os\"\n\t\"testing\"\n)\n\nfunc TestEnvDoesNotPanic(t *testing.T) {\n\tos.Setenv(\"A\", \"a\")\n}\n")
	shell(t, p, 1, golangci(t, p)+" --fix")
	wantText(t, shell(t, p, 0, "go vet && cat env_test.go"), "t.Setenv")
}

func TestGolangciLint(t *testing.T) {
	t.Parallel()
	p := clitest.NewProject(t, reviewedModule)
	p.Write("many_test.go", emptyTests("A", "B")+"\nfunc TestQuiet(t *testing.T) {} //nolint:testlint // It is known.\n")
	p.Write("total_test.go", strings.Replace(insideTest, "%s", "// One.", 1))
	run := golangci(t, p)

	first := shell(t, p, 1, run)
	wantText(t, first, "many_test.go:5:", "TestB", "(no-assertion); help: ", "(needless-whitebox)")
	wantNoText(t, first, "TestQuiet")
	if second := shell(t, p, 1, run); second != first {
		t.Errorf("the cached run gives\n%s\nafter\n%s", second, first)
	}

	shell(t, p, 1, run+" --fix")
	wantText(t, shell(t, p, 0, "go vet && cat total_test.go"), "package shop_test", "shop.Total()")
	wantNoText(t, shell(t, p, 1, run), "needless-whitebox")

	config := snippet(t, "golangci-lint.md", "yaml", 0)
	p.Write(".golangci.yml", strings.Replace(config, "preset: default", "disable: [no-assertion]", 1))
	shell(t, p, 0, run)
	p.Write(".golangci.yml", strings.Replace(config, "preset: default", "disable: [no-asertion]", 1))
	wantText(t, shell(t, p, 3, run), "did you mean", "no-assertion")
}
