//go:build integration

//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"path/filepath"
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
)

func TestVetKeysItsCacheByTheConfiguration(t *testing.T) {
	t.Parallel()
	p := clitest.NewProject(t, reviewedModule)
	vet := snippet(t, "go-vet.md", "sh", 0)
	wantText(t, shell(t, p, 1, vet), "old_test.go:5:", "(no-assertion)")
	p.Write(".testlint.yml", "disable: [assertions, effects]\n")
	shell(t, p, 0, vet)
	p.Write(".testlint.yml", "disable: [no-asertion]\n")
	wantText(t, shell(t, p, 1, vet), ".testlint.yml:1:", "did you mean")

	// From a workspace's root, a module's own configuration counts.
	p.Dir = filepath.Join(p.Dir, "work")
	p.Write("go.work", "go 1.26\n\nuse ./shop\n")
	p.Write("shop/go.mod", "module example.com/shop\n\ngo 1.26\n")
	p.Write("shop/a_test.go", emptyTests("A"))
	vet = strings.Replace(vet, "./...", "./shop", 1)
	p.Write("shop/.testlint.yml", "disable: [assertions, effects]\n")
	shell(t, p, 0, vet)
	p.Write("shop/.testlint.yml", "")
	wantText(t, shell(t, p, 1, vet), "TestA")
}

func TestVetSharesItsAnalysisThroughACacheProgram(t *testing.T) {
	t.Parallel()
	shared := clitest.NewProject(t, "")
	shared.Write("main.go", readRepositoryFile(t, "cmd/testlint/testdata/cacheprog/main.go"))
	shell(t, shared, 0, "go build -o cacheprog main.go")

	// With -x, the go command prints each run of the tool.
	vet := strings.Replace(snippet(t, "go-vet.md", "sh", 1), "go vet", "go vet -x", 1)
	var runs [2]int
	for machine := range runs {
		p := clitest.NewProject(t, reviewedModule)
		p.Env = append(p.Env, "GOCACHE="+t.TempDir(), "CACHE_PROGRAM="+filepath.Join(shared.Dir, "cacheprog")+" "+shared.Dir)
		output := shell(t, p, 1, vet)
		wantText(t, output, "TestOld")
		runs[machine] = strings.Count(output, "/vet.cfg")
	}
	t.Logf("packages analysed: %d on the first machine, %d on the second", runs[0], runs[1])
	if runs[0] == 0 || runs[1] > 0 {
		t.Error("want all analysis done on the first")
	}
}
