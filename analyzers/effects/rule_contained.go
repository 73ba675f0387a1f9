package effects

import "testlint/analyzers/internal/rule"

var containedRule = effectRule{
	certainty: Likely,
	objects:   Kind.Contained,
	Rule: rule.Rule{
		ID:      "effect-contained",
		Preset:  rule.Strict,
		Summary: "A unit test uses loopback, temporary files, fixtures or t.Setenv.",
		Why: "These effects stay within what the test owns, and are fine for most teams. They still need a kernel, " +
			"and `t.Setenv` rules out `t.Parallel`. This rule is for suites that are to be complete in memory.",
		LeavesAlone: []string{
			"`httptest.NewRecorder`, `net.Pipe`, `os.Pipe`, `embed.FS` and `fstest.MapFS`.",
		},
		Example: rule.Example{
			Code: `package shop

import "io/fs"

// Count counts the receipts.
func Count(receipts fs.FS) int {
	entries, _ := fs.ReadDir(receipts, ".")
	return len(entries)
}
`,
			Bad: `package shop_test

import (
	"os"
	"testing"

	"example.com/shop"
)

func TestCount(t *testing.T) {
	if got := shop.Count(os.DirFS("testdata")); got != 2 {
		t.Errorf("got %d, want 2", got)
	}
}
`,
			Good: `package shop_test

import (
	"testing"
	"testing/fstest"

	"example.com/shop"
)

func TestCount(t *testing.T) {
	if got := shop.Count(fstest.MapFS{"a": {}, "b": {}}); got != 2 {
		t.Errorf("got %d, want 2", got)
	}
}
`,
		},
	},
}
