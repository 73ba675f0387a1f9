//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
)

func TestTheExampleShowsItsFourFaults(t *testing.T) {
	t.Parallel()
	p := clitest.NewProject(t, "")
	if err := os.CopyFS(filepath.Join(p.Dir, "examples"), os.DirFS("../../examples")); err != nil {
		t.Fatal(err)
	}
	r := p.Run("examples/shop/...")
	wantText(t, r.Stdout, "TestDiscount ", "TestAlertIsSent reaches the network", "(*Webhook).Post", "TestSave writes", "(needless-whitebox)")
	if findings := strings.Count(r.Stdout, "_test.go:"); findings != 4 || r.Status != 1 {
		t.Errorf("%d findings and status %d:\n%s%s", findings, r.Status, r.Stdout, r.Stderr)
	}
}
