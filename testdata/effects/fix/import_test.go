package fix_test

import (
	"os"
	"testing"
)

func TestFirstUse(t *testing.T) {
	os.Setenv("A", "1") // want "effect-env"
}

func TestLastUse(t *testing.T) {
	os.Setenv("B", "1") // want "effect-env"
}
