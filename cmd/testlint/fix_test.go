//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The test fails as it stands, since Go renamed the type that its matcher names.
const pinnedContext = `package price_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/mock"

	"fixtures.test/mocks/gen/mockery"
)

func TestPrice(t *testing.T) {
	c := mockery.NewCatalog(t)
	c.EXPECT().GetPrice(mock.AnythingOfType("*context.emptyCtx"), "tea").Return(1, nil)
	if got, _ := c.GetPrice(context.Background(), "tea"); got*2 != 2 {
		t.Errorf("got %d", got)
	}
}
`

func TestFixMendsATestThatPinsTheRootContext(t *testing.T) {
	t.Parallel()
	p := fixtures(t)
	p.Write("price/price_test.go", pinnedContext)
	if before := p.Exec("go", "test", "./price"); !strings.Contains(before.Stdout, "--- FAIL: TestPrice") {
		t.Fatalf("the test does not fail before the fix:\n%s%s", before.Stdout, before.Stderr)
	}

	r := p.Run("--fix", "--disable", "assertions", "./price")
	got, err := os.ReadFile(filepath.Join(p.Dir, "price/price_test.go"))
	want := strings.Replace(pinnedContext, `AnythingOfType("*context.emptyCtx")`, "Anything", 1)
	if err != nil || r.Status != 0 || string(got) != want {
		t.Errorf("status %d, %v:\n%s%s\n%s", r.Status, err, r.Stdout, r.Stderr, got)
	}
	if after := p.Exec("go", "test", "./price"); after.Status != 0 {
		t.Errorf("the test fails after the fix:\n%s%s", after.Stdout, after.Stderr)
	}
}
