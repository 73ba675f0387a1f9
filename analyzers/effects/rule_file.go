package effects

import "testlint/analyzers/internal/rule"

var fileRule = effectRule{
	certainty: Likely,
	objects:   oneOf(Read, Write),
	Rule: rule.Rule{
		ID:      "effect-file",
		Preset:  rule.Default,
		Summary: "A unit test reads a file outside the module, or writes one outside a temporary directory.",
		Why: "What lies outside the module differs between machines, and what a test writes there or into the module's tree " +
			"outlives it and collides with other runs. Read from `testdata`, and write under `t.TempDir()`. " +
			"The search of `PATH` for a program is a read too.",
		LeavesAlone: []string{
			"Anything under `t.TempDir`, `os.MkdirTemp` or `os.CreateTemp`. A fixed name under `os.TempDir()` is reported.",
			"Reads inside the module's tree, `embed.FS` and `fstest.MapFS`.",
			"The standard library's own loads: time zones, MIME types and certificates.",
			"The search of `PATH` in a test that also starts a process, which `effect-exec` reports.",
			"A path whose origin is not known, and `os.DevNull`.",
		},
		Example: rule.Example{
			Code: `package shop

import "os"

// Save writes a receipt.
func Save(path string) error { return os.WriteFile(path, []byte("paid"), 0o600) }
`,
			Bad: `package shop_test

import (
	"testing"

	"example.com/shop"
)

func TestSave(t *testing.T) {
	if err := shop.Save("/tmp/receipt"); err != nil {
		t.Fatal(err)
	}
}
`,
			Good: `package shop_test

import (
	"path/filepath"
	"testing"

	"example.com/shop"
)

func TestSave(t *testing.T) {
	if err := shop.Save(filepath.Join(t.TempDir(), "receipt")); err != nil {
		t.Fatal(err)
	}
}
`,
		},
	},
}
