//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"os/exec"
	"path/filepath"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
	"testlint/cmd/testlint/internal/overlay"
)

const faultyRule = `package whitebox

import "testlint/analyzers/internal/rule"

func init() {
	needlessWhitebox.Run = func(pass *rule.Pass) {
		if pass.Pkg.Name() == "cart_test" {
			panic("boom")
		}
	}
}
`

// No input is known to make a rule panic, so this builds the command with a fault in one.
func TestPanicInARuleNamesThePackageAndSparesTheOthers(t *testing.T) {
	t.Parallel()
	file, err := filepath.Abs("../../analyzers/whitebox/faulty.go")
	if err != nil {
		t.Fatal(err)
	}
	binary := filepath.Join(t.TempDir(), "faulty.exe")
	var out []byte
	if err := overlay.With(map[string][]byte{file: []byte(faultyRule)}, func(flag string) (err error) {
		out, err = exec.CommandContext(t.Context(), "go", "build", flag, "-ldflags=-s -w", "-o", binary).CombinedOutput()
		return err
	}); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}

	p := clitest.NewProject(t, `-- go.mod --
module example.com/shop

go 1.26
-- cart/cart_test.go --
package cart_test

import "testing"

func TestCart(t *testing.T) {}
-- stock/stock_test.go --
package stock_test

import "testing"

func TestStock(t *testing.T) {}
`)
	r := p.Exec(binary)
	wantText(t, r.Stderr, "panicked on package example.com/shop/cart", "boom", "the run is incomplete")
	wantText(t, r.Stdout, "TestStock")
	if r.Status != 2 {
		t.Errorf("status %d, want 2", r.Status)
	}
}
