//go:build integration

//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
)

const twoModules = `
-- api/go.mod --
module example.com/api

go 1.26
-- api/check/check.go --
package check

import "testing"

func Ready(t *testing.T, ready bool) {
	if !ready {
		t.Fail()
	}
}
-- api/check/start.go --
package check

func Start(name string) string { return name }
-- api/check/check_test.go --
package check_test

import (
	"testing"

	"example.com/api/check"
)

func TestReady(t *testing.T) { check.Start("api"); check.Ready(t, len(t.Name()) > 0) }
-- api/testdata/broken.go --
This is no Go.
-- web/shop/go.mod --
module example.com/shop

go 1.26
-- web/shop/shop.go --
package shop

func Total() int { return 1 }
`

func TestPreCommit(t *testing.T) {
	t.Parallel()
	url, commit := published(t)
	config := strings.NewReplacer("TESTLINT_REPOSITORY", url, "TESTLINT_REVISION", commit).Replace(snippet(t, "pre-commit.md", "yaml", 0))
	p := clitest.NewProject(t, twoModules)
	withoutTestlint(p)
	p.Write(".pre-commit-config.yaml", config)
	const commitIt, undo = "git add -A && git commit -qm work", "git reset -q --hard"
	wantText(t, shell(t, p, 0, "git init -q && pre-commit install && "+commitIt), "Passed")

	p.Write("api/a_test.go", emptyTests("Api"))
	p.Write("web/shop/a_test.go", emptyTests("Shop"))
	wantText(t, shell(t, p, 1, commitIt), "api/a_test.go:5:", "web/shop/a_test.go:5:")
	shell(t, p, 0, undo)

	p.Write("api/check/check.go", "package check\n\nimport \"testing\"\n\nfunc Ready(*testing.T, bool) {}\n")
	wantText(t, shell(t, p, 1, commitIt), "TestReady")
	shell(t, p, 0, commitIt+" --no-verify")

	p.Write(".pre-commit-config.yaml", strings.Replace(config, "id: testlint", "{id: testlint-fix, args: [--new-from-rev=HEAD]}", 1))
	p.Write("api/check/more.go", "package check\n")
	p.Write("web/shop/total_test.go", strings.Replace(insideTest, "%s", "// One.", 1))
	wantText(t, shell(t, p, 1, commitIt), "files were modified by this hook")
	wantText(t, shell(t, p, 0, commitIt+" && git show"), "+package shop_test")
}

func TestPlainGitHook(t *testing.T) {
	t.Parallel()
	p := clitest.NewProject(t, reviewedModule)
	git(t, p, "init", "-q")
	commitAll(t, p)
	shell(t, p, 0, snippet(t, "pre-commit.md", "sh", 0))
	p.Write("shop.go", "package shop\n")
	shell(t, p, 0, "git commit -qam clean")

	p.Write("old_test.go", emptyTests("Old", "New"))
	p.Write("untracked.go", "package shop\n")
	output := shell(t, p, 1, "git commit -qam faulty")
	wantText(t, output, "TestNew")
	wantNoText(t, output, "TestOld")
}

func TestInstalledFromAClone(t *testing.T) {
	t.Parallel()
	url, _ := published(t)
	p := clitest.NewProject(t, reviewedModule)
	withoutTestlint(p)
	p.Env = append(p.Env, "GOBIN="+t.TempDir(), "CLONE="+t.TempDir(), "URL="+url)
	shell(t, p, 0, `git clone -q "$URL" "$CLONE" && go -C "$CLONE" install ./cmd/testlint && rm -rf "$CLONE"`)
	wantText(t, shell(t, p, 1, `"$GOBIN/testlint"`), "TestOld")
}
