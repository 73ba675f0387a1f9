//testlint:effects exec,fs-read,fs-write

package main_test

import (
	"fmt"
	"strings"
	"testing"

	"testlint/cmd/testlint/internal/clitest"
)

// Neither the names to run nor those to skip would fit in one argument, which Linux limits to 128 KiB.
func TestHermeticRunOfThousandsOfTests(t *testing.T) {
	t.Parallel()
	const each = 1000
	var src strings.Builder
	src.WriteString("package shop\n\nimport (\n\t\"testing\"\n\t\"time\"\n)\n")
	for i := range each {
		name := fmt.Sprint(strings.Repeat("Long", 35), i)
		fmt.Fprintf(&src, "func TestPure%s(*testing.T) {}\nfunc TestSleeps%[1]s(*testing.T) { time.Sleep(time.Millisecond) }\n", name)
	}
	p := clitest.NewProject(t, "-- go.mod --\nmodule example.com/shop\n\ngo 1.26\n")
	p.Write("shop_test.go", src.String())

	got := p.Run("test", "--", "-v")
	if passed := strings.Count(got.Stdout, "--- PASS: TestPure"); got.Status != 0 || passed != each || strings.Contains(got.Stdout, "TestSleeps") {
		t.Errorf("status %d with %d passed, want 0 with %d and no other test:\n%.500s\n%.500s", got.Status, passed, each, got.Stdout, got.Stderr)
	}
}

func TestHermeticRunOfSuitesAndSpecs(t *testing.T) {
	t.Parallel()
	p := fixtures(t)
	got := p.Run("test", "./hermetic/...", "--", "-v")
	if got.Status != 0 || strings.Contains(got.Stdout, "ESCAPED") || strings.Count(got.Stdout, "KEPT") != 3 {
		t.Errorf("want status 0, three times KEPT and never ESCAPED, got %d:\n%s%s", got.Status, got.Stdout, got.Stderr)
	}
	for _, want := range []string{
		"Mixed.TestSleeps: sleep",
		"Tangled.TestPure: cannot run without Tangled.Test",
		"SlowSetUp.TestPure: needs TestSlowSetUp (sleep",
		"a shop sleeps: sleep",
		"a shop when slow behaves: sleep",
		"a shop when quick behaves: cannot run without a shop when slow behaves",
	} {
		if !strings.Contains(got.Stderr, want) {
			t.Errorf("%q is missing from:\n%s", want, got.Stderr)
		}
	}
}
