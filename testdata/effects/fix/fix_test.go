package fix_test

import (
	"os"
	"testing"
)

func TestStatements(t *testing.T) {
	os.Setenv("A", "1") // want "effect-env"
	t.Run("sub", func(st *testing.T) {
		_ = os.Chdir("..") // The comment stays.
	})
}

func TestParallelInHelper(t *testing.T) {
	sideBySide(t)
	os.Setenv("A", "1") // want "effect-env"
}

func sideBySide(t *testing.T) { t.Parallel() }

func TestErrorLookedAt(t *testing.T) {
	if err := os.Setenv("A", "1"); err != nil { // want "effect-env"
		t.Fatal(err)
	}
}

func TestRestoreInClosure(t *testing.T) {
	t.Cleanup(func() {
		os.Setenv("A", "") // want "effect-env"
	})
}

func TestHandleShadowed(t *testing.T) {
	for _, t := range []string{"A"} {
		os.Setenv(t, "1") // want "effect-env"
	}
}

func TestUndoneByHand(t *testing.T) {
	os.Setenv("A", "1") // want "effect-env"
	defer os.Unsetenv("A")
}
